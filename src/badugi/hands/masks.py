"""Sets of cards as 52-bit masks: card n is bit n."""

from collections.abc import Iterable
from functools import cache
from math import comb

import numpy as np
from numpy.typing import NDArray

from badugi.cards import DECK, Cards

Masks = NDArray[np.int64]

FULL_DECK = (1 << len(DECK)) - 1


def mask_of(cards: Iterable[int]) -> int:
    """The mask of some cards. A card that is given twice counts once."""
    return sum(1 << card for card in set(cards))


def cards_of(mask: int) -> Cards:
    """The cards of a mask, lowest first."""
    return tuple(card for card in DECK if mask >> card & 1)


def lowest_card(masks: Masks) -> Masks:
    """Each mask cut down to its lowest card. An empty mask stays empty."""
    return masks & -masks


@cache
def sets_of(size: int) -> Masks:
    """The mask of every set of `size` cards, in rising order. The array is shared."""
    if size == 0:
        return np.zeros(1, np.int64)
    smaller = sets_of(size - 1)
    # In rising order, the sets that lie wholly below a card come first.
    return np.concatenate([smaller[: comb(top, size - 1)] | 1 << top for top in range(len(DECK))])
