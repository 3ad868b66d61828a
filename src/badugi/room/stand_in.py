"""What a table does by itself when a deadline comes."""

import logging

from badugi.errors import IllegalAction
from badugi.game.actions import Action, Draw
from badugi.game.view import View
from badugi.hands.discards import usual_discard
from badugi.room.deadlines import Deadline
from badugi.room.games import Game
from badugi.room.table_play import TablePlay


def move_on(
    game: Game, table: TablePlay, deadline: Deadline, bots_choice: Action | None, date: int
) -> None:
    """Deal, or act for a bot, or for a person who is absent or out of time."""
    actor, current = table.actor, table.current
    if not actor or not current:
        table.shows_result = False
        return table.deal(date) if game.may_deal(table) else None
    if deadline.kind == "clock":
        game.time_out(actor)
    if bots_choice:
        try:
            return table.act(bots_choice)
        except IllegalAction:
            logging.getLogger("badugi").exception(
                "A bot acted illegally, so the clock acts for it."
            )
    return table.act(default_action(current.deal.view(current.seat_of(actor))))


def default_action(view: View) -> Action:
    """What is done for a player who does not act."""
    if view.drawing:
        return Draw(usual_discard(view.hand, view.draws_left))
    return view.own_options.check_or_fold
