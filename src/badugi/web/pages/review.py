"""A visitor's own deals: the list, the replayer, statistics, and the ways in and out."""

from dataclasses import replace
from pathlib import Path
from string import Template
from typing import Annotated

from fastapi import APIRouter, Body, Depends, HTTPException
from fastapi.responses import HTMLResponse, RedirectResponse
from typing_extensions import TypedDict

from badugi.history.entry import DealEntry, EnteredDeal
from badugi.history.record import Record
from badugi.store import deals
from badugi.store.database import StoreReader
from badugi.web.review.entry import EntryState, entry_state
from badugi.web.review.listing import ListedDeal, game_title, listed_deal
from badugi.web.review.replay import Replay, replayer
from badugi.web.review.stats import ReviewStats, review_stats
from badugi.web.runner import Work
from badugi.web.shell import STATIC, page
from badugi.web.visitors import TheRoom, Visitor

DEALS_A_PAGE = 30
DEALS_TO_SUM_UP = 100
"""The most deals that the coach sums up at once."""
MOST_GAMES = 50
MOST_PLAYERS = 100
_NO_SUCH_DEAL = "you have no such deal: a deal opens only in the browser that has it"
router = APIRouter()
Chosen = Annotated[deals.Filter, Depends()]


class DealList(TypedDict):
    deals: list[ListedDeal]
    more: bool


class DealTotal(TypedDict):
    deals: int
    sat: int
    bb: float


class DealKey(TypedDict):
    key: str


class DealKeys(TypedDict):
    keys: list[str]


class ListedReplay(Replay):
    """With the keys of the deals above and below it in the list."""

    above: str | None
    below: str | None


class RegularLine(TypedDict):
    name: str
    deals: int
    bb: float


class Regulars(TypedDict):
    players: list[RegularLine]


class Deleted(TypedDict):
    deleted: int


@router.get("/review")
def list_page() -> HTMLResponse:
    return _shelf("list", "Your deals")


@router.get("/review/stats")
def stats_page() -> HTMLResponse:
    return _shelf("stats", "Statistics")


def _shelf(name: str, title: str) -> HTMLResponse:
    """The list and the statistics are two tabs, under one heading and beside the same filters."""
    frame, found = ((STATIC / "review" / f"{it}.html").read_text("utf-8") for it in ("shelf", name))
    tabs = {"list": "", "stats": "", name: ' aria-current="page"'}
    return page(f"review/{name}", title, body=Template(frame).substitute(tabs, found=found))


@router.get("/review/enter")
def entry_page() -> HTMLResponse:
    return page("review/enter", "Enter a deal")


@router.get("/review/deal/{key}")
def deal_page(key: str, room: TheRoom, visitor: Visitor) -> HTMLResponse:
    return page("review/deal", game_title(_own(room.store, visitor, key)))


@router.get("/review/room/{table_id}/{number}")
def room_deal(table_id: str, number: int, room: TheRoom, visitor: Visitor) -> RedirectResponse:
    if 0 <= number < 2**53:
        latest = deals.at_table(room.store, table_id, visitor, before=number + 1, most=1)
        record = latest.get(number)
        if record and deals.find(room.store, visitor, record.key):
            return RedirectResponse(f"/review/deal/{record.key}", 303)
    raise HTTPException(404, "you have no copy of that deal: it goes to its players, once it ends")


def _own(store: StoreReader, visitor: str, key: str) -> Record:
    if record := deals.find(store, visitor, key):
        return record
    raise HTTPException(404, _NO_SUCH_DEAL)


@router.get("/api/review/deals")
def listed(chosen: Chosen, room: TheRoom, visitor: Visitor, after: str = "") -> DealList:
    found = deals.page(room.store, visitor, chosen, DEALS_A_PAGE + 1, after=after)
    lines = [listed_deal(record, chosen.player) for record in found[:DEALS_A_PAGE]]
    return {"deals": lines, "more": len(found) > DEALS_A_PAGE}


@router.get("/api/review/total")
def total(chosen: Chosen, room: TheRoom, visitor: Visitor) -> DealTotal:
    found = deals.total(room.store, visitor, chosen)
    return {"deals": found.deals, "sat": found.sat, "bb": found.bb}


@router.get("/api/review/games")
def games(room: TheRoom, visitor: Visitor) -> dict[str, str]:
    """Titles by the filter's value. Empty for a visitor with no deals."""
    examples = deals.games(room.store, visitor, MOST_GAMES)
    return {game: game_title(record) for game, record in examples.items()}


@router.get("/api/review/keys")
def keys(chosen: Chosen, room: TheRoom, visitor: Visitor) -> DealKeys:
    """For the coach to sum up: the latest of these deals."""
    latest = deals.page(room.store, visitor, replace(chosen, order="latest"), DEALS_TO_SUM_UP)
    return {"keys": [record.key for record in latest]}


@router.get("/api/review/deal/{shown}")
async def replayed(
    shown: str, chosen: Chosen, room: TheRoom, visitor: Visitor, work: Work
) -> ListedReplay:
    if replay := await work.run(_listed_replay, room.store.path, visitor, shown, chosen):
        return replay
    raise HTTPException(404, _NO_SUCH_DEAL)


def _listed_replay(
    database: Path, owner: str, key: str, chosen: deals.Filter
) -> ListedReplay | None:
    store = StoreReader(database)

    def neighbour(*, back: bool) -> str | None:
        beside = deals.page(store, owner, chosen, 1, after=key, back=back)
        return beside[0].key if beside else None

    record = deals.find(store, owner, key)
    if record is None:
        return None
    replay = replayer(record, chosen.player)
    return {**replay, "above": neighbour(back=True), "below": neighbour(back=False)}


@router.get("/api/review/stats")
async def statistics(chosen: Chosen, room: TheRoom, visitor: Visitor, work: Work) -> ReviewStats:
    return await work.run(review_stats, room.store.path, visitor, chosen)


@router.get("/api/review/players")
def players(chosen: Chosen, room: TheRoom, visitor: Visitor) -> Regulars:
    found = deals.busiest(room.store, visitor, chosen, MOST_PLAYERS)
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
def entering(entry: DealEntry) -> EntryState:
    return entry_state(EnteredDeal(entry))


@router.post("/api/review/entered")
def entered(entry: DealEntry, room: TheRoom, visitor: Visitor) -> DealKey:
    record = EnteredDeal(entry).record()
    deals.add(room.store, visitor, [record], "entered")
    return {"key": record.key}
