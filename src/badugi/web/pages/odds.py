"""The odds page. Its questions are answered in the runner, by the functions at the end."""

from typing import Annotated

from fastapi import APIRouter, Query
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, Field

from badugi.odds import draw_odds, reports
from badugi.odds.equities import Effort
from badugi.odds.first_use import warm_up
from badugi.odds.query import MAX_PLAYERS, parse_query
from badugi.odds.report_types import DiscardReport, DrawReport, EquityReport, StartingReport
from badugi.web.runner import Work, stop_if_unwanted
from badugi.web.shell import page

router = APIRouter()

SECONDS = 1.5
"""Sampling stops after this long, with the margin that it has reached."""
_DISCARD_MARGIN = 0.002

Typed = Annotated[str, Field(max_length=300)]


class OddsQuestion(BaseModel):
    """The same as the page's own address holds."""

    hand: Annotated[list[Typed], Field(min_length=1, max_length=MAX_PLAYERS)]
    draws: int = 3
    dead: Typed = ""
    pat: Typed | None = None
    keep: Typed | None = None


Asked = Annotated[OddsQuestion, Query()]


@router.get("/odds")
def odds_page() -> HTMLResponse:
    return page("odds/odds", "Odds")


@router.get("/api/odds/draw")
async def draw(asked: Asked, work: Work) -> DrawReport:
    return await work.run(_draw, asked)


@router.get("/api/odds/equity")
async def equity(asked: Asked, work: Work) -> EquityReport:
    return await work.run(_equity, asked, SECONDS)


@router.get("/api/odds/discard")
async def discard(asked: Asked, work: Work) -> DiscardReport:
    return await work.run(_discard, asked, SECONDS)


@router.get("/api/odds/starting")
async def starting(work: Work) -> StartingReport:
    return await work.run(_starting)


def _draw(asked: OddsQuestion) -> DrawReport:
    warm_up()
    odds = draw_odds(
        asked.hand[0], draws=asked.draws, dead=asked.dead, pat=asked.pat, progress=stop_if_unwanted
    )
    return reports.odds_report(odds)


def _equity(asked: OddsQuestion, seconds: float) -> EquityReport:
    warm_up()
    query = parse_query(asked.hand, asked.draws, asked.dead, asked.pat, asked.keep)
    return reports.equity_report(query, **_effort(seconds))


def _discard(asked: OddsQuestion, seconds: float) -> DiscardReport:
    warm_up()
    query = parse_query(asked.hand, asked.draws, asked.dead, asked.pat, asked.keep)
    return reports.discard_report(query, **_effort(seconds) | Effort(margin=_DISCARD_MARGIN))


def _starting() -> StartingReport:
    warm_up()
    return reports.starting_report(stop_if_unwanted)


def _effort(seconds: float) -> Effort:
    """One seed, so that an address shows everyone the same figures."""
    return Effort(seconds=seconds, seed=0, threads=1, progress=stop_if_unwanted)
