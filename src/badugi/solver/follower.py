"""The solver's strategy at many deals at once. Its memory of a deal is a place in its tree."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from badugi._kernels import kernel
from badugi.cards import HAND_SIZE
from badugi.game.events import Started
from badugi.game.moves import MoveKind
from badugi.hands.draws import IDLE_CARDS
from badugi.policy.batch import Deals
from badugi.policy.followers import (
    DRAW_KINDS,
    FIXED_LIMIT_KINDS,
    ILLEGAL,
    MOST_MOVES,
    Flags,
    Ints,
    Menus,
    Singles,
)
from badugi.solver.lines import TreePosition
from badugi.solver.packed_part import LEVELS, MOST_ACTIONS, PackedPart
from badugi.solver.presets import HANDS
from badugi.solver.strategy import Strategy
from badugi.solver.tree import CHOICE_NODE, DRAW_WORDS, distinct_nodes

_NODE, _PART, _CHOICE = range(3)
_COLUMNS = {
    "fold": MoveKind.FOLD,
    **dict.fromkeys(("check", "call"), MoveKind.CALL),
    **dict.fromkeys(("bet", "raise"), MoveKind.RAISE),
    **{word: count for count, word in enumerate(DRAW_WORDS)},
}


class SolverFollower:
    """For tables at which the strategy applies, and nobody can run out of chips."""

    bucket_of_strength = np.arange(HANDS)

    def __init__(self, strategy: Strategy) -> None:
        self._strategy, self.most_drawn = strategy, strategy.shape.shown
        parts = strategy.shape.parts
        nodes = [node for node in distinct_nodes(parts) if node.kind == CHOICE_NODE]
        numbers = {node: number for number, node in enumerate(nodes)}
        self._columns = np.full((len(nodes), MOST_ACTIONS), ILLEGAL)
        """By node and action: its column in a menu."""
        self._steps = np.zeros((len(nodes), MOST_MOVES, 3), np.int64)
        """By node and column: the next node, the part if that is new, and the choices passed."""
        for number, node in enumerate(nodes):
            self._columns[number, : len(node.actions)] = [_COLUMNS[it] for it in node.actions]
            for word in DRAW_WORDS if node.is_draw else node.actions:
                after = TreePosition(parts, node).after(word)
                step = numbers.get(after.node, 0), after.part, after.choice
                self._steps[number, _COLUMNS[word]] = step

    def begin(self, starts: Sequence[Started]) -> Ints:
        return np.zeros((len(starts), 3), np.int64)

    def menus(self, deals: Deals, memories: Ints, wanted: Flags | None = None) -> Menus:
        stage, is_draw = deals["round"][0] - 1, deals["drawing"][0]
        kinds = DRAW_KINDS if is_draw else FIXED_LIMIT_KINDS
        mix = np.zeros((len(deals), len(kinds), HANDS), np.float32)
        ends, columns = np.array([0, *self._strategy.shape.ends[stage]]), self._columns
        for part in np.unique(memories[:, _PART]).tolist():
            [turns] = (memories[:, _PART] == part).nonzero()
            _unpack(self._strategy.runs(part), memories, turns, columns, ends, LEVELS, mix)
        amounts = np.tile(np.arange(len(kinds)) * is_draw, (len(deals), 1))
        if is_draw:  # the last draw also throws every card that does not play
            last = self.most_drawn[stage]
            for count in range(last + 1, HAND_SIZE):
                hands = np.flatnonzero(np.equal(IDLE_CARDS, count))
                mix[:, count, hands], mix[:, last, hands] = mix[:, last, hands], 0
        else:
            amounts[:, MoveKind.FOLD] = np.where(deals["call"], 0, ILLEGAL)
            amounts[:, MoveKind.RAISE] = np.where(deals["least"], deals["least"], ILLEGAL)

        def after(turns: Ints, kinds: Ints, made: Ints) -> Ints:
            before = memories[turns]
            later: Ints = self._steps[before[:, _NODE], made if is_draw else kinds]
            in_same_part = later[:, _PART] == 0
            later[in_same_part, _PART:] += before[in_same_part, _PART:]
            return later

        return Menus(kinds, amounts, mix, after)


@kernel
def _unpack(
    runs: PackedPart,
    memories: Ints,
    turns: Ints,
    columns: Ints,
    ends: Ints,
    levels: NDArray[np.float64],
    out: Singles,
) -> None:
    """Write the mixes of these turns, which are all in one part. `ends` begins with a 0."""
    for turn in turns:
        choice, start = memories[turn, _CHOICE], 0
        for run in range(runs.first[choice], runs.first[choice] + runs.counts[choice]):
            end, earlier = ends[runs.ends[run]], 0.0
            for action, column in enumerate(columns[memories[turn, _NODE]]):
                if column != ILLEGAL:
                    so_far = levels[runs.levels[run, action]]
                    out[turn, column, start:end] = so_far - earlier
                    earlier = so_far
            start = end
