"""The analysis board. Its address holds the spot, so the server keeps nothing."""

from collections.abc import Iterator
from typing import Annotated
from urllib.parse import urlencode

from fastapi import APIRouter, Depends, HTTPException, Query, Response
from fastapi.responses import HTMLResponse, RedirectResponse
from pydantic import Field

from badugi._strict import Strict
from badugi.board.address import BETWEEN_HANDS, BoardAddress
from badugi.board.reports import BoardSpot, RangePreview, SolveProgress
from badugi.cards import Cards, as_cards
from badugi.errors import CardError
from badugi.game.view import View
from badugi.room.messages import Chosen
from badugi.room.room import Room
from badugi.solver.lines import line_of, parse_line
from badugi.web import board
from badugi.web.board import PlayedOn
from badugi.web.review.stored import OwnDeal
from badugi.web.runner import Work
from badugi.web.shell import page
from badugi.web.visitors import TheRoom, Visitor

router = APIRouter()
STREAMED = (BoardSpot,)
_MOST_ACTIONS = 200
_IN_PLAY = "you are in this very spot against people: the board shows it once your deal is over"


class PlayRequest(Strict):
    seed: int = Field(ge=0, le=2**53)
    actions: list[Chosen] = Field(max_length=_MOST_ACTIONS)
    """The player's own, so far."""


async def _not_in_play(
    address: Annotated[BoardAddress, Depends()], room: TheRoom, visitor: Visitor
) -> BoardAddress:
    """Refuse the line or the cards of a deal that the visitor is playing against people."""
    for view in _deals_against_people(room, visitor):
        asked = parse_line(address.line)[: address.at]
        is_its_line = address.players == len(view.live) and _kinds(asked) == _kinds(line_of(view))
        if is_its_line or view.hand in _typed_hands(address):
            raise HTTPException(403, _IN_PLAY)
    return address


def _deals_against_people(room: Room, visitor: str) -> Iterator[View]:
    """The visitor's view of each deal in which they hold cards, and may have no hint."""
    for live in room.awake.values():
        player = live.game.roster.find(visitor)
        table = live.game.table_of(player) if player and not live.game.may_hint else None
        if table and table.current and not table.current.deal.over:
            seat = table.current.seat_of(player)
            view = table.current.deal.view(seat)
            if seat is not None and view.live[seat]:
                yield view


def _kinds(words: tuple[str, ...]) -> list[str]:
    """A line without its amounts."""
    return ["raise" if word.startswith(("bet", "raise", "allin")) else word for word in words]


def _typed_hands(address: BoardAddress) -> list[Cards]:
    try:
        return [tuple(sorted(as_cards(text))) for text in address.hand.split(BETWEEN_HANDS)]
    except CardError:
        return []  # ranks alone, or a mistake that the board itself will name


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
