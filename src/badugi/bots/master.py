"""The bot that plays the learned strategy."""

import os
from pathlib import Path
from random import Random

from badugi.game.actions import Action
from badugi.game.view import View
from badugi.master.beliefs import Menu
from badugi.master.model import BUCKETS
from badugi.master.network import as_played
from badugi.master.policy import policy_in, shipped_policy
from badugi.policy.protocol import action_for


class MasterBot:
    """Plays at every table, the same whoever it meets. `file` is from `badugi master train`."""

    def __init__(self, seed: int | None = None, *, file: str | os.PathLike[str] = "") -> None:
        self._random = Random(seed)
        self.policy = policy_in(Path(file)) if file else shipped_policy()

    def act(self, view: View) -> Action:
        return choose(view, self.policy.beliefs(view).menu, self._random)


def choose(view: View, menu: Menu, random: Random) -> Action:
    """An action for the hand in the actor's view, picked by the menu's mix."""
    chances = as_played(menu.mix[:, BUCKETS.of(view.hand), None])[:, 0]
    [move] = random.choices(menu.moves, chances.tolist())
    return action_for(view, move)
