"""Ranking for arrays of hands.

A hand is two pairs of cards, and there are only 1,326 pairs, so one table holds every answer.
"""

from functools import cache
from itertools import combinations, product
from math import comb

import numpy as np
from numpy.typing import ArrayLike, NDArray

from badugi.cards import DECK, HAND_SIZE, RANKS, SUITS, parse_hand
from badugi.errors import CardError
from badugi.ranking import MARKS, STRENGTHS

WORST_BADUGI = comb(len(RANKS), HAND_SIZE)
WORST_PLACE = len(STRENGTHS)
NO_PLACE = WORST_PLACE + 1
"""For cards that clash: worse than any strength."""
CARD_MARKS = np.array([MARKS[card] for card in DECK], np.int32)

_BYTE = 256
_CHUNK = 1 << 13  # hands at a time, so that the steps between stay in the processor's cache


def place_by_marks() -> NDArray[np.int16]:
    """The place of one to four cards with no clash, by their `MARKS` joined."""
    by_ranks = np.full(1 << len(RANKS), NO_PLACE, np.int16)
    for strength in STRENGTHS:
        by_ranks[sum(1 << rank for rank in strength.ranks)] = strength.place
    return np.tile(by_ranks, 1 << len(SUITS))


@cache
def _pair_tables() -> tuple[NDArray[np.uint16], NDArray[np.int16]]:
    """`pair[a, b]` numbers two cards; `place[pair[a, b], pair[c, d]]` is 0 for no hand."""
    low, high = np.array(list(combinations(range(len(DECK)), 2))).T
    count = len(low)
    pair = np.full((_BYTE, _BYTE), count, np.uint16)  # a whole byte each way: see `places`
    pair[low, high] = pair[high, low] = np.arange(count)

    a, b, by_marks = CARD_MARKS[low], CARD_MARKS[high], place_by_marks()
    subsets = (np.zeros(1, np.int32), a, b, np.where(a & b, 0, a | b))
    best = np.full((count, count), NO_PLACE, np.int16)
    for left, right in product(subsets, repeat=2):
        joined = np.where(left[:, None] & right, 0, left[:, None] | right)
        np.minimum(best, by_marks.take(joined), out=best)

    held = 1 << low.astype(np.int64) | 1 << high.astype(np.int64)
    share_a_card = (held[:, None] & held) != 0
    best[share_a_card] = 0
    return pair, np.pad(best, (0, 1))


def places(hands: ArrayLike) -> NDArray[np.int16]:
    """The place, from 1 (best) to 1092, of each row of an (n, 4) array of cards.

    Raises `CardError`, naming the row, if one is not four different cards.
    """
    try:
        array = np.asarray(hands)
    except ValueError:
        raise CardError("hands must be an (n, 4) array, but the rows differ in length") from None
    if array.ndim != 2 or array.shape[1] != HAND_SIZE:
        raise CardError(f"hands must be an (n, 4) array, not one of shape {array.shape}")
    if array.dtype.kind not in "iu":
        raise CardError(f"cards must be integers from 0 to 51, not {array.dtype}")

    pair, place = _pair_tables()
    result = np.empty(len(array), np.int16)
    for start in range(0, len(array), _CHUNK):
        chunk, out = array[start : start + _CHUNK], result[start : start + _CHUNK]
        if not 0 <= np.bitwise_or.reduce(chunk, axis=None) < _BYTE:
            _refuse(chunk, start)
        # Two neighbouring bytes, read as one number, are already a flat index into `pair`.
        pairs = pair.take(chunk.astype(np.uint8, order="C").view(np.uint16), mode="clip")
        place.take(pairs[:, 0] * np.intp(len(place)) + pairs[:, 1], out=out, mode="clip")
        if not out.min():
            _refuse(chunk, start)
    return result


def _refuse(chunk: NDArray[np.integer], start: int) -> None:
    for row, hand in enumerate(chunk.tolist(), start):
        try:
            parse_hand(hand)
        except CardError as error:
            raise CardError(f"row {row}: {error}") from None
