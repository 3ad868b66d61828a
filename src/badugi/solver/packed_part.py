"""One part of a packed strategy: each choice as runs of neighbouring buckets that share a mix.

`docs/solver.md` describes the bytes.
"""

import lzma
from functools import cache
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from badugi.cards import HAND_SIZE
from badugi.ranking import STRENGTHS
from badugi.solver.presets import Shape
from badugi.solver.tree import CHOICE_NODE, TRANSITION_NODE, Node

CERTAIN = 240
"""The highest level."""
LEVELS = np.sin(np.linspace(0, np.pi / 2, CERTAIN + 1)) ** 2
"""The chances that can be stored. They crowd at both ends, which keeps the rare snows."""
MOST_ACTIONS = 4
_DROPPED = 255
_XZ = [{"id": lzma.FILTER_LZMA2, "preset": 6, "dict_size": 1 << 22, "lc": 4, "pb": 0}]


class PartLayout(NamedTuple):
    """A part's choices, numbered from its root down, each before its children's."""

    kind: NDArray[np.int32]
    """Of each choice. Choices of one kind have had the same actions so far in their round."""
    examples: tuple[Node, ...]
    """Of each kind."""
    members: tuple[NDArray[np.int64], ...]
    """Of each kind."""


def layout(shape: Shape, part: int) -> PartLayout:
    return _layout(shape.parts[min(part, 1)])  # the branches differ only in their pots


@cache
def _layout(root: Node) -> PartLayout:
    kinds: dict[tuple[int, tuple[str, ...]], tuple[int, Node]] = {}

    @cache
    def below(node: Node, stage: int, path: tuple[str, ...]) -> NDArray[np.int32]:
        if node.kind == TRANSITION_NODE:
            return below(node.children[0], stage, path)
        if node.kind != CHOICE_NODE:
            return np.zeros(0, np.int32)
        is_new_round = node.stage != stage or (node.is_draw and node.seat == 0)
        path = ("draw",) * node.is_draw if is_new_round else path
        kind, _ = kinds.setdefault((node.stage, path), (len(kinds), node))
        children = zip(node.children, node.actions, strict=True)
        rest = [below(child, node.stage, (*path, action)) for child, action in children]
        return np.concatenate([np.array([kind], np.int32), *rest])

    kind = below(root, root.stage, ())
    members = tuple(np.flatnonzero(kind == number) for number in range(len(kinds)))
    return PartLayout(kind, tuple(node for _, node in kinds.values()), members)


def _fallback(shape: Shape, node: Node) -> tuple[list[int], list[list[int]]]:
    """The ends and levels where nothing is stored: check or call, and keep the cards that play."""
    if node.is_draw:
        sizes = [STRENGTHS[place - 1].size for place in shape.ends[node.stage]]
        picks = [min(HAND_SIZE - size, len(node.actions) - 1) for size in sizes]
    else:
        check_or_call = node.actions.index("call" if "call" in node.actions else "check")
        picks = [check_or_call] * node.buckets
    ends = {pick: bucket + 1 for bucket, pick in enumerate(picks)}
    levels = [[CERTAIN * (action >= pick) for action in range(MOST_ACTIONS)] for pick in ends]
    return list(ends.values()), levels


class PackedPart(NamedTuple):
    """The runs of all of a part's choices, which `PartLayout` numbers."""

    first: NDArray[np.int32]
    """Each choice's first run."""
    counts: NDArray[np.int16]
    """How many runs it has. Only before encoding can that be 0, for a dropped choice."""
    ends: NDArray[np.uint16]
    """The bucket after each run's last."""
    levels: NDArray[np.uint8]
    """For each run and action: the level of the chance of this action or an earlier one."""

    @classmethod
    def empty(cls, choices: int, runs: int) -> Self:
        first, counts = np.zeros(choices, np.int32), np.zeros(choices, np.int16)
        return cls(
            first, counts, np.zeros(runs, np.uint16), np.zeros((runs, MOST_ACTIONS), np.uint8)
        )

    def mix(self, choice: int, buckets: NDArray[np.integer] | int) -> NDArray[np.float64]:
        """The chance of each of MOST_ACTIONS actions, for a bucket or for each of several."""
        first = self.first[choice]
        run = first + self.ends[first : first + self.counts[choice]].searchsorted(buckets, "right")
        chances: NDArray[np.float64] = LEVELS[self.levels[run]]
        chances[..., 1:] -= chances[..., :-1]
        return chances

    def encode(self, plan: PartLayout) -> bytes:
        """The part as it is stored."""
        ends, levels = [], []
        for node, members in zip(plan.examples, plan.members, strict=True):
            count = np.maximum(self.counts[members], 1)
            last = count.cumsum() - 1
            run = np.repeat(self.first[members] + count - 1 - last, count) + np.arange(count.sum())
            ends.append(self.ends[run])
            ends[-1][last] = 0
            levels.append(self.levels[run, : len(node.actions) - 1])
            levels[-1][last[self.counts[members] == 0]] = _DROPPED
        high, low = np.divmod(np.concatenate(ends), 256)
        streams = [low.astype(np.uint8), high.astype(np.uint8), *levels]
        data = len(low).to_bytes(4, "little") + b"".join(each.tobytes() for each in streams)
        return lzma.compress(data, lzma.FORMAT_RAW, filters=_XZ)

    @classmethod
    def decode(cls, packed: bytes | memoryview, shape: Shape, plan: PartLayout) -> Self:
        """The reverse of `encode`. Bad bytes raise `LZMAError`, `IndexError` or `ValueError`."""
        data = lzma.decompress(packed, lzma.FORMAT_RAW, filters=_XZ)
        total = int.from_bytes(data[:4], "little")
        low, high, stream = np.split(np.frombuffer(data, np.uint8, offset=4), [total, 2 * total])
        ends = low + 256 * high.astype(np.uint16)
        bounds = np.concatenate([[0], np.flatnonzero(ends == 0) + 1])
        levels = np.full((total, MOST_ACTIONS), CERTAIN, np.uint8)
        first, count = np.zeros(len(plan.kind), np.int32), np.zeros(len(plan.kind), np.int16)
        all_ends, all_levels = [ends], [levels]
        for node, members in zip(plan.examples, plan.members, strict=True):
            own, bounds = bounds[: len(members) + 1], bounds[len(members) :]
            rows = levels[own[0] : own[-1], : len(node.actions) - 1]
            rows[:], stream = stream[: rows.size].reshape(rows.shape), stream[rows.size :]
            ends[own[1:] - 1] = node.buckets
            if ends[own[0] : own[-1]].max() > node.buckets:  # kernels check no bounds
                raise ValueError("a run ends past the last bucket")
            # Dropped choices all point at one copy of the fallback, which goes at the end.
            is_dropped = levels[own[:-1], 0] == _DROPPED
            usual_ends, usual_levels = _fallback(shape, node)
            first[members] = np.where(is_dropped, total, own[:-1])
            count[members] = np.where(is_dropped, len(usual_ends), np.diff(own))
            all_ends.append(np.array(usual_ends, np.uint16))
            all_levels.append(np.array(usual_levels, np.uint8))
            total += len(usual_ends)
        return cls(first, count, np.concatenate(all_ends), np.concatenate(all_levels))
