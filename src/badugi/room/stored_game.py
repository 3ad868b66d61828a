"""A game as the store last had it: reading it from there, and writing what has changed since."""

import asyncio
from collections.abc import Collection, Sequence
from concurrent.futures import Future
from typing import Self

from badugi.room import lobby, stored_form, stored_tournament
from badugi.room.games import Game
from badugi.room.refusals import Refused
from badugi.room.results import recording
from badugi.room.rising_blinds import as_played
from badugi.room.stored_tournament import Parts
from badugi.room.table_game import TableGame
from badugi.room.table_play import TablePlay
from badugi.room.tournament_game import TournamentGame
from badugi.store import listings, tables, tournaments
from badugi.store.database import Change, Store
from badugi.store.listings import Listing
from badugi.store.tables import EndedDeal


class StoredGame:
    """A cash table has the two parts "state" and "chat". A new game has none yet."""

    def __init__(self, store: Store, id: str, parts: Parts | None = None) -> None:
        self.id, self._store, self._parts = id, store, parts or {}
        self._members: set[str] = set()
        self._listing: Listing | None = None

    @classmethod
    def load(cls, store: Store, id: str) -> Self:
        """Raises `Refused` if there is no game with this id."""
        if table := tables.load(store, id):
            return cls(store, id, {"state": table[0], "chat": tuple(table[1])})
        if parts := tournaments.load(store, id):
            return cls(store, id, parts)
        raise Refused("there is no table at this link: check that it was copied whole")

    def read(self) -> Game:
        """A new game each time. Raises `Refused` if it is damaged, or of a later version."""
        game: Game
        if (state := self._parts.get("state")) is not None:
            game = stored_form.from_state(state, self._parts["chat"])
            game = as_played(game, stored_form.level_seconds(state))
        else:
            game = stored_tournament.from_parts(self._parts)
        self._members = set(game.roster.visitors)
        self._listing = lobby.listing_of(self.id, game, 0)  # so the first change rewrites it
        return game

    async def write(
        self,
        game: Game,
        ended: Sequence[TablePlay] = (),
        only_play_at: Collection[TablePlay] | None = None,
        *,
        date: int = 0,
    ) -> None:
        """Store the game, the deals that have `ended` and any result, or raise `StoreError`.

        `only_play_at` promises that nothing has changed but the deals at these tables. `date` is
        now, in seconds since 1970, or 0 if nobody is there: a deserted game is told by it.
        """
        is_tournament = isinstance(game, TournamentGame)
        is_watched = not isinstance(game, TournamentGame) or game.has_one_table
        deals = [
            table.current.as_ended(self.id, table.number if is_tournament else None, is_watched)
            for table in ended
            if table.current
        ]
        members = set() if only_play_at is not None else game.roster.visitors - self._members
        listing = lobby.listing_of(self.id, game, date) if only_play_at is None else self._listing
        relisting = [] if listing == self._listing else [listings.change(self.id, listing)]
        if isinstance(game, TableGame):
            parts, written = self._write_table(game, members, deals, relisting)
        else:
            parts, written = self._write_tournament(game, members, deals, relisting, only_play_at)
        await asyncio.wrap_future(written)
        self._parts, self._listing = parts, listing
        self._members |= members

    def _write_table(
        self,
        game: TableGame,
        members: Collection[str],
        ended: list[EndedDeal],
        listing: list[Change],
    ) -> tuple[Parts, Future[int]]:
        state, chat = stored_form.to_state(game), game.chat.lines
        new_chat = None if chat is self._parts.get("chat") else chat
        written = tables.save(
            self._store,
            self.id,
            state,
            listing=listing,
            chat=new_chat,
            new_members=members,
            ended=ended,
            results=recording.of_cash_deal(self.id, game) if ended else (),
        )
        return {"state": state, "chat": chat}, written

    def _write_tournament(
        self,
        game: TournamentGame,
        members: Collection[str],
        ended: list[EndedDeal],
        listing: list[Change],
        only_play_at: Collection[TablePlay] | None,
    ) -> tuple[Parts, Future[int]]:
        before = self._parts if tournaments.MAIN_PART in self._parts else {}
        if before and only_play_at is not None:
            changed = stored_tournament.play_parts(game, only_play_at)
            parts, dropped = before | changed, set()
        else:
            parts = stored_tournament.to_parts(game)
            changed = {name: part for name, part in parts.items() if part != before.get(name)}
            dropped = before.keys() - parts.keys()
        written = tournaments.save(
            self._store,
            self.id,
            changed,
            listing=listing,
            dropped=dropped,
            wakes_at=game.wakes_at,
            new_members=members,
            ended=ended,
            results=recording.of_tournament(self.id, game),
        )
        return parts, written
