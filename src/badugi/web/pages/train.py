"""The trainer: spots to answer, and the expert's opening charts."""

from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Query
from fastapi.responses import HTMLResponse

from badugi.game.rules import PLAYERS, Limit
from badugi.room.messages import Chosen
from badugi.web.coach.worker import ask
from badugi.web.pages.coach import Effort
from badugi.web.shell import page
from badugi.web.untyped import Data
from badugi.web.visitors import Visitor

router = APIRouter()
Players = Annotated[int, Query(ge=PLAYERS[0], le=PLAYERS[-1])]


async def _which(
    topic: Literal["opening", "drawing", "breaking", "last"],
    players: Players,
    seed: Annotated[int, Query(ge=0, le=2**53)],
    limit: Limit = "fixed",
) -> tuple[object, ...]:
    """These four name a spot, so the server keeps nothing and a link leads back to it."""
    return topic, players, limit, seed


Which = Annotated[tuple[object, ...], Depends(_which)]


@router.get("/train")
def spots_page() -> HTMLResponse:
    return page("train/spots", "Trainer")


@router.get("/train/charts")
def charts_page() -> HTMLResponse:
    return page("train/charts", "Opening charts")


@router.get("/api/train/spot")
async def spot(which: Which, visitor: Visitor) -> Data:
    return await ask(visitor, "deal_spot", which)


@router.get("/api/train/study")
async def study(which: Which, visitor: Visitor) -> Data:
    return await ask(visitor, "study_spot", which)


@router.post("/api/train/answer")
async def answer(which: Which, given: Chosen, visitor: Visitor, effort: Effort = "full") -> Data:
    return await ask(visitor, "grade_spot", which, given.as_action(), effort)


@router.get("/api/train/charts")
async def charts(players: Players, visitor: Visitor, limit: Limit = "fixed") -> Data:
    return await ask(visitor, "charts", players, limit)
