"""The kernel: one walk down a part of the tree and back, for one seat, over all hands at once.

The opponent's *reach* goes down: for each hand, the chance that they hold it and have played this
way. The hero's *values* come up: for each hand, its winnings summed over that reach. The same walk
learns (CFR) and measures (best response); they differ only in what they do at a choice.

Each depth has a slot of `pad` for each child's reach and one for its values. The stack is our own,
since a recursive call would copy every table.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from badugi._kernels import kernel
from badugi.solver.game import Floats, Tables
from badugi.solver.lanes import (
    every,
    if_positive,
    larger,
    last,
    load,
    prefetch,
    running,
    store,
    total,
)
from badugi.solver.tree import CHOICE, CUT, FOLD, LANES, MOVE, SHOWDOWN

DEPTH, FAN = 48, 5
"""The deepest tree, and the most children of a node."""

_AHEAD = 26 * 64  # rows are read in order, so fetch them one last round ahead

SCOUT, LEARN, RESPOND = range(3)
"""To play by the regrets and change nothing; to update them; to answer a fixed strategy."""

FRAME = np.dtype(
    [(name, np.int64) for name in ("node", "child", "at", "next", "reach", "values")]
    + [("mine", np.int64), ("theirs", np.int64), ("mass", np.float64)]
)


class Step(NamedTuple):
    mode: int
    hero: int
    skip: float = 0.0
    """Leave out what the opponent reaches no more often than this."""
    keep: float = 1.0
    """The share of the regrets so far that is kept."""
    weight: float = 0.0
    """Of this iteration in the average."""
    hope: float = 0.0
    """The share of what a choice has just gained by learning that the choices above it count on."""


# Counting references would be most of the work, and would make the threads wait for each other.
_inline = kernel(_nrt=False, forceinline=True, error_model="numpy")


@_inline
def _clear(pad: Floats, at: int, width: int) -> None:
    for i in range(0, width, LANES):
        store(pad, at + i, every(0.0))


@_inline
def _mass(pad: Floats, at: int, width: int) -> Any:
    mass = every(0.0)
    for i in range(0, width, LANES):
        mass = mass + load(pad, at + i)
    return total(mass)


@_inline
def _fold(pad: Floats, here: Any, clash: Floats, won: float) -> None:
    for i in range(0, here.mine, LANES):
        met = every(here.mass) - load(clash, i) * load(pad, here.reach + i)
        store(pad, here.values + i, every(won) * met)


@_inline
def _showdown(pad: Floats, here: Any, stake: float) -> None:
    """A hand beats all that come after it, and loses to all that come before."""
    before = every(0.0)
    for i in range(0, here.mine, LANES):
        reach = load(pad, here.reach + i)
        within = running(reach)
        so_far = before + within
        store(pad, here.values + i, every(stake) * (every(here.mass) + reach - so_far - so_far))
        before = before + last(within)


@_inline
def _move_reach(game: Tables, pad: Floats, here: Any, move: int, out: int, spare: int) -> None:
    first, count = game.first_row[move], game.first_row[move + 1] - game.first_row[move]
    _clear(pad, spare, count)
    for hand in range(here.theirs):
        if pad[np.uint64(here.reach + hand)]:
            pad[np.uint64(spare + game.rows[move, hand])] += pad[np.uint64(here.reach + hand)]
    for row in range(count):
        mass = pad[np.uint64(spare + row)]
        if mass:
            for tile in range(game.first_tile[first + row], game.first_tile[first + row + 1]):
                at = out + game.columns[np.uint64(tile)]
                store(pad, at, load(pad, at) + every(mass) * load(game.tiles, tile * LANES))


@_inline
def _move_values(
    game: Tables, pad: Floats, here: Any, move: int, below: int, spare: int, is_first: bool
) -> None:
    first = game.first_row[move]
    for row in range(first, game.first_row[move + 1]):
        value = every(0.0)
        for tile in range(game.first_tile[np.uint64(row)], game.first_tile[np.uint64(row + 1)]):
            at = below + game.columns[np.uint64(tile)]
            value = value + load(pad, at) * load(game.tiles, tile * LANES)
        pad[np.uint64(spare + row - first)] = total(value)
    for hand in range(here.mine):
        new, at = pad[np.uint64(spare + game.rows[move, hand])], np.uint64(here.values + hand)
        pad[at] = new if is_first else max(new, pad[at])


@_inline
def _shares(rows: Floats, at: int, node: Any) -> tuple[Any, Any]:
    """An action's chance is (its number + `even`) * `scale`: all alike if every number is 0."""
    none, one = every(0.0), every(1.0)
    whole = none
    for action in range(node.count):
        whole = whole + load(rows, at + action * node.width)
    return if_positive(whole, none, one), one / if_positive(whole, whole, every(node.count * 1.0))


@_inline
def _split_by_regrets(
    pad: Floats, here: Any, node: Any, out: int, slot: int, regrets: Floats, average: Floats,
    weight: float,
) -> None:  # fmt: skip
    for i in range(0, node.width, LANES):
        even, scale = _shares(regrets, here.at + i, node)
        scale = scale * load(pad, here.reach + i)
        for action in range(node.count):
            at = here.at + action * node.width + i
            reach = (load(regrets, at) + even) * scale
            store(pad, out + action * slot + i, reach)
            prefetch(regrets, at + _AHEAD)
            prefetch(average, at + _AHEAD)
            if weight:
                store(average, at, load(average, at) + every(weight) * reach)


@_inline
def _split_by_strategy(
    game: Tables, pad: Floats, here: Any, node: Any, out: int, slot: int, rows: Floats, spare: int
) -> None:
    for action in range(node.count):
        for i in range(0, node.width, LANES):
            even, scale = _shares(rows, here.at + i, node)
            store(pad, spare + i, (load(rows, here.at + action * node.width + i) + even) * scale)
        start = 0
        for bucket in range(node.width):
            chance, end = every(pad[np.uint64(spare + bucket)]), game.ends[node.stage, bucket]
            for i in range(start, end, LANES):  # what spills over, the next bucket overwrites
                store(pad, out + action * slot + i, chance * load(pad, here.reach + i))
            start = end
        _clear(pad, out + action * slot + start, here.theirs - start)


@_inline
def _learn(
    pad: Floats, here: Any, node: Any, below: int, slot: int, regrets: Floats, step: Step
) -> None:
    for i in range(0, node.width, LANES):
        even, scale = _shares(regrets, here.at + i, node)
        value = whole = gain = every(0.0)
        for action in range(node.count):
            share = load(regrets, here.at + action * node.width + i) + even
            value = value + share * load(pad, below + action * slot + i)
        value = value * scale
        for action in range(node.count):
            at = here.at + action * node.width + i
            missed = load(pad, below + action * slot + i) - value
            regret = larger(every(step.keep) * load(regrets, at) + missed, every(0.0))
            store(regrets, at, regret)
            prefetch(regrets, at + _AHEAD)
            whole, gain = whole + regret, gain + regret * missed
        gain = gain / if_positive(whole, whole, every(1.0))
        store(pad, here.values + i, value + every(step.hope) * gain)


@_inline
def _gather(pad: Floats, here: Any, count: int, below: int, slot: int, is_best: bool) -> None:
    for i in range(0, here.mine, LANES):
        value = load(pad, below + i)
        for child in range(1, count):
            other = load(pad, below + child * slot + i)
            value = larger(value, other) if is_best else value + other
        store(pad, here.values + i, value)


@kernel(_nrt=False, error_model="numpy")
def walk(
    game: Tables,
    step: Step,
    root: int,
    rows: Floats,
    average: Floats,
    cut_reach: Floats,
    cut_values: Floats,
    stack: NDArray[np.void],
    pad: Floats,
) -> None:
    """Turn the reach in the first slot of `pad` into values in the second.

    `rows` are the regrets of the root's subtree or, to respond, the opponent's strategy there.
    The widths of both are in `stack[0]`. At a cut, leave the reach and take the values given.
    """
    slot = len(pad) // (2 * FAN * DEPTH)
    spare = 2 * slot
    here = stack[0]
    here.node, here.child, here.at, here.reach, here.values = root, 0, 0, 0, slot
    here.mass = _mass(pad, 0, here.theirs)
    depth = 0
    while depth >= 0:
        here = stack[np.uint64(depth)]
        node = game.nodes[np.uint64(here.node)]
        is_mine = node.seat == step.hero
        reaches = (depth + 1) * 2 * FAN * slot
        values = reaches + FAN * slot

        if here.child == 0:  # on the way down
            if here.mass <= step.skip:
                _clear(pad, here.values, here.mine)
                depth -= 1
                continue
            here.next = here.at + node.count * node.width
            if node.kind == CHOICE and not is_mine:
                if step.mode == RESPOND:
                    _split_by_strategy(game, pad, here, node, reaches, slot, rows, spare)
                else:
                    _split_by_regrets(pad, here, node, reaches, slot, rows, average, step.weight)
            elif node.kind == MOVE and not is_mine:
                _clear(pad, reaches, game.widths[node.stage + 1])
                _move_reach(game, pad, here, node.move, reaches, spare)

        if here.child < node.count:
            child = stack[np.uint64(depth + 1)]
            child.node = game.children[np.uint64(node.first + here.child)]
            child.child, child.at, child.values = 0, here.next, values + here.child * slot
            child.mine, child.theirs = here.mine, here.theirs
            child.reach, child.mass = here.reach, here.mass
            if node.kind == MOVE and is_mine:
                child.mine = game.widths[node.stage + 1]
            elif node.kind == MOVE:
                child.theirs = game.widths[node.stage + 1]
            if not is_mine and (node.kind == CHOICE or node.kind == MOVE):
                child.reach = reaches + here.child * slot
                child.mass = _mass(pad, child.reach, child.theirs)
            here.next += game.nodes[np.uint64(child.node)].size
            here.child += 1
            depth += 1
            continue

        if node.kind == FOLD:  # on the way up
            _fold(pad, here, game.clash[node.stage], -node.stake if is_mine else node.stake)
        elif node.kind == SHOWDOWN:
            _showdown(pad, here, node.stake)
        elif node.kind == CUT:
            for hand in range(here.mine):
                cut_reach[node.part, hand] = pad[here.reach + hand]
                pad[here.values + hand] = cut_values[node.part, hand]
        elif node.kind == MOVE and is_mine:
            for pick in range(node.moves if step.mode == RESPOND else 1):
                _move_values(game, pad, here, node.move + pick, values, spare, pick == 0)
        elif node.kind == CHOICE and is_mine and step.mode == LEARN:
            _learn(pad, here, node, values, slot, rows, step)
        else:
            _gather(pad, here, node.count, values, slot, node.kind == CHOICE and is_mine)
        depth -= 1
