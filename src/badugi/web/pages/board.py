"""The analysis board. Its address holds the spot, so the server keeps nothing."""

from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Depends, HTTPException, Query, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from pydantic import Field

from badugi._strict import Strict
from badugi.board.address import BoardAddress
from badugi.board.reports import BoardSpot, RangePreview, SolveProgress
from badugi.room.messages import Chosen
from badugi.web import board
from badugi.web.board import PlayedOn
from badugi.web.board_guard import is_in_play
from badugi.web.review.stored import OwnDeal
from badugi.web.runner import Work
from badugi.web.shell import page
from badugi.web.visitors import TheRoom, Visitor

router = APIRouter()
STREAMED = (BoardSpot,)
_MOST_ACTIONS = 200
_IN_PLAY = "this is your line or hand in a deal against people: come back once you are out of it"


class PlayRequest(Strict):
    seed: int = Field(ge=0, le=2**53)
    actions: list[Chosen] = Field(max_length=_MOST_ACTIONS)
    """The player's own, so far."""


async def _not_in_play(
    address: Annotated[BoardAddress, Depends()], room: TheRoom, visitor: Visitor
) -> BoardAddress:
    if is_in_play(address, room, visitor):
        raise HTTPException(403, _IN_PLAY)
    return address


Spot = Annotated[BoardAddress, Depends(_not_in_play)]


@router.get("/board")
def board_page() -> HTMLResponse:
    return page("board/board", "Analysis board")


@router.get("/board/deal/{key}")
async def stored_deal(
    deal: OwnDeal, work: Work, at: Annotated[int, Query(ge=0)] = 0
) -> RedirectResponse:
    """A deal is stored only once it has ended. `at` counts its events, as the replayer does."""
    address = await work.run(board.address_in, deal, at)
    return RedirectResponse(f"{address.url}&{urlencode({'deal': deal.key})}", 303)


@router.get("/api/board/spot")
async def spot(address: Spot, work: Work, hurried: bool = False) -> Response:
    """The answer is a `BoardSpot`."""
    return Response(await work.run(board.spot, address, hurried), media_type="application/json")


@router.get("/api/board/solve")
async def solve(address: Spot, work: Work, beyond: int = 0) -> SolveProgress:
    """Solve a little further than `beyond` iterations. The page asks until it is done."""
    return await work.run(board.solve, address, beyond)


@router.get("/api/board/range")
async def range_preview(
    address: Spot, work: Work, nth: Annotated[int, Query(ge=0, le=1)]
) -> RangePreview:
    return await work.run(board.range_preview, address, nth)


@router.post("/api/board/play")
async def play(address: Spot, asked: PlayRequest, work: Work) -> PlayedOn:
    actions = [chosen.as_action() for chosen in asked.actions]
    return await work.run(board.played_on, address, asked.seed, actions)
