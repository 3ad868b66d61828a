"""Kinds of hand, and what a draw turns them into.

A kind is a run of neighbouring strengths that are played alike: those up to 7-high stand alone,
and the rest go by their top two ranks. A range is a vector of chances over the kinds, best first.
Draws are reckoned from a fresh deck less the kept cards, so players' ranges are independent.
"""

from itertools import chain, combinations, groupby

import numpy as np
from numpy.typing import NDArray

from badugi.batch import places
from badugi.cards import DECK, HAND_SIZE, RANKS, Cards
from badugi.drawing import usual_discard
from badugi.game.rules import DRAWS
from badugi.ranking import STRENGTHS, Strength, evaluate

Vector = NDArray[np.float64]


def _label(strength: Strength) -> tuple[int, ...]:
    is_low = strength.ranks[0] <= RANKS.index("7")
    return (strength.size, *(strength.ranks if is_low else strength.ranks[:2]))


_RUNS = [list(run) for _, run in groupby(STRENGTHS, _label)]
_TYPICAL = [run[len(run) // 2] for run in _RUNS]
KINDS = len(_RUNS)
KIND_OF_STRENGTH = np.repeat(np.arange(KINDS), [len(run) for run in _RUNS])
IS_BADUGI = np.array([strength.size == HAND_SIZE for strength in _TYPICAL])
_BADUGIS = int(IS_BADUGI.sum())
_KIND_OF_RANKS = {strength.ranks: kind for kind, run in enumerate(_RUNS) for strength in run}


def kind_of(hand: Cards) -> int:
    return _KIND_OF_RANKS[evaluate(hand).ranks]


HANDS = np.fromiter(chain.from_iterable(combinations(range(len(DECK)), HAND_SIZE)), np.uint8)
HANDS = HANDS.reshape(-1, HAND_SIZE)
PLACE_OF_HAND = places(HANDS)
KIND_OF_HAND = KIND_OF_STRENGTH[PLACE_OF_HAND - 1]
DEALT: Vector = np.bincount(KIND_OF_HAND) / len(HANDS)
"""The range of a player who has done nothing yet."""


def _draws_to() -> Vector:
    """A row for each kind that can be kept, and last for nothing: the range after drawing to it."""
    holds = np.zeros((len(DECK), len(HANDS)), bool)
    holds[HANDS.T, np.arange(len(HANDS))] = True
    rows = []
    for strength in _TYPICAL[_BADUGIS:]:
        kept = [4 * rank + suit for suit, rank in enumerate(strength.ranks)]
        kinds = KIND_OF_HAND[np.flatnonzero(holds[kept].all(axis=0))]
        rows.append(np.bincount(kinds, minlength=KINDS) / len(kinds))
    return np.array([*rows, DEALT])


def _row_kept(strength: Strength, count: int) -> int:
    lowest = strength.ranks[max(0, strength.size - (HAND_SIZE - count)) :]
    return (_KIND_OF_RANKS[lowest] if lowest else KINDS) - _BADUGIS


_DRAWS_TO = _draws_to()
_KEPT = np.array([[_row_kept(each, count) for each in _TYPICAL] for count in (1, 2, 3, 4)])
MAY_DRAW = np.arange(HAND_SIZE + 1)[:, None] >= [HAND_SIZE - each.size for each in _TYPICAL]
"""By count and kind: whether that draw throws every card that does not play."""


def after_draw(weights: Vector, count: int) -> Vector:
    """A range once each hand in it has kept its lowest playing cards, and drawn `count`."""
    if not count:
        return weights
    return np.bincount(_KEPT[count - 1], weights, len(_DRAWS_TO)) @ _DRAWS_TO


def before_draw(values: Vector) -> Vector:
    """From the value of each kind after a draw, its value before: a row for each count, 0 to 4."""
    return np.concatenate((values[None], (_DRAWS_TO @ values)[_KEPT]))


def _usual_counts(draws_left: int) -> NDArray[np.intp]:
    _, examples = np.unique(KIND_OF_HAND, return_index=True)
    return np.array([len(usual_discard(hand, draws_left)) for hand in HANDS[examples].tolist()])


USUAL_COUNTS = {left: _usual_counts(left) for left in range(1, DRAWS + 1)}
"""By the draws left: how many cards most players take with each kind."""


def _showdowns() -> list[Vector]:
    tables = [np.triu(np.ones((KINDS, KINDS)), 1) + np.eye(KINDS) / 2]
    for left in range(1, DRAWS + 1):
        counts = USUAL_COUNTS[left]
        drawn = (tables[-1] @ _DRAWS_TO.T)[:, _KEPT[counts - 1, np.arange(KINDS)]]
        tables.append(np.ascontiguousarray(np.where(counts == 0, tables[-1], drawn)))
    return tables


_SHOWDOWNS = _showdowns()


def beats(weights: Vector, draws_left: int) -> Vector:
    """How often each kind beats a range that has so many usual draws to come. A tie is half."""
    return _SHOWDOWNS[draws_left] @ weights
