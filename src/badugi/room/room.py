"""All the tables. One is in memory only while somebody is connected to it."""

import asyncio
import secrets
from collections import Counter
from collections.abc import AsyncIterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager

from badugi.room import stored_form
from badugi.room.connection import Connection
from badugi.room.live import LiveTable
from badugi.room.refusals import Refused
from badugi.room.settings import Settings
from badugi.room.table_game import TableGame
from badugi.room.timing import Allowance, Clock
from badugi.store import tables
from badugi.store.database import Store

MAX_AWAKE = 500
MAX_CONNECTIONS = 2000
MAX_AT_A_TABLE = 60
MAX_OWN_WHEN_FULL = 5  # a phone that lost its signal leaves connections behind for a while
MAX_MESSAGE = 4096
MESSAGES_A_SECOND, MESSAGE_BURST = 10, 30
_BOT_THREADS = 4
_ID_LENGTH = 12
_ID_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that is misread when a link is retyped


class Room:
    def __init__(self, store: Store, clock: Clock) -> None:
        self.store, self.clock = store, clock
        self.awake: dict[str, LiveTable] = {}
        self._connections: Counter[str] = Counter()
        self._own_connections: Counter[tuple[str, str]] = Counter()  # by table and visitor
        self._thinkers = ThreadPoolExecutor(_BOT_THREADS, "bot")

    async def create(
        self, visitor: str, name: str, settings: Settings, bots: Sequence[str], start: bool
    ) -> str:
        """Seat the host and bots of these levels at a new table, and give its id."""
        game = TableGame.hosted_by(visitor, name, settings)
        game.started = start
        game.join(visitor, name, sit=True)
        for level in bots:
            game.add_bot(level)
        id = "".join(secrets.choice(_ID_LETTERS) for _ in range(_ID_LENGTH))
        state = stored_form.to_state(game)
        await asyncio.wrap_future(tables.save(self.store, id, state, new_members=[visitor]))
        return id

    def stored(self, id: str) -> TableGame:
        """A table as it was last stored. Raises `Refused` if there is none."""
        found = tables.load(self.store, id)
        if found is None:
            raise Refused("there is no table at this link: check that it was copied whole")
        return stored_form.from_state(*found)

    @asynccontextmanager
    async def visit(self, id: str, visitor: str) -> AsyncIterator[tuple[LiveTable, Connection]]:
        """Connect to a table, and wake it if need be. Raises `Refused` at one of the limits."""
        if not self._has_kept_place(id, visitor):
            if self._connections.total() >= MAX_CONNECTIONS:
                raise Refused(f"this server is full: it takes {MAX_CONNECTIONS:,} connections")
            if self._connections[id] >= MAX_AT_A_TABLE:
                raise Refused(f"this table is full: it takes {MAX_AT_A_TABLE} connections")
        if id not in self.awake:
            if len(self.awake) >= MAX_AWAKE:
                raise Refused(f"this server is full: it runs {MAX_AWAKE} tables at a time")
            self.awake[id] = LiveTable(id, self.stored(id), self.store, self.clock, self._thinkers)
        table = self.awake[id]
        connection = Connection(visitor, Allowance(self.clock, MESSAGES_A_SECOND, MESSAGE_BURST))
        self._connections[id] += 1
        self._own_connections[id, visitor] += 1
        try:
            await table.greet(connection)
            yield table, connection
        finally:
            await table.part(connection)
            self._own_connections[id, visitor] -= 1
            if not self._own_connections[id, visitor]:
                del self._own_connections[id, visitor]
            self._connections[id] -= 1
            if not self._connections[id]:
                del self._connections[id], self.awake[id]

    def _has_kept_place(self, id: str, visitor: str) -> bool:
        """While a table is awake its clock runs, so no crowd keeps out its players or its host."""
        if id not in self.awake or self._own_connections[id, visitor] >= MAX_OWN_WHEN_FULL:
            return False
        game = self.awake[id].game
        player = game.roster.find(visitor)
        return player is game.host.player or player in game.seating.places

    def close(self) -> None:
        self._thinkers.shutdown(wait=False, cancel_futures=True)
