"""When a club plays: days and an hour on its own clocks, and the moments that those stand for."""

from collections.abc import Iterator
from datetime import date, datetime, time, timedelta
from functools import cache
from typing import Literal
from zoneinfo import ZoneInfo, available_timezones

from badugi.room.refusals import Refused

Repeat = Literal["never", "weekly", "fortnightly", "monthly", "monthly_last"]
"""Monthly is by weekday: the first to fourth Friday, as the first date is, or else the last."""
_WEEK = timedelta(weeks=1)
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_NTH = ("first", "second", "third", "fourth", "last")


@cache
def time_zones() -> frozenset[str]:
    return frozenset(available_timezones() - {"localtime", "Factory"})


def checked_zone(name: str) -> str:
    if name not in time_zones():
        raise Refused("that is no time zone: give one such as Europe/London or Asia/Seoul")
    return name


def days(first: date, repeat: Repeat, since: date) -> Iterator[date]:
    """The days of a game from `since` on, in order. Unless it never repeats, they have no end."""
    if repeat == "never":
        yield from [first] if first >= since else []
        return
    day = max(first, since + (first - since) % _WEEK)
    while True:
        if _falls_on(day, first, repeat):
            yield day
        day += _WEEK


def moment(day: date, hour: time, zone: str) -> int:
    """In seconds since 1970.

    As in calendars (RFC 5545), an hour that the clocks repeat is its first, and one that they skip
    is read as if they had not yet changed: 02:30 becomes 03:30.
    """
    return int(datetime.combine(day, hour, ZoneInfo(zone)).timestamp())


def day_at(seconds: float, zone: str) -> date:
    return datetime.fromtimestamp(seconds, ZoneInfo(zone)).date()


def repeat_name(first: date, repeat: Repeat) -> str | None:
    """Such as "the first Friday of each month", or None if it never repeats."""
    weekday, nth = _WEEKDAYS[first.weekday()], _NTH[_week_of_month(first, repeat)]
    names = {"never": None, "weekly": f"every {weekday}", "fortnightly": f"every other {weekday}"}
    return names.get(repeat, f"the {nth} {weekday} of each month")


def _falls_on(day: date, first: date, repeat: Repeat) -> bool:
    """For a day that is the same weekday as `first`."""
    if repeat in ("weekly", "fortnightly"):
        return repeat == "weekly" or not (day - first) % (2 * _WEEK)
    week = _week_of_month(first, repeat)
    return (day + _WEEK).month != day.month if week == -1 else (day.day - 1) // 7 == week


def _week_of_month(first: date, repeat: Repeat) -> int:
    """From 0, or -1 for the last. Most months have no fifth."""
    return -1 if repeat == "monthly_last" or first.day > 28 else (first.day - 1) // 7
