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

CLOSING_NOTICE = "The server's owner has closed this game"


@dataclass(kw_only=True, eq=False)
class HostedGame(ABC):
    settings: Settings
    roster: Roster
    host: Host
    club: str | None = None
    """The id of the club whose game it is. Its organisers may do all that the host may."""
    members_of: str | None = None
    """The id of the club whose members alone are let in. A rematch keeps this, and not `club`."""
    is_closed: bool = False
    """The server's owner has ended it for good."""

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
    @abstractmethod
    def needs_host(self) -> bool:
        """Whether a player may take over from a host who has gone."""

    @property
    def may_hint(self) -> bool:
        """Whether no more than one person takes part, so that a hint wrongs nobody."""
        return len(list(islice(filter(self.takes_part, self.roster.people), 2))) < 2

    def give_to_club(self, club: str, *, members_only: bool) -> None:
        """For a new game, before the room holds it."""
        self.club, self.members_of = club, club if members_only else None
        self._check_may_have(self.settings)

    def _check_may_have(self, settings: Settings) -> None:
        if self.members_of and settings.listed:
            raise Refused("a game for members only cannot be listed in the lobby")
        if self.members_of and settings.guest_bots:
            raise Refused("a game for members only cannot take guest bots")

    def unseat(self, player: Player) -> None:
        """Take away any chair or place in line that the player has, and bar them from nothing."""
        if self.takes_part(player):
            self._put_out(player)

    def remove(self, player: Player, by: str | None = None) -> None:
        """Make a player leave. A person may then only watch, until readmitted.

        `by` names who does it, if that is not the host.
        """
        by = by or self.host.player.name
        is_guest = not player.is_bot and player is not self.host.player
        if is_guest and player not in self.host.removed_by:
            self.host.removed_by[player] = by
            player.drop_move_code()
            self.announce(f"{by} removes {player.name}", player)
        if is_guest:
            self.unseat(player)
        else:
            self._put_out(player)

    def readmit(self, player: Player, by: str | None = None) -> None:
        if self.host.removed_by.pop(player, None):
            self.announce(f"{by or self.host.player.name} lets {player.name} back", player)

    def make_host(self, player: Player) -> None:
        self.host.pass_to(player)
        self.announce(f"{player.name} is now the host", player)

    def take_host(self, player: Player) -> None:
        if not self.needs_host:
            raise Refused("the host of this game may be replaced only while it is paused")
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

    def check_is_open(self) -> None:
        if self.is_closed:
            raise Refused("the server's owner has closed this game")

    def check_has_a_say(self, player: Player | None) -> None:
        """A lock does not silence those who take part, but a removal does."""
        self.host.check_not_removed(player)
        if not self.takes_part(player):
            self.host.check_admits(player)

    def _check_kind(self, player: Player | None, as_bot: bool) -> None:
        """For one who joins or enters. A player stays a person, or a guest bot, for good."""
        if as_bot and player and not player.is_guest_bot:
            raise Refused(f"{player.name} has joined as a person: a bot needs a cookie of its own")
        is_bot = player.is_guest_bot if player else as_bot
        if is_bot and not (self.settings.guest_bots or self.takes_part(player)):
            raise Refused("this game does not allow guest bots: ask its host to allow them")

    def _known_as(self, visitor: str, checked_name: str, as_bot: bool) -> Player:
        """The visitor's player, who is added to the roster or renamed if need be."""
        player = self.roster.find(visitor) or self.roster.add(
            Player(checked_name, visitor, is_guest_bot=as_bot)
        )
        if player.name != checked_name:
            self.announce(f"{player.name} is now {checked_name}", player)
            player.name = checked_name
        return player
