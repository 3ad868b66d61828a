"""The host's rights: who holds them, the lock on the table, and how they pass on."""

from dataclasses import dataclass

from badugi.room.players import Player
from badugi.room.refusals import Refused

GONE_SECONDS = 60


@dataclass
class Host:
    """Each `check_` method raises `Refused`, or does nothing."""

    player: Player
    has_locked: bool = False
    gone_seconds: float = 0
    """How long others have been at the table without the host. It is not stored."""

    def check_is(self, player: Player) -> None:
        if player is not self.player:
            raise Refused("only the host may do that")

    def check_admits(self, player: Player | None) -> None:
        """For a player who wants a chair or, given None, a stranger who wants to join."""
        if self.has_locked and player is not self.player:
            raise Refused("the host has locked this table")

    def check_may_be_replaced(self, *, by_seated_player: bool) -> None:
        if not by_seated_player or self.gone_seconds < GONE_SECONDS:
            raise Refused("a seated player may take over once the host has been gone a minute")

    def pass_to(self, player: Player) -> None:
        if player.is_bot:
            raise Refused("a bot cannot be the host")
        self.player, self.gone_seconds = player, 0
