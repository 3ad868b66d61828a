"""The coach's grades of a visitor's deals, their summary and leaks, and its hints against bots."""

import json
from collections.abc import AsyncIterator, Mapping
from typing import Literal

from fastapi import APIRouter, HTTPException
from fastapi.responses import StreamingResponse
from pydantic import Field
from typing_extensions import TypedDict

from badugi._strict import Strict
from badugi.coach.graded_deals import grader
from badugi.coach.reports import AdviceReport, DecisionReport, TurnReport
from badugi.coach.results import PRIZES_NOTE
from badugi.errors import BadugiError
from badugi.store.grades import GradeBook
from badugi.web.coach import jobs
from badugi.web.coach.leak_finding import LeakNews, leak_news
from badugi.web.coach.night import NightSummary, night_summaries
from badugi.web.pages.review import DEALS_TO_SUM_UP
from badugi.web.pages.room import HintedTurn
from badugi.web.review.stored import Chosen, OwnDeal, StoredDeal
from badugi.web.runner import Work
from badugi.web.visitors import TheRoom, Visitor

router = APIRouter()
SiteEffort = Literal["quick", "full"]
"""Deep rollouts take too long to offer to every visitor."""


class DealTurns(TypedDict):
    turns: list[TurnReport]


class Hint(AdviceReport):
    turn: str
    """The table's name for the turn, by which a page knows that the deal has moved on."""


class DealsToSum(Strict):
    keys: list[str] = Field(max_length=DEALS_TO_SUM_UP)
    player: str | None = None
    """Whose decisions, if not the owner's."""


class SummaryFailure(TypedDict):
    error: str


STREAMED = (NightSummary, LeakNews, SummaryFailure)


@router.get("/api/coach/deals/{key}")
async def turns(deal: OwnDeal, work: Work) -> DealTurns:
    return {"turns": await work.run(jobs.list_turns, deal)}


@router.get("/api/coach/deals/{key}/{event}")
async def graded(
    deal: OwnDeal, event: int, work: Work, effort: SiteEffort = "full"
) -> DecisionReport:
    return await work.run(jobs.grade_turn, deal, event, effort)


@router.post("/api/coach/summary")
def summary(chosen: DealsToSum, room: TheRoom, visitor: Visitor, work: Work) -> StreamingResponse:
    """The answer is a line of JSON for each `NightSummary`. A `SummaryFailure` may cut it short."""
    keys = list(dict.fromkeys(chosen.keys))
    for key in keys:
        StoredDeal(room.store.path, visitor, key).check_exists()
    book = GradeBook(visitor, chosen.player, grader())
    return _streamed(night_summaries(room.store, book, keys, work))


@router.post("/api/coach/leaks")
def leaks(chosen: Chosen, room: TheRoom, work: Work) -> StreamingResponse:
    """The answer is a line of JSON for each `LeakNews`. A `SummaryFailure` may cut it short."""
    return _streamed(leak_news(room.store, chosen, work))


def _streamed(answers: AsyncIterator[Mapping[str, object]]) -> StreamingResponse:
    async def lines() -> AsyncIterator[str]:
        try:
            async for news in answers:
                yield json.dumps(news) + "\n"
        except (BadugiError, HTTPException) as error:
            reason = error.detail if isinstance(error, HTTPException) else str(error)
            yield json.dumps(SummaryFailure(error=reason)) + "\n"

    return StreamingResponse(lines(), media_type="application/x-ndjson")


@router.get("/api/coach/hint/{table_id}")
async def hint(own: HintedTurn, work: Work, effort: SiteEffort = "full") -> Hint:
    advice = await work.run(jobs.hint, own.view, own.names, effort, at_table=True)
    notes = [*advice["notes"], PRIZES_NOTE] if own.is_tournament else advice["notes"]
    return {**advice, "notes": notes, "turn": own.turn}
