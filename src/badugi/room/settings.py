"""What a host chooses."""

from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from badugi._strict import Strict
from badugi.game.rules import PLAYERS, Limit, Rules
from badugi.room.text import tidy

MAX_CHIPS = 10**9
MAX_TITLE = 40
MAX_LEVEL_MINUTES = 240
DEFAULT_CLOCK = 30
Chips = Annotated[int, Field(ge=1, le=MAX_CHIPS)]


def _tidy_title(typed: str) -> str:
    return tidy(typed, "a game's name", MAX_TITLE) if typed.strip() else ""


def _check_clock(seconds: int | None) -> int | None:
    if seconds and seconds < 5:
        raise ValueError("the clock is 5 seconds or more, or 0 for none")
    return seconds


Title = Annotated[str, AfterValidator(_tidy_title)]
Seats = Annotated[int, Field(ge=PLAYERS[0], le=PLAYERS[-1])]
TurnSeconds = Annotated[Annotated[int, Field(ge=0, le=600)] | None, AfterValidator(_check_clock)]


class Settings(Strict):
    title: Title = ""
    """The name that the host has given the game, if any."""
    limit: Limit = "fixed"
    small_blind: Chips = 1
    big_blind: Chips = 2
    ante: Annotated[int, Field(ge=0, le=MAX_CHIPS)] = 0
    stack: Chips = 200
    seats: Seats = 6
    clock: TurnSeconds = None
    """Seconds for a turn, or 0 for no clock. None runs one only when people play each other."""
    blinds_every: Annotated[int, Field(ge=0, le=MAX_LEVEL_MINUTES)] = 0
    """The minutes after which the blinds rise, which makes it a tournament, or 0 for never."""
    fast: bool = False
    listed: bool = False
    """Whether the lobby shows it to everyone on the server."""
    guest_bots: bool = False
    """Whether a visitor's own program may play."""

    @model_validator(mode="after")
    def _playable(self) -> Self:
        _ = self.rules
        if self.stack < self.big_blind and not self.blinds_every:
            raise ValueError("the stack must be at least the big blind")
        return self

    @property
    def rules(self) -> Rules:
        return Rules(
            limit=self.limit, small_blind=self.small_blind, big_blind=self.big_blind, ante=self.ante
        )
