"""The odds page. Its questions are answered in the runner, by the functions at the end."""

from typing import TYPE_CHECKING, Annotated

from fastapi import APIRouter, Query
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, Field

from badugi.game.rules import PLAYERS
from badugi.odds.report_types import DiscardReport, DrawReport, EquityReport, StartingReport
from badugi.web.runner import Work, stop_if_unwanted
from badugi.web.shell import page

if TYPE_CHECKING:
    from badugi.odds.equities import Effort

router = APIRouter()

SECONDS = 1.5
"""Sampling stops after this long, with the margin that it has reached."""
_DISCARD_MARGIN = 0.002

Typed = Annotated[str, Field(max_length=300)]


class OddsQuestion(BaseModel):
    """The same as the page's own address holds."""

    hand: Annotated[list[Typed], Field(min_length=1, max_length=max(PLAYERS))]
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


# The jobs import what they need, so that the server's own process does not load NumPy.


def _draw(asked: OddsQuestion) -> DrawReport:
    from badugi.odds import draw_odds, first_use, reports

    first_use.warm_up()
    odds = draw_odds(
        asked.hand[0], draws=asked.draws, dead=asked.dead, pat=asked.pat, progress=stop_if_unwanted
    )
    return reports.odds_report(odds)


def _equity(asked: OddsQuestion, seconds: float) -> EquityReport:
    from badugi.odds import first_use, query, reports

    first_use.warm_up()
    parsed = query.parse_query(asked.hand, asked.draws, asked.dead, asked.pat, asked.keep)
    return reports.equity_report(parsed, **_effort(seconds))


def _discard(asked: OddsQuestion, seconds: float) -> DiscardReport:
    from badugi.odds import first_use, query, reports

    first_use.warm_up()
    parsed = query.parse_query(asked.hand, asked.draws, asked.dead, asked.pat, asked.keep)
    return reports.discard_report(parsed, **_effort(seconds) | {"margin": _DISCARD_MARGIN})


def _starting() -> StartingReport:
    from badugi.odds import first_use, reports

    first_use.warm_up()
    return reports.starting_report(stop_if_unwanted)


def _effort(seconds: float) -> "Effort":
    """One seed, so that an address shows everyone the same figures."""
    return {"seconds": seconds, "seed": 0, "threads": 1, "progress": stop_if_unwanted}
