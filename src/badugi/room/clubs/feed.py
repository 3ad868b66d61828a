"""A club's planned games as an iCalendar feed."""

from collections.abc import Iterable
from datetime import UTC, datetime, timedelta

from icalendar import Calendar, Event, vDuration

from badugi.room.clubs.planner import PlannedDate
from badugi.room.new_tournament import NewTournament
from badugi.store.clubs import Club

_TABLE_MINUTES = 180
_REFRESH = timedelta(hours=6)


def feed(club: Club, dates: Iterable[PlannedDate], address: str, now: int) -> bytes:
    """Each date is an event of its own, in UTC, so no reader's idea of a time zone matters.

    It names no member, and links only to the club's page, at `address`.
    """
    calendar = Calendar()
    calendar.add("version", "2.0")
    calendar.add("prodid", "-//Badugi//Clubs//EN")
    calendar.add("name", _as_text(club.name))
    calendar.add("x-wr-calname", _as_text(club.name))  # for readers from before RFC 7986
    calendar.add("refresh-interval", vDuration(_REFRESH), {"VALUE": "DURATION"})
    for date in dates:
        is_called_off = date.is_made and date.listing is None and date.start > now
        if not is_called_off:
            calendar.add_component(_event(club, date, address, now))
    return bytes(calendar.to_ical())


def _event(club: Club, date: PlannedDate, address: str, now: int) -> Event:
    wanted, start = date.plan.wanted, datetime.fromtimestamp(date.start, UTC)
    minutes = wanted.minutes if isinstance(wanted, NewTournament) else _TABLE_MINUTES
    event = Event()
    event.add("uid", f"{date.plan_id}-{date.day}@badugi")
    event.add("dtstamp", datetime.fromtimestamp(now, UTC))
    event.add("dtstart", start)
    event.add("dtend", start + timedelta(minutes=minutes))
    event.add("summary", _as_text(f"{club.name}: {date.plan.title}"))
    event.add("description", f"Badugi, played at {address}")
    event.add("url", address)
    return event


def _as_text(typed: str) -> str:
    """icalendar takes a backslash and an N for a line's end, so an unseen joiner parts them."""
    return typed.replace("\\N", "\\\u2060N")
