"""Setting what a player did beside what the strategy would have done."""

from collections.abc import Iterator

import numpy as np

from badugi.cards import HAND_SIZE
from badugi.coach.guidance import Guidance, guidance
from badugi.coach.patterns import Deed, Observation
from badugi.coach.results import Turn
from badugi.coach.reviewing import seat_of, turns, turns_of
from badugi.coach.spot_kinds import SpotKind, spot_kind
from badugi.game.moves import Move, MoveKind, moves_in
from badugi.game.view import View
from badugi.history.record import Record
from badugi.ranking import evaluate
from badugi.words.games import stage
from badugi.words.hands import card_texts
from badugi.words.positions import positions

_DIGITS = 4


def watched_turns(record: Record, player: str | None = None) -> Iterator[Turn]:
    """As `turns`, but all of a named player's, whether or not their cards are known."""
    return turns(record) if player is None else turns_of(record, seat_of(record, player))


def observe(turn: Turn) -> Observation:
    """Where the turn's view lacks any of the player's cards, the strategy plays their range."""
    view, [played] = turn.view, moves_in([turn.record.events[turn.at]])
    guide = guidance(view)
    assert guide is not None
    outlook = guide.outlook
    is_seen = len(view.hand) == HAND_SIZE
    if is_seen:
        row = evaluate(view.hand).place - 1
        mix, cost = outlook.mix[row], round(_cost(guide, row, played), _DIGITS)
    else:
        mix, cost = outlook.ranges[view.own_seat] @ outlook.mix, None

    spot = spot_kind(view, outlook)
    chances: dict[Deed, float] = {}
    for move, chance in zip(outlook.moves, mix.tolist(), strict=True):
        deed = deed_of(view, spot, move)
        chances[deed] = round(chances.get(deed, 0) + chance, _DIGITS)
    return Observation(
        event=turn.at,
        position=positions(len(view.live), view.started.posts)[view.own_seat].name,
        stage=stage(view),
        hand=" ".join(card_texts(view.hand)) if is_seen else "",
        spot=spot,
        deed=deed_of(view, spot, played),
        chances=chances,
        cost_bb=cost,
    )


def deed_of(view: View, spot: SpotKind, move: Move) -> Deed:
    """What a move amounts to, in the actor's view of a spot of this kind."""
    options = view.own_options
    if move.kind == MoveKind.FOLD:
        return "fold"
    if move.kind == MoveKind.CALL:
        return "call" if options.call else "check"
    if move.kind == MoveKind.RAISE:
        return "bet" if options.is_bet else "raise"
    if not move.amount:
        return "pat"
    if spot in ("snowing", "unseen-draw"):  # where the question is only whether to draw
        return "draw"
    return "break" if move.amount > HAND_SIZE - evaluate(view.hand).size else "draw"


def _cost(guide: Guidance, row: int, played: Move) -> float:
    """A move that has no value of its own is taken for the nearest one of its kind."""
    moves, values = guide.outlook.moves, guide.values[row]
    alike = [
        at for at, move in enumerate(moves) if move.kind == played.kind and not np.isnan(values[at])
    ]
    nearest = min(alike, key=lambda at: abs(moves[at].amount - played.amount), default=None)
    worth = 0 if nearest is None else values[nearest]  # a fold with nothing to call is on no menu
    return float(np.nansum(guide.outlook.mix[row] * values) - worth)
