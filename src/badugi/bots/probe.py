"""The bot that plays a probe."""

import os
from functools import lru_cache
from pathlib import Path
from random import Random

from badugi.bots.master import choose
from badugi.game.actions import Action
from badugi.game.rules import PLAYERS
from badugi.game.view import View
from badugi.master.model import family_of
from badugi.master.network import as_played
from badugi.master.policy import MasterPolicy, shipped_policy
from badugi.master.strategy import Probe, file_stamp, load_probe

_RAREST = 0.1  # in every limit: a probe has nothing to hide, so a rare choice is only a slip


class ProbeBot:
    """Plays what `badugi exploit` learned. In limits of the other family it is `master`."""

    def __init__(self, seed: int | None = None, *, file: str | os.PathLike[str]) -> None:
        path = Path(file)
        self._random = Random(seed)
        self._probe, self._reader = _read(path, file_stamp(path))

    def act(self, view: View) -> Action:
        beliefs = self._reader.beliefs(view)
        if family_of(view.rules.limit) != self._probe.family:
            return choose(view, beliefs.menu.moves, beliefs.played, self._random)
        menu = beliefs.menu_by(self._probe.playing)
        return choose(view, menu.moves, as_played(menu.mix, _RAREST), self._random)


@lru_cache(PLAYERS[-1])
def _read(path: Path, stamp: object) -> tuple[Probe, MasterPolicy]:
    """A match makes many bots of one file, so it is read again only when its `stamp` changes."""
    probe = load_probe(path)
    return probe, MasterPolicy(probe.reading(shipped_policy().networks))
