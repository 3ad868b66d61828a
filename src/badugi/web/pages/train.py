"""The trainer: spots to answer, what is due, the daily puzzle, and a visitor's progress."""

from datetime import UTC, date, datetime, timedelta
from functools import partial
from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Query
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse
from typing_extensions import TypedDict

from badugi.coach.drill_cards import SpotCard, decode_card
from badugi.coach.drill_filters import SpotFilter
from badugi.coach.reports import GradeReport
from badugi.errors import BadugiError
from badugi.room.messages import Chosen
from badugi.store.database import StoreError
from badugi.store.drills import DrillReader, revise
from badugi.web.coach import drill_jobs, drill_keeping
from badugi.web.coach.drill_jobs import AskedSpot, FreshSpot, TrainingSpot
from badugi.web.coach.drill_keeping import AnswerMark
from badugi.web.coach.drill_reports import DrillProgress, progress_json, query_of
from badugi.web.pages.coach import SiteEffort
from badugi.web.runner import Work
from badugi.web.shell import page
from badugi.web.visitors import TheRoom, Visitor

router = APIRouter()
STREAMED = (GradeReport,)  # pages name it, though only what extends it is sent
_FURTHEST_ZONE = 14 * 60  # minutes from UTC
_DAYS_IN_THE_WORLD = 3  # at one moment
_puzzles: dict[date, TrainingSpot] = {}


class TrainingGrade(GradeReport):
    mark: AnswerMark | None
    """None if it did not count: the spot was answered before, or else see `unsaved`."""
    unsaved: str | None
    """Why the answer could not be stored."""
    progress: DrillProgress


class DueDrill(TypedDict):
    query: dict[str, str] | None
    """That of the next spot, but for a leak's seed. None if nothing is due."""
    progress: DrillProgress


class DailyPuzzle(TypedDict):
    spot: TrainingSpot
    progress: DrillProgress


def now() -> datetime:
    return datetime.now(UTC)


async def _today(zone: Annotated[int, Query(ge=-_FURTHEST_ZONE, le=_FURTHEST_ZONE)] = 0) -> date:
    """The visitor's, who is `zone` minutes ahead of UTC."""
    return (now() + timedelta(minutes=zone)).date()


async def _drills(room: TheRoom, visitor: Visitor) -> DrillReader:
    return DrillReader(room.store, visitor)


Today = Annotated[date, Depends(_today)]
OwnDrills = Annotated[DrillReader, Depends(_drills)]


def _asked(
    wanted: Annotated[SpotFilter, Depends()],
    drills: OwnDrills,
    today: Today,
    seed: Annotated[int | None, Query(ge=0, le=2**53)] = None,
    daily: date | None = None,
    card: Annotated[str | None, Query(max_length=64)] = None,
) -> AskedSpot:
    if card is not None:
        if isinstance(found := decode_card(drills.card(card)), SpotCard):
            return found
        raise HTTPException(404, "you have no such drill: it may have gone with its deal")
    if daily is not None:
        if daily > today:
            raise BadugiError(f"the puzzle for {daily} is not out yet")
        return FreshSpot.daily(daily)
    if seed is None:
        raise BadugiError("a spot is named by a seed, a card or the day of a daily puzzle")
    return FreshSpot(wanted, seed)


Asked = Annotated[AskedSpot, Depends(_asked)]


@router.get("/train")
def spots_page() -> HTMLResponse:
    return page("train/spots", "Trainer")


@router.get("/train/progress")
def progress_page() -> HTMLResponse:
    return page("train/progress", "Your progress")


@router.get("/api/train/spot")
async def spot(asked: Asked, work: Work) -> TrainingSpot:
    return await work.run(drill_jobs.deal_spot, asked)


@router.get("/api/train/study")
async def study(asked: Asked, work: Work) -> None:
    await work.run(drill_jobs.study_spot, asked)


@router.post("/api/train/answer")
async def answer(
    asked: Asked,
    given: Chosen,
    today: Today,
    drills: OwnDrills,
    room: TheRoom,
    work: Work,
    effort: SiteEffort = "full",
) -> TrainingGrade:
    """Only the first answer to a spot counts. Any other is just graded."""
    graded = await work.run(drill_jobs.grade_spot, asked, given.as_action(), effort, today)
    if isinstance(asked, FreshSpot):
        count = partial(drill_keeping.count_fresh, asked, graded, today)
    else:
        count = partial(drill_keeping.count_review, graded, today)
    mark, unsaved = None, None
    try:
        mark = await run_in_threadpool(revise, room.store, work.visitor, count)
    except StoreError as error:
        unsaved = str(error)
    so_far = await run_in_threadpool(progress_json, drills, today)
    return {**graded.report, "mark": mark, "unsaved": unsaved, "progress": so_far}


@router.get("/api/train/progress")
def progress(drills: OwnDrills, today: Today) -> DrillProgress:
    return progress_json(drills, today)


@router.post("/api/train/mistakes")
async def mistakes(drills: OwnDrills, today: Today, room: TheRoom, work: Work) -> DrillProgress:
    """Take in new mistakes from the visitor's deals, which are then due."""
    await drill_keeping.take_in_mistakes(room.store, work, today)
    return await run_in_threadpool(progress_json, drills, today)


@router.get("/api/train/due")
def due(drills: OwnDrills, today: Today, room: TheRoom, visitor: Visitor) -> DueDrill:
    card = drill_keeping.first_due(room.store, visitor, today)
    return {"query": query_of(card) if card else None, "progress": progress_json(drills, today)}


@router.get("/api/train/daily")
async def daily(drills: OwnDrills, today: Today, work: Work) -> DailyPuzzle:
    """For the front page, so each day's puzzle is dealt only once."""
    if today not in _puzzles:
        _puzzles[today] = await work.run(drill_jobs.deal_spot, FreshSpot.daily(today))
    puzzle = _puzzles[today]
    for day in sorted(_puzzles)[:-_DAYS_IN_THE_WORLD]:
        del _puzzles[day]
    return {"spot": puzzle, "progress": await run_in_threadpool(progress_json, drills, today)}
