"""Discounted CFR (Brown and Sandholm, 2019) and the exact best response, for any `Game`."""

import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial

import numpy as np

from badugi.solver.game import Floats, Game, pad, zeros
from badugi.solver.tree import LANES, Node, padded
from badugi.solver.walk import DEPTH, FAN, FRAME, LEARN, RESPOND, SCOUT, Step, walk

Rows = Callable[[int], Floats]
"""A strategy: given a part's number, its rows. A bucket's numbers need not add up to one."""

_ALPHA, _GAMMA = 1.5, 4  # the paper's exponents; negative regrets are dropped, as in CFR+
_SKIP = 2e-4  # over the iteration's number, so that what is left out shrinks as the error does
_HOPE = 0.25  # news from the last round reaches the first sooner; at 1, learning is far slower

_NO_CUTS = np.zeros((0, 0), np.float32)
_local = threading.local()


def values_at(
    game: Game,
    step: Step,
    node: Node,
    reach: Floats,
    rows: Floats,
    average: Floats | None = None,
    cuts: tuple[Floats, Floats] = (_NO_CUTS, _NO_CUTS),
) -> Floats:
    """Walk the subtree at a node where both players hold as many hands as `reach` has."""
    slot = int(game.tables.widths.max()) + LANES
    if len(getattr(_local, "pad", ())) != 2 * FAN * DEPTH * slot:
        _local.pad = zeros(2 * FAN * DEPTH * slot)
    scratch: Floats = _local.pad
    stack, width = np.zeros(DEPTH, FRAME), padded(len(reach))
    stack["mine"] = stack["theirs"] = width
    scratch[:width] = pad(reach)
    average = rows if average is None else average
    walk(game.tables, step, game.numbers[node], rows, average, *cuts, stack, scratch)
    return scratch[slot : slot + len(reach)].copy()


def _sweep(
    game: Game, step: Step, rows: Rows, average: Rows | None, threads: int
) -> tuple[Floats, Floats]:
    """Walk the whole game. Return the values at the root and at the cuts.

    The trunk is walked twice: first for the reach at its cuts, then with the branches' values.
    """
    width = game.tables.widths[game.parts[-1].stage]
    reach, values = np.zeros((2, len(game.parts), width), np.float32)

    def walk_part(part: int, step: Step = step) -> Floats:
        start = reach[part] if part else game.prior
        sums = average(part) if average else None
        return values_at(game, step, game.parts[part], start, rows(part), sums, (reach, values))

    walk_part(0, step._replace(mode=SCOUT, weight=0.0) if step.mode == LEARN else step)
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
class Response:
    """What the best response to a strategy wins in one seat."""

    value: float
    cut_values: Floats
    """By part: each hand's winnings from its root on, summed over the opponent's reach."""


def best_response(game: Game, rows: Rows, seat: int, *, threads: int = 1) -> Response:
    root, cuts = _sweep(game, Step(RESPOND, seat), rows, None, threads)
    return Response(float(root.astype(np.float64) @ game.prior), cuts)


class Learner:
    """The state of a training: the regrets, and the weighted sum of the strategies so far."""

    def __init__(self, game: Game) -> None:
        self._game = game.bucketed
        self._starts = np.cumsum([0, *(root.size for root in game.parts)])
        self.regrets = zeros(self._starts[-1])
        self.sums = zeros(self._starts[-1])
        self.iterations = 0

    def _part(self, numbers: Floats, part: int) -> Floats:
        return numbers[self._starts[part] : self._starts[part + 1]]

    def average(self, part: int) -> Floats:
        """The rows of the average strategy, which is the one that converges."""
        return self._part(self.sums, part)

    def iterate(self, *, threads: int = 1) -> None:
        """Let each seat learn in turn. The result does not depend on the number of threads."""
        done, now = self.iterations, self.iterations + 1
        keep = done**_ALPHA / (done**_ALPHA + 1)
        regrets = partial(self._part, self.regrets)
        for seat in (0, 1):
            step = Step(LEARN, seat, _SKIP / now, keep, (now / 100) ** _GAMMA, _HOPE)
            _sweep(self._game, step, regrets, self.average, threads)
        self.iterations = now
