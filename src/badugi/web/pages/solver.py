"""The solver's strategy and the opening charts as JSON, and their pages, which are now the board.

They are read in the runner, by the functions at the end.
"""

from functools import lru_cache
from typing import Annotated

from fastapi import APIRouter, Query, Request
from fastapi.responses import RedirectResponse
from typing_extensions import TypedDict

from badugi import solver
from badugi.coach.reports import OpeningChart
from badugi.game.rules import PLAYERS, Limit
from badugi.solver.chart_types import Chart, FoundHand, StrengthGroup, StudyLine
from badugi.solver.finding import find_hand
from badugi.web.runner import Work

router = APIRouter()


class AboutSolver(TypedDict):
    questions: list[StudyLine]
    mbb_per_deal: float | None


class CellHands(TypedDict):
    hands: list[StrengthGroup]


class OpeningCharts(TypedDict):
    charts: list[OpeningChart]


@router.get("/solver")
def heads_up_board(request: Request) -> RedirectResponse:
    return RedirectResponse(f"/board?players=2&{request.url.query}".rstrip("&"), 303)


@router.get("/train/charts")
def charts_board() -> RedirectResponse:
    return RedirectResponse("/board", 303)


@router.get("/api/train/charts")
async def charts(
    players: Annotated[int, Query(ge=PLAYERS[0], le=PLAYERS[-1])],
    work: Work,
    limit: Limit = "fixed",
) -> OpeningCharts:
    return await work.run(_opening_charts, players, limit)


@router.get("/api/solver/about")
async def about(work: Work) -> AboutSolver:
    return await work.run(_about)


@router.get("/api/solver/spot")
async def spot(work: Work, line: str = "", values: bool = True) -> Chart:
    """The mix is only looked up, but values may take a moment."""
    return await work.run(_chart, line, values)


@router.get("/api/solver/hands")
async def hands(work: Work, cell: str, line: str = "") -> CellHands:
    return await work.run(_hands, line, cell)


@router.get("/api/solver/find")
def find(hand: Annotated[str, Query(max_length=200)]) -> FoundHand:
    return find_hand(hand)


# The jobs import what they need, so that the server's own process does not load NumPy.


@lru_cache(maxsize=8)  # a spot keeps its values, which every cell needs
def _spot(line: str) -> "solver.Spot":
    return solver.look_up(line)


def _about() -> AboutSolver:
    from badugi.solver.chart import QUESTIONS

    figures = solver.load_strategy().exploitability
    mbb_per_deal = figures.mbb_per_deal if figures else None
    return {"questions": list(QUESTIONS.values()), "mbb_per_deal": mbb_per_deal}


def _chart(line: str, with_values: bool) -> Chart:
    from badugi.solver.chart import chart_of

    return chart_of(_spot(line), with_values=with_values)


def _hands(line: str, cell: str) -> CellHands:
    from badugi.solver.chart import strengths_in

    return {"hands": strengths_in(_spot(line), cell)}


def _opening_charts(players: int, limit: Limit) -> OpeningCharts:
    from badugi.coach.charts import opening_charts
    from badugi.master.policy import shipped_policy

    return {"charts": opening_charts(shipped_policy(), players, limit)}
