"""The table of all hands, squeezed so that the kernels find it in the processor's cache."""

from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from badugi.cards import HAND_SIZE
from badugi.hands.table import SUBSETS, all_hands

PLAN_BITS = 5
"""Enough to number the 29 patterns in which a hand's subsets can tie for the best."""


class KernelTables(NamedTuple):
    """A *pick* is some of a sorted hand's cards, as four bits."""

    lookup: NDArray[np.uint16]
    """By a hand's index: its place, followed by `PLAN_BITS` that give its index in `stays`."""
    stays: NDArray[np.int64]
    """Each packs 16 picks: the cards that stay in a draw, by the pick that was kept last time."""


@cache
def kernel_tables() -> KernelTables:
    table = all_hands()
    best_subsets = np.zeros(len(table), np.uint16)  # a bit for each of SUBSETS
    for bit, places in enumerate(table.subset_places):
        best_subsets |= (places == table.places).astype(np.uint16) << bit
    patterns = np.flatnonzero(np.bincount(best_subsets)).tolist()
    plans = np.searchsorted(patterns, best_subsets).astype(np.uint16)
    stays = np.array([_plan(pattern) for pattern in patterns], np.uint64).view(np.int64)
    lookup = table.places.astype(np.uint16) << PLAN_BITS | plans
    return KernelTables(np.asarray(lookup, np.uint16), stays)


def _plan(best_subsets: int) -> int:
    """Of equally good subsets, the one with the most cards held before stays. Never all four."""
    picks = [
        sum(1 << position for position in subset[: HAND_SIZE - 1])
        for bit, subset in enumerate(SUBSETS)
        if best_subsets >> bit & 1
    ]
    plan = 0
    for held in range(1 << HAND_SIZE):
        overlaps = [(pick & held).bit_count() for pick in picks]
        plan |= picks[overlaps.index(max(overlaps))] << HAND_SIZE * held
    return plan
