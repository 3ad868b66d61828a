"""A league's file: its settings, and the sums of every pair's games so far."""

import json
from dataclasses import asdict, astuple, dataclass
from pathlib import Path
from typing import NamedTuple

from badugi._envelope import Envelope
from badugi.arena.results import Tally
from badugi.errors import BadugiError
from badugi.game.rules import Limit
from badugi.master.strategy import file_stamp

_ENVELOPE = Envelope("league", 1, "badugi league")


@dataclass(frozen=True)
class Settings:
    """What all the games in one file have in common. Each is named as its option is."""

    limit: Limit
    stack: int
    """In big blinds."""
    seed: int
    adjust: bool


class Entrant(NamedTuple):
    name: str
    fingerprint: str


class Games(NamedTuple):
    """What the first of a pair has won from the second."""

    plain: Tally
    adjusted: Tally


Pair = tuple[Entrant, Entrant]
"""In the order of their names."""


class LeagueFile:
    """Making one reads the file, if there is one. Every failure is a `BadugiError`."""

    def __init__(self, path: Path) -> None:
        self.path, self._stamp = path, file_stamp(path)
        self.settings: Settings | None = None
        self.games: dict[Pair, Games] = {}
        """Those of absent bots and of earlier code too, since either may come back."""
        if self._stamp is not None:
            self._read()

    def _read(self) -> None:
        with _ENVELOPE.reading(self.path) as reader:
            reader.expect(reader.header["bytes"])
            body = bytearray(reader.size)
            reader.fill(memoryview(body))
            reader.verify()
            self.settings = Settings(**reader.header["settings"])
            for first, second, plain, adjusted in json.loads(body):
                games = Games(Tally(*plain), Tally(*adjusted))
                self.games[Entrant(*first), Entrant(*second)] = games

    def write(self, settings: Settings) -> None:
        """Replace the file in one step, unless somebody else has written it meanwhile."""
        if file_stamp(self.path) not in (self._stamp, None):
            raise BadugiError(
                f"another league is writing {self.path}: give this one its own --file"
            )
        played = {pair: games for pair, games in self.games.items() if games.plain.rotations}
        body = json.dumps([[*pair, *map(astuple, it)] for pair, it in played.items()]).encode()
        _ENVELOPE.write(self.path, {"settings": asdict(settings), "bytes": len(body)}, [body])
        self._stamp = file_stamp(self.path)
