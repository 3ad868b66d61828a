"""An action without its cards: all of it that the other players see."""

from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

from badugi.game.actions import Action, Draw, Fold, Raise
from badugi.game.events import Called, Checked, Drew, Event, Folded, Raised


class MoveKind(IntEnum):
    """A check is a call of nothing, and a bet a raise from nothing. Arrays may go by the values."""

    FOLD = 0
    CALL = 1
    RAISE = 2
    DRAW = 3


class Move(NamedTuple):
    kind: MoveKind
    amount: int = 0
    """What a raise goes to, or how many cards a draw takes."""


FOLD = Move(MoveKind.FOLD)
CHECK_OR_CALL = Move(MoveKind.CALL)


def move_of(action: Action) -> Move:
    if isinstance(action, Draw):
        return Move(MoveKind.DRAW, len(action.cards))
    if isinstance(action, Raise):
        return Move(MoveKind.RAISE, action.to)
    return FOLD if isinstance(action, Fold) else CHECK_OR_CALL


def moves_in(events: Iterable[Event]) -> list[Move]:
    """One for each event in which a player bet or drew."""
    moves = []
    for event in events:
        if type(event) is Checked or type(event) is Called:
            moves.append(CHECK_OR_CALL)
        elif type(event) is Drew:
            moves.append(Move(MoveKind.DRAW, event.count))
        elif type(event) is Raised:
            moves.append(Move(MoveKind.RAISE, event.to))
        elif type(event) is Folded:
            moves.append(FOLD)
    return moves
