"""The card room: the front page, a table's page and its connection, and the calls to a table."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Annotated, NamedTuple

from fastapi import APIRouter, Depends, HTTPException, Query, Response, WebSocket
from fastapi.concurrency import run_in_threadpool
from fastapi.requests import HTTPConnection
from fastapi.responses import HTMLResponse
from typing_extensions import TypedDict

from badugi.bots.levels import LEVELS
from badugi.errors import BadugiError
from badugi.game.replaying import replay
from badugi.game.view import View
from badugi.room import scene, stored_form
from badugi.room.connection import Connection
from badugi.room.frames import Frame
from badugi.room.games import Game
from badugi.room.messages import TOO_MANY_TABLES, Message
from badugi.room.new_table import NewTable
from badugi.room.players import Player
from badugi.room.refusals import MembersOnly
from badugi.room.timing import Allowance
from badugi.room.tournament_bulletin import readers_part
from badugi.room.tournament_game import TournamentGame
from badugi.store import deals, tables
from badugi.store.database import StoreReader
from badugi.tournament.director import TournamentStatus
from badugi.web import sockets
from badugi.web.runner import Work
from badugi.web.shell import page
from badugi.web.spreadsheets import as_text, csv_file
from badugi.web.visitors import TheRoom, Visitor, address_of
from badugi.words.hands import NamedHand, named_hand

NEW_TABLES_AT_ONCE, NEW_TABLES_A_MINUTE = 120, 2
OWN_TABLES_LISTED, DEALS_A_PAGE = 6, 20
OTHERS_LISTED = 8
STREAMED = (Frame, Message)
router = APIRouter()


class CreatedTable(TypedDict):
    id: str


class OwnTournament(TypedDict):
    status: TournamentStatus
    entries: int
    place: int | None
    is_in: bool
    """Whether the reader is registered, or still has chips."""


class OwnTable(TypedDict):
    id: str
    name: str
    others: list[str]
    net: int
    ended: bool
    tournament: OwnTournament | None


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


@contextmanager
def refusing_game(status: int = 400) -> Iterator[None]:
    """Answers 403 to one who is kept out of a game, and `status` if it cannot be opened."""
    try:
        yield
    except BadugiError as error:
        raise HTTPException(403 if isinstance(error, MembersOnly) else status, str(error)) from None


@router.get("/")
def front_page() -> HTMLResponse:
    return page("room/front", "Play Badugi")


@router.get("/t/{table_id}")
def table(table_id: str, room: TheRoom, visitor: Visitor) -> HTMLResponse:
    with refusing_game(404):
        return page("room/table", room.stored_for(table_id, visitor).title)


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
            game = room.stored_for(table_id, visitor)
        except BadugiError:  # it cannot be opened, and its own page tells why
            continue
        if player := game.roster.find(visitor):
            listed[is_against_bots] += 1
            found.append(_own_table(table_id, game, player))
    return {"tables": found}


def _own_table(table_id: str, game: Game, player: Player) -> OwnTable:
    line, tournament = game.line_of(player), None
    is_playing: Callable[[Player], object] = game.takes_part
    if isinstance(game, TournamentGame):
        entry, is_playing, ended = readers_part(game, player)["entry"], game.entrant, game.is_over
        tournament = OwnTournament(
            status=game.director.status,
            entries=len(game.director.entries),
            place=entry["place"] if entry else None,
            is_in=game.takes_part(player),
        )
    else:
        ended = game.ended
    others = [other.name for other in game.roster if other is not player and is_playing(other)]
    return {
        "id": table_id,
        "name": game.title,
        "others": others[:OTHERS_LISTED],
        "net": line.net(game.stack_of(player)),
        "ended": ended,
        "tournament": tournament,
    }


async def _table_allowance(connection: HTTPConnection) -> Allowance:
    allowance: Allowance = connection.app.state.new_tables(address_of(connection))
    return allowance


TableAllowance = Annotated[Allowance, Depends(_table_allowance)]


async def _new_tables(allowance: TableAllowance) -> Callable[[int], None]:
    def take(count: int) -> None:
        if not allowance.take(min(count, NEW_TABLES_AT_ONCE)):
            raise HTTPException(429, TOO_MANY_TABLES)

    return take


NewTables = Annotated[Callable[[int], None], Depends(_new_tables)]
"""Counts so many new tables against the asker's address, or refuses them."""


@router.post("/api/tables")
async def create(
    new: NewTable, new_tables: NewTables, room: TheRoom, visitor: Visitor
) -> CreatedTable:
    new_tables(1)
    return {"id": await room.hold(new.game(visitor))}


@router.get("/api/tables/{table_id}/log")
async def earlier_deals(
    table_id: str, room: TheRoom, work: Work, before: Annotated[int, Query(ge=0, le=2**53)] = 2**53
) -> EarlierDeals:
    if room.has_game(table_id):
        with refusing_game():
            await run_in_threadpool(room.stored_for, table_id, work.visitor)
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
def ledger(table_id: str, room: TheRoom, visitor: Visitor) -> Response:
    with refusing_game():
        game = room.stored_for(table_id, visitor)
    rows: list[list[object]] = [["Player", "Bought in", "Cashed out", "Stack", "Net"]]
    for player in game.roster:
        line, stack = game.line_of(player), game.stack_of(player)
        if line.bought:
            name = f"{player.name} (guest bot)" if player.is_guest_bot else player.name
            rows.append([as_text(name), line.bought, line.cashed, stack, line.net(stack)])
    return csv_file("badugi-ledger.csv", rows)


class OwnTurn(NamedTuple):
    turn: str
    view: View
    names: tuple[str, ...]
    is_tournament: bool


async def _turn_to_hint(table_id: str, room: TheRoom, visitor: Visitor) -> OwnTurn:
    game = room.awake[table_id].game if table_id in room.awake else None
    player = game.roster.find(visitor) if game else None
    if not game or not player or not room.admits(game, visitor):
        raise HTTPException(404, "you are not at this table")
    if not game.may_hint:
        raise HTTPException(403, "hints are for tables where everyone else is a built-in bot")
    table = game.table_of(player)
    if not table or not table.current or table.actor is not player:
        raise HTTPException(409, "a hint is for your own turn")
    view = table.current.deal.view(table.current.seat_of(player))
    return OwnTurn(table.turn, view, tuple(table.current.names), isinstance(game, TournamentGame))


HintedTurn = Annotated[OwnTurn, Depends(_turn_to_hint)]


@router.websocket("/api/tables/{table_id}/socket")
async def connect(
    socket: WebSocket,
    table_id: str,
    room: TheRoom,
    visitor: Visitor,
    new_tables: TableAllowance,
    table: int | None = None,
) -> None:
    await sockets.serve_game(socket, room.visit(table_id, visitor, table, new_tables))


@router.websocket("/api/calls/socket")
async def calls(socket: WebSocket, room: TheRoom, visitor: Visitor) -> None:
    async def refuse(_: str | bytes) -> None:
        raise BadugiError('this socket takes only "ping"')

    connection = Connection(visitor, room.allowance())
    async with sockets.accepted(socket):
        with room.calls.listening(connection):
            await sockets.exchange(socket, connection, refuse)
