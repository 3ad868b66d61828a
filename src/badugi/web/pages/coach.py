"""The coach's grades of a visitor's deals, and its hints at a table of bots."""

from typing import Annotated, Literal

from fastapi import APIRouter, Depends, HTTPException

from badugi.history.record import Record
from badugi.room.scene import Data
from badugi.store import deals
from badugi.web.coach.worker import ask
from badugi.web.visitors import TheRoom, Visitor

router = APIRouter()
Effort = Literal["quick", "full"]


def _own_deal(key: str, room: TheRoom, visitor: Visitor) -> Record:
    if (record := deals.find(room.store, visitor, key)) is None:
        raise HTTPException(404, "you have no such deal")
    return record


OwnDeal = Annotated[Record, Depends(_own_deal)]


@router.get("/api/coach/deals/{key}")
async def turns(record: OwnDeal, visitor: Visitor) -> Data:
    return await ask(visitor, "list_turns", record)


@router.get("/api/coach/deals/{key}/{event}")
async def graded(record: OwnDeal, event: int, visitor: Visitor, effort: Effort = "full") -> Data:
    return await ask(visitor, "grade_turn", record, event, effort)


@router.get("/api/coach/hint/{table_id}")
async def hint(table_id: str, room: TheRoom, visitor: Visitor, effort: Effort = "full") -> Data:
    game = room.awake[table_id].game if table_id in room.awake else None
    player = game.find(visitor) if game else None
    if not game or not player:
        raise HTTPException(404, "you are not at this table")
    if not all(other.level for other in game.seated if other is not player):
        raise HTTPException(403, "hints are for tables where everyone else is a bot")
    if not game.played or game.actor is not player:
        raise HTTPException(409, "a hint is for your own turn")
    turn, view = game.turn, game.played.deal.view(game.seat_of(player))
    return await ask(visitor, "hint", view, tuple(game.played.names), effort) | {"turn": turn}
