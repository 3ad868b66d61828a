"""A visitor's own deals: the list, the replayer, statistics, leaks, and the ways in and out."""

from dataclasses import replace
from string import Template
from typing import Annotated, NotRequired

from fastapi import APIRouter, Body, HTTPException, Request, Response
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse, RedirectResponse
from typing_extensions import TypedDict

from badugi.history.entry import DealEntry
from badugi.store import deals
from badugi.store.database import StoreReader
from badugi.web.review.entry import EntryState, entry_record, entry_state
from badugi.web.review.listing import DealList, deal_list, game_titles
from badugi.web.review.replay import ListedReplay, listed_replay
from badugi.web.review.stats import ReviewStats, review_stats
from badugi.web.review.stored import Chosen, OwnDeal, StoredDeal
from badugi.web.runner import Work
from badugi.web.shell import STATIC, page
from badugi.web.visitors import TheRoom, Visitor

DEALS_TO_SUM_UP = 100
"""The most deals that the coach sums up at once."""
MOST_PLAYERS = 100
STREAMED = (ListedReplay,)
router = APIRouter()


class DealTotal(TypedDict):
    deals: int
    sat: int
    bb: float
    player: NotRequired[str]
    """The chosen one's name, if the deals have it in another letter case."""


class DealKey(TypedDict):
    key: str


class DealKeys(TypedDict):
    keys: list[str]


class RegularLine(TypedDict):
    name: str
    deals: int
    bb: float


class Regulars(TypedDict):
    players: list[RegularLine]


class Adopted(TypedDict):
    adopted: int


class Deleted(TypedDict):
    deleted: int


@router.get("/review")
def list_page() -> HTMLResponse:
    return _shelf("list", "Your deals")


@router.get("/review/stats")
def stats_page() -> HTMLResponse:
    return _shelf("stats", "Statistics")


@router.get("/review/leaks")
def leaks_page() -> HTMLResponse:
    return _shelf("leaks", "Leaks")


def _shelf(name: str, title: str) -> HTMLResponse:
    """The list, statistics and leaks are tabs, under one heading and beside the same filters."""
    frame, found = ((STATIC / "review" / f"{it}.html").read_text("utf-8") for it in ("shelf", name))
    tabs = {"list": "", "stats": "", "leaks": "", name: ' aria-current="page"'}
    return page(f"review/{name}", title, body=Template(frame).substitute(tabs, found=found))


@router.get("/review/enter")
def entry_page() -> HTMLResponse:
    return page("review/enter", "Enter a deal")


@router.get("/review/deal/{key}")
def deal_page(_: OwnDeal) -> HTMLResponse:
    return page("review/deal", "Replay")


@router.get("/review/room/{table_id}/{number}")
def room_deal(table_id: str, number: int, room: TheRoom, visitor: Visitor) -> RedirectResponse:
    if 0 <= number < 2**53 and (key := deals.key_at_table(room.store, table_id, number, visitor)):
        return RedirectResponse(f"/review/deal/{key}", 303)
    raise HTTPException(404, "you have no copy of that deal: it goes to its players, once it ends")


@router.post("/api/review/terminal")
def adopt_terminal_deals(request: Request, room: TheRoom, visitor: Visitor) -> Adopted:
    """The deals of `badugi play` go only to the person at the server's own machine."""
    is_theirs = request.app.state.network.may_choose(request)
    return {"adopted": deals.adopt_terminal_deals(room.store, visitor) if is_theirs else 0}


@router.get("/api/review/deals")
async def listed(chosen: Chosen, room: TheRoom, work: Work, after: str = "") -> DealList:
    return await work.run(deal_list, room.store.path, work.visitor, chosen, after)


@router.get("/api/review/total")
def total(chosen: Chosen, room: TheRoom, visitor: Visitor, player: str | None = None) -> DealTotal:
    found = deals.total(room.store, visitor, chosen)
    answer = DealTotal(deals=found.deals, sat=found.sat, bb=found.bb)
    if chosen.player and chosen.player != player:
        answer["player"] = chosen.player
    return answer


@router.get("/api/review/games")
async def games(room: TheRoom, work: Work) -> dict[str, str]:
    """Titles by the filter's value. Empty for a visitor with no deals, who needs no worker."""
    if not await run_in_threadpool(deals.places, room.store, work.visitor, deals.Filter(), 1):
        return {}
    return await work.run(game_titles, room.store.path, work.visitor)


@router.get("/api/review/keys")
def keys(chosen: Chosen, room: TheRoom, visitor: Visitor) -> DealKeys:
    """For the coach to sum up: the latest of these deals."""
    latest = deals.places(room.store, visitor, replace(chosen, order="latest"), DEALS_TO_SUM_UP)
    return {"keys": [place.key for place in latest]}


@router.get("/api/review/deal/{shown}")
async def replayed(shown: str, chosen: Chosen, room: TheRoom, work: Work) -> Response:
    """A `ListedReplay`. The worker writes the JSON too, since a long deal's runs to megabytes."""
    deal = StoredDeal(room.store.path, work.visitor, shown)
    return Response(await work.run(listed_replay, deal, chosen), media_type="application/json")


@router.get("/api/review/stats")
async def statistics(chosen: Chosen, room: TheRoom, work: Work) -> ReviewStats:
    return await work.run(review_stats, room.store.path, work.visitor, chosen)


@router.get("/api/review/players")
async def players(chosen: Chosen, room: TheRoom, work: Work) -> Regulars:
    store = StoreReader(room.store.path)
    found = await work.run(deals.busiest, store, work.visitor, chosen, MOST_PLAYERS)
    return {"players": [{"name": name, "deals": count, "bb": bb} for name, count, bb in found]}


@router.post("/api/review/delete")
def delete(
    count: Annotated[int, Body(embed=True)], chosen: Chosen, room: TheRoom, visitor: Visitor
) -> Deleted:
    """`count` is how many the visitor agreed to lose."""
    if (found := deals.total(room.store, visitor, chosen).deals) != count:
        raise HTTPException(409, f"nothing was deleted: there are now {found:,}, not {count:,}")
    return {"deleted": deals.delete(room.store, visitor, chosen)}


@router.post("/api/review/entry")
async def entering(entry: DealEntry, work: Work) -> EntryState:
    return await work.run(entry_state, entry)


@router.post("/api/review/entered")
async def entered(entry: DealEntry, room: TheRoom, work: Work) -> DealKey:
    record = await work.run(entry_record, entry)
    await run_in_threadpool(deals.add, room.store, work.visitor, [record], "entered")
    return {"key": record.key}
