"""The players of a tree in which the same networks decide, and learn, in every seat."""

from collections.abc import Sequence

import numpy as np

from badugi.game.events import Started
from badugi.master import kernels, passes
from badugi.master.inputs import DESCRIBED, TABLE_INPUTS, network_inputs
from badugi.master.model import SIZE_SPANS, USUAL_SIZES, Family, is_draw, menu_kinds
from badugi.master.network import StageNetwork, mixes
from badugi.master.tree import Decided, Lessons, Tree
from badugi.policy.batch import SEATS, Deals
from badugi.policy.followers import Ints, Singles

_OTHER_SIZE = 0.3  # how often a raise on a menu is not of its usual size
_LOG_SPANS = np.log(np.minimum(SIZE_SPANS, 60)).T  # a larger raise is all but always all-in


class SelfPlay:
    def __init__(
        self, family: Family, networks: Sequence[StageNetwork], random: np.random.Generator
    ) -> None:
        self._family, self._networks, self._random = family, networks, random

    def sit(self, tree: Tree, nodes: Ints, starts: Sequence[Started]) -> None:
        tree.learner[nodes] = kernels.EVERYONE

    def decide(self, tree: Tree, stage: int, nodes: Ints, deals: Deals, learn: bool) -> Decided:
        kinds = menu_kinds(self._family, stage)
        turns = turn_inputs(deals, self._sizes(len(nodes)), kinds, tree.rows[nodes], tree.beaten)
        return with_lessons(self._networks[stage], stage, kinds, *turns)

    def _sizes(self, count: int) -> Singles:
        """The raises of some menus, in pots: mostly the usual, or else anywhere in their spans."""
        least, most = _LOG_SPANS
        dice = self._random.random((count, len(USUAL_SIZES))) / _OTHER_SIZE
        others = np.exp(least + (most - least) * dice)
        return np.where(dice < 1, others, USUAL_SIZES).astype(np.float32)


def turn_inputs(
    deals: Deals, sizes: Singles, kinds: Ints, rows: Ints, beaten: Singles
) -> tuple[Ints, Singles, Singles]:
    """The menus' amounts, the inputs and the chances, for deals whose ranges are these `rows`."""
    amounts = np.empty((len(deals), len(kinds)), np.int64)
    in_order = np.empty((len(deals), SEATS), np.int64)
    table = np.zeros((len(deals), TABLE_INPUTS), np.float32)
    most_live = kernels.describe_all(deals, sizes, rows, amounts, in_order, table)
    return amounts, *network_inputs(table, beaten[in_order[:, : max(DESCRIBED, most_live)]])


def with_lessons(
    network: StageNetwork, stage: int, kinds: Ints, amounts: Ints, inputs: Singles, chances: Singles
) -> Decided:
    """Run a learning network on `turn_inputs`, and keep what its gradient will need."""
    done = passes.run(network, inputs, chances)
    logits = passes.legal_logits(done.outputs, amounts, is_draw(stage))
    mix = mixes(logits)
    return Decided(kinds, amounts, mix, Lessons(inputs, chances, *done, amounts, logits, mix))
