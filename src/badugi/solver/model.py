"""Badugi as the solver sees it: a hand is its strength, and draws come from a fresh deck."""

from collections.abc import Sequence
from functools import cache

import numpy as np

from badugi.cards import HAND_SIZE
from badugi.game.rules import DRAWS
from badugi.hands.discards import kept_ranks
from badugi.hands.draws import odds_after_draw
from badugi.ranking import STRENGTHS
from badugi.solver.game_form import Floats32, GameForm, Ints, Transition
from badugi.solver.presets import HANDS, Shape


def draw_odds32(kept: tuple[int, ...], count: int) -> Floats32:
    """`odds_after_draw`, in the precision in which the solver works."""
    return odds_after_draw(kept, count).astype(np.float32)


@cache
def _draw(count: int, or_more: bool) -> tuple[Ints, Floats32]:
    """A `Transition`'s `row` and `odds`, for keeping the lowest cards that play.

    "Or more" also throws all that do not play.
    """
    if not count:
        return np.arange(HANDS), np.eye(HANDS, dtype=np.float32)
    draws: dict[tuple[tuple[int, ...], int], int] = {}
    rows = []
    for strength in STRENGTHS:
        kept = kept_ranks(strength, count)
        taken = HAND_SIZE - len(kept) if or_more else count
        rows.append(draws.setdefault((kept, taken), len(draws)))
    return np.array(rows), np.array([draw_odds32(*draw) for draw in draws])


@cache
def draw_transitions() -> Sequence[Transition]:
    """Every draw that a tree can name."""
    return [
        Transition(stage, *_draw(count, or_more))  # in the order of `transition_number`
        for stage in range(DRAWS)
        for or_more in (False, True)
        for count in range(HAND_SIZE + 1)
    ]


@cache
def badugi_form(shape: Shape) -> GameForm:
    return GameForm(shape.parts, draw_odds32((), HAND_SIZE), shape.ends, draw_transitions())
