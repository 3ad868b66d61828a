"""The solver's strategy, for study."""

from functools import lru_cache
from typing import TYPE_CHECKING, Annotated, Any

from fastapi import APIRouter, Query
from fastapi.responses import HTMLResponse

from badugi.web.shell import page

if TYPE_CHECKING:
    from badugi.solver import Spot

router = APIRouter()


@lru_cache(maxsize=64)
def _spot(line: str) -> "Spot":
    from badugi.solver import look_up

    return look_up(line)


@router.get("/solver")
def study() -> HTMLResponse:
    return page("solver/study", "Heads-up solver")


@router.get("/api/solver/about")
def about() -> dict[str, Any]:
    from badugi.solver import load_strategy
    from badugi.solver.chart import QUESTIONS

    figures = load_strategy().exploitability
    return {"questions": list(QUESTIONS.values()), "mbb_per_deal": figures and figures.mbb_per_deal}


@router.get("/api/solver/spot")
def spot(line: str = "", values: bool = True) -> dict[str, Any]:
    """The page asks twice: the mix is only looked up, but values may take a moment."""
    from badugi.solver.chart import report

    return report(_spot(line), with_values=values)


@router.get("/api/solver/hands")
def hands(cell: str, line: str = "") -> dict[str, Any]:
    from badugi.solver.chart import hands_report

    return {"hands": hands_report(_spot(line), cell)}


@router.get("/api/solver/find")
def find(hand: Annotated[str, Query(max_length=200)]) -> dict[str, Any]:
    from badugi.solver import chart

    return chart.find(hand)
