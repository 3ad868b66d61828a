"""Where a tournament is in its schedule."""

from badugi.errors import TournamentError
from badugi.tournament.checks import check_seconds
from badugi.tournament.news import BreakBegan, LevelBegan, News
from badugi.tournament.schedule import LONGEST_LEVEL, BlindLevel, Schedule

_ROUNDING = 1e-9  # three thirds of a deal must make a whole one


class LevelClock:
    """It is told what time has passed, and reads no clock itself."""

    def __init__(self, schedule: Schedule) -> None:
        self.schedule = schedule
        self.number = 1
        """Of the level that is being played or, in a break, of the one before."""
        self.on_break = False
        self.left: float = schedule.level(1).length
        """Of this level or break: seconds if `counts_seconds`, and else deals."""

    @property
    def level(self) -> BlindLevel:
        return self.schedule.level(self.number)

    @property
    def next_level(self) -> BlindLevel:
        return self.schedule.level(self.number + 1)

    @property
    def counts_seconds(self) -> bool:
        return self.on_break or self.schedule.unit == "seconds"

    def has_passed(self, number: int) -> bool:
        """Whether that level has ended."""
        return self.number > number or (self.number == number and self.on_break)

    def pass_time(self, seconds: float) -> list[News]:
        """Gives each level and break that began in this time."""
        check_seconds(seconds)
        news = []
        while self.counts_seconds and seconds >= self.left - _ROUNDING:
            seconds = max(0, seconds - self.left)
            news.append(self._move_on())
        if self.counts_seconds:
            self.left -= seconds
        return news

    def count_deal(self, tables: int) -> list[News]:
        """Note that one of this many tables has played a deal."""
        if self.counts_seconds:
            return []
        self.left -= 1 / tables
        return [self._move_on()] if self.left <= _ROUNDING else []

    def add_time(self, seconds: float) -> None:
        """Lengthen this level or break. Raises `TournamentError` if it goes by deals."""
        check_seconds(seconds)
        if not self.counts_seconds:
            raise TournamentError("these levels go by deals played, so no time can be added")
        if self.left + seconds > LONGEST_LEVEL:
            raise TournamentError("a level or a break may have at most a day left")
        self.left += seconds

    def _move_on(self) -> News:
        if not self.on_break and (seconds := self.level.break_seconds):
            self.on_break, self.left = True, seconds
            return BreakBegan(seconds)
        self.number += 1
        self.on_break, self.left = False, self.level.length
        return LevelBegan(self.number)
