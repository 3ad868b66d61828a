"""The odds page. Its questions share a process with live tables, so they wait their turn."""

import asyncio
import os
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from typing import TYPE_CHECKING, Annotated, Any

from fastapi import APIRouter, HTTPException, Query, Request
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, Field

from badugi.web.shell import page

if TYPE_CHECKING:
    from badugi.odds.equities import Effort

router = APIRouter()

WORKERS = min(max((os.cpu_count() or 1) - 1, 1), 4)  # a core stays free for the tables
MOST_WAITING = 16
SECONDS = 1.5

Report = dict[str, Any]
Progress = Callable[[float], None]
Typed = Annotated[str, Field(max_length=300)]

_workers = ThreadPoolExecutor(WORKERS, "badugi-odds-page")
_places = threading.BoundedSemaphore(WORKERS + MOST_WAITING)


class Question(BaseModel):
    """The same as the page's own address holds."""

    hand: Annotated[list[Typed], Field(min_length=1, max_length=8)]
    draws: int = 3
    dead: Typed = ""
    pat: Typed | None = None
    keep: Typed | None = None


Asked = Annotated[Question, Query()]


@router.get("/odds")
def odds_page() -> HTMLResponse:
    return page("odds/odds", "Odds")


@router.get("/api/odds/draw")
async def draw(request: Request, asked: Asked) -> Report:
    def work(progress: Progress) -> Report:
        from badugi.odds import draw_odds
        from badugi.odds.reports import odds_report

        hand, draws, dead, pat = asked.hand[0], asked.draws, asked.dead, asked.pat
        return odds_report(draw_odds(hand, draws=draws, dead=dead, pat=pat, progress=progress))

    return await in_turn(request, work)


@router.get("/api/odds/equity")
async def equity(request: Request, asked: Asked) -> Report:
    def work(progress: Progress) -> Report:
        from badugi.odds.query import parse_query
        from badugi.odds.reports import equity_report

        query = parse_query(asked.hand, asked.draws, asked.dead, asked.pat, asked.keep)
        return equity_report(query, **_effort(progress))

    return await in_turn(request, work)


@router.get("/api/odds/discard")
async def discard(request: Request, asked: Asked) -> Report:
    def work(progress: Progress) -> Report:
        from badugi.odds.query import parse_query
        from badugi.odds.reports import discard_report

        query = parse_query(asked.hand, asked.draws, asked.dead, asked.pat, asked.keep)
        return discard_report(query, **_effort(progress) | {"margin": 0.002})

    return await in_turn(request, work)


@router.get("/api/odds/starting")
async def starting(request: Request) -> Report:
    def work(progress: Progress) -> Report:
        from badugi.odds.starting import MARGIN, starting_hands

        return {
            "rows": [asdict(row) for row in starting_hands(progress=progress)],
            "margin": MARGIN,
        }

    return await in_turn(request, work)


def _effort(progress: Progress) -> "Effort":
    """One seed, so that an address shows everyone the same figures."""
    return {"seconds": SECONDS, "seed": 0, "threads": 1, "progress": progress}


async def in_turn(request: Request, work: Callable[[Progress], Report]) -> Report:
    """Run work off the event loop. Drop it if the browser hangs up, as it does on new input."""
    if not _places.acquire(blocking=False):
        raise HTTPException(503, "the calculator is busy: try again in a moment")
    unwanted = threading.Event()

    def progress(_: float) -> None:
        if unwanted.is_set():
            raise HTTPException(499, "nobody is waiting for this answer")

    def job() -> Report:
        from badugi.odds.compiling import warm_up

        warm_up()
        progress(0)
        return work(progress)

    async def hang_up() -> Report:
        while (await request.receive())["type"] != "http.disconnect":
            pass
        return {}

    running = _workers.submit(job)
    running.add_done_callback(lambda _: _places.release())
    answer, gone = asyncio.wrap_future(running), asyncio.ensure_future(hang_up())
    try:
        await asyncio.wait([answer, gone], return_when=asyncio.FIRST_COMPLETED)
        return (answer if answer.done() else gone).result()
    finally:
        unwanted.set()
        answer.cancel()
        gone.cancel()
