"""A tournament's starting stack, and its levels and breaks."""

from dataclasses import dataclass, replace
from typing import Literal, Self, get_args

from typing_extensions import TypedDict

from badugi.errors import TournamentError
from badugi.game.rules import LIMITS, Limit, Rules
from badugi.tournament.checks import check_between

LevelUnit = Literal["seconds", "deals"]
MOST_CHIPS = 10**9
MOST_LEVELS = 100
LONGEST_LEVEL = 24 * 60 * 60
_ROUND_NUMBERS = [
    leading * 10**zeros // 10
    for zeros in range(9)
    for leading in (10, 12, 15, 20, 25, 30, 40, 50, 60, 80)
    if leading * 10**zeros % 10 == 0
]
ROUND_BLINDS = [*(chips for chips in _ROUND_NUMBERS if chips % 2 == 0), MOST_CHIPS]
"""The big blinds that are easy to read and that halve evenly, in rising order."""


class BlindLevelData(TypedDict):
    small_blind: int
    big_blind: int
    ante: int
    length: int
    break_seconds: int


class ScheduleData(TypedDict):
    limit: Limit
    stack: int
    levels: list[BlindLevelData]
    unit: LevelUnit


@dataclass(frozen=True, slots=True)
class BlindLevel:
    """It is checked by the `Schedule` that holds it, which can say where a fault lies."""

    small_blind: int
    big_blind: int
    ante: int = 0
    length: int = 300
    """In the schedule's unit."""
    break_seconds: int = 0
    """The break that follows it."""

    def raised(self) -> Self:
        """The level after this one, where none is given: a third higher or more, to a limit."""
        higher = (big for big in ROUND_BLINDS if 3 * big >= 4 * self.big_blind)
        big = next(higher, MOST_CHIPS)
        ante = min(self.ante * big // self.big_blind, MOST_CHIPS)
        small = max(big // 2, self.small_blind)
        return replace(self, small_blind=small, big_blind=big, ante=ante, break_seconds=0)

    def to_data(self) -> BlindLevelData:
        return {
            "small_blind": self.small_blind,
            "big_blind": self.big_blind,
            "ante": self.ante,
            "length": self.length,
            "break_seconds": self.break_seconds,
        }

    @classmethod
    def from_data(cls, data: BlindLevelData) -> Self:
        return cls(**data)


@dataclass(frozen=True, slots=True)
class Schedule:
    """Raises `TournamentError`, which names the level at fault, for one that cannot work."""

    limit: Limit
    stack: int
    levels: tuple[BlindLevel, ...]
    unit: LevelUnit = "seconds"
    """Of the levels' lengths. Deals are counted for the average table."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "levels", tuple(self.levels))
        if self.limit not in LIMITS:
            choices = ", ".join(LIMITS)
            raise TournamentError(f"there is no limit {self.limit!r}: choose from {choices}")
        if self.unit not in get_args(LevelUnit):
            raise TournamentError(f"levels go by seconds or by deals, not by {self.unit!r}")
        check_between(self.stack, "the starting stack", 1, MOST_CHIPS)
        if not 1 <= len(self.levels) <= MOST_LEVELS:
            raise TournamentError(
                f"a schedule needs 1 to {MOST_LEVELS} levels, not {len(self.levels)}"
            )
        for number in range(1, len(self.levels) + 1):
            self._check_level(number)
        if self.stack < (big_blind := self.levels[0].big_blind):
            raise TournamentError(
                f"the starting stack, {self.stack:,}, cannot pay the first big blind, {big_blind:,}"
            )

    def level(self, number: int) -> BlindLevel:
        """Levels count from 1. Past the last the blinds go on rising, so that play must end."""
        if number <= len(self.levels):
            return self.levels[number - 1]
        level = self.levels[-1]
        for _ in range(number - len(self.levels)):
            level = level.raised()
            if level.big_blind == MOST_CHIPS:
                break
        return level

    def rules(self, number: int) -> Rules:
        """Of the deals in that level."""
        level = self.level(number)
        small, big = level.small_blind, level.big_blind
        return Rules(limit=self.limit, small_blind=small, big_blind=big, ante=level.ante)

    def to_data(self) -> ScheduleData:
        levels = [level.to_data() for level in self.levels]
        return {"limit": self.limit, "stack": self.stack, "levels": levels, "unit": self.unit}

    @classmethod
    def from_data(cls, data: ScheduleData) -> Self:
        levels = tuple(map(BlindLevel.from_data, data["levels"]))
        return cls(data["limit"], data["stack"], levels, data["unit"])

    def _check_level(self, number: int) -> None:
        level, where = self.level(number), f"in level {number}"
        check_between(level.big_blind, f"the big blind {where}", 1, MOST_CHIPS)
        check_between(level.small_blind, f"the small blind {where}", 1, level.big_blind)
        check_between(level.ante, f"the ante {where}", 0, MOST_CHIPS)
        check_between(level.length, f"the number of {self.unit} {where}", 1, LONGEST_LEVEL)
        in_break = f"the number of seconds in the break after level {number}"
        check_between(level.break_seconds, in_break, 0, LONGEST_LEVEL)
        if number > 1 and level.big_blind < (before := self.level(number - 1).big_blind):
            raise TournamentError(
                f"the big blind falls {where}, from {before:,} to {level.big_blind:,}: "
                "blinds may only rise or stay"
            )
