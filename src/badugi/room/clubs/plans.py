"""What an organiser asks for, and the plan that a game with a time becomes. Nothing here waits."""

import hmac
from collections.abc import Iterator
from datetime import date, datetime, timedelta
from itertools import islice
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import BaseModel, Field, NaiveDatetime, model_validator

from badugi._strict import Strict
from badugi.room.clubs import dates
from badugi.room.clubs.dates import Repeat
from badugi.room.games import Game
from badugi.room.new_table import NewTable
from badugi.room.new_tournament import NewTournament
from badugi.room.profiles.codes import new_secret
from badugi.room.refusals import Refused
from badugi.store.clubs import Club

HOUR, DAY = 3600, 24 * 3600
HOST_NAME = "The organisers"
DATES_AHEAD = 13
"""How many of a repeat's dates are shown: a quarter's weeks, or a year's months."""
_FURTHEST_DAYS = 364
_TABLE_OPENS, _REPEATED_TOURNAMENT_OPENS = HOUR // 4, 7 * DAY  # before the start
_TABLE_OPENS_LATE = 2 * HOUR  # after the start, if the server was off
_ID_LENGTH = 16


class NewClubGame(Strict):
    """A cash table or a tournament, as any host would ask for it."""

    table: NewTable | None = None
    tournament: NewTournament | None = None
    members_only: bool = True
    starts: Annotated[NaiveDatetime, Field(strict=False)] | None = None
    """On the club's clocks, such as 2027-01-08T19:30."""
    repeat: Repeat = "never"

    @model_validator(mode="after")
    def _makes_sense(self) -> Self:
        if (self.table is None) == (self.tournament is None):
            raise ValueError("give either a table or a tournament")
        if self.repeat != "never" and self.starts is None:
            raise ValueError("a game that repeats needs a date and time")
        if self.tournament and isinstance(self.tournament.start, int):
            raise ValueError("give a club game's time as `starts`, on the club's clocks")
        if self.starts and self.table and self.table.settings.blinds_every:
            raise ValueError("for rising blinds at a set time, plan a tournament")
        return self

    @property
    def wanted(self) -> NewTable | NewTournament:
        wanted = self.table or self.tournament
        assert wanted
        return wanted

    def game(self, club: str, visitor: str, now: int) -> Game:
        """For one with no set time. Raises `BadugiError` if it cannot work."""
        return _club_game(self.wanted, club, self.members_only, visitor, now)


class Date(NamedTuple):
    day: date
    start: int
    """In seconds since 1970."""


class Plan(BaseModel):
    """A game for one date, or for many, as it is stored. Its hour is on the club's clocks."""

    version: Literal[1] = 1
    wanted: NewTournament | NewTable
    members_only: bool
    first: datetime
    repeat: Repeat
    seed: str
    """Its games' ids follow from this."""
    title: str = ""
    last: date = date.max
    """It is set when a repeat is stopped."""
    skipped: list[date] = []
    made: dict[date, int] = {}
    """The start of each recent game, by its day."""

    @classmethod
    def of(cls, new: NewClubGame, first: datetime, club: Club, now: int) -> Self:
        """Raises `BadugiError` unless its first game can be made."""
        day, today = first.date(), dates.day_at(now, club.time_zone)
        if day > today + timedelta(_FURTHEST_DAYS):
            raise Refused("a game may start at most a year from now")
        if day < today or (start := dates.moment(day, first.time(), club.time_zone)) <= now:
            raise Refused(f"that time has passed in {club.time_zone}: choose a later one")
        if next(dates.days(day, new.repeat, since=day)) != day:
            raise Refused("that date is not the last of its weekday in the month")
        plan = cls(
            wanted=new.wanted.model_copy(update={"name": HOST_NAME}),
            members_only=new.members_only,
            first=first,
            repeat=new.repeat,
            seed=new_secret(),
        )
        plan.title = plan.game(club.id, start, now).title
        return plan

    @property
    def is_table(self) -> bool:
        return isinstance(self.wanted, NewTable)

    @property
    def repeat_name(self) -> str | None:
        """Such as "every Friday at 19:30". None if it does not repeat, or no longer does."""
        name = dates.repeat_name(self.first.date(), self.repeat)
        return f"{name} at {self.first:%H:%M}" if name and self.last == date.max else None

    def coming(self, zone: str, now: int) -> list[Date]:
        """The next dates that are not skipped, and whose game could still be made."""
        since = now - _TABLE_OPENS_LATE * self.is_table
        ahead = (it for it in self._dates(zone, since) if it.day not in self.skipped)
        return [*islice(ahead, DATES_AHEAD)]

    def opening(self, start: int) -> int:
        """When the game with this start is made."""
        if self.is_table:
            return start - _TABLE_OPENS
        return 0 if self.repeat == "never" else start - _REPEATED_TOURNAMENT_OPENS

    def game(self, club: str, start: int, now: int) -> Game:
        """Nobody hosts it in person, so a cash table deals as soon as two have sat down."""
        wanted = self.wanted.model_copy(update={"start": True if self.is_table else start})
        return _club_game(wanted, club, self.members_only, None, now)

    def game_id(self, day: date) -> str:
        """The same whenever it is asked, so no game is made twice. Nobody else can work it out."""
        return hmac.digest(self.seed.encode(), str(day).encode(), "sha256").hex()[:_ID_LENGTH]

    def _dates(self, zone: str, after: int) -> Iterator[Date]:
        """A game that is made keeps its start, though the club moves to another time zone."""
        for day in dates.days(self.first.date(), self.repeat, dates.day_at(after - 2 * DAY, zone)):
            if day > self.last:
                return
            start = self.made.get(day) or dates.moment(day, self.first.time(), zone)
            if start > after:
                yield Date(day, start)


def _club_game(
    wanted: NewTable | NewTournament, club: str, members_only: bool, visitor: str | None, now: int
) -> Game:
    game = wanted.game(visitor) if isinstance(wanted, NewTable) else wanted.game(visitor, now)
    game.give_to_club(club, members_only=members_only)
    return game
