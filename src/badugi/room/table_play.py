"""The play at one table, of a cash game or of a tournament: its deal, and its chat."""

from abc import ABC, abstractmethod
from dataclasses import dataclass, field

from badugi.game.actions import Action
from badugi.game.deal import Deal
from badugi.room.chat import Chat
from badugi.room.current_deal import CurrentDeal
from badugi.room.players import Player
from badugi.room.refusals import Refused

FIRST_TABLE = 1


@dataclass(kw_only=True, eq=False)
class TablePlay(ABC):
    number: int = FIRST_TABLE
    chat: Chat = field(default_factory=Chat)
    current: CurrentDeal | None = None
    ready: set[Player] = field(default_factory=set)
    """Who has asked for the next deal. It is not stored."""
    shows_result: bool = False
    """In a tournament: a deal has just ended, and those who move on are still looking at it."""

    @property
    @abstractmethod
    def chairs(self) -> dict[Player, int]:
        """Of those who sit here now."""

    @property
    @abstractmethod
    def willing(self) -> list[Player]:
        """Who would be dealt in next."""

    @abstractmethod
    def deal(self, time: int) -> None:
        """Begin the next deal. `time` is now, in seconds since 1970."""

    @property
    def actor(self) -> Player | None:
        """Whose turn it is. None between deals."""
        if self.current is None or (seat := self.current.deal.actor) is None:
            return None
        return self.current.players[seat]

    @property
    def turn(self) -> str:
        """Names this moment of play, so that an action meant for another can be refused."""
        return f"{self.current.number}.{len(self.current.deal.events)}" if self.current else ""

    def has_dealt_to(self, player: Player | None) -> bool:
        """Whether the player is in the deal on the table, be it in play or over."""
        return self.current is not None and player in self.current.players

    def act(self, action: Action) -> None:
        """Play the actor's action and, if it ends the deal, do what waited for that."""
        if self.current is None or self.current.deal.over:
            raise Refused("no deal is in play")
        self.current.deal.apply(action)
        if self.current.deal.over:
            self._finish_deal(self.current.deal)

    def show(self, player: Player) -> None:
        """Turn the player's hand face up, after a deal."""
        current = self.current
        if not current or not current.deal.over or (seat := current.seat_of(player)) is None:
            raise Refused("you may show your cards after a deal, until the next begins")
        current.deal.show(seat)

    def ask_for_next_deal(self, player: Player) -> None:
        if self.actor:
            raise Refused("the next deal has begun")
        self.ready.add(player)

    @abstractmethod
    def _finish_deal(self, deal: Deal) -> None: ...
