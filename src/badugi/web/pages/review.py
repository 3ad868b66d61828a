"""A visitor's own deals: the list, the replayer, statistics, and the ways in and out."""

from dataclasses import replace
from string import Template
from typing import Annotated

from fastapi import APIRouter, Body, Depends, HTTPException
from fastapi.responses import HTMLResponse, RedirectResponse

from badugi.history.record import Record
from badugi.store import deals
from badugi.store.database import Store
from badugi.web.review import replay, stats
from badugi.web.review.entry import Entering, Entry
from badugi.web.review.money import game_name
from badugi.web.shell import STATIC, page
from badugi.web.untyped import Data
from badugi.web.visitors import TheRoom, Visitor

PAGE = 30
SUMMARY = 100
router = APIRouter()
Chosen = Annotated[deals.Filter, Depends()]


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
    return page("review/deal", game_name(_own(room.store, visitor, key)))


@router.get("/review/room/{table_id}/{number}")
def room_deal(table_id: str, number: int, room: TheRoom, visitor: Visitor) -> RedirectResponse:
    if 0 <= number < 2**53:
        record = deals.at_table(room.store, table_id, visitor, before=number + 1, most=1).get(
            number
        )
        if record and deals.find(room.store, visitor, record.key):
            return RedirectResponse(f"/review/deal/{record.key}", 303)
    raise HTTPException(404, "you have no copy of that deal: it goes to its players, once it ends")


def _own(store: Store, visitor: str, key: str) -> Record:
    if record := deals.find(store, visitor, key):
        return record
    raise HTTPException(404, "you have no such deal: a deal opens only in the browser that has it")


@router.get("/api/review/deals")
def listed(chosen: Chosen, room: TheRoom, visitor: Visitor, after: str = "") -> Data:
    found = deals.page(room.store, visitor, chosen, PAGE + 1, after=after)
    lines = [replay.line(record, chosen.player) for record in found[:PAGE]]
    return {"deals": lines, "more": len(found) > PAGE}


@router.get("/api/review/total")
def total(chosen: Chosen, room: TheRoom, visitor: Visitor) -> Data:
    return dict(zip(("deals", "sat", "bb"), deals.total(room.store, visitor, chosen), strict=True))


@router.get("/api/review/games")
def games(room: TheRoom, visitor: Visitor) -> Data:
    """Empty for a visitor with no deals."""
    return {game: game_name(it) for game, it in deals.games(room.store, visitor, 50).items()}


@router.get("/api/review/keys")
def keys(chosen: Chosen, room: TheRoom, visitor: Visitor) -> Data:
    """For the coach to sum up: the latest of these deals."""
    latest = deals.page(room.store, visitor, replace(chosen, order="latest"), SUMMARY)
    return {"keys": [record.key for record in latest]}


@router.get("/api/review/deal/{shown}")
def replayed(shown: str, chosen: Chosen, room: TheRoom, visitor: Visitor) -> Data:
    """The deal, and the keys of those above and below it in the list."""
    data = replay.replayer(_own(room.store, visitor, shown), chosen.player)
    for name, back in (("above", True), ("below", False)):
        beside = deals.page(room.store, visitor, chosen, 1, after=shown, back=back)
        data[name] = beside[0].key if beside else None
    return data


@router.get("/api/review/stats")
def statistics(chosen: Chosen, room: TheRoom, visitor: Visitor) -> Data:
    return stats.statistics(room.store, visitor, chosen)


@router.get("/api/review/players")
def players(chosen: Chosen, room: TheRoom, visitor: Visitor) -> Data:
    found = deals.busiest(room.store, visitor, chosen, 100)
    return {"players": [{"name": name, "deals": count, "bb": bb} for name, count, bb in found]}


@router.post("/api/review/delete")
def delete(
    count: Annotated[int, Body(embed=True)], chosen: Chosen, room: TheRoom, visitor: Visitor
) -> Data:
    """`count` is how many the visitor agreed to lose."""
    if (found := deals.total(room.store, visitor, chosen)[0]) != count:
        raise HTTPException(409, f"nothing was deleted: there are now {found:,}, not {count:,}")
    return {"deleted": deals.delete(room.store, visitor, chosen)}


@router.post("/api/review/entry")
def entering(entry: Entry) -> Data:
    return Entering(entry).state()


@router.post("/api/review/entered")
def entered(entry: Entry, room: TheRoom, visitor: Visitor) -> Data:
    record = Entering(entry).record()
    deals.add(room.store, visitor, [record], "entered")
    return {"key": record.key}
