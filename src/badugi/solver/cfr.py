"""Discounted CFR (Brown and Sandholm, 2019) and the exact best response, for any `GameForm`."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial

import numpy as np

from badugi.solver.game_form import Floats32, GameForm, pad, zeros
from badugi.solver.tree import LANES, Node, padded
from badugi.solver.tree_walk import (
    FRAME,
    LEARN,
    MAX_CHILDREN,
    MAX_DEPTH,
    RESPOND,
    SCOUT,
    WalkPlan,
    walk,
)

RowsOfPart = Callable[[int], Floats32]
"""A strategy: given a part's number, its rows. A bucket's numbers need not add up to one."""

_ALPHA, _GAMMA = 1.5, 4  # the paper's exponents; negative regrets are dropped, as in CFR+
_SKIP = 2e-4  # over the iteration's number, so that what is left out shrinks as the error does
_HOPE = 0.25  # news from the last round reaches the first sooner; at 1, learning is far slower

_NO_CUTS = np.zeros((0, 0), np.float32)
_local = threading.local()


def values_at(
    game: GameForm,
    plan: WalkPlan,
    node: Node,
    reach: Floats32,
    rows: Floats32,
    average: Floats32 | None = None,
    cuts: tuple[Floats32, Floats32] = (_NO_CUTS, _NO_CUTS),
) -> Floats32:
    """Each of the hero's hands' winnings from a node on, summed over the opponent's `reach`.

    Both players hold as many hands there as `reach` has. The rest is as for `walk`.
    """
    slot = int(game.flat.widths.max()) + LANES
    if len(getattr(_local, "scratch", ())) != 2 * MAX_CHILDREN * MAX_DEPTH * slot:
        _local.scratch = zeros(2 * MAX_CHILDREN * MAX_DEPTH * slot)
    scratch: Floats32 = _local.scratch
    stack, width = np.zeros(MAX_DEPTH, FRAME), padded(len(reach))
    stack["mine"] = stack["theirs"] = width
    scratch[:width] = pad(reach)
    average = rows if average is None else average
    walk(game.flat, plan, game.numbers[node], rows, average, *cuts, stack, scratch)
    return scratch[slot : slot + len(reach)].copy()


def _sweep(
    game: GameForm, plan: WalkPlan, rows: RowsOfPart, average: RowsOfPart | None, threads: int
) -> tuple[Floats32, Floats32]:
    """Walk the whole game. Return the values at the root and at the cuts.

    The trunk is walked twice: first for the reach at its cuts, then with the branches' values.
    """
    width = game.flat.widths[game.parts[-1].stage]
    reach, values = np.zeros((2, len(game.parts), width), np.float32)

    def walk_part(part: int, plan: WalkPlan = plan) -> Floats32:
        start = reach[part] if part else game.range_of(1 - plan.hero)
        sums = average(part) if average else None
        return values_at(game, plan, game.parts[part], start, rows(part), sums, (reach, values))

    if len(game.parts) == 1:
        return walk_part(0), values
    first_pass = plan._replace(mode=SCOUT, weight=0.0) if plan.mode == LEARN else plan
    walk_part(0, first_pass)
    reached = [part for part in range(1, len(game.parts)) if reach[part].any()]
    reached.sort(key=lambda part: -reach[part].sum())  # the longest first, so none ends alone
    pool = ThreadPoolExecutor(threads)
    try:
        for part, found in zip(reached, pool.map(walk_part, reached), strict=True):
            values[part] = found
    finally:
        pool.shutdown(cancel_futures=True)
    return walk_part(0), values


@dataclass(frozen=True)
class BestResponse:
    """What the best response to a strategy wins in one seat."""

    value: float
    cut_values: Floats32
    """By part: each hand's winnings from its root on, summed over the opponent's reach."""


def best_response(game: GameForm, rows: RowsOfPart, seat: int, *, threads: int = 1) -> BestResponse:
    """The most that a seat can win against the strategy in `rows`, telling all hands apart."""
    root, cuts = _sweep(game, WalkPlan(RESPOND, seat), rows, None, threads)
    return BestResponse(float(root.astype(np.float64) @ game.range_of(seat)), cuts)


class Learner:
    """The state of a training: the regrets, and the weighted sum of the strategies so far."""

    def __init__(self, game: GameForm) -> None:
        self._game = game.bucketed
        self._starts = np.cumsum([0, *(root.size for root in game.parts)])
        self.regrets = zeros(self._starts[-1])
        self.sums = zeros(self._starts[-1])
        self.iterations = 0

    def _part(self, numbers: Floats32, part: int) -> Floats32:
        return numbers[self._starts[part] : self._starts[part + 1]]

    def average(self, part: int) -> Floats32:
        """The rows of the average strategy, which is the one that converges."""
        return self._part(self.sums, part)

    def iterate(self, *, threads: int = 1) -> None:
        """Let each seat learn in turn. The result does not depend on the number of threads."""
        done, now = self.iterations, self.iterations + 1
        keep = done**_ALPHA / (done**_ALPHA + 1)
        weight = (now / 100) ** _GAMMA  # scaled to stay well within a float32
        regrets = partial(self._part, self.regrets)
        for seat in (0, 1):
            plan = WalkPlan(LEARN, seat, skip=_SKIP / now, keep=keep, weight=weight, hope=_HOPE)
            _sweep(self._game, plan, regrets, self.average, threads)
        self.iterations = now
