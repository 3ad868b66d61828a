"""Kernels that turn a strategy's rows into runs, and back.

A mix matters as much as its player is likely to be there, so every error is weighed by that
player's own reach. The opponent's does not count: a best response may go anywhere.
"""

import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from badugi._kernels import kernel
from badugi.solver.game_form import FlatGame, Floats32, GameForm
from badugi.solver.packed_part import CERTAIN, LEVELS, MOST_ACTIONS, PackedPart, PartLayout
from badugi.solver.tree import (
    CHOICE_NODE,
    CUT_NODE,
    FOLD_NODE,
    LANES,
    SHOWDOWN_NODE,
    TRANSITION_NODE,
    Node,
)

_WAITING = 128  # the most nodes that wait their turn on the way down
_ANY_OPENING = -1
_TRUNK_FINER = 100  # it is tiny and much studied, so even the rarest hands keep their own mix
_PER_RADIAN = 2 * CERTAIN / np.pi


@kernel(error_model="numpy")
def _level(least: int, most: int, before: int, mean: float, stride: int) -> int:
    """Pick a level from `least` to `most`, and not below the one `before`.

    One that drops an action comes first, since that packs smaller; then the nearest to `mean`.
    """
    if most - least < CERTAIN and least <= before:
        return before
    if most - least < CERTAIN and most == CERTAIN:
        return CERTAIN
    nearest: int = stride * round(math.asin(min(max(mean, 0.0), 1.0) ** 0.5) * _PER_RADIAN / stride)
    return max(before, min(max(nearest, least), most))


@kernel(error_model="numpy")
def _fit(
    node: Any, wanted: NDArray[np.float64], reach: Floats32, opening: int, tolerance: float,
    stride: int, ends: NDArray[np.uint16], levels: NDArray[np.uint8],
) -> int:  # fmt: skip
    """Cut one choice into runs, and return how many. `wanted[bucket]` is its cumulative mix.

    A run grows while some level keeps the error, summed from the best bucket on, within the
    tolerance. Levels are multiples of `stride`. The very first is `opening`, if that is a level.
    """
    error = np.zeros(MOST_ACTIONS)  # if the current run's levels were 0
    bounds = np.zeros((4, MOST_ACTIONS), np.int64)
    least, most, low, high = bounds[0], bounds[1], bounds[2], bounds[3]
    runs = end = 0
    while end < node.buckets:
        least[:], most[:], start, mass, fits = 0, CERTAIN, end, 0.0, True
        is_fixed = runs == 0 and opening != _ANY_OPENING
        if is_fixed:
            least[0] = most[0] = opening
        for bucket in range(start, node.buckets):
            weight = reach[bucket]
            if weight:
                fits = not (is_fixed and abs(wanted[bucket, 0] - LEVELS[opening]) > 0.5)
                for a in range(node.count - 1):
                    owed, low[a], high[a] = error[a] + weight * wanted[bucket, a], least[a], most[a]
                    while low[a] <= high[a] and LEVELS[low[a]] * (mass + weight) < owed - tolerance:
                        low[a] += stride
                    while (
                        low[a] <= high[a] and LEVELS[high[a]] * (mass + weight) > owed + tolerance
                    ):
                        high[a] -= stride
                    fits &= low[a] <= high[a]
                # A bucket that fits no level even by itself has a run of its own.
                if not fits and bucket > start and (mass or is_fixed):
                    break
                mass += weight
                for a in range(node.count - 1):
                    error[a] += weight * wanted[bucket, a]
                    if fits:
                        least[a], most[a] = low[a], high[a]
            end = bucket + 1
            if not fits:
                break

        ends[runs], levels[runs], level = end, CERTAIN, 0
        for a in range(node.count - 1):
            level = _level(least[a], most[a], level, error[a] / mass if mass else 1.0, stride)
            levels[runs, a] = level
            error[a] -= mass * LEVELS[level]
        runs += 1
    return runs


@kernel(error_model="numpy")
def _cumulate(node: Any, rows: Floats32, wanted: NDArray[np.float64]) -> None:
    """Fill `wanted[bucket, action]` with the chance of that action or an earlier one."""
    for bucket in range(node.buckets):
        whole = 0.0
        for action in range(node.count):
            whole += rows[action * node.width + bucket]
            wanted[bucket, action] = whole
        for action in range(node.count):
            even = (action + 1) / node.count
            wanted[bucket, action] = wanted[bucket, action] / whole if whole else even


@kernel
def _transition(game: FlatGame, transition: int, reach: Floats32, out: Floats32) -> None:
    """Fill `out` with the reach once the hands have changed."""
    out[:] = 0
    for hand in range(len(reach)):
        if reach[hand]:
            row = game.first_row[transition] + game.rows[transition, hand]
            for tile in range(game.first_tile[row], game.first_tile[row + 1]):
                for lane in range(LANES):
                    out[game.columns[tile] + lane] += reach[hand] * game.tiles[tile * LANES + lane]


@kernel
def _take(action: int, ends: NDArray[np.uint16], levels: NDArray[np.uint8], out: Floats32) -> int:
    """Multiply each bucket by its chance of an action, and return how many buckets there are."""
    bucket = 0
    for run in range(len(ends)):
        chance = LEVELS[levels[run, action]] - (LEVELS[levels[run, action - 1]] if action else 0.0)
        for each in range(bucket, ends[run]):
            out[np.uint64(each)] *= np.float32(chance)
        bucket = int(ends[run])
    return bucket


@kernel
def _stride(mass: float, tolerance: float) -> int:
    """The step between levels. A choice that is seldom reached takes few, which pack smaller."""
    if mass > 3000 * tolerance:
        return 1
    return 5 if mass > 100 * tolerance else 20


@kernel
def _pack(
    game: FlatGame, root: int, seat: int, start: Floats32, rows: Floats32, tolerance: float,
    runs: PackedPart, used: int, cut_reach: Floats32,
) -> int:  # fmt: skip
    """Walk down with the seat's reach under its packed strategy. Return how many runs are used."""
    width = game.rows.shape[1]
    reaches = np.zeros((_WAITING, width), np.float32)  # of each node that waits
    reach, wanted = np.zeros(width, np.float32), np.zeros((width, MOST_ACTIONS))
    for hand in range(len(start)):
        reaches[0, hand] = start[hand]
    waiting = [(root, 0, 0, len(start))]
    while waiting:
        number, at, choice, hands = waiting.pop()
        node, mass, first = game.nodes[number], 0.0, used
        for hand in range(hands):
            reach[hand] = reaches[len(waiting), hand]
            mass += reach[hand]
            if node.kind == CUT_NODE:
                cut_reach[node.part, hand] = reach[hand]
        if node.kind == CHOICE_NODE and node.seat == seat:
            if mass < tolerance:
                continue
            # However seldom the best hands come here, they neither fold nor draw.
            below = game.nodes[game.children[node.first]].kind
            opening = _ANY_OPENING
            if below == FOLD_NODE:
                opening = 0
            elif below == TRANSITION_NODE:
                opening = CERTAIN
            stride = _stride(mass, tolerance)
            _cumulate(node, rows[at:], wanted)
            ends, levels = runs.ends[used:], runs.levels[used:]
            used += _fit(node, wanted, reach, opening, tolerance, stride, ends, levels)
            runs.first[choice], runs.counts[choice] = first, used - first

        at, choice = at + node.size, choice + node.choices
        for action in range(node.count - 1, -1, -1):
            number = game.children[node.first + action]
            child, out, child_hands = game.nodes[number], reaches[len(waiting)], hands
            at, choice = at - child.size, choice - child.choices
            if child.kind == FOLD_NODE or child.kind == SHOWDOWN_NODE:
                continue
            if node.kind == TRANSITION_NODE and node.seat == seat:
                child_hands = game.widths[node.stage + 1]
                _transition(game, node.transition, reach[:hands], out[:child_hands])
            else:
                for hand in range(hands):
                    out[hand] = reach[hand]
                _take(action, runs.ends[first:used], runs.levels[first:used], out)
            waiting.append((number, at, choice, child_hands))
    return used


def pack(
    game: GameForm, part: int, rows: Floats32, reach: Floats32, tolerance: float
) -> PackedPart:
    """Pack a part's rows. `reach[seat, part]` is read for a branch, and filled in by the trunk."""
    game, root = game.bucketed, game.parts[part]
    runs = PackedPart.empty(root.choices, root.size)
    used, tolerance = 0, tolerance if part else tolerance / _TRUNK_FINER
    for seat in (0, 1):
        start, number = reach[seat, part] if part else game.prior, game.numbers[root]
        used = _pack(game.flat, number, seat, start, rows, tolerance, runs, used, reach[seat])
    return runs


@kernel
def _unpack(runs: PackedPart, choice: int, actions: NDArray[np.int64], rows: Floats32) -> None:
    at = 0
    for count in actions:
        own = slice(runs.first[choice], runs.first[choice] + runs.counts[choice])
        for action in range(count):
            buckets = _take(action, runs.ends[own], runs.levels[own], rows[at:])
            at += (buckets + LANES - 1) // LANES * LANES
        choice += 1


def unpack(runs: PackedPart, plan: PartLayout, node: Node, choice: int) -> Floats32:
    """The rows of the subtree at a node, whose first choice has this number in its part."""
    kinds, rows = plan.kind[choice : choice + node.choices], np.ones(node.size, np.float32)
    _unpack(runs, choice, np.array([len(each.actions) for each in plan.examples])[kinds], rows)
    return rows
