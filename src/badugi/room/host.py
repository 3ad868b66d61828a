"""The host's rights: who holds them, whom they keep out, and how they pass on."""

from dataclasses import dataclass, field

from badugi.room.players import Player
from badugi.room.refusals import Refused

GONE_SECONDS = 60


@dataclass
class Host:
    """Each `check_` method raises `Refused`, or does nothing."""

    player: Player
    has_locked: bool = False
    removed_by: dict[Player, str] = field(default_factory=dict)
    """For each person who has been removed and not let back, the name of the host who did it."""
    gone_seconds: float = 0
    """How long others have been at the table without the host. It is not stored."""

    def check_is(self, player: Player) -> None:
        if player is not self.player:
            raise Refused("only the host may do that")

    def check_not_removed(self, player: Player | None) -> None:
        if player and player in self.removed_by:
            raise Refused(f"{self.removed_by[player]} has removed you from this table")

    def check_admits(self, player: Player | None) -> None:
        """For a player without a chair who wants one or a say or, given None, for a stranger."""
        if self.has_locked and player is not self.player:
            raise Refused("the host has locked this table")

    def check_may_be_replaced(self, *, by_seated_player: bool) -> None:
        if not by_seated_player or self.gone_seconds < GONE_SECONDS:
            raise Refused("a seated player may take over once the host has been gone a minute")

    def pass_to(self, player: Player) -> None:
        if player.is_bot or player.is_guest_bot:
            raise Refused("a bot cannot be the host")
        if player.visitor is None:
            raise Refused(f"{player.name} is no longer at this table")
        self.player, self.gone_seconds = player, 0
        self.removed_by.pop(player, None)
