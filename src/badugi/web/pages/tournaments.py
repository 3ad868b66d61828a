"""Tournaments: making one, its page's connection, and its results. Its tables are in `room`."""

from fastapi import APIRouter, Response, WebSocket
from fastapi.responses import HTMLResponse

from badugi.room.new_tournament import NewSitAndGo, NewTournament, ScheduleWanted
from badugi.room.tournament_bulletin import entrant_row
from badugi.room.tournament_game import TournamentGame, as_tournament
from badugi.tournament.schedule import ScheduleData
from badugi.web.pages.room import CreatedTable, NewTables, TableAllowance, refusing_game
from badugi.web.shell import page
from badugi.web.sockets import serve_game
from badugi.web.spreadsheets import as_text, csv_file
from badugi.web.visitors import TheRoom, Visitor

router = APIRouter()


@router.get("/tournament/new")
def hosting_form() -> HTMLResponse:
    return page("tournament/host", "Host a tournament")


@router.get("/tournament/{tournament_id}")
def overview(tournament_id: str, room: TheRoom, visitor: Visitor) -> HTMLResponse:
    return page("tournament/overview", _opened(tournament_id, room, visitor, 404).title)


@router.get("/tournament/{tournament_id}/clock")
def live_clock(tournament_id: str, room: TheRoom, visitor: Visitor) -> HTMLResponse:
    return page("tournament/live-clock", _opened(tournament_id, room, visitor, 404).title)


def _opened(tournament_id: str, room: TheRoom, visitor: str, status: int = 400) -> TournamentGame:
    with refusing_game(status):
        return as_tournament(room.stored_for(tournament_id, visitor))


@router.post("/api/sit-and-go")
async def sit_and_go(
    new: NewSitAndGo, new_tables: NewTables, room: TheRoom, visitor: Visitor
) -> CreatedTable:
    new_tables(1)
    return {"id": await room.hold(new.game(visitor))}


@router.post("/api/tournaments/schedule")
def suggested_schedule(wanted: ScheduleWanted) -> ScheduleData:
    return wanted.suggestion().to_data()


@router.post("/api/tournaments")
async def host(
    new: NewTournament, new_tables: NewTables, room: TheRoom, visitor: Visitor
) -> CreatedTable:
    game = new.game(visitor, room.clock.date())
    new_tables(game.tables_of_bots)
    return {"id": await room.hold(game)}


@router.post("/api/tournaments/{tournament_id}/rematch")
async def rematch(
    tournament_id: str, new_tables: NewTables, room: TheRoom, visitor: Visitor
) -> CreatedTable:
    new_tables(_opened(tournament_id, room, visitor).tables_of_bots)
    return {"id": await room.rematch(tournament_id, visitor)}


@router.get("/api/tournaments/{tournament_id}/results.csv")
def results(tournament_id: str, room: TheRoom, visitor: Visitor) -> Response:
    """An entry to a row, the best first. A place and a prize are empty until settled."""
    game = _opened(tournament_id, room, visitor)
    entries = [entrant_row(game, standing) for standing in game.director.standings()]
    rows = [
        [
            each["place"],
            as_text(each["name"]),
            each["prize"],
            each["stack"],
            "guest" if each["guest_bot"] else each["level"],
        ]
        for each in entries
    ]
    return csv_file("badugi-results.csv", [["Place", "Player", "Prize", "Chips", "Bot"], *rows])


@router.websocket("/api/tournaments/{tournament_id}/socket")
async def connect(
    socket: WebSocket,
    tournament_id: str,
    room: TheRoom,
    visitor: Visitor,
    new_tables: TableAllowance,
) -> None:
    await serve_game(socket, room.visit_page(tournament_id, visitor, new_tables))
