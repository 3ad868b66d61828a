"""The lobby: the games that their hosts have listed for everyone on the server."""

from typing import cast

from fastapi import APIRouter
from fastapi.responses import HTMLResponse
from typing_extensions import TypedDict

from badugi.room.room import Room
from badugi.store.listings import GameKind, GameStatus, Listing
from badugi.web.shell import page
from badugi.web.visitors import TheRoom

router = APIRouter()


class ListedGame(TypedDict):
    """See `Listing`."""

    id: str
    kind: GameKind
    title: str
    stakes: str
    host: str
    status: GameStatus
    starts_at: int | None
    starts_when_full: bool
    seats: int
    players: int
    bots: int
    guest_bots: bool
    is_open: bool
    is_awake: bool
    """Whether anybody is connected, or it runs by itself."""


class ListedGames(TypedDict):
    games: list[ListedGame]


@router.get("/lobby")
def lobby() -> HTMLResponse:
    return page("lobby/games", "Lobby")


@router.get("/api/lobby")
def listed_games(room: TheRoom) -> ListedGames:
    return {"games": [shown(listing, room) for listing in room.listed_games()]}


def shown(listing: Listing, room: Room) -> ListedGame:
    known = {**listing._asdict(), "is_awake": listing.id in room.awake}
    return cast(ListedGame, {key: known[key] for key in ListedGame.__annotations__})
