"""Badugi as `master` sees it: hands in buckets, seven stages, and a short menu of moves."""

from functools import cache
from typing import Any, Literal

import numpy as np
from numpy.typing import NDArray

from badugi.cards import RANKS
from badugi.game.moves import MoveKind
from badugi.game.rules import DRAWS, ROUNDS, Limit
from badugi.hands.buckets import Buckets
from badugi.policy.followers import Ints, Singles
from badugi.ranking import Strength

Family = Literal["fixed", "big-bet"]
"""Fixed limit has networks of its own, and the other three limits share theirs."""
FAMILIES: tuple[Family, ...] = ("fixed", "big-bet")
STAGES = ROUNDS + DRAWS
"""The first round of betting, the first draw, the second round, and so on."""
MOST_DRAWN = 3
TRACE = 1e-9
"""Added to every range, so that no line of play is impossible."""
FIRST_RAISE = int(MoveKind.RAISE)
"""The column of a menu at which its raises begin."""

# In pots: a small raise, a large one, and the largest. A menu's raise may have any size in its
# span, and the network is told which. So it can read a bet of any size.
SIZE_SPANS = ((0.1, 0.7), (0.7, 2.5), (2.5, np.inf))
USUAL_SIZES = (float(np.float32(0.45)), 1.0, np.inf)  # single precision, as training has them


def _label(strength: Strength) -> tuple[int, ...]:
    """Low hands stand alone, and the rest go by their highest ranks."""
    alone_up_to, top_ranks = {4: ("6", 2), 3: ("7", 2), 2: ("6", 1), 1: ("A", 0)}[strength.size]
    is_low = strength.ranks[0] <= RANKS.index(alone_up_to)
    return strength.ranks if is_low else strength.ranks[:top_ranks]


BUCKETS = Buckets(_label)
HANDS = len(BUCKETS)


def sizes_with(size: float) -> list[float]:
    """The usual sizes, with this one in place of the one whose span it is in."""
    sizes = list(USUAL_SIZES)
    sizes[sum(size > most for _, most in SIZE_SPANS)] = size
    return sizes


def family_of(limit: Limit) -> Family:
    return "fixed" if limit == "fixed" else "big-bet"


def stage_of(round: Any, drawing: Any) -> Any:
    """Of a round from 1 to 4, or of arrays of them."""
    return 2 * (round - 1) + drawing


def is_draw(stage: int) -> bool:
    return stage % 2 == 1


@cache
def menu_kinds(family: Family, stage: int) -> Ints:
    """The `MoveKind` of each column of a menu. A draw's column is its count."""
    if is_draw(stage):
        return np.full(MOST_DRAWN + 1, MoveKind.DRAW, np.int64)
    raises = 1 if family == "fixed" else len(USUAL_SIZES)
    return np.array([MoveKind.FOLD, MoveKind.CALL, *[MoveKind.RAISE] * raises], np.int64)


@cache
def draw_tables() -> tuple[Singles, Ints]:
    """`Buckets.draws_to` in single precision, and `Buckets.kept_rows`."""
    return BUCKETS.draws_to.astype(np.float32), BUCKETS.kept_rows.astype(np.int64)


@cache
def draws_allowed() -> NDArray[np.bool_]:
    """By count and bucket. Any hand may stand pat, but a draw throws every idle card."""
    allowed = BUCKETS.may_draw[: MOST_DRAWN + 1].copy()
    allowed[0] = True
    return allowed


def beaten(weights: NDArray[np.floating]) -> Singles:
    """For ranges along the last axis: how often each bucket beats the range. A tie is half."""
    worse = np.cumsum(weights[..., ::-1], axis=-1)[..., ::-1]
    return np.asarray(worse - weights / 2, np.float32)
