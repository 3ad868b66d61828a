"""Kernels that turn a strategy's rows into runs, and back.

A mix matters as much as its player is likely to be there, so every error is weighed by that
player's own reach. The opponent's does not count: a best response may go anywhere.
"""

import numpy as np
from numpy.typing import NDArray

from badugi._kernels import kernel
from badugi.solver.game import Floats, Game, Tables
from badugi.solver.runs import LEVELS, MOST_ACTIONS, TOP, Layout, Runs
from badugi.solver.tree import CHOICE, CUT, FOLD, LANES, MOVE, Node

_WAITING = 128  # the most nodes that wait their turn on the way down
_PER_RADIAN = 2 * TOP / np.pi


@kernel(error_model="numpy")
def _level(chance: float) -> float:
    return float(np.arcsin(np.sqrt(min(max(chance, 0.0), 1.0))) * _PER_RADIAN)


@kernel(error_model="numpy")
def _fit(
    wanted: NDArray[np.float64], reach: Floats, buckets: int, count: int, opening: int,
    tolerance: float, stride: int, ends: NDArray[np.uint16], levels: NDArray[np.uint8],
) -> int:  # fmt: skip
    """Cut one choice into runs, and return how many. `wanted[bucket]` is its cumulative mix.

    A run grows while some level keeps the error, summed from the best bucket on, within the
    tolerance. Levels are multiples of `stride`. The first action's first level is `opening`, unless
    that is negative.
    """
    error = np.zeros(MOST_ACTIONS)  # with the current run's levels at 0
    least, most = np.zeros(MOST_ACTIONS, np.int64), np.zeros(MOST_ACTIONS, np.int64)
    runs = end = 0
    while end < buckets:
        least[:], most[:], mass = 0, TOP, 0.0
        is_fixed = runs == 0 and opening >= 0
        if is_fixed:
            least[0] = most[0] = opening
        start = end
        while end < buckets:
            weight = reach[end]
            if weight:
                fits = not (is_fixed and abs(wanted[end, 0] - LEVELS[opening]) > 0.5)
                for action in range(count - 1):
                    owed = error[action] + weight * wanted[end, action]
                    low, high = least[action], most[action]
                    while low <= high and LEVELS[low] * (mass + weight) < owed - tolerance:
                        low += stride
                    while low <= high and LEVELS[high] * (mass + weight) > owed + tolerance:
                        high -= stride
                    fits &= low <= high
                    levels[runs, action], levels[runs + 1, action] = low, max(high, 0)
                if not fits and end > start and (mass or is_fixed):
                    break
                mass += weight
                for action in range(count - 1):
                    error[action] += weight * wanted[end, action]
                    if fits:
                        least[action], most[action] = levels[runs, action], levels[runs + 1, action]
                if not fits:  # no level is near enough, so this bucket takes the nearest
                    end += 1
                    break
            end += 1

        levels[runs], level = TOP, 0
        for action in range(count - 1):
            nearest = stride * round(_level(error[action] / mass if mass else 1.0) / stride)
            is_narrowed = most[action] - least[action] < TOP
            if is_narrowed and (least[action] <= level or most[action] == TOP):
                nearest = level if least[action] <= level else TOP  # fewer actions pack smaller
            level = max(level, min(max(nearest, least[action]), most[action]))
            levels[runs, action] = level
            error[action] -= mass * LEVELS[level]
        ends[runs] = end
        runs += 1
    return runs


@kernel(error_model="numpy")
def _pack(
    game: Tables, root: int, seat: int, start: Floats, rows: Floats, tolerance: float,
    first: NDArray[np.int32], counts: NDArray[np.int16], ends: NDArray[np.uint16],
    levels: NDArray[np.uint8], used: int, cut_reach: Floats,
) -> int:  # fmt: skip
    """Walk down with the seat's reach under its packed strategy. Return how many runs are used."""
    width = game.rows.shape[1]
    reaches = np.zeros((_WAITING, width), np.float32)
    reach, wanted = np.zeros(width, np.float32), np.zeros((width, MOST_ACTIONS))
    reaches[0, : len(start)] = start
    waiting = [(root, 0, 0, len(start))]
    while waiting:
        number, at, choice, hands = waiting.pop()
        node, mass = game.nodes[number], 0.0
        for hand in range(hands):
            reach[hand] = reaches[len(waiting), hand]
            mass += reach[hand]
        is_mine = node.seat == seat
        if node.kind == CUT:
            for hand in range(hands):
                cut_reach[node.part, hand] = reach[hand]
        if node.kind == CHOICE and is_mine:
            if mass < tolerance:
                continue
            for bucket in range(node.buckets):
                so_far = 0.0
                for action in range(node.count):
                    so_far += rows[at + action * node.width + bucket]
                    wanted[bucket, action] = so_far
                for action in range(node.count):
                    even = (action + 1) / node.count
                    wanted[bucket, action] = wanted[bucket, action] / so_far if so_far else even
            # However seldom the best hands come here, they neither fold nor draw.
            below = game.nodes[game.children[node.first]].kind
            opening = 0 if below == FOLD else TOP if below == MOVE else -1
            stride = 1 if mass > 3000 * tolerance else 5 if mass > 100 * tolerance else 20
            first[choice] = used
            counts[choice] = _fit(
                wanted, reach, node.buckets, node.count, opening, tolerance, stride,
                ends[used:], levels[used:],
            )  # fmt: skip
            used += counts[choice]

        child_at, child_choice = at + node.size, choice + node.choices
        for action in range(node.count - 1, -1, -1):
            child = game.children[node.first + action]
            child_at -= game.nodes[child].size
            child_choice -= game.nodes[child].choices
            if game.nodes[child].count == 0 and game.nodes[child].kind != CUT:
                continue
            out, child_hands = reaches[len(waiting)], hands
            if node.kind == MOVE and is_mine:
                child_hands = game.widths[node.stage + 1]
                out[:child_hands] = 0
                for hand in range(hands):
                    row = game.first_row[node.move] + game.rows[node.move, hand]
                    for tile in range(game.first_tile[row], game.first_tile[row + 1]):
                        for lane in range(LANES if reach[hand] else 0):
                            odds = game.tiles[tile * LANES + lane]
                            out[game.columns[tile] + lane] += reach[hand] * odds
            else:
                for hand in range(hands):
                    out[hand] = reach[hand]
            if node.kind == CHOICE and is_mine:
                bucket = 0
                for run in range(first[choice], used):
                    before = LEVELS[levels[run, action - 1]] if action else 0.0
                    while bucket < ends[run]:
                        out[bucket] *= LEVELS[levels[run, action]] - before
                        bucket += 1
            waiting.append((child, child_at, child_choice, child_hands))
    return used


def pack(game: Game, part: int, rows: Floats, reach: Floats, tolerance: float) -> Runs:
    """Pack a part's rows. `reach[seat, part]` is read for a branch, and filled in by the trunk."""
    game, root = game.bucketed, game.parts[part]
    first, count = np.zeros(root.choices, np.int32), np.zeros(root.choices, np.int16)
    ends, levels = np.zeros(root.size, np.uint16), np.zeros((root.size, MOST_ACTIONS), np.uint8)
    # The trunk is tiny and much studied, so there even the rarest hands keep their own mix.
    used, tolerance = 0, tolerance if part else tolerance / 100
    for seat in (0, 1):
        start = reach[seat, part] if part else game.prior
        used = _pack(
            game.tables, game.numbers[root], seat, start, rows, tolerance,
            first, count, ends, levels, used, reach[seat],
        )  # fmt: skip
    return Runs(first, count, ends, levels)


@kernel
def _unpack(
    first: NDArray[np.int32], count: NDArray[np.int16], ends: NDArray[np.uint16],
    levels: NDArray[np.uint8], actions: NDArray[np.int64], rows: Floats,
) -> None:  # fmt: skip
    at = 0
    for choice in range(len(first)):
        for action in range(actions[choice]):
            start = 0
            for run in range(first[choice], first[choice] + count[choice]):
                before = LEVELS[levels[run, action - 1]] if action else 0.0
                chance = LEVELS[levels[run, action]] - before
                if chance:
                    for bucket in range(at + start, at + ends[run]):
                        rows[np.uint64(bucket)] = chance
                start = ends[run]
            at += -(-start // LANES) * LANES


def unpack(runs: Runs, plan: Layout, node: Node, choice: int) -> Floats:
    """The rows of the subtree at a node, whose first choice has this number in its part."""
    own, rows = slice(choice, choice + node.choices), np.zeros(node.size, np.float32)
    actions = np.array([len(example.actions) for example in plan.examples])[plan.kind[own]]
    _unpack(runs.first[own], runs.count[own], runs.ends, runs.levels, actions, rows)
    return rows
