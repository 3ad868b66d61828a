"""All the games. One is in memory while somebody is connected to it, or a tournament runs."""

import logging
import secrets
from collections import Counter
from collections.abc import AsyncIterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager

from badugi.errors import BadugiError
from badugi.room.audience import Services, count_down
from badugi.room.calls import Calls
from badugi.room.connection import Connection, PageConnection, TableConnection
from badugi.room.games import Game
from badugi.room.live import WAKES_EARLY, LiveGame
from badugi.room.new_tournament import rematch_of
from badugi.room.refusals import Refused
from badugi.room.settings import Settings
from badugi.room.stored_game import StoredGame
from badugi.room.table_game import TableGame
from badugi.room.timing import Alarm, Allowance, Clock
from badugi.room.tournament_game import TournamentGame, as_tournament
from badugi.store import tournaments
from badugi.store.database import Store, StoreError

MAX_AWAKE = 500
MAX_CONNECTIONS = 2000
MAX_AT_A_TABLE = 60
MAX_FOR_EACH_ENTRANT = 2  # more, at a tournament: its page and a table
MAX_OWN_WHEN_FULL = 5  # a phone that lost its signal leaves connections behind for a while
MAX_MESSAGE = 4096
MESSAGES_A_SECOND, MESSAGE_BURST = 10, 30
_BOT_THREADS = 4
_ID_LENGTH = 12
_ID_LETTERS = "abcdefghjkmnpqrstuvwxyz23456789"  # none that is misread when a link is retyped


class Room:
    def __init__(self, store: Store, clock: Clock) -> None:
        self.store, self.clock, self.calls = store, clock, Calls(clock)
        self.awake: dict[str, LiveGame] = {}
        self._connections: Counter[str] = Counter()
        self._own_connections: Counter[str] = Counter()  # by game and visitor
        self._services = Services(clock, ThreadPoolExecutor(_BOT_THREADS, "bot"), self.calls)
        self._waking_times: dict[str, int] = {}  # of the tournaments that sleep
        self._alarm = Alarm(clock, self._wake_those_due)

    async def open(self) -> None:
        """Go on with the tournaments that were running, and mind those that have a time."""
        try:
            self._waking_times = tournaments.waking_times(self.store)
        except StoreError as error:  # each then waits until somebody connects to it
            logging.getLogger("badugi").error("No tournament goes on by itself: %s.", error)
        await self._wake_those_due()

    async def stop(self) -> None:
        """Store the tournaments' clocks. Call it once every connection has ended."""
        self._waking_times.clear()
        for live in [*self.awake.values()]:
            await live.stop()
        self._alarm.set(None)

    def close(self) -> None:
        self._services.thinkers.shutdown(wait=False, cancel_futures=True)

    # Making and finding games

    async def create(
        self, visitor: str, name: str, settings: Settings, bots: Sequence[str], start: bool
    ) -> str:
        """Seat the host and bots of these levels at a new table, and give its id."""
        game = TableGame.hosted_by(visitor, name, settings)
        game.started = start
        game.join(visitor, name, sit=True)
        for level in bots:
            game.add_bot(level)
        return await self._add(game)

    async def hold(self, game: TournamentGame) -> str:
        """Take in a new tournament, and give its id. Raises `Refused` if the server is full."""
        game.start_if_due(int(self.clock.date()))
        self._check_has_room(len(game.tables))
        id = await self._add(game)
        if game.wakes_at is not None:
            self._waking_times[id] = game.wakes_at
            await self._wake_those_due()
        return id

    async def rematch(self, id: str, visitor: str) -> str:
        """The id of the tournament that follows this one. All who played together get the same."""
        async with self.visit_page(id, visitor) as (live, _):
            old = as_tournament(live.game)
            game = rematch_of(old, visitor)
            if not old.has_company:
                return await self.hold(game)
            new_id = old.rematch or await self.hold(game)

            def note(played: Game) -> None:
                old = as_tournament(played)
                old.rematch = old.rematch or new_id  # another may have asked meanwhile

            await live.change(note)
            return as_tournament(live.game).rematch or new_id

    def stored(self, id: str) -> Game:
        """A game as it was last stored. Raises `Refused` if there is none."""
        return StoredGame.load(self.store, id).read()

    def stored_tournament(self, id: str) -> TournamentGame:
        return as_tournament(self.stored(id))

    async def _add(self, game: Game) -> str:
        id = "".join(secrets.choice(_ID_LETTERS) for _ in range(_ID_LENGTH))
        await StoredGame(self.store, id).write(game)
        return id

    # Connections

    @asynccontextmanager
    async def visit(
        self, id: str, visitor: str, table: int | None = None
    ) -> AsyncIterator[tuple[LiveGame, TableConnection]]:
        """Connect to the visitor's own table of a game, or to the one with this number.

        Raises `Refused` at one of the limits.
        """
        connection = TableConnection(visitor, self.allowance(), wanted=table)
        async with self._connected(id, connection) as live:
            yield live, connection

    @asynccontextmanager
    async def visit_page(
        self, id: str, visitor: str
    ) -> AsyncIterator[tuple[LiveGame, PageConnection]]:
        """Connect to a tournament's page. Raises `Refused` as `visit` does, or for a cash game."""
        connection = PageConnection(visitor, self.allowance())
        async with self._connected(id, connection) as live:
            as_tournament(live.game)
            yield live, connection

    def allowance(self) -> Allowance:
        """For the messages of one connection."""
        return Allowance(self.clock, MESSAGES_A_SECOND, MESSAGE_BURST)

    @asynccontextmanager
    async def _connected(self, id: str, connection: Connection) -> AsyncIterator[LiveGame]:
        own = f"{id} {connection.visitor}"
        if not self._has_kept_place(id, connection.visitor, self._own_connections[own]):
            self._check_takes_connection(id)
        if id not in self.awake:
            self._check_has_room(1)
            self._wake(id)
        live = self.awake[id]
        self._connections[id] += 1
        self._own_connections[own] += 1
        try:
            await live.greet(connection)
            yield live
        finally:
            await live.part(connection)
            count_down(self._own_connections, own)
            count_down(self._connections, id)
            self._let_sleep(live)

    def _has_kept_place(self, id: str, visitor: str, connections: int) -> bool:
        """While a game is awake its clock runs, so no crowd keeps out its players or its host."""
        if id not in self.awake or connections >= MAX_OWN_WHEN_FULL:
            return False
        game = self.awake[id].game
        player = game.roster.find(visitor)
        return player is game.host.player or game.takes_part(player)

    def _check_takes_connection(self, id: str) -> None:
        if self._connections.total() >= MAX_CONNECTIONS:
            raise Refused(f"this server is full: it takes {MAX_CONNECTIONS:,} connections")
        kind, most = "table", MAX_AT_A_TABLE
        if id in self.awake and isinstance(game := self.awake[id].game, TournamentGame):
            kind, most = "tournament", most + MAX_FOR_EACH_ENTRANT * game.director.plan.max_entrants
        if self._connections[id] >= most:
            raise Refused(f"this {kind} is full: it takes {most:,} connections")

    def _check_has_room(self, tables: int) -> None:
        if sum(len(live.game.tables) for live in self.awake.values()) + tables > MAX_AWAKE:
            raise Refused(f"this server is full: it runs {MAX_AWAKE} tables at a time")

    # Waking and sleeping

    def _wake(self, id: str) -> LiveGame:
        self.awake[id] = LiveGame(StoredGame.load(self.store, id), self._services, self._let_sleep)
        self._waking_times.pop(id, None)
        return self.awake[id]

    def _let_sleep(self, live: LiveGame) -> None:
        if self.awake.get(live.id) is not live or self._connections[live.id] or live.goes_on_alone:
            return
        del self.awake[live.id]
        if isinstance(live.game, TournamentGame) and live.game.starts_at is not None:
            self._waking_times[live.id] = live.game.starts_at
            self._set_alarm()

    async def _wake_those_due(self) -> None:
        """They wake though the server is full, since their entrants were promised a game."""
        soon = self.clock.date() + WAKES_EARLY
        for id in [id for id, time in self._waking_times.items() if time <= soon]:
            del self._waking_times[id]
            try:
                if id not in self.awake:
                    self._wake(id).carry_on()
            except BadugiError as error:
                logging.getLogger("badugi").error("The tournament %s cannot go on: %s.", id, error)
        self._set_alarm()

    def _set_alarm(self) -> None:
        if self._waking_times and not self._alarm.is_set:
            self._alarm.set(WAKES_EARLY / 2)
