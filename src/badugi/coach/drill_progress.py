"""How a player's drills are going: a rating, a streak of days, and a tally for each topic."""

import math
from datetime import date, timedelta
from typing import Literal

from pydantic import BaseModel, ValidationError

from badugi.coach.spot_kinds import SpotKind

FIRST_RATING = 1500
_TENFOLD = 400  # Elo's scale: so many points ahead, the odds of success are ten times as good
_HARDEST = 0.95
_FIRST_STEP, _LEAST_STEP = 160, 16
_PROVISIONAL_ANSWERS = 10
_LATEST_ANSWERS = 20
_LATEST_DAYS = 90
_DAY = timedelta(days=1)


def spot_rating(chance_to_err: float) -> int:
    """The rating of a spot at which a player with the first rating errs this often."""
    chance = min(max(chance_to_err, 1 - _HARDEST), _HARDEST)
    return round(FIRST_RATING + _TENFOLD * math.log10(chance / (1 - chance)))


class TopicTally(BaseModel):
    answered: int = 0
    right: int = 0
    latest: list[bool] = []
    """Whether each of the last few was right, the oldest first."""


class Progress(BaseModel):
    """This is the stored form. Days are those of the player's own calendar."""

    version: Literal[1] = 1
    rating: int = FIRST_RATING
    rated: int = 0
    """How many answers the rating rests on."""
    days: dict[date, int] = {}
    """The latest days with an answer, and the rating at the end of each."""
    streak: int = 0
    """As it stood on the last of those days."""
    best_streak: int = 0
    topics: dict[SpotKind, TopicTally] = {}
    daily: tuple[date, bool] | None = None
    """The latest daily puzzle that was answered, and whether rightly."""

    @property
    def is_provisional(self) -> bool:
        return self.rated < _PROVISIONAL_ANSWERS

    def streak_on(self, today: date) -> int:
        """A streak lasts until a whole day has passed with no answer."""
        return self.streak if self.days and today - max(self.days) <= _DAY else 0

    def rate(self, rating_of_spot: int, is_right: bool) -> int:
        """Play one game of Elo against a spot, in steps that shrink. Gives the change."""
        expected = 1 / (1 + 10 ** ((rating_of_spot - self.rating) / _TENFOLD))
        self.rated += 1
        change = round(max(_FIRST_STEP / self.rated**0.5, _LEAST_STEP) * (is_right - expected))
        self.rating += change
        return change

    def count(self, topic: SpotKind, is_right: bool, today: date) -> None:
        """Note an answer, after rating it. A calendar that has gone back adds no day."""
        tally = self.topics.setdefault(topic, TopicTally())
        tally.answered += 1
        tally.right += is_right
        tally.latest = [*tally.latest, is_right][-_LATEST_ANSWERS:]

        day = max([today, *self.days])
        if day not in self.days:
            self.streak = self.streak_on(day) + 1
            self.best_streak = max(self.best_streak, self.streak)
        self.days[day] = self.rating
        self.days = dict(sorted(self.days.items())[-_LATEST_DAYS:])

    def joined_with(self, other: "Progress") -> "Progress":
        """One person's progress on two devices. Each rating weighs as its number of answers."""
        earlier, later = sorted((other, self), key=lambda it: max(it.days, default=date.min))
        joined = later.model_copy(deep=True)
        joined.rated += earlier.rated
        if joined.rated:
            joined.rating += round((earlier.rating - later.rating) * earlier.rated / joined.rated)
        for topic, tally in earlier.topics.items():
            own = joined.topics.setdefault(topic, TopicTally())
            own.answered += tally.answered
            own.right += tally.right
            own.latest = [*tally.latest, *own.latest][-_LATEST_ANSWERS:]
        joined.days = dict(sorted((earlier.days | later.days).items())[-_LATEST_DAYS:])
        if joined.days:
            joined.days[max(joined.days)] = joined.rating
        if earlier.days:  # the two streaks are one if no day lies between them
            gap = (max(later.days) - max(earlier.days)).days
            if gap <= later.streak:
                joined.streak = max(later.streak, gap + earlier.streak)
        joined.best_streak = max(earlier.best_streak, later.best_streak, joined.streak)
        joined.daily = max(filter(None, (earlier.daily, later.daily)), default=None)
        return joined


def decode_progress(data: bytes | None) -> Progress:
    """That of a beginner if there is none, or it is damaged."""
    try:
        return Progress.model_validate_json(data or b"{}")
    except ValidationError:
        return Progress()
