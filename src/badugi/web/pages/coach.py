"""The coach's grades of a visitor's deals, and its hints at a table of bots."""

from typing import Annotated, Literal

from fastapi import APIRouter, Depends, HTTPException

from badugi.history.record import Record
from badugi.store import deals
from badugi.web.coach.worker import ask
from badugi.web.pages.room import HintedTurn
from badugi.web.untyped import Data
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
async def hint(own: HintedTurn, visitor: Visitor, effort: Effort = "full") -> Data:
    return await ask(visitor, "hint", own.view, own.names, effort) | {"turn": own.turn}
