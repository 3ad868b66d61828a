"""Who a player is, and the roster of those who have joined a table."""

from collections.abc import Iterable, Iterator, Set
from dataclasses import dataclass

from badugi.bots.levels import bot_names
from badugi.room.profiles.codes import digest, new_secret
from badugi.room.refusals import Refused
from badugi.room.text import likeness, tidy
from badugi.words.narrator import YOU

MAX_NAME = 20
MAX_PLAYERS = 100


@dataclass(eq=False)
class Player:
    """A person or a bot. Ids, chairs and chips belong to a table, so a player may outlast one."""

    name: str
    visitor: str | None = None
    """Whose cookie acts for this person. None for a built-in bot, or once nobody's does."""
    level: str | None = None
    """How well this bot plays. None for a person."""
    move_digest: str | None = None
    """Whoever presents the code with this digest, once, becomes this player."""
    move_code: str | None = None
    """That code, which is never stored."""
    is_guest_bot: bool = False
    """A visitor's own program. It acts through a connection and on a clock, as a person does."""

    @property
    def is_bot(self) -> bool:
        """Whether it is a built-in one, which the server plays."""
        return self.level is not None

    def make_move_code(self) -> None:
        """Offer this player to another device. An earlier code stops working."""
        self.move_code = new_secret()
        self.move_digest = digest(self.move_code)

    def drop_move_code(self) -> None:
        self.move_code = self.move_digest = None


class Roster:
    """Everyone who has ever joined a game, up to `most`. A player's id there is their index."""

    def __init__(self, most: int = MAX_PLAYERS) -> None:
        self._most = most
        self._players: list[Player] = []
        self._ids: dict[Player, int] = {}
        self._by_visitor: dict[str, Player] = {}

    def __iter__(self) -> Iterator[Player]:
        return iter(self._players)

    @property
    def visitors(self) -> Set[str]:
        return self._by_visitor.keys()

    @property
    def people(self) -> Iterable[Player]:
        """Those for whom a visitor acts, guest bots among them."""
        return self._by_visitor.values()

    def id_of(self, player: Player) -> int:
        return self._ids[player]

    def with_id(self, id: int) -> Player:
        if id not in range(len(self._players)):
            raise Refused("there is no such player at this table")
        return self._players[id]

    def find(self, visitor: str) -> Player | None:
        return self._by_visitor.get(visitor)

    def add(self, player: Player) -> Player:
        if len(self._players) >= self._most:
            raise Refused(f"this game's ledger holds {self._most} players: start a new one")
        self._ids[player] = len(self._players)
        self._players.append(player)
        if player.visitor:
            self._by_visitor[player.visitor] = player
        return player

    def hand_over(self, player: Player, visitor: str) -> None:
        """From now on this visitor acts for the player, and for no other."""
        self.release(player)
        if former := self.find(visitor):
            self.release(former)
        player.visitor, self._by_visitor[visitor] = visitor, player

    def release(self, player: Player) -> None:
        """From now on nobody acts for the player."""
        if player.visitor:
            del self._by_visitor[player.visitor]
        player.visitor = None

    def checked_name(self, typed: str, player: Player | None) -> str:
        """The name, tidied. Raises `Refused` if anyone but `player` has one like it."""
        name = tidy(typed, "a name", MAX_NAME)
        taken = {likeness(other.name) for other in self if other is not player}
        if likeness(name) in {*taken, likeness(YOU)}:
            raise Refused(f"the name {name} is taken at this table: choose another")
        return name

    def names_for_bots(self) -> Iterator[str]:
        """The bots' names that are free now. There is no end."""
        taken = {likeness(player.name) for player in self}
        return (name for name in bot_names() if likeness(name) not in taken)

    def offered_by(self, code: str) -> Player:
        """The player who made this move code. Raises `Refused` if it is nobody's now."""
        wanted = digest(code)
        player = next((player for player in self if player.move_digest == wanted), None)
        if player is None:
            raise Refused("that link has been used or replaced: make a new one on the other device")
        return player
