"""Tournaments: making one, its page's connection, and its results. Its tables are in `room`."""

from fastapi import APIRouter, HTTPException, Response, WebSocket
from fastapi.responses import HTMLResponse

from badugi.errors import BadugiError
from badugi.room.new_tournament import NewSitAndGo, NewTournament, ScheduleWanted
from badugi.room.tournament_bulletin import entrant_row
from badugi.tournament.schedule import ScheduleData
from badugi.web.pages.room import CreatedTable, NewTables
from badugi.web.shell import page
from badugi.web.sockets import serve_game
from badugi.web.spreadsheets import as_text, csv_file
from badugi.web.visitors import TheRoom, Visitor

router = APIRouter()


@router.get("/tournament/new")
def hosting_form() -> HTMLResponse:
    return page("tournament/host", "Host a tournament")


@router.get("/tournament/{tournament_id}")
def overview(tournament_id: str, room: TheRoom) -> HTMLResponse:
    return page("tournament/overview", _title_of(tournament_id, room))


@router.get("/tournament/{tournament_id}/clock")
def live_clock(tournament_id: str, room: TheRoom) -> HTMLResponse:
    return page("tournament/live-clock", _title_of(tournament_id, room))


def _title_of(tournament_id: str, room: TheRoom) -> str:
    try:
        return room.stored_tournament(tournament_id).title
    except BadugiError as error:
        raise HTTPException(404, str(error)) from None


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
    new_tables(room.stored_tournament(tournament_id).tables_of_bots)
    return {"id": await room.rematch(tournament_id, visitor)}


@router.get("/api/tournaments/{tournament_id}/results.csv")
def results(tournament_id: str, room: TheRoom) -> Response:
    """An entry to a row, the best first. A place and a prize are empty until settled."""
    game = room.stored_tournament(tournament_id)
    entries = [entrant_row(game, standing) for standing in game.director.standings()]
    rows = [
        [each["place"], as_text(each["name"]), each["prize"], each["stack"], each["level"]]
        for each in entries
    ]
    return csv_file("badugi-results.csv", [["Place", "Player", "Prize", "Chips", "Bot"], *rows])


@router.websocket("/api/tournaments/{tournament_id}/socket")
async def connect(socket: WebSocket, tournament_id: str, room: TheRoom, visitor: Visitor) -> None:
    await serve_game(socket, room.visit_page(tournament_id, visitor))
