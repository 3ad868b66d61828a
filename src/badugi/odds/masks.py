"""Sets of cards as 52-bit masks, and the table of all 270,725 hands.

Hands are numbered in the order of their masks, which a kernel can work out in four look-ups.
"""

from collections.abc import Iterable
from functools import cache
from itertools import combinations
from math import comb
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from badugi.cards import DECK, HAND_SIZE, Card, Cards
from badugi.ranking import MARKS, STRENGTHS

Masks = NDArray[np.int64]
Floats = NDArray[np.float64]

FULL_DECK = (1 << len(DECK)) - 1
WORST_BADUGI = comb(13, HAND_SIZE)
WORST = len(STRENGTHS)

PARTS = [part for size in (4, 3, 2, 1) for part in combinations(range(HAND_SIZE), size)]
"""The ways to pick from a sorted hand, in the order in which `playing_cards` tries them."""


def mask_of(cards: Iterable[Card]) -> int:
    return sum(1 << card for card in cards)


def cards_of(mask: int) -> Cards:
    return tuple(card for card in DECK if mask >> card & 1)


@cache
def sets_of(size: int) -> Masks:
    """Every set of `size` cards, in rising order."""
    if size == 0:
        return np.zeros(1, np.int64)
    fewer = sets_of(size - 1)
    return np.concatenate([fewer[: comb(top, size - 1)] | 1 << top for top in range(len(DECK))])


class Hands(NamedTuple):
    """Facts about each hand of `sets_of(4)`."""

    cards: NDArray[np.uint8]
    """Four rows, from each hand's lowest card to its highest."""
    part_places: NDArray[np.uint16]
    """A row for each of `PARTS`: the place of those cards, or more than any if they clash."""
    places: NDArray[np.uint16]
    lookup: NDArray[np.uint16]
    """For the kernels: 32 times the place, plus the hand's index in `stays`."""
    stays: NDArray[np.int64]
    """Which cards stay in a draw: four bits for each of the 16 ways that some were kept before."""


@cache
def all_hands() -> Hands:
    rest, rows = sets_of(HAND_SIZE), []
    for _ in range(HAND_SIZE):
        rows.append(np.bitwise_count(~rest & rest - 1))
        rest = rest & rest - 1
    cards = np.array(rows)

    by_marks = np.full((16, 1 << 13), WORST + 1, np.uint16)
    for strength in STRENGTHS:
        by_marks[:, sum(1 << rank for rank in strength.ranks)] = strength.place
    marks = np.array([MARKS[card] for card in DECK], np.int32)[cards]
    part_places = np.empty((len(PARTS), cards.shape[1]), np.uint16)
    for row, part in zip(part_places, PARTS, strict=True):
        joined = np.bitwise_or.reduce(marks[list(part)])
        row[:] = np.where(
            np.bitwise_count(joined) == 2 * len(part), by_marks.take(joined), WORST + 1
        )

    places = part_places.min(axis=0)
    tied = sum((row == places).astype(np.uint16) << at for at, row in enumerate(part_places))
    patterns = np.flatnonzero(np.bincount(tied)).tolist()  # 29 of them: five bits will do
    words = [sum(_stays(tied, held) << 4 * held for held in range(16)) for tied in patterns]
    stays = np.array(words, np.uint64).view(np.int64)
    lookup = places << 5 | np.searchsorted(patterns, tied).astype(np.uint16)
    return Hands(cards, part_places, places, lookup, stays)


def _stays(tied: int, held: int) -> int:
    """Of equally good parts, the one with most of the cards that were held. Never all four."""
    parts = [sum(1 << at for at in part[:3]) for bit, part in enumerate(PARTS) if tied >> bit & 1]
    return max(parts, key=lambda part: (part & held).bit_count())
