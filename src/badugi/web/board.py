"""What the runner's workers do for the analysis board.

Each job imports what it needs, so that the server's own process does not load NumPy.
"""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from pydantic_core import to_json
from typing_extensions import TypedDict

from badugi.board.address import BoardAddress, address_of, address_since
from badugi.board.amounts import roughly
from badugi.board.reports import RangePreview, SolveProgress
from badugi.game.actions import Action
from badugi.game.moves import CHECK_OR_CALL, FOLD, Move, MoveKind, moves_in
from badugi.game.replaying import replay
from badugi.game.view import View
from badugi.history.hindsight import moment_of
from badugi.room.scene import Scene, own_seat
from badugi.web.review.replay import picture
from badugi.web.review.stored import StoredDeal
from badugi.web.runner import stop_if_unwanted
from badugi.words.narrator import YOU, verdicts


class PlayOffer(TypedDict):
    """A bet that the player may make. `action` and `to` are those of a `Chosen`."""

    label: str
    action: str
    to: int


class PlayedOn(TypedDict):
    seat: int
    scenes: list[Scene]
    """Since the player's last action. Once the deal is over, every hand is face up."""
    offers: list[PlayOffer]
    usual: list[str] | None
    """On the player's draw: the usual discard."""
    result: str | None
    address: dict[str, str]
    """The query of the board that has this deal so far, at the point where play began."""


def spot(address: BoardAddress, is_hurried: bool) -> bytes:
    """A `BoardSpot`, as JSON."""
    from badugi.board.analysis import analyse

    return to_json(analyse(address, is_hurried=is_hurried, pause=stop_if_unwanted))


def solve(address: BoardAddress, beyond: int) -> SolveProgress:
    from badugi.board.line import follow_line
    from badugi.board.solving import solving_of

    return solving_of(address, follow_line(address)).advance(beyond, stop_if_unwanted)


def range_preview(address: BoardAddress, nth: int) -> RangePreview:
    from badugi.board.line import follow_line
    from badugi.board.solving import preview

    return preview(address, follow_line(address), nth)


def address_in(deal: StoredDeal, event: int) -> BoardAddress:
    """The whole deal, as far as it had been played just before this event."""
    record = deal.read()
    seat = record.names.index(deal.player) if deal.player in record.names else record.seat
    whole = replace(replay(record.events).view(seat), events=tuple(record.events))
    return replace(address_of(whole), at=len(moves_in(record.events[:event])))


def played_on(address: BoardAddress, seed: int, actions: Sequence[Action]) -> PlayedOn:
    from badugi.board.line import seat_names
    from badugi.board.playing_on import deal_from, play_on

    deal, seat = deal_from(address, seed)
    start = deal.view(seat)
    names = [YOU if at == seat else name for at, name in enumerate(seat_names(start))]
    worth = partial(roughly, big_blind=deal.rules.big_blind)
    scenes = []
    for _ in play_on(deal, seat, seed, actions):
        moment = moment_of(deal)
        seen = [hand if deal.over or at == seat else () for at, hand in enumerate(moment.hands)]
        scenes.append(picture(replace(moment, hands=seen), names, worth))
    view = deal.view(seat)
    return {
        "seat": seat,
        "scenes": scenes,
        "offers": _offers(view) if view.options and not view.drawing else [],
        "usual": own_seat(view).get("usual"),
        "result": " ".join(verdicts(view, names, worth)) if view.over else None,
        "address": address_since(start, view).query,
    }


def _offers(view: View) -> list[PlayOffer]:
    from badugi.board.line import label_for

    options, offer = view.own_options, own_seat(view)["options"]["raise"]
    moves = [(FOLD, "fold")] if options.call else []
    moves.append((CHECK_OR_CALL, options.check_or_call.tag))
    moves += [
        (Move(MoveKind.RAISE, it["to"]), "raise") for it in (offer["presets"] if offer else ())
    ]
    return [
        {"label": label_for(move, view), "action": action, "to": move.amount}
        for move, action in moves
    ]
