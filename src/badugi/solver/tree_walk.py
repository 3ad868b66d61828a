"""The kernel: one walk down a part of the tree and back, for one seat, over all hands at once.

The opponent's *reach* goes down: for each hand, the chance that they hold it and have played this
way. The hero's *values* come up: for each hand, its winnings summed over that reach. The same walk
learns (CFR) and measures (best response); they differ only in what they do at a choice.

Each depth has a slot of `scratch` for each child's reach and one for its values. The stack is our
own, since a recursive call would copy every table.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from badugi._kernels import kernel
from badugi.solver.game_form import FlatGame, Floats32
from badugi.solver.simd import (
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
from badugi.solver.tree import (
    CHOICE_NODE,
    CUT_NODE,
    FOLD_NODE,
    LANES,
    SHOWDOWN_NODE,
    TRANSITION_NODE,
)

MAX_DEPTH, MAX_CHILDREN = 48, 5
"""The deepest tree, and the most children of a node."""

_AHEAD = 26 * 64  # rows are read in order, so fetch them one last round ahead

SCOUT, LEARN, RESPOND = range(3)
"""To play by the regrets and change nothing; to update them; to answer a fixed strategy."""

FRAME = np.dtype(
    [(name, np.int64) for name in ("node", "child", "at", "next", "reach", "values")]
    + [("mine", np.int64), ("theirs", np.int64), ("mass", np.float64)]
)
"""One depth of the stack: the `node`, the `child` to visit next, where the node's rows are (`at`)
and that child's (`next`), the slots of its `reach` and `values`, how many hands each player can
hold (`mine`, `theirs`), and the sum of the reach (`mass`)."""


class WalkPlan(NamedTuple):
    """What a walk does: its `mode`, and the seat, `hero`, whose values it finds."""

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
def _clear(scratch: Floats32, at: int, width: int) -> None:
    for i in range(0, width, LANES):
        store(scratch, at + i, every(0.0))


@_inline
def _mass(scratch: Floats32, at: int, width: int) -> Any:
    mass = every(0.0)
    for i in range(0, width, LANES):
        mass = mass + load(scratch, at + i)
    return total(mass)


@_inline
def _fold(scratch: Floats32, here: Any, clash: Floats32, won: float) -> None:
    """Values where a fold has ended the deal, and the hero has `won` this much."""
    for i in range(0, here.mine, LANES):
        met = every(here.mass) - load(clash, i) * load(scratch, here.reach + i)
        store(scratch, here.values + i, every(won) * met)


@_inline
def _showdown(scratch: Floats32, here: Any, stake: float) -> None:
    """Values at a showdown: a hand beats all that come after it, and loses to all before."""
    before = every(0.0)
    for i in range(0, here.mine, LANES):
        reach = load(scratch, here.reach + i)
        within = running(reach)
        so_far = before + within
        store(scratch, here.values + i, every(stake) * (every(here.mass) + reach - so_far - so_far))
        before = before + last(within)


@_inline
def _transition_reach(
    game: FlatGame, scratch: Floats32, here: Any, transition: int, out: int, spare: int
) -> None:
    """Add to the slot at `out` the opponent's reach once their hands have changed."""
    first, count = (
        game.first_row[transition],
        game.first_row[transition + 1] - game.first_row[transition],
    )
    _clear(scratch, spare, count)
    for hand in range(here.theirs):
        if scratch[np.uint64(here.reach + hand)]:
            scratch[np.uint64(spare + game.rows[transition, hand])] += scratch[
                np.uint64(here.reach + hand)
            ]
    for row in range(count):
        mass = scratch[np.uint64(spare + row)]
        if mass:
            for tile in range(game.first_tile[first + row], game.first_tile[first + row + 1]):
                at = out + game.columns[np.uint64(tile)]
                store(scratch, at, load(scratch, at) + every(mass) * load(game.tiles, tile * LANES))


@_inline
def _transition_values(
    game: FlatGame,
    scratch: Floats32,
    here: Any,
    transition: int,
    below: int,
    spare: int,
    is_first: bool,
) -> None:
    """Values before the hero's hands change, from those `below`. The best transition counts."""
    first = game.first_row[transition]
    for row in range(first, game.first_row[transition + 1]):
        value = every(0.0)
        for tile in range(game.first_tile[np.uint64(row)], game.first_tile[np.uint64(row + 1)]):
            at = below + game.columns[np.uint64(tile)]
            value = value + load(scratch, at) * load(game.tiles, tile * LANES)
        scratch[np.uint64(spare + row - first)] = total(value)
    for hand in range(here.mine):
        new, at = (
            scratch[np.uint64(spare + game.rows[transition, hand])],
            np.uint64(here.values + hand),
        )
        scratch[at] = new if is_first else max(new, scratch[at])


@_inline
def _shares(rows: Floats32, at: int, node: Any) -> tuple[Any, Any]:
    """An action's chance is (its number + `even`) * `scale`: all alike if every number is 0."""
    none, one = every(0.0), every(1.0)
    whole = none
    for action in range(node.count):
        whole = whole + load(rows, at + action * node.width)
    return if_positive(whole, none, one), one / if_positive(whole, whole, every(node.count * 1.0))


@_inline
def _split_by_regrets(
    scratch: Floats32, here: Any, node: Any, out: int, slot: int, regrets: Floats32,
    average: Floats32, weight: float,
) -> None:  # fmt: skip
    """Share the opponent's reach among their actions, and add it to their average strategy."""
    for i in range(0, node.width, LANES):
        even, scale = _shares(regrets, here.at + i, node)
        scale = scale * load(scratch, here.reach + i)
        for action in range(node.count):
            at = here.at + action * node.width + i
            reach = (load(regrets, at) + even) * scale
            store(scratch, out + action * slot + i, reach)
            prefetch(regrets, at + _AHEAD)
            prefetch(average, at + _AHEAD)
            if weight:
                store(average, at, load(average, at) + every(weight) * reach)


@_inline
def _split_by_strategy(
    game: FlatGame,
    scratch: Floats32,
    here: Any,
    node: Any,
    out: int,
    slot: int,
    rows: Floats32,
    spare: int,
) -> None:
    """Share the opponent's reach among their actions, hand by hand, by a bucketed strategy."""
    for action in range(node.count):
        for i in range(0, node.width, LANES):
            even, scale = _shares(rows, here.at + i, node)
            store(
                scratch, spare + i, (load(rows, here.at + action * node.width + i) + even) * scale
            )
        start = 0
        for bucket in range(node.width):
            chance, end = every(scratch[np.uint64(spare + bucket)]), game.ends[node.stage, bucket]
            for i in range(start, end, LANES):  # what spills over, the next bucket overwrites
                store(scratch, out + action * slot + i, chance * load(scratch, here.reach + i))
            start = end
        _clear(scratch, out + action * slot + start, here.theirs - start)


@_inline
def _learn(
    scratch: Floats32,
    here: Any,
    node: Any,
    below: int,
    slot: int,
    regrets: Floats32,
    plan: WalkPlan,
) -> None:
    """At the hero's choice: update the regrets from the values `below`, and pass values up."""
    for i in range(0, node.width, LANES):
        even, scale = _shares(regrets, here.at + i, node)
        value = whole = gain = every(0.0)
        for action in range(node.count):
            share = load(regrets, here.at + action * node.width + i) + even
            value = value + share * load(scratch, below + action * slot + i)
        value = value * scale
        for action in range(node.count):
            at = here.at + action * node.width + i
            missed = load(scratch, below + action * slot + i) - value
            regret = larger(every(plan.keep) * load(regrets, at) + missed, every(0.0))
            store(regrets, at, regret)
            prefetch(regrets, at + _AHEAD)
            whole, gain = whole + regret, gain + regret * missed
        gain = gain / if_positive(whole, whole, every(1.0))
        store(scratch, here.values + i, value + every(plan.hope) * gain)


@_inline
def _gather(scratch: Floats32, here: Any, count: int, below: int, slot: int, is_best: bool) -> None:
    """Values from those of the children: the best of them, or else their sum."""
    for i in range(0, here.mine, LANES):
        value = load(scratch, below + i)
        for child in range(1, count):
            other = load(scratch, below + child * slot + i)
            value = larger(value, other) if is_best else value + other
        store(scratch, here.values + i, value)


@kernel(_nrt=False, error_model="numpy")
def walk(
    game: FlatGame,
    plan: WalkPlan,
    root: int,
    rows: Floats32,
    average: Floats32,
    cut_reach: Floats32,
    cut_values: Floats32,
    stack: NDArray[np.void],
    scratch: Floats32,
) -> None:
    """Turn the reach in the first slot of `scratch` into values in the second.

    `rows` are the regrets of the root's subtree or, to respond, the opponent's strategy there.
    The widths of both are in `stack[0]`. At a cut, leave the reach and take the values given.
    """
    slot = len(scratch) // (2 * MAX_CHILDREN * MAX_DEPTH)
    spare = 2 * slot
    here = stack[0]
    here.node, here.child, here.at, here.reach, here.values = root, 0, 0, 0, slot
    here.mass = _mass(scratch, 0, here.theirs)
    depth = 0
    while depth >= 0:
        here = stack[np.uint64(depth)]
        node = game.nodes[np.uint64(here.node)]
        is_mine = node.seat == plan.hero
        reaches = (depth + 1) * 2 * MAX_CHILDREN * slot
        values = reaches + MAX_CHILDREN * slot

        if here.child == 0:  # on the way down
            if here.mass <= plan.skip:
                _clear(scratch, here.values, here.mine)
                depth -= 1
                continue
            here.next = here.at + node.count * node.width
            if node.kind == CHOICE_NODE and not is_mine:
                if plan.mode == RESPOND:
                    _split_by_strategy(game, scratch, here, node, reaches, slot, rows, spare)
                else:
                    _split_by_regrets(
                        scratch, here, node, reaches, slot, rows, average, plan.weight
                    )
            elif node.kind == TRANSITION_NODE and not is_mine:
                _clear(scratch, reaches, game.widths[node.stage + 1])
                _transition_reach(game, scratch, here, node.transition, reaches, spare)

        if here.child < node.count:
            child = stack[np.uint64(depth + 1)]
            child.node = game.children[np.uint64(node.first + here.child)]
            child.child, child.at, child.values = 0, here.next, values + here.child * slot
            child.mine, child.theirs = here.mine, here.theirs
            child.reach, child.mass = here.reach, here.mass
            if node.kind == TRANSITION_NODE and is_mine:
                child.mine = game.widths[node.stage + 1]
            elif node.kind == TRANSITION_NODE:
                child.theirs = game.widths[node.stage + 1]
            if not is_mine and (node.kind == CHOICE_NODE or node.kind == TRANSITION_NODE):
                child.reach = reaches + here.child * slot
                child.mass = _mass(scratch, child.reach, child.theirs)
            here.next += game.nodes[np.uint64(child.node)].size
            here.child += 1
            depth += 1
            continue

        if node.kind == FOLD_NODE:  # on the way up
            _fold(scratch, here, game.clash[node.stage], -node.stake if is_mine else node.stake)
        elif node.kind == SHOWDOWN_NODE:
            _showdown(scratch, here, node.stake)
        elif node.kind == CUT_NODE:
            for hand in range(here.mine):
                cut_reach[node.part, hand] = scratch[here.reach + hand]
                scratch[here.values + hand] = cut_values[node.part, hand]
        elif node.kind == TRANSITION_NODE and is_mine:
            for pick in range(node.transitions if plan.mode == RESPOND else 1):
                _transition_values(
                    game, scratch, here, node.transition + pick, values, spare, pick == 0
                )
        elif node.kind == CHOICE_NODE and is_mine and plan.mode == LEARN:
            _learn(scratch, here, node, values, slot, rows, plan)
        else:
            _gather(scratch, here, node.count, values, slot, node.kind == CHOICE_NODE and is_mine)
        depth -= 1
