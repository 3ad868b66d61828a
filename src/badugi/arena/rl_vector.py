"""The vector environment for self-play. `rl.vector_env` makes one."""

import numpy as np
from numpy.typing import ArrayLike

from badugi.arena.rl_deals import CardDeals, Seen
from badugi.policy.followers import Flags, Ints, Singles


class SelfPlay:
    """Each row is a deal, as its seat to act sees it. Every array that it returns is new."""

    def __init__(self, deals: CardDeals, seed: int | None) -> None:
        self.num_envs, self.players = len(deals.rows), deals.players
        self._deals = deals
        deals.seed(seed)

    def reset(self, *, seed: int | None = None) -> tuple[Seen, dict[str, Ints]]:
        """Start a new deal in every row. Gives what is seen, and in `info["seat"]` by whom."""
        self._deals.seed(seed)
        self._deals.deal(self._deals.rows)
        return self._observe()

    def step(self, actions: ArrayLike) -> tuple[Seen, Singles, Flags, Flags, dict[str, Ints]]:
        """Play an action in each row. Gives `seen, rewards, terminated, truncated, info`.

        `rewards` go by row and seat. Where a deal has ended, `seen` is already of the next.
        Raises `IllegalAction`, and changes nothing, if any action is one that its mask bars.
        """
        deals, rows = self._deals, self._deals.rows
        deals.make(rows, *deals.decode(rows, deals.checked(actions)))
        ended = deals.over
        rewards = deals.results(ended)
        deals.deal(rows[ended])
        seen, info = self._observe()
        return seen, rewards, ended, np.zeros_like(ended), info

    def _observe(self) -> tuple[Seen, dict[str, Ints]]:
        seats = self._deals.actors.copy()
        return self._deals.observe(seats), {"seat": seats}
