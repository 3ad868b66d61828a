"""`master` as a `Policy`."""

from functools import cache, lru_cache
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from badugi.game.events import Started
from badugi.game.rules import PLAYERS
from badugi.game.view import View
from badugi.hands.draws import dealt_odds
from badugi.master.beliefs import Beliefs
from badugi.master.model import BUCKETS, family_of
from badugi.master.strategy import SHIPPED, Networks, file_stamp, load_networks
from badugi.policy.protocol import Outlook
from badugi.policy.public_deal import at_start


class MasterPolicy:
    """Applies at every table. Threads may share one."""

    def __init__(self, networks: Networks) -> None:
        self.networks = networks
        # Beliefs are kept for a while, so each decision in a deal pays only for what is new.
        self._opening = lru_cache(64)(self._new_beliefs)
        self._after = lru_cache(1024)(Beliefs.after)

    def beliefs(self, view: View) -> Beliefs:
        beliefs = self._opening(view.started)
        for move in view.moves:
            beliefs = self._after(beliefs, move)
        return beliefs

    def read(self, view: View) -> Outlook | None:
        beliefs = self.beliefs(view)
        if not beliefs.is_turn:
            return None
        mix = beliefs.played.T[BUCKETS.of_strength].astype(np.float64)
        ranges = (beliefs.ranges / BUCKETS.dealt)[:, BUCKETS.of_strength] * dealt_odds()
        return Outlook(tuple(beliefs.menu.moves), _shares(mix), _shares(ranges))

    def _new_beliefs(self, started: Started) -> Beliefs:
        return Beliefs(at_start(started), self.networks.by_family[family_of(started.rules.limit)])


@cache
def shipped_policy() -> MasterPolicy:
    """One for all the bots of a process, so that each move is read only once at a table."""
    return MasterPolicy(load_networks(SHIPPED))


def policy_in(path: Path) -> MasterPolicy:
    """That of a file of networks, shared until the file changes. Raises as `load_networks` does."""
    return _policy_in(path, file_stamp(path))


@lru_cache(PLAYERS[-1])
def _policy_in(path: Path, stamp: object) -> MasterPolicy:
    return MasterPolicy(load_networks(path))


def _shares(rows: NDArray[np.floating]) -> NDArray[np.float64]:
    return np.asarray(rows / rows.sum(axis=1, keepdims=True), np.float64)
