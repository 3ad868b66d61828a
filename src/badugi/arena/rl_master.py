"""`master` with real cards, at many deals at once."""

import numpy as np

from badugi.arena.rl_deals import CardDeals, public_amounts
from badugi.arena.rl_kernels import hand_facts
from badugi.cards import HAND_SIZE
from badugi.game.moves import MoveKind
from badugi.master.follower import MasterFollower
from badugi.master.model import STAGES, family_of, stage_of
from badugi.master.policy import shipped_policy
from badugi.policy.followers import Ints


def _throw(plays: int, count: int) -> int:
    """`discard_for`, with a bit for each card of the sorted hand: the idle ones go first."""
    most_wanted_first = sorted(range(HAND_SIZE), key=lambda at: not plays >> at & 1)
    return sum(1 << at for at in most_wanted_first[HAND_SIZE - count :])


_THROWS = np.array([[_throw(plays, n) for n in range(HAND_SIZE + 1)] for plays in range(16)])


class MasterSeats:
    """Deals and moves go through here, so that its beliefs follow them."""

    def __init__(self, deals: CardDeals) -> None:
        family = family_of(deals.started.rules.limit)
        self._deals = deals
        self._follower = MasterFollower(family, shipped_policy().networks.by_family[family])
        self._first_memory = self._follower.begin([deals.started])
        self._memories = self._first_memory.repeat(len(deals.rows), axis=0)

    def deal(self, rows: Ints) -> None:
        self._deals.deal(rows)
        self._memories[rows] = self._first_memory

    def follow(self, rows: Ints, kinds: Ints, amounts: Ints) -> None:
        """Make another player's moves, as `CardDeals.make` does."""
        stages, public = self._stages()[rows], public_amounts(kinds, amounts)
        for stage in np.unique(stages):
            here = stages == stage
            some = rows[here]
            menus = self._follower.menus(self._deals.betting.take(some), self._memories[some])
            self._memories[some] = menus.after(np.arange(len(some)), kinds[here], public[here])
        self._deals.make(rows, kinds, amounts)

    def play_until(self, seats: Ints) -> None:
        """Play every turn until each row's deal is over, or its seat in `seats` is to act."""
        deals = self._deals
        while True:  # each stage has its own network; the earliest goes first, so rows gather
            stages = np.where(deals.over | (deals.actors == seats), STAGES, self._stages())
            if (first := stages.min()) == STAGES:
                return
            self._act(deals.rows[stages == first])

    def _stages(self) -> Ints:
        return np.asarray(stage_of(self._deals.betting["round"], self._deals.betting["drawing"]))

    def _act(self, rows: Ints) -> None:
        deals, turns = self._deals, np.arange(len(rows))
        menus = self._follower.menus(deals.betting.take(rows), self._memories[rows])
        hands = hand_facts()[deals.indices[deals.actors[rows], rows]]
        buckets = self._follower.bucket_of_strength[hands["place"] - 1]
        up_to = menus.mix[turns, :, buckets].cumsum(axis=1, dtype=float)
        columns = (up_to > deals.random.random((len(rows), 1)) * up_to[:, -1:]).argmax(axis=1)
        kinds, amounts = menus.kinds[columns], menus.amounts[turns, columns]
        self._memories[rows] = menus.after(turns, kinds, amounts)
        if kinds[0] == MoveKind.DRAW:
            amounts = _THROWS[hands["plays"], amounts]
        deals.make(rows, kinds, amounts)
