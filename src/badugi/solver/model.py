"""Badugi as the solver sees it: a hand is its strength, and draws come from a fresh deck."""

from functools import cache
from itertools import chain, combinations

import numpy as np

from badugi.cards import DECK, HAND_SIZE
from badugi.game.rules import DRAWS
from badugi.hands.places import places
from badugi.ranking import STRENGTHS, best_subset
from badugi.solver.game import Floats, Game, Ints, Move
from badugi.solver.presets import HANDS, Shape


@cache
def _picks(cards: int, count: int) -> Ints:
    picks = chain.from_iterable(combinations(range(cards), count))
    return np.fromiter(picks, np.int64).reshape(-1, count)


@cache
def draw_odds(kept: tuple[int, ...], count: int) -> Floats:
    """The chance of each strength after drawing to these ranks, which are of different suits.

    If they and the new cards are fewer than four, the other cards held are taken to be no help.
    """
    cards = [DECK[4 * rank + suit] for suit, rank in enumerate(kept)]
    deck = [card for card in DECK if card not in cards]
    if len(kept) + count < HAND_SIZE:
        found = np.array(
            [best_subset((*cards, *new))[1].place for new in combinations(deck, count)]
        )
    else:
        new = np.array(deck)[_picks(len(deck), count)]
        found = places(np.hstack([np.tile(np.array(cards, np.int64), (len(new), 1)), new]))
    return (np.bincount(found - 1, minlength=HANDS) / len(found)).astype(np.float32)


@cache
def _draw(count: int, or_more: bool) -> tuple[Ints, Floats]:
    """A draw keeps the lowest cards that play. "Or more" also throws all that do not play."""
    if not count:
        return np.arange(HANDS), np.eye(HANDS, dtype=np.float32)
    draws: dict[tuple[tuple[int, ...], int], int] = {}
    rows = []
    for strength in STRENGTHS:
        kept = strength.ranks[::-1][: HAND_SIZE - count]
        taken = HAND_SIZE - len(kept) if or_more else count
        rows.append(draws.setdefault((kept, taken), len(draws)))
    return np.array(rows), np.array([draw_odds(*draw) for draw in draws])


@cache
def badugi(shape: Shape) -> Game:
    moves = [
        Move(stage, *_draw(count, or_more))  # in the order of `move_number`
        for stage in range(DRAWS)
        for or_more in (False, True)
        for count in range(HAND_SIZE + 1)
    ]
    return Game(shape.parts, draw_odds((), HAND_SIZE), shape.ends, moves)
