"""Naming a visitor's stored deals: in a request, and to a worker, which reads them by itself."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated, NamedTuple

from fastapi import Depends, HTTPException

from badugi.history.record import Record
from badugi.store import deals
from badugi.store.database import StoreReader
from badugi.web.visitors import TheRoom, Visitor

NO_SUCH_DEAL = "you have no such deal: a deal opens only in the browser that has it"


class StoredDeal(NamedTuple):
    """A deal may be long, so the tables' process passes this on and never reads the record."""

    database: Path
    owner: str
    key: str
    player: str | None = None
    """Whose play is meant, if not the owner's."""

    def check_exists(self) -> None:
        """Raises a 404 if it does not."""
        if not deals.places(StoreReader(self.database), self.owner, deals.Filter(key=self.key), 1):
            raise HTTPException(404, NO_SUCH_DEAL)

    def read(self) -> Record:
        """Raises a 404 if it is not there, and `StoreError` if it is damaged."""
        if record := deals.find(StoreReader(self.database), self.owner, self.key):
            return record
        raise HTTPException(404, NO_SUCH_DEAL)


def _own_deal(key: str, room: TheRoom, visitor: Visitor, player: str | None = None) -> StoredDeal:
    deal = StoredDeal(room.store.path, visitor, key, player)
    deal.check_exists()
    return deal


def _chosen(
    typed: Annotated[deals.Filter, Depends()], room: TheRoom, visitor: Visitor
) -> deals.Filter:
    if typed.player is None:
        return typed
    return replace(typed, player=deals.spelling(room.store, visitor, typed.player))


OwnDeal = Annotated[StoredDeal, Depends(_own_deal)]
Chosen = Annotated[deals.Filter, Depends(_chosen)]
"""A request's filter, with its player's name as the deals spell it."""
