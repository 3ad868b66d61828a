"""The kinds of hand that the expert tells apart, and how often one beats another.

Strengths up to 7-high stand alone, and the rest go by their top two ranks. A range is a vector of
chances over the kinds, best first.
"""

import numpy as np
from numpy.typing import NDArray

from badugi.cards import HAND_SIZE, RANKS
from badugi.game.rules import DRAWS
from badugi.hands.buckets import Buckets
from badugi.hands.discards import usual_discard
from badugi.hands.draws import Floats
from badugi.hands.table import all_hands
from badugi.ranking import Strength


def _telling_ranks(strength: Strength) -> tuple[int, ...]:
    is_low = strength.ranks[0] <= RANKS.index("7")
    return strength.ranks if is_low else strength.ranks[:2]


KINDS = Buckets(_telling_ranks)
IS_BADUGI = KINDS.sizes == HAND_SIZE


def _usual_counts() -> dict[int, NDArray[np.intp]]:
    _, one_of_each = np.unique(KINDS.of_hand, return_index=True)
    examples = all_hands().cards[:, one_of_each].T.tolist()
    return {
        left: np.array([len(usual_discard(hand, left)) for hand in examples])
        for left in range(1, DRAWS + 1)
    }


USUAL_COUNTS = _usual_counts()
"""By the draws left: how many cards most players take with each kind."""


def _showdowns() -> list[Floats]:
    """By the opponent's draws left: how often the row's kind beats the column's."""
    size = len(KINDS)
    tables = [np.triu(np.ones((size, size)), 1) + np.eye(size) / 2]
    for left in range(1, DRAWS + 1):
        counts = USUAL_COUNTS[left]
        kept = KINDS.kept_rows[counts - 1, np.arange(size)]
        drawn = (tables[-1] @ KINDS.draws_to.T)[:, kept]
        tables.append(np.ascontiguousarray(np.where(counts == 0, tables[-1], drawn)))
    return tables


_SHOWDOWNS = _showdowns()


def beats(weights: Floats, draws_left: int) -> Floats:
    """How often each kind beats a range that has so many usual draws to come. A tie is half."""
    return _SHOWDOWNS[draws_left] @ weights
