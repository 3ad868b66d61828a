"""How often each hand wins if nobody folds. Arrays go by the 1,092 strengths, best first.

Like the strategies, this takes every draw to come from a fresh deck.
"""

from collections.abc import Mapping
from functools import cache

import numpy as np
from numpy.typing import NDArray

from badugi.cards import HAND_SIZE
from badugi.coach.choices import kept_by
from badugi.game.actions import Action, Draw
from badugi.game.rules import DRAWS
from badugi.game.view import View
from badugi.hands.discards import kept_ranks, usual_count
from badugi.hands.draws import Floats, odds_after_draw
from badugi.ranking import STRENGTHS, best_subset, evaluate

_COUNTS = range(1, HAND_SIZE + 1)
_TOO_FEW = -1


def ahead_of(ranges: Mapping[int, Floats]) -> Floats:
    """How often each strength beats all of these ranges as they are. A tie is half."""
    each = [weights[::-1].cumsum()[::-1] - weights / 2 for weights in ranges.values()]
    return np.asarray(np.prod(each, axis=0))


def wins_against(view: View, ranges: Mapping[int, Floats], draws: int) -> Floats:
    """How often each strength wins in the end, if it makes the best of so many `draws`.

    The seats whose ranges are given make the usual draws, but those who stood pat stay so.
    """
    wins = ahead_of({seat: _drawn_out(view.draws[seat], it) for seat, it in ranges.items()})
    for _ in range(draws):
        wins = np.fmax.reduce([wins, *(before_draw(wins, count) for count in _COUNTS)])
    return wins


def odds_after(view: View, action: Action) -> Floats:
    """The chance of each strength that the seat may hold after an action."""
    if not isinstance(action, Draw) or not action.cards:
        odds = np.zeros(len(STRENGTHS))
        odds[evaluate(view.hand).place - 1] = 1
        return odds
    kept = kept_by(view, action)
    return odds_after_draw(best_subset(kept)[1].ranks if kept else (), len(action.cards))


def before_draw(values: Floats | NDArray[np.float32], count: int) -> Floats:
    """From each strength's value after a draw of `count`, its value before.

    NaN where the draw is too small to throw every card that does not play.
    """
    if not count:
        return np.asarray(values, np.float64)
    rows, odds = _draws_of(count)
    return np.asarray(np.append(odds @ values, np.nan)[rows], np.float64)


def _drawn_out(drawn: tuple[int, ...], weights: Floats) -> Floats:
    if drawn[-1:] == (0,):
        return weights
    for left in range(DRAWS - len(drawn), 0, -1):
        counts, before = _usual_counts(left), weights
        weights = before * (counts == 0)
        for count in _COUNTS:
            (rows, odds), takes = _draws_of(count), counts == count
            weights = weights + np.bincount(rows[takes], before[takes], len(odds)) @ odds
    return weights


@cache
def _usual_counts(draws_left: int) -> NDArray[np.intp]:
    return np.array([usual_count(strength, draws_left) for strength in STRENGTHS])


@cache
def _draws_of(count: int) -> tuple[NDArray[np.intp], Floats]:
    """For a draw of `count`: each strength's row of odds, or _TOO_FEW; and those rows."""
    keeps = [kept_ranks(strength, count) for strength in STRENGTHS]
    full = sorted({kept for kept in keeps if len(kept) + count == HAND_SIZE})
    row_of = {kept: row for row, kept in enumerate(full)}
    rows = np.array([row_of.get(kept, _TOO_FEW) for kept in keeps])
    return rows, np.array([odds_after_draw(kept, count) for kept in full])
