"""The one table of all 270,725 hands. A hand's *index* is its position in the order of masks."""

from functools import cache, cached_property
from itertools import combinations

import numpy as np
from numpy.typing import ArrayLike, NDArray

from badugi.cards import HAND_SIZE
from badugi.hands.masks import Masks, lowest_card, sets_of
from badugi.hands.places import CARD_MARKS, NO_PLACE, place_by_marks

SUBSETS = [subset for size in (4, 3, 2, 1) for subset in combinations(range(HAND_SIZE), size)]
"""The ways to pick from a sorted hand, in the order in which `playing_cards` tries them."""


class HandTable:
    """Facts about every hand. The last axis of each array is the hand's index.

    Each array is built on first use and then shared, so do not write to it.
    """

    def __init__(self) -> None:
        self.masks: Masks = sets_of(HAND_SIZE)

    def __len__(self) -> int:
        return len(self.masks)

    def index_of(self, masks: ArrayLike) -> NDArray[np.intp]:
        """The index of each mask, which must hold exactly four cards."""
        return np.asarray(self.masks.searchsorted(np.asarray(masks)))

    @cached_property
    def cards(self) -> NDArray[np.uint8]:
        """Four rows, from each hand's lowest card to its highest."""
        rest, rows = self.masks, []
        for _ in range(HAND_SIZE):
            lowest = lowest_card(rest)
            rows.append(np.bitwise_count(lowest - 1))
            rest = rest ^ lowest
        return np.array(rows)

    @cached_property
    def subset_places(self) -> NDArray[np.int16]:
        """A row for each of `SUBSETS`: the place of those cards, or `NO_PLACE` if they clash."""
        marks, by_marks = CARD_MARKS[self.cards], place_by_marks()
        found = np.empty((len(SUBSETS), len(self)), np.int16)
        for row, subset in zip(found, SUBSETS, strict=True):
            joined = np.bitwise_or.reduce(marks[list(subset)])
            has_no_clash = np.bitwise_count(joined) == 2 * len(subset)
            row[:] = np.where(has_no_clash, by_marks.take(joined), NO_PLACE)
        return found

    @cached_property
    def places(self) -> NDArray[np.int16]:
        """From 1, the best, to 1092."""
        return np.asarray(self.subset_places.min(axis=0))


@cache
def all_hands() -> HandTable:
    return HandTable()
