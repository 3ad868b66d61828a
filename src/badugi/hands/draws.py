"""The chance of each strength, as dealt and after a draw from a fresh deck.

Arrays have an entry for each of `STRENGTHS`, best first. They are shared, so do not write to them.
"""

from functools import cache
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from badugi.cards import DECK, HAND_SIZE, SUITS
from badugi.hands.masks import mask_of, sets_of
from badugi.hands.table import all_hands
from badugi.ranking import STRENGTHS, best_subset

Floats = NDArray[np.float64]
IDLE_CARDS = np.array([HAND_SIZE - strength.size for strength in STRENGTHS])
"""How many of its four cards do not play."""


@cache
def draw_ways(kept: tuple[int, ...], count: int) -> NDArray[np.intp]:
    """In how many ways `count` new cards make each strength with the `kept` ranks.

    The ranks differ, and are taken to be of different suits. The new cards come from all the rest
    of the deck. If that makes fewer than four, the other cards held are taken to be no help.
    """
    cards = [DECK[len(SUITS) * rank + suit] for suit, rank in enumerate(kept)]
    table = all_hands()
    if not kept and count == HAND_SIZE:
        places = table.places
    elif len(kept) + count == HAND_SIZE:
        held, new = mask_of(cards), sets_of(count)
        places = table.places[table.index_of(new[new & held == 0] | held)]
    else:
        draws = combinations([card for card in DECK if card not in cards], count)
        places = np.array([best_subset((*cards, *draw))[1].place for draw in draws])
    return np.bincount(places - 1, minlength=len(STRENGTHS))


@cache
def odds_after_draw(kept: tuple[int, ...], count: int) -> Floats:
    """The chance of each strength after the draw that `draw_ways` counts."""
    ways = draw_ways(kept, count)
    return ways / int(ways.sum())


def dealt_odds() -> Floats:
    """The chance of being dealt each strength."""
    return odds_after_draw((), HAND_SIZE)
