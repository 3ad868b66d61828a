"""A game in the form that the solver takes, and its tables as the kernel reads them."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from badugi.solver.tree import LANES, Node, distinct_nodes, padded

Floats32 = NDArray[np.float32]
Ints = NDArray[np.int64]

_NODE_INTEGERS = (
    "kind", "stage", "seat", "count", "first", "buckets", "width", "part", "transition",
    "transitions", "size", "choices",
)  # fmt: skip
NODE = np.dtype([*((name, np.int32) for name in _NODE_INTEGERS), ("stake", np.float32)])
"""A `Node` for kernels. Its `count` children are listed from `first` on."""


def zeros(count: int) -> Floats32:
    """Zeros that start on a cache line."""
    floats = np.zeros(count + LANES, np.float32)
    skip = -floats.ctypes.data // floats.itemsize % LANES
    return floats[skip : skip + count]


def pad(floats: NDArray[np.floating]) -> Floats32:
    """A copy that kernels can read: aligned, and filled out with zeros to a whole row."""
    row = zeros(padded(len(floats)))
    row[: len(floats)] = floats
    return row


@dataclass(frozen=True, eq=False)
class Transition:
    """How hands change between two stages: hand h becomes g with chance `odds[row[h], g]`."""

    stage: int
    row: Ints
    odds: Floats32

    def forward(self, reach: Floats32) -> Floats32:
        """The chance of each hand after the change, from that before it."""
        mass = np.bincount(self.row, reach[: len(self.row)], len(self.odds))
        moved: Floats32 = np.einsum("r,rg->g", mass.astype(np.float32), self.odds)
        return moved

    def backward(self, values: Floats32) -> Floats32:
        """The value of each hand before the change, from that after it."""
        by_row: Floats32 = np.einsum("rg,g->r", self.odds, values[: self.odds.shape[1]])
        return by_row[self.row]


class FlatGame(NamedTuple):
    """A game as kernels read it. Odds are cut into tiles of LANES, without the empty ones."""

    nodes: NDArray[np.void]
    children: NDArray[np.int32]
    ends: NDArray[np.int32]
    """By stage: the hand after each bucket's last."""
    widths: NDArray[np.int32]
    """By stage: how many hands there are, padded."""
    clash: Floats32
    rows: NDArray[np.uint16]
    """By transition: each hand's row, counted from its first. Row 0 is empty, for the padding."""
    first_row: NDArray[np.int32]
    first_tile: NDArray[np.int32]
    columns: NDArray[np.int32]
    tiles: Floats32


@dataclass(frozen=True, eq=False)
class GameForm:
    """A zero-sum game for two. At each stage, hands are numbered from the best."""

    parts: tuple[Node, ...]
    prior: Floats32
    """The chance of being dealt each hand."""
    ends: Sequence[Sequence[int]]
    """By stage: the hand after each bucket's last."""
    transitions: Sequence[Transition]
    clash: Sequence[Sequence[float]] = ()
    """By stage and hand: how much rarer holding it makes the opponent's holding it too."""
    ranges: tuple[Floats32, Floats32] | None = None
    """By seat, for a game that begins in mid-deal: the chance of each hand, in place of `prior`.
    Every hand must then be a bucket of its own, at the stage that it is in."""

    def range_of(self, seat: int) -> Floats32:
        """The chance that a seat holds each hand at the root."""
        return self.prior if self.ranges is None else self.ranges[seat]

    @cached_property
    def numbers(self) -> dict[Node, int]:
        return {node: number for number, node in enumerate(distinct_nodes(self.parts))}

    @cached_property
    def bucketed(self) -> "GameForm":
        """The smaller game whose hands are this one's buckets."""
        if all(len(ends) == ends[-1] for ends in self.ends):
            return self
        starts = [np.array([0, *ends[:-1]]) for ends in self.ends]
        transitions = []
        for transition in self.transitions:
            start, end = starts[transition.stage], self.ends[transition.stage]
            odds = np.add.reduceat(transition.odds, starts[transition.stage + 1], axis=1)[
                transition.row
            ]
            # Within a bucket, hands are taken to be as common as they are when dealt.
            mixed = [
                odds[a] if b == a + 1 else np.average(odds[a:b], 0, self.prior[a:b])
                for a, b in zip(start, end, strict=True)
            ]
            rows: dict[bytes, int] = {}
            row = np.array([rows.setdefault(odds.tobytes(), len(rows)) for odds in mixed])
            unique = np.frombuffer(b"".join(rows), np.float32).reshape(len(rows), -1)
            transitions.append(Transition(transition.stage, row, unique))
        ends = [range(1, len(ends) + 1) for ends in self.ends]
        prior = np.add.reduceat(self.prior, starts[0])
        return GameForm(self.parts, prior, ends, transitions, self.clash, self.ranges)

    @cached_property
    def flat(self) -> FlatGame:
        nodes, children = np.zeros(len(self.numbers), NODE), list[int]()
        for node, number in self.numbers.items():
            nodes[number] = (
                node.kind, node.stage, node.seat, len(node.children), len(children), node.buckets,
                padded(node.buckets), node.part, node.transitions.start, len(node.transitions),
                node.size, node.choices, node.stake,
            )  # fmt: skip
            children += [self.numbers[child] for child in node.children]

        widths = np.array([padded(ends[-1]) for ends in self.ends], np.int32)
        ends = np.repeat(widths[:, None], widths.max(), axis=1)
        clash = np.zeros(ends.shape, np.float32)
        for table, lists in ((ends, self.ends), (clash, self.clash)):
            for stage, numbers in enumerate(lists):
                table[stage, : len(numbers)] = numbers

        tiled = _tiled(tuple(self.transitions), int(widths.max()))
        return FlatGame(nodes, np.array(children, np.int32), ends, widths, clash, *tiled)


@lru_cache(2)  # every subgame has the same draws
def _tiled(transitions: tuple[Transition, ...], width: int) -> tuple[NDArray[Any], ...]:
    """The fields of a `FlatGame` from `rows` on."""
    rows = np.zeros((len(transitions), width), np.uint16)
    first_row, counts, columns = [0], [0], list[int]()
    tiles = [np.zeros((0, LANES), np.float32)]
    for number, transition in enumerate(transitions):
        rows[number, : len(transition.row)] = transition.row + 1
        odds = np.pad(transition.odds, ((1, 0), (0, -transition.odds.shape[1] % LANES)))
        odds = odds.reshape(len(odds), -1, LANES)
        filled = np.asarray(odds.any(axis=2))
        first_row.append(first_row[-1] + len(odds))
        counts += filled.sum(axis=1).tolist()
        columns += (filled.nonzero()[1] * LANES).tolist()
        tiles.append(odds[filled])
    return (
        rows, np.array(first_row, np.int32), np.cumsum(counts, dtype=np.int32),
        np.array(columns, np.int32), pad(np.concatenate(tiles).ravel()),
    )  # fmt: skip
