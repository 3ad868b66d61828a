"""A probe: `master`'s learner in one seat, against opponents that do not change.

It is told about a turn just what `master` would be, beliefs and all, so at the table it needs no
model of its opponents. Only what it learns from, the values, comes from their true ranges.
"""

import time
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray
from threadpoolctl import threadpool_limits

from badugi._machine import keep_freed_memory
from badugi.game.events import Started
from badugi.hands.draws import dealt_odds
from badugi.master.follower import MasterFollower
from badugi.master.learning import NetworkLearner, Recipe
from badugi.master.model import BUCKETS, HANDS, family_of, menu_kinds
from badugi.master.network import StageNetwork
from badugi.master.self_play import with_lessons
from badugi.master.strategy import Networks, Probe
from badugi.master.tree import MOST_NODES, Decided, Tree
from badugi.policy.batch import NOBODY, Deals
from badugi.policy.followers import Follower, Ints, Singles

RECIPE = Recipe(
    widths=(1, 1, 1, 1, 1, 1, 1.5),
    rate=1e-3,
    temperatures=(0.02, 0.002),
    magnet=0,
    evenly=0.8,
    averaging=0.1,
)
_STEPS_IN_A_SECOND = 15
"""In a training of one second. The steps' number and their size grow as the root of the time."""
_FEWEST_DEALS = 4
_MOST_SEATS = 512  # of all the deals of a step, or their tree might outgrow its memory


def train_probe(
    opponent: Follower,
    started: Started,
    networks: Networks,
    *,
    seconds: float,
    clock: Callable[[], float] = time.process_time,
    seed: int,
    progress: Callable[[float], object] = lambda share: None,
) -> Probe:
    """Learn to beat a table of `opponent`s, from any seat, beginning with `master`'s networks.

    `started` says what the table is. The seconds begin once the kernels are compiled. By the
    usual `clock`, the processor's, a busy machine takes longer, and does not make a weaker probe.
    """
    family, random = family_of(started.rules.limit), np.random.default_rng(seed)
    master = MasterFollower(family, networks.by_family[family])
    learner = NetworkLearner(master.networks, RECIPE)
    players = _ProbePlay(master, opponent, learner.networks, random)
    most_deals = _MOST_SEATS // len(started.stacks)
    step_seconds = seconds**0.5 / _STEPS_IN_A_SECOND
    keep_freed_memory()
    with threadpool_limits(1):
        learner.step([started] * _FEWEST_DEALS, players, 0, random)
        began, deals, played = clock(), _FEWEST_DEALS, 0
        while (spent := clock() - began) < seconds:
            if played:  # so that a slow opponent leaves time for enough steps
                deals = int(np.clip(step_seconds * played / spent, _FEWEST_DEALS, most_deals))
            learner.step([started] * deals, players, spent / seconds, random)
            played += deals
            progress(spent / seconds)
    return Probe(family, master.networks, learner.averages, learner.decisions)


class _Memories:
    """A follower, and what it remembers at each node of a tree."""

    def __init__(self, follower: Follower) -> None:
        self.follower = follower
        self.by_node: NDArray[Any] = np.zeros(0)

    def begin(self, nodes: Ints, starts: Sequence[Started]) -> None:
        first = self.follower.begin(starts)
        if not len(self.by_node):
            self.by_node = np.empty((MOST_NODES, *first.shape[1:]), first.dtype)
        self.by_node[nodes] = first


class _ProbePlay:
    """The players of a tree in which one seat learns."""

    def __init__(
        self,
        master: MasterFollower,
        opponent: Follower,
        networks: Sequence[StageNetwork],
        random: np.random.Generator,
    ) -> None:
        self._master, self._networks, self._random = master, networks, random
        self._beliefs, self._theirs = _Memories(master), _Memories(opponent)
        is_master = isinstance(opponent, MasterFollower) and opponent.networks is master.networks
        self._all = [self._beliefs] if is_master else [self._beliefs, self._theirs]
        self._to_our_buckets = _regrouping(opponent.bucket_of_strength)

    def sit(self, tree: Tree, nodes: Ints, starts: Sequence[Started]) -> None:
        tree.learner[nodes] = self._random.integers([len(started.stacks) for started in starts])
        for memories in self._all:
            memories.begin(nodes, starts)

    def decide(self, tree: Tree, stage: int, nodes: Ints, deals: Deals, learn: bool) -> Decided:
        wanted = np.full(len(nodes), not learn)
        menus = [each.follower.menus(deals, each.by_node[nodes], wanted) for each in self._all]
        if learn:
            turns = self._master.inputs(deals, self._beliefs.by_node[nodes])
            kinds = menu_kinds(self._master.family, stage)
            decided = with_lessons(self._networks[stage], stage, kinds, *turns)
        else:
            kinds, amounts, mix, _ = menus[-1]
            decided = Decided(kinds, amounts, mix @ self._to_our_buckets, None)

        def tell(turns: Ints, columns: Ints, made: Ints) -> None:
            [going_on] = (tree.deals["actor"][made] != NOBODY).nonzero()
            turns, columns, made = turns[going_on], columns[going_on], made[going_on]
            moves = decided.kinds[columns], decided.amounts[turns, columns]
            for memories, menu in zip(self._all, menus, strict=True):
                memories.by_node[made] = menu.after(turns, *moves)

        return decided._replace(tell=tell)


def _regrouping(bucket_of_strength: NDArray[np.intp]) -> Singles:
    """By another's bucket and one of ours: the share of ours that lies in theirs, as dealt."""
    shares = np.zeros((bucket_of_strength.max() + 1, HANDS))
    np.add.at(shares, (bucket_of_strength, BUCKETS.of_strength), dealt_odds())
    return np.asarray(shares / shares.sum(axis=0), np.float32)
