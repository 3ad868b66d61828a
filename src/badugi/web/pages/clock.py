"""The clock of a game with real cards. The browser keeps the time, and nothing is stored here."""

from fastapi import APIRouter
from fastapi.responses import HTMLResponse
from typing_extensions import TypedDict

from badugi._strict import Strict
from badugi.room.tournament_bulletin import level_state
from badugi.room.tournament_frames import LevelState
from badugi.tournament.checks import check_between
from badugi.tournament.plan import MOST_ENTRANTS, MOST_REENTRIES
from badugi.tournament.prizes import check_prizes, usual_prizes
from badugi.tournament.schedule import Schedule, ScheduleData
from badugi.web.shell import page

LEVELS_PAST_THE_LAST = 30
MOST_ENTRIES = MOST_ENTRANTS * (1 + MOST_REENTRIES)
router = APIRouter()


class TimetableWanted(Strict):
    schedule: ScheduleData
    entries: int = 1
    players_left: int = 1
    prizes: list[float] | None = None
    """None gives the usual ones for the field."""


class TimedLevel(LevelState):
    length: int
    break_seconds: int


class Timetable(TypedDict):
    levels: list[TimedLevel]
    """The schedule's own, and then those that follow while the blinds go on rising."""
    average_stack: int
    prizes: list[float]


@router.get("/clock")
def clock() -> HTMLResponse:
    return page("tournament/real-cards", "Tournament clock")


@router.post("/api/tournaments/timetable")
def timetable(wanted: TimetableWanted) -> Timetable:
    """Refuses a schedule, a field or prizes that cannot work, so a form may check with it."""
    schedule, entries = Schedule.from_data(wanted.schedule), wanted.entries
    check_between(entries, "the number of entries", 1, MOST_ENTRIES)
    check_between(wanted.players_left, "the number of players left", 1, entries)
    prizes = usual_prizes(entries) if wanted.prizes is None else check_prizes(wanted.prizes)
    numbers = range(1, len(schedule.levels) + LEVELS_PAST_THE_LAST + 1)
    return {
        "levels": [_timed_level(schedule, number) for number in numbers],
        "average_stack": entries * schedule.stack // wanted.players_left,
        "prizes": list(prizes[:entries]),
    }


def _timed_level(schedule: Schedule, number: int) -> TimedLevel:
    level = schedule.level(number)
    return {
        **level_state(schedule, number),
        "length": level.length,
        "break_seconds": level.break_seconds,
    }
