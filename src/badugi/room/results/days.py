"""The days of results and seasons."""

import re
from contextlib import suppress
from datetime import date, time, timedelta
from typing import Annotated

from pydantic import BeforeValidator

from badugi.room.clubs.dates import moment
from badugi.room.refusals import Refused
from badugi.store.clubs import Club
from badugi.store.past_results import Span
from badugi.store.seasons import Season

_YEARS = range(2000, 2100)


def _read_day(typed: object) -> date:
    if isinstance(typed, str) and re.fullmatch(r"\d{4}-\d\d-\d\d", typed):
        with suppress(ValueError):
            if (day := date.fromisoformat(typed)).year in _YEARS:
                return day
    raise Refused(f"a date is written as 2027-03-31, in a year from {_YEARS[0]} to {_YEARS[-1]}")


Day = Annotated[date, BeforeValidator(_read_day)]


def span_of(season: Season, club: Club) -> Span:
    """From the midnight that begins it to the one that ends it, by the club's clocks."""
    days = season.first_day, season.last_day + timedelta(days=1)
    return Span(club.id, *(moment(day, time(0), club.time_zone) for day in days))
