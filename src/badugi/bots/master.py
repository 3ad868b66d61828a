"""The bot that plays the learned strategy."""

import os
from collections.abc import Sequence
from pathlib import Path
from random import Random

from badugi.game.actions import Action
from badugi.game.moves import Move
from badugi.game.view import View
from badugi.master.model import BUCKETS
from badugi.master.policy import policy_in, shipped_policy
from badugi.policy.followers import Singles
from badugi.policy.protocol import action_for


class MasterBot:
    """Plays at every table, the same whoever it meets. `file` is from `badugi master train`."""

    def __init__(self, seed: int | None = None, *, file: str | os.PathLike[str] = "") -> None:
        self._random = Random(seed)
        self.policy = policy_in(Path(file)) if file else shipped_policy()

    def act(self, view: View) -> Action:
        beliefs = self.policy.beliefs(view)
        return choose(view, beliefs.menu.moves, beliefs.played, self._random)


def choose(view: View, moves: Sequence[Move], mix: Singles, random: Random) -> Action:
    """An action for the hand in the actor's view, picked by a mix that goes by move and bucket."""
    [move] = random.choices(moves, mix[:, BUCKETS.of(view.hand)].tolist())
    return action_for(view, move)
