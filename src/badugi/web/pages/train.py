"""The trainer: spots to answer, and the expert's opening charts."""

from typing import Annotated, Literal

from fastapi import APIRouter, Depends, Query
from fastapi.responses import HTMLResponse
from pydantic import Field

from badugi.game.actions import Action, Call, Check, Draw, Fold, Raise
from badugi.game.rules import PLAYERS, Limit
from badugi.room.scene import Data
from badugi.room.settings import Strict
from badugi.web.coach_worker import ask
from badugi.web.pages.coach import Effort
from badugi.web.shell import page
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


class Answer(Strict):
    action: Literal["fold", "check", "call", "raise", "draw"]
    to: int = 0
    cards: list[str] = Field(default_factory=list, max_length=4)

    def as_action(self) -> Action:
        if self.action == "draw":
            return Draw(self.cards)
        simple: dict[str, Action] = {"fold": Fold(), "check": Check(), "call": Call()}
        return simple.get(self.action, Raise(self.to))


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
async def answer(which: Which, given: Answer, visitor: Visitor, effort: Effort = "full") -> Data:
    return await ask(visitor, "grade_spot", which, given.as_action(), effort)


@router.get("/api/train/charts")
async def charts(players: Players, visitor: Visitor, limit: Limit = "fixed") -> Data:
    return await ask(visitor, "charts", players, limit)
