"""A policy that follows many deals at once, as a best response or a probe needs it to."""

from collections.abc import Callable, Sequence
from typing import Any, NamedTuple, Protocol

import numpy as np
from numpy.typing import NDArray

from badugi.cards import HAND_SIZE
from badugi.game.events import Started
from badugi.game.moves import MoveKind
from badugi.policy.batch import Deals

Singles = NDArray[np.float32]
"""Floats in single precision."""
Ints = NDArray[np.int64]
Flags = NDArray[np.bool_]
ILLEGAL = -1
"""The amount of a move that is not on a menu."""
MOST_MOVES = 5
"""On a menu: a fold, a call and three raises, or the five draws."""
DRAW_KINDS = np.full(HAND_SIZE + 1, MoveKind.DRAW, np.int64)
FIXED_LIMIT_KINDS = np.array([MoveKind.FOLD, MoveKind.CALL, MoveKind.RAISE], np.int64)


class Menus(NamedTuple):
    """A policy's moves at some turns of one stage."""

    kinds: Ints
    """The `MoveKind` of each column: a fold, a call and then raises; or draws from 0 up."""
    amounts: Ints
    """By turn and column: what the move raises to or draws, or ILLEGAL."""
    mix: Singles
    """By turn, column and bucket."""
    after: Callable[[Ints, Ints, Ints], NDArray[Any]]
    """For some of the turns, each with any legal move's kind and amount: the memories after it."""


class Follower(Protocol):
    """It keeps a *memory* of each deal. Memories are arrays with a row for each deal."""

    bucket_of_strength: NDArray[np.intp]
    """Buckets are runs of neighbouring strengths, from 0 up."""
    most_drawn: tuple[int, ...]
    """By draw: taking more cards than this looks the same as taking this many, to both sides."""

    def begin(self, starts: Sequence[Started]) -> NDArray[Any]:
        """The memories before anyone has acted."""

    def menus(self, deals: Deals, memories: NDArray[Any], wanted: Flags | None = None) -> Menus:
        """The deals must all be at a turn of the same round, and all betting or all drawing.

        At a turn that is not `wanted`, only `after` is sure to be right, and the mix may be 0.
        """
