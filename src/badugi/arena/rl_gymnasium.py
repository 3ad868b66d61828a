"""The Gymnasium vector environment, against `master`. `rl.gymnasium_env` makes one."""

from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from badugi.arena.rl_deals import CardDeals, Seen
from badugi.arena.rl_encoding import ACTIONS
from badugi.arena.rl_environment import observation_space
from badugi.arena.rl_master import MasterSeats
from badugi.policy.followers import Flags, Ints, Singles


class AgainstMaster(VectorEnv[Seen, ArrayLike, NDArray[Any]]):
    """Each row is a deal, in which the agent has a seat at random and `master` all the others."""

    def __init__(self, deals: CardDeals, seed: int | None) -> None:
        self.metadata = {"autoreset_mode": AutoresetMode.NEXT_STEP, "render_modes": []}
        self.num_envs = len(deals.rows)
        self.single_observation_space = observation_space()
        self.single_action_space = spaces.Discrete(len(ACTIONS))
        self.observation_space = batch_space(self.single_observation_space, self.num_envs)
        self.action_space = batch_space(self.single_action_space, self.num_envs)
        self._deals, self._master = deals, MasterSeats(deals)
        self._seats = np.zeros(self.num_envs, np.int64)
        self._seed(seed)

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Seen, dict[str, Any]]:
        """Start a new deal in every row, and play on to the agent's first turn."""
        self._seed(seed)
        self._play_on(self._deals.rows)
        return self._deals.observe(self._seats), {}

    def step(self, actions: ArrayLike) -> tuple[Seen, Singles, Flags, Flags, dict[str, Any]]:
        """Play an action in each row, and on to the agent's next turn or the end of the deal.

        A row that ended at the last step ignores its action, and starts a new deal.
        Raises `IllegalAction`, and changes nothing, if any other action is barred by its mask.
        """
        deals = self._deals
        was_over = deals.over
        numbers, rows = deals.checked(actions, ignored=was_over), deals.rows[~was_over]
        self._master.follow(rows, *deals.decode(rows, numbers[rows]))
        self._play_on(deals.rows[was_over])
        ended = deals.over
        rewards = deals.results(ended)[deals.rows, self._seats]
        return deals.observe(self._seats), rewards, ended, np.zeros_like(ended), {}

    def _seed(self, seed: int | None) -> None:
        if seed is not None:
            self._deals.seed(seed)
            super().reset(seed=int(seed))

    def _play_on(self, new: Ints) -> None:
        """Start deals in the `new` rows, and let `master` play in all until the agent is to act."""
        deals = self._deals
        while True:  # an episode may not begin at its end, as when all fold to the big blind
            self._seats[new] = deals.random.integers(deals.players, size=len(new))
            self._master.deal(new)
            self._master.play_until(self._seats)
            new = new[deals.over[new]]
            if not len(new):
                return
