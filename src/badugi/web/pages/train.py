"""The trainer: spots to answer."""

from typing import Annotated

from fastapi import APIRouter, Depends, Query
from fastapi.responses import HTMLResponse

from badugi.coach.reports import GradeReport
from badugi.game.rules import PLAYERS, Limit
from badugi.room.messages import Chosen
from badugi.web.coach import jobs
from badugi.web.coach.jobs import SpotName, Topic, TrainingSpot
from badugi.web.pages.coach import SiteEffort
from badugi.web.runner import Work
from badugi.web.shell import page

router = APIRouter()
Players = Annotated[int, Query(ge=PLAYERS[0], le=PLAYERS[-1])]
Seed = Annotated[int, Query(ge=0, le=2**53)]


async def _spot_name(
    topic: Topic, players: Players, seed: Seed, limit: Limit = "fixed"
) -> SpotName:
    return SpotName(topic, players, limit, seed)


NamedSpot = Annotated[SpotName, Depends(_spot_name)]


@router.get("/train")
def spots_page() -> HTMLResponse:
    return page("train/spots", "Trainer")


@router.get("/api/train/spot")
async def spot(named: NamedSpot, work: Work) -> TrainingSpot:
    return await work.run(jobs.deal_spot, named)


@router.get("/api/train/study")
async def study(named: NamedSpot, work: Work) -> None:
    await work.run(jobs.study_spot, named)


@router.post("/api/train/answer")
async def answer(
    named: NamedSpot, given: Chosen, work: Work, effort: SiteEffort = "full"
) -> GradeReport:
    return await work.run(jobs.grade_spot, named, given.as_action(), effort)
