"""Who a player is, and the roster of those who have joined a table."""

import secrets
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from hashlib import sha256
from itertools import chain

from badugi.bots.levels import NAMES
from badugi.room.refusals import Refused
from badugi.room.text import tidy
from badugi.words.narrator import YOU

MAX_NAME = 20
MAX_PLAYERS = 100


@dataclass(eq=False)
class Player:
    """A person or a bot. Ids, chairs and chips belong to a table, so a player may outlast one."""

    name: str
    visitor: str | None = None
    """Whose cookie acts for this person. None for a bot."""
    level: str | None = None
    """How well this bot plays. None for a person."""
    move_digest: str | None = None
    """Whoever presents the code with this digest, once, becomes this player."""
    move_code: str | None = None
    """That code, which is never stored."""

    @property
    def is_bot(self) -> bool:
        return self.level is not None

    def make_move_code(self) -> None:
        """Offer this player to another device. An earlier code stops working."""
        self.move_code = secrets.token_urlsafe(16)
        self.move_digest = _digest(self.move_code)


class Roster:
    """Everyone who has ever joined a table. A player's id there is their index."""

    def __init__(self, players: Iterable[Player] = ()) -> None:
        self._ids = {player: id for id, player in enumerate(players)}

    def __iter__(self) -> Iterator[Player]:
        return iter(self._ids)

    def id_of(self, player: Player) -> int:
        return self._ids[player]

    def with_id(self, id: int) -> Player:
        if id not in range(len(self._ids)):
            raise Refused("there is no such player at this table")
        return list(self._ids)[id]

    def find(self, visitor: str) -> Player | None:
        for player in self._ids:
            if player.visitor == visitor:
                return player
        return None

    def add(self, player: Player) -> Player:
        if len(self._ids) >= MAX_PLAYERS:
            raise Refused(f"a table's ledger holds {MAX_PLAYERS} players: start a new table")
        self._ids[player] = len(self._ids)
        return player

    def checked_name(self, typed: str, player: Player | None) -> str:
        """The name, tidied. Raises `Refused` if anyone but `player` has it, in any letter case."""
        name = tidy(typed, "a name", MAX_NAME)
        taken = {other.name.casefold() for other in self if other is not player}
        if name.casefold() in {*taken, YOU.casefold()}:
            raise Refused(f"the name {name} is taken at this table: choose another")
        return name

    def name_for_bot(self) -> str:
        """The first of the bots' names that is free, with a number once all are taken."""
        taken = {player.name.casefold() for player in self}
        numbered = (f"{name} {number}" for number in range(2, MAX_PLAYERS) for name in NAMES)
        return next(name for name in chain(NAMES, numbered) if name.casefold() not in taken)

    def move_to_device(self, code: str, visitor: str) -> None:
        """Hand the player who made this code to `visitor`, and use the code up."""
        digest, here_already = _digest(code), self.find(visitor)
        player = next((player for player in self if player.move_digest == digest), None)
        if player is None:
            raise Refused("that link has been used or replaced: make a new one on the other device")
        if here_already and here_already is not player:
            raise Refused(f"this device is at the table already, as {here_already.name}")
        player.visitor, player.move_code, player.move_digest = visitor, None, None


def _digest(code: str) -> str:
    return sha256(code.encode()).hexdigest()
