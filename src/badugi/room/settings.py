"""What a host chooses."""

from typing import Annotated, Self

from pydantic import Field, model_validator

from badugi._strict import Strict
from badugi.game.rules import PLAYERS, Limit, Rules

MAX_CHIPS = 10**9
Chips = Annotated[int, Field(ge=1, le=MAX_CHIPS)]


class Settings(Strict):
    limit: Limit = "fixed"
    small_blind: Chips = 1
    big_blind: Chips = 2
    ante: Annotated[int, Field(ge=0, le=MAX_CHIPS)] = 0
    stack: Chips = 200
    seats: Annotated[int, Field(ge=PLAYERS[0], le=PLAYERS[-1])] = 6
    clock: Annotated[int, Field(ge=0, le=600)] | None = None
    """Seconds for a turn, or 0 for no clock. None runs one only when people play each other."""
    blinds_every: Annotated[int, Field(ge=0, le=240)] = 0
    """The minutes of play after which the blinds rise, or 0 for never."""
    fast: bool = False

    @model_validator(mode="after")
    def _playable(self) -> Self:
        _ = self.rules
        if self.stack < self.big_blind and not self.blinds_every:
            raise ValueError("the stack must be at least the big blind")
        if self.clock and self.clock < 5:
            raise ValueError("the clock is 5 seconds or more, or 0 for none")
        return self

    @property
    def rules(self) -> Rules:
        return Rules(
            limit=self.limit, small_blind=self.small_blind, big_blind=self.big_blind, ante=self.ante
        )
