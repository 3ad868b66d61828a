"""The kinds of game at a table. A format says who is dealt in, who may buy chips, and who wins."""

from dataclasses import dataclass

from badugi.room.players import Player
from badugi.room.seating import Seating
from badugi.room.settings import MAX_CHIPS, Settings

_ROUND_BLINDS = [first * 10**zeros for zeros in range(9) for first in (2, 3, 4, 6, 10, 15)]


class Format:
    """The rules of a cash game. Any other format overrides those in which it differs."""

    def willing(self, seating: Seating) -> list[Player]:
        """Who can be dealt in next."""
        return [
            player
            for player, place in seating.places.items()
            if place.status in ("playing", "waiting") and seating.stack_of(player)
        ]

    def can_deal(self, seating: Seating) -> bool:
        """Bots never play on by themselves."""
        players = self.willing(seating)
        return len(players) > 1 and not all(player.is_bot for player in players)

    def may_top_up(self, player: Player) -> bool:
        """A bot that may does so whenever it is out of chips."""
        return True

    def winner(self, seating: Seating) -> Player | None:
        """Asked after each deal. The game ends once there is one."""
        return None

    def count_play(self, seconds: float) -> None:
        """Note that the table has been in play for this much longer."""

    @property
    def blinds_in(self) -> int | None:
        """The seconds of play until the blinds rise, or None if they never do."""
        return None

    def next_level(self, settings: Settings) -> Settings | None:
        """Asked before each deal. If a level is due, begins it and gives its settings."""
        return None


@dataclass
class RisingBlinds(Format):
    """Played to a winner, so a bot that is out stays out."""

    minutes: int
    level_seconds: float = 0
    """How long these blinds have been played."""

    def may_top_up(self, player: Player) -> bool:
        return not player.is_bot

    def winner(self, seating: Seating) -> Player | None:
        with_chips = [player for player in seating.places if seating.stack_of(player)]
        has_beaten_others = len(with_chips) == 1 and len(seating.places) > 1
        return with_chips[0] if has_beaten_others else None

    def count_play(self, seconds: float) -> None:
        self.level_seconds += seconds

    @property
    def blinds_in(self) -> int:
        return max(0, round(60 * self.minutes - self.level_seconds))

    def next_level(self, settings: Settings) -> Settings | None:
        if self.level_seconds < 60 * self.minutes:
            return None
        self.level_seconds = 0
        return _with_higher_blinds(settings) if settings.big_blind < MAX_CHIPS else None


def format_for(settings: Settings, level_seconds: float = 0) -> Format:
    if settings.blinds_every:
        return RisingBlinds(settings.blinds_every, level_seconds)
    return Format()


def _with_higher_blinds(settings: Settings) -> Settings:
    """Up by a third or more, to a round number that halves evenly, and at most to the limit."""
    higher = [big for big in _ROUND_BLINDS if 3 * big >= 4 * settings.big_blind and big % 2 == 0]
    big = min([*higher, MAX_CHIPS])
    ante = min(settings.ante * big // settings.big_blind, MAX_CHIPS)
    return settings.model_copy(update={"small_blind": big // 2, "big_blind": big, "ante": ante})
