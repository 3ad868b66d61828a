"""What a link leads to, be it a cash table or a tournament: who has joined, and who is the host.

Nothing here waits or stores. A method either does what it says, or raises and changes nothing.
"""

from abc import ABC, abstractmethod
from dataclasses import dataclass
from itertools import islice

from badugi.room.host import Host
from badugi.room.players import Player, Roster
from badugi.room.refusals import Refused
from badugi.room.settings import Settings


@dataclass(kw_only=True, eq=False)
class HostedGame(ABC):
    settings: Settings
    roster: Roster
    host: Host

    @abstractmethod
    def takes_part(self, player: Player | None) -> bool:
        """Whether the player has a chair, or is sure of one once the game begins."""

    @abstractmethod
    def announce(self, text: str, about: Player) -> None:
        """Put a notice in the chat of that player's table."""

    @abstractmethod
    def _put_out(self, player: Player) -> None:
        """Take the chair from one who takes part, for the host."""

    @property
    def may_hint(self) -> bool:
        """Whether no more than one person takes part, so that a hint wrongs nobody."""
        return len(list(islice(filter(self.takes_part, self.roster.people), 2))) < 2

    def remove(self, player: Player) -> None:
        """As the host, make a player leave. A person may then only watch, until readmitted."""
        host = self.host.player
        is_guest = not player.is_bot and player is not host
        if is_guest and player not in self.host.removed_by:
            self.host.removed_by[player] = host.name
            player.drop_move_code()
            self.announce(f"{host.name} removes {player.name}", player)
        if not is_guest or self.takes_part(player):
            self._put_out(player)

    def readmit(self, player: Player) -> None:
        if self.host.removed_by.pop(player, None):
            self.announce(f"{self.host.player.name} lets {player.name} back", player)

    def make_host(self, player: Player) -> None:
        self.host.pass_to(player)
        self.announce(f"{player.name} is now the host", player)

    def take_host(self, player: Player) -> None:
        self.host.check_may_be_replaced(by_seated_player=self.takes_part(player))
        self.make_host(player)

    def set_lock(self, is_locked: bool) -> None:
        self.host.has_locked = is_locked

    def move_to_device(self, code: str, visitor: str) -> None:
        """Hand the player who made this code to `visitor`, in place of a watcher they may be."""
        player, here_already = self.roster.offered_by(code), self.roster.find(visitor)
        if here_already and here_already is not player:
            self.host.check_not_removed(here_already)
            is_host = here_already is self.host.player
            if is_host or self.takes_part(here_already):
                advice = "make another player the host" if is_host else "leave that chair"
                raise Refused(
                    f"here you are {here_already.name}: {advice}, and open the link again"
                )
        self.roster.hand_over(player, visitor)
        player.drop_move_code()

    def check_has_a_say(self, player: Player | None) -> None:
        """A lock does not silence those who take part, but a removal does."""
        self.host.check_not_removed(player)
        if not self.takes_part(player):
            self.host.check_admits(player)

    def _known_as(self, visitor: str, checked_name: str) -> Player:
        """The visitor's player, who is added to the roster or renamed if need be."""
        player = self.roster.find(visitor) or self.roster.add(Player(checked_name, visitor))
        if player.name != checked_name:
            self.announce(f"{player.name} is now {checked_name}", player)
            player.name = checked_name
        return player
