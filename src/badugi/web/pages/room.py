"""The card room: the lobby, a table's page, and its connection."""

import asyncio
import csv
import io
from collections import Counter
from contextlib import suppress
from functools import lru_cache
from typing import Annotated, NamedTuple

from fastapi import APIRouter, Depends, HTTPException, Query, Request, Response, WebSocket
from fastapi.responses import HTMLResponse
from pydantic import Field
from starlette import status
from starlette.websockets import WebSocketDisconnect
from typing_extensions import TypedDict

from badugi._strict import Strict
from badugi.bots.levels import LEVELS
from badugi.errors import BadugiError
from badugi.game.replaying import replay
from badugi.game.view import View
from badugi.room import scene, stored_form
from badugi.room.connection import Connection, encode
from badugi.room.frames import Frame
from badugi.room.live import LiveTable
from badugi.room.messages import Level, Message
from badugi.room.room import MAX_MESSAGE
from badugi.room.settings import Settings
from badugi.room.timing import Allowance, Clock
from badugi.store import deals, tables
from badugi.store.database import StoreReader
from badugi.web.runner import Work
from badugi.web.shell import page
from badugi.web.visitors import TheRoom, Visitor
from badugi.words.hands import NamedHand, named_hand

NEW_TABLES_AT_ONCE, NEW_TABLES_A_MINUTE = 120, 2
OWN_TABLES_LISTED, DEALS_A_PAGE = 6, 20
STREAMED = (Frame, Message)
router = APIRouter()


class NewTable(Strict):
    name: str
    settings: Settings = Field(default_factory=Settings)
    bots: list[Level] = Field(default_factory=list, max_length=7)
    start: bool = False


class CreatedTable(TypedDict):
    id: str


class OwnTable(TypedDict):
    id: str
    name: str
    others: list[str]
    net: int
    ended: bool


class OwnTables(TypedDict):
    tables: list[OwnTable]


class EarlierDeal(TypedDict):
    """`hand` and `net` are None if the reader only watched."""

    number: int
    hand: NamedHand | None
    net: int | None
    lines: list[scene.LogLine]


class EarlierDeals(TypedDict):
    deals: list[EarlierDeal]


@router.get("/")
def lobby() -> HTMLResponse:
    return page("room/lobby", "Play Badugi")


@router.get("/t/{table_id}")
def table(table_id: str, room: TheRoom) -> HTMLResponse:
    try:
        game = room.stored(table_id)
    except BadugiError as error:
        raise HTTPException(404, str(error)) from None
    return page("room/table", game.name)


@router.get("/api/levels")
async def levels() -> dict[str, str]:
    return {name: level.description for name, level in LEVELS.items()}


@router.get("/api/tables")
def own_tables(room: TheRoom, visitor: Visitor) -> OwnTables:
    """The latest with friends and, so that they never crowd those out, the latest against bots."""
    found: list[OwnTable] = []
    listed: Counter[bool] = Counter()
    for table_id, state in tables.joined_by(room.store, visitor):
        try:
            is_against_bots = stored_form.is_against_bots(state)
            if listed[is_against_bots] == OWN_TABLES_LISTED:
                continue
            game = stored_form.from_state(state)
        except BadugiError:  # it cannot be opened, and its own page tells why
            continue
        if player := game.roster.find(visitor):
            listed[is_against_bots] += 1
            found.append(
                {
                    "id": table_id,
                    "name": game.name,
                    "others": [other.name for other in game.seated if other is not player],
                    "net": game.ledger.net_of(player),
                    "ended": game.ended,
                }
            )
    return {"tables": found}


@lru_cache(4096)
def _new_tables(address: str, clock: Clock) -> Allowance:
    return Allowance(clock, NEW_TABLES_A_MINUTE / 60, NEW_TABLES_AT_ONCE)


@router.post("/api/tables")
async def create(new: NewTable, request: Request, room: TheRoom, visitor: Visitor) -> CreatedTable:
    if not _new_tables(request.client.host if request.client else "", room.clock).take():
        raise HTTPException(429, "too many new tables: wait a minute")
    return {"id": await room.create(visitor, new.name, new.settings, new.bots, new.start)}


@router.get("/api/tables/{table_id}/log")
async def earlier_deals(
    table_id: str, room: TheRoom, work: Work, before: Annotated[int, Query(ge=0, le=2**53)] = 2**53
) -> EarlierDeals:
    store = StoreReader(room.store.path)
    return await work.run(_narrated_deals, store, table_id, work.visitor, before)


def _narrated_deals(store: StoreReader, table_id: str, visitor: str, before: int) -> EarlierDeals:
    """A job for the runner, since a no-limit deal may be of any length."""
    records = deals.at_table(store, table_id, visitor, before=before, most=DEALS_A_PAGE)
    found: list[EarlierDeal] = []
    for number, record in records.items():
        seat = record.seat
        view = replay(record.events).view(seat)
        found.append(
            {
                "number": number,
                "hand": None if seat is None else named_hand(view.hand),
                "net": None if seat is None else record.payoffs[seat],
                "lines": scene.log_lines(view, record.names),
            }
        )
    return {"deals": found}


@router.get("/api/tables/{table_id}/ledger.csv")
def ledger(table_id: str, room: TheRoom) -> Response:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["Player", "Bought in", "Cashed out", "Stack", "Net"])
    game = room.stored(table_id)
    for player, line in game.ledger.lines.items():
        if line.bought:
            # A spreadsheet would run a name that begins like a formula, or turn it into a number.
            name = player.name if player.name[0].isalpha() else "'" + player.name
            stack, net = game.seating.stack_of(player), game.ledger.net_of(player)
            writer.writerow([name, line.bought, line.cashed, stack, net])
    headers = {"Content-Disposition": 'attachment; filename="badugi-ledger.csv"'}
    return Response(text.getvalue().encode("utf-8-sig"), headers=headers, media_type="text/csv")


class OwnTurn(NamedTuple):
    turn: str
    view: View
    names: tuple[str, ...]


async def _turn_to_hint(table_id: str, room: TheRoom, visitor: Visitor) -> OwnTurn:
    game = room.awake[table_id].game if table_id in room.awake else None
    player = game.roster.find(visitor) if game else None
    if not game or not player:
        raise HTTPException(404, "you are not at this table")
    if not all(other.is_bot for other in game.seated if other is not player):
        raise HTTPException(403, "hints are for tables where everyone else is a bot")
    if not game.current or game.actor is not player:
        raise HTTPException(409, "a hint is for your own turn")
    view = game.current.deal.view(game.current.seat_of(player))
    return OwnTurn(game.turn, view, tuple(game.current.names))


HintedTurn = Annotated[OwnTurn, Depends(_turn_to_hint)]


@router.websocket("/api/tables/{table_id}/socket")
async def connect(socket: WebSocket, table_id: str, room: TheRoom, visitor: Visitor) -> None:
    await socket.accept()
    with suppress(WebSocketDisconnect):
        try:
            async with room.visit(table_id, visitor) as (live, connection):
                sender = asyncio.create_task(_send_frames(socket, connection))
                try:
                    await _take_messages(socket, live, connection)
                finally:
                    sender.cancel()
        except BadugiError as error:
            await socket.send_text(encode({"type": "closed", "reason": str(error)}))
            await socket.close(status.WS_1008_POLICY_VIOLATION)


async def _take_messages(socket: WebSocket, live: LiveTable, connection: Connection) -> None:
    while (message := await socket.receive())["type"] == "websocket.receive":
        text = message.get("text") or message.get("bytes") or ""
        if len(text) > MAX_MESSAGE:
            raise BadugiError(f"a message is at most {MAX_MESSAGE:,} characters")
        if text == "ping":
            connection.send({"type": "pong"})
        else:
            await live.receive(connection, text)


async def _send_frames(socket: WebSocket, connection: Connection) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):  # the other side has gone
        while (frame := await connection.outbox.get()) is not None:
            await socket.send_text(frame)
        await socket.close(status.WS_1013_TRY_AGAIN_LATER, "too far behind")
