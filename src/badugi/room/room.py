"""All the games. One is in memory while somebody is connected to it, or a tournament runs."""

import asyncio
import logging
from collections import Counter
from collections.abc import AsyncIterator, Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import asynccontextmanager, contextmanager, suppress
from functools import partial

from badugi.errors import BadugiError
from badugi.room import departures, lobby
from badugi.room.audience import Services, count_down
from badugi.room.calls import Calls
from badugi.room.connection import Connection, PageConnection, TableConnection
from badugi.room.games import Game
from badugi.room.live import WAKES_EARLY, LiveGame
from badugi.room.new_tournament import rematch_of
from badugi.room.profiles.codes import new_id
from badugi.room.refusals import MembersOnly, Refused
from badugi.room.stored_game import StoredGame
from badugi.room.timing import Alarm, Allowance, Clock
from badugi.room.tournament_game import TournamentGame, as_tournament
from badugi.store import listings, tables, tournaments
from badugi.store.database import Store, StoreError
from badugi.store.listings import Listing

MAX_AWAKE = 500
MAX_CONNECTIONS = 2000
MAX_AT_A_TABLE = 60
MAX_FOR_EACH_ENTRANT = 2  # more, at a tournament: its page and a table
MAX_OWN_WHEN_FULL = 5  # a phone that lost its signal leaves connections behind for a while
MAX_MESSAGE = 4096
MESSAGES_A_SECOND, MESSAGE_BURST = 10, 30
_BOT_THREADS = 4
ClubCheck = Callable[[str, str], bool]
"""Is given a club's id and a visitor."""


class Room:
    def __init__(self, store: Store, clock: Clock) -> None:
        self.store, self.clock, self.calls = store, clock, Calls(clock)
        self.awake: dict[str, LiveGame] = {}
        self.admits_to_club: ClubCheck = lambda club, visitor: False
        self.organises_club: ClubCheck = lambda club, visitor: False
        self._open: dict[Connection, LiveGame] = {}
        self._adding = asyncio.Lock()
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

    async def hold(self, game: Game, id: str | None = None) -> str:
        """Take in a new game, and give its id. Raises `Refused` if the server is full.

        If the caller chooses the `id`, and a game has it already, nothing is done.
        """
        if id is None:
            return await self._add(game, new_id())
        async with self._adding:
            return id if self.has_game(id) else await self._add(game, id)

    async def _add(self, game: Game, id: str) -> str:
        if isinstance(game, TournamentGame):
            game.start_if_due(int(self.clock.date()))
            self._check_has_room(len(game.tables))
        await StoredGame(self.store, id).write(game, date=int(self.clock.date()))
        if isinstance(game, TournamentGame) and game.wakes_at is not None:
            self._waking_times[id] = game.wakes_at
            await self._wake_those_due()
        return id

    async def rematch(self, id: str, visitor: str) -> str:
        """The id of the tournament that follows this one. All who played together get the same.

        An entrant who asks is registered for it.
        """
        async with self.visit_page(id, visitor) as (live, _):
            old = as_tournament(live.game)
            game = rematch_of(old, visitor)
            if not old.has_company:
                return await self.hold(game)
            next_id = old.rematch or await self.hold(game)

            def note(played: Game) -> None:
                old = as_tournament(played)
                old.rematch = old.rematch or next_id  # another may have asked meanwhile

            await live.change(note)
            next_id = as_tournament(live.game).rematch or next_id
            name = game.host.player.name
            if game.takes_part(game.host.player):
                with suppress(BadugiError):  # they are in it already, or its page tells why not
                    await self.change(
                        next_id, lambda new: as_tournament(new).register(visitor, name)
                    )
            return next_id

    def has_game(self, id: str) -> bool:
        return bool(tables.load(self.store, id) or tournaments.load(self.store, id))

    def stored(self, id: str) -> Game:
        """A game as it was last stored. Raises `Refused` if there is none."""
        return StoredGame.load(self.store, id).read()

    def stored_tournament(self, id: str) -> TournamentGame:
        return as_tournament(self.stored(id))

    def listed_games(self) -> list[Listing]:
        """Those in the lobby: listed by their hosts, and neither ended nor long deserted."""
        since = int(self.clock.date()) - lobby.DESERTED_AFTER
        return listings.listed(self.store, since, [*self.awake], lobby.MOST_LISTED)

    # Who is let in

    def admits(self, game: Game, visitor: str) -> bool:
        return game.members_of is None or self.admits_to_club(game.members_of, visitor)

    def stored_for(self, id: str, visitor: str) -> Game:
        """As `stored`, but raises `MembersOnly` if this visitor may not see it."""
        if not self.admits(game := self.stored(id), visitor):
            raise MembersOnly
        return game

    async def recheck_access(self, visitor: str | None = None, *, club: str | None = None) -> None:
        """Call it once a visitor's place in a club has changed, or everyone's in this club.

        One who is no longer a member is cut off from its members' games. If they are named, they
        also lose their chairs there. An organiser gains or loses the host's rights.
        """
        changed = []
        for connection, live in self._open.items():
            is_concerned = club is None or club in (live.game.club, live.game.members_of)
            if is_concerned and visitor in (None, connection.visitor):
                was_organiser = connection.is_organiser
                try:
                    self._admit(connection, live.game)
                except MembersOnly as refusal:
                    connection.cut_off(str(refusal))
                if connection.is_organiser != was_organiser:
                    changed.append((live, connection))
        for live, connection in changed:
            await live.retell([connection])
        if visitor:
            await self._dismiss_where_not_admitted(visitor)

    async def _dismiss_where_not_admitted(self, visitor: str) -> None:
        def is_left(game: Game) -> bool:
            return not (game.is_over or self.admits(game, visitor))

        await self._change_games_of(visitor, partial(departures.dismiss, visitor=visitor), is_left)

    def _cut_off(self, visitor: str, reason: str) -> None:
        """Close each of the visitor's connections to a game."""
        for connection in self._open:
            if connection.visitor == visitor:
                connection.cut_off(reason)

    def _admit(self, connection: Connection, game: Game) -> None:
        if not self.admits(game, connection.visitor):
            raise MembersOnly
        club = game.club
        connection.is_organiser = club is not None and self.organises_club(club, connection.visitor)

    # Changes from outside a game

    async def change(self, id: str, make: Callable[[Game], object]) -> None:
        """Make, store and tell a change, be the game awake or asleep. May raise `BadugiError`."""
        with self._kept_awake(id) as live:
            await live.change(make)

    async def close_game(self, id: str) -> None:
        """End a game at once, and for good. Its results can still be read."""
        await self.change(id, lambda game: None if game.is_closed else game.close())

    async def hand_over(self, guest: str, profile: str) -> None:
        """Give a guest's seats to a profile. Call it before their rows are merged."""
        self._cut_off(guest, "this device has joined a profile: reload the page")
        await self._change_games_of(
            guest, partial(departures.hand_over, guest=guest, profile=profile)
        )

    async def forget(self, visitor: str) -> None:
        """Leave a visitor's seats under a neutral name. Call it before their rows are erased."""
        self._cut_off(visitor, "this profile has been deleted")
        await self._change_games_of(visitor, partial(departures.forget, visitor=visitor))

    async def _change_games_of(
        self,
        visitor: str,
        make: Callable[[Game], object],
        is_concerned: Callable[[Game], bool] = lambda game: True,
    ) -> None:
        """They are read on another thread, since a member may have hundreds."""

        def ids() -> Iterator[str]:
            for id, _ in tables.joined_by(self.store, visitor):
                with suppress(Refused):  # a damaged one is shown to nobody
                    if is_concerned(self.stored(id)):
                        yield id

        for id in await asyncio.to_thread(list, ids()):
            await self.change(id, make)

    # Connections

    @asynccontextmanager
    async def visit(
        self, id: str, visitor: str, table: int | None = None, new_tables: Allowance | None = None
    ) -> AsyncIterator[tuple[LiveGame, TableConnection]]:
        """Connect to the visitor's own table of a game, or to the one with this number.

        Raises `Refused` at one of the limits.
        """
        connection = TableConnection(visitor, self.allowance(), wanted=table, new_tables=new_tables)
        async with self._connected(id, connection) as live:
            yield live, connection

    @asynccontextmanager
    async def visit_page(
        self, id: str, visitor: str, new_tables: Allowance | None = None
    ) -> AsyncIterator[tuple[LiveGame, PageConnection]]:
        """Connect to a tournament's page. Raises `Refused` as `visit` does, or for a cash game."""
        connection = PageConnection(visitor, self.allowance(), new_tables=new_tables)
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
        with self._kept_awake(id) as live:
            self._admit(connection, live.game)
            self._open[connection] = live
            self._own_connections[own] += 1
            try:
                await live.greet(connection)
                yield live
            finally:
                del self._open[connection]
                await live.part(connection)
                count_down(self._own_connections, own)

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

    @contextmanager
    def _kept_awake(self, id: str) -> Iterator[LiveGame]:
        """It counts as a connection."""
        if id not in self.awake and self._wake(id).goes_on_alone:
            self.awake[id].carry_on()  # now, since the caller may be refused, and so set no timer
        live = self.awake[id]
        self._connections[id] += 1
        try:
            yield live
        finally:
            count_down(self._connections, id)
            self._let_sleep(live)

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
