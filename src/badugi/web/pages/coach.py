"""The coach's grades of a visitor's deals, their summary, and its hints at a table of bots."""

import json
from collections.abc import AsyncIterator
from typing import Annotated, Literal

from fastapi import APIRouter, Depends, HTTPException
from fastapi.responses import StreamingResponse
from pydantic import Field
from typing_extensions import TypedDict

from badugi._strict import Strict
from badugi.coach.reports import AdviceReport, DecisionReport, TurnReport, decision_json
from badugi.errors import BadugiError
from badugi.history.record import Record
from badugi.store import deals
from badugi.web.coach import jobs
from badugi.web.coach.night import NightSummary, night_summaries
from badugi.web.pages.review import DEALS_TO_SUM_UP
from badugi.web.pages.room import HintedTurn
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


class SummaryFailure(TypedDict):
    error: str


STREAMED = (NightSummary, SummaryFailure)


def _own_deal(key: str, room: TheRoom, visitor: Visitor) -> Record:
    if (record := deals.find(room.store, visitor, key)) is None:
        raise HTTPException(404, "you have no such deal")
    return record


OwnDeal = Annotated[Record, Depends(_own_deal)]


@router.get("/api/coach/deals/{key}")
async def turns(record: OwnDeal, work: Work) -> DealTurns:
    return {"turns": await work.run(jobs.list_turns, record)}


@router.get("/api/coach/deals/{key}/{event}")
async def graded(
    record: OwnDeal, event: int, work: Work, effort: SiteEffort = "full"
) -> DecisionReport:
    return decision_json(await work.run(jobs.grade_turn, record, event, effort))


@router.post("/api/coach/summary")
def summary(chosen: DealsToSum, room: TheRoom, visitor: Visitor, work: Work) -> StreamingResponse:
    """The answer is a line of JSON for each `NightSummary`. A `SummaryFailure` may cut it short."""
    records = [_own_deal(key, room, visitor) for key in dict.fromkeys(chosen.keys)]

    async def lines() -> AsyncIterator[str]:
        try:
            async for news in night_summaries(records, work):
                yield json.dumps(news) + "\n"
        except (BadugiError, HTTPException) as error:
            reason = error.detail if isinstance(error, HTTPException) else str(error)
            yield json.dumps(SummaryFailure(error=reason)) + "\n"

    return StreamingResponse(lines(), media_type="application/x-ndjson")


@router.get("/api/coach/hint/{table_id}")
async def hint(own: HintedTurn, work: Work, effort: SiteEffort = "full") -> Hint:
    advice = await work.run(jobs.hint, own.view, own.names, effort, at_table=True)
    return {**advice, "turn": own.turn}
