"""A game that is awake. Each change is made, then stored, and only then told.

Changes that come in while a write is under way are made together, and share the next write. So
the tables of a tournament never queue for the disk, and yet a move between two is one step.
"""

import asyncio
import logging
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import dataclass
from functools import partial

from badugi.errors import BadugiError
from badugi.room import hurry, messages
from badugi.room.audience import Audience, Services
from badugi.room.connection import Connection, TableConnection
from badugi.room.deadlines import Deadline
from badugi.room.games import Game
from badugi.room.refusals import Refused
from badugi.room.rising_blinds import as_played
from badugi.room.stand_in import move_on
from badugi.room.stored_game import StoredGame
from badugi.room.table_play import TablePlay
from badugi.room.timing import Alarm
from badugi.room.tournament_game import TournamentGame, as_tournament
from badugi.store.database import StoreError

# All in seconds.
WAKES_EARLY = 60
"""A tournament is awake from so long before its time."""
_PAUSED_AFTER = 24 * 60 * 60  # with nobody connected, so that no tournament runs for ever
_RETRY_DELAY = 5
_CLOCK_STORED_EVERY = 3  # at the least, so a crash gives a level back no more than this
_PAGE_TOLD_EVERY = 1  # at the most


class _Overtaken(Refused):
    """Something else has happened before what was due at a deadline."""


@dataclass(eq=False)
class _Request:
    make: Callable[[Game], object]
    readers: Collection[Connection] = ()
    """Who is told the state afterwards, whether or not it has changed for them."""
    stores: bool = True
    is_local: bool = False
    """Whether it changes no more than a deal in play. Only the large tournaments gain by that."""
    is_ours: bool = False
    """Whether a timer asks for it, and so nobody would try again."""
    error: Exception | None = None


class LiveGame:
    """`on_idle` is called whenever it has no connection, and nothing to do by itself."""

    def __init__(
        self, stored: StoredGame, services: Services, on_idle: Callable[["LiveGame"], None]
    ) -> None:
        self.id, self.game = stored.id, stored.read()
        self._stored, self._clock, self._on_idle = stored, services.clock, on_idle
        self._audience = Audience(self.id, services, self._take_step)
        self._lock = asyncio.Lock()  # held from a change until everyone has been told of it
        self._waiting: list[_Request] = []
        self._is_stalled = False  # play cannot be stored, so no clock runs
        self._is_stopped = False
        self._counted_until = self._clock.now()
        self._deserted_seconds = 0.0
        self._alarm = Alarm(self._clock, self._tick)
        self._page_alarm = Alarm(self._clock, self._tell_pages)

    @property
    def goes_on_alone(self) -> bool:
        """Whether it must stay awake with nobody connected."""
        game = self.game
        if self._is_stopped or not isinstance(game, TournamentGame):
            return False
        return game.wakes_at is not None and game.wakes_at <= self._clock.date() + WAKES_EARLY

    def carry_on(self) -> None:
        """Set the timers of a game that has just woken, with nobody connected."""
        self._tell([], set(), everything=True)

    async def stop(self) -> None:
        """Store a tournament's clock, and do no more without a connection."""
        goes_on, self._is_stopped = self.goes_on_alone, True
        if goes_on:
            await self._tick()

    async def greet(self, connection: Connection) -> None:
        await self._visit(connection, self._audience.add)

    async def part(self, connection: Connection) -> None:
        """Once this returns for the last connection, all is stored."""
        await self._visit(connection, self._audience.discard)

    async def receive(self, sender: Connection, text: str | bytes) -> None:
        """Do what a message asks, and answer it with `done` or `refused`."""
        try:
            if not sender.allowance.take():
                raise Refused("too many messages: wait a moment")
            message = messages.parse(text)
            if message.id <= sender.last_message_id:
                raise Refused("that message has been sent already")
            sender.last_message_id = message.id
            make = partial(messages.obey, message, sender)
            await self._ask(_Request(make, [sender], message.is_stored, message.is_local))
            sender.send({"type": "done", "id": message.id})
        except BadugiError as error:
            sender.send({"type": "refused", "id": messages.id_in(text), "reason": str(error)})

    async def change(self, make: Callable[[Game], object]) -> None:
        """Raises what `make` does, or `Refused` if the store fails."""
        await self._ask(_Request(make))

    async def retell(self, readers: Collection[Connection]) -> None:
        """Send these the state, though the game has not changed."""
        await self._ask(_Request(lambda _: None, readers, stores=False, is_local=True))

    async def _visit(self, connection: Connection, do: Callable[[Connection], None]) -> None:
        is_local = not isinstance(connection, TableConnection)
        await self._ask(
            _Request(lambda _: do(connection), [connection], stores=False, is_local=is_local)
        )

    # Make, store, tell

    async def _ask(self, request: _Request) -> None:
        """Whoever gets the lock serves all who are waiting."""
        self._waiting.append(request)
        async with self._lock:
            if request in self._waiting:
                requests, self._waiting = self._waiting, []
                try:
                    await self._make_store_tell(requests)
                except BaseException:  # a bug, or the end of the server: nobody is told "done"
                    for other in requests:
                        other.error = Refused("the server could not finish that")
                    raise
        if request.error:
            raise request.error

    async def _make_store_tell(self, requests: list[_Request]) -> None:
        if self._count_time():
            requests.append(_Request(lambda _: None, is_ours=True))  # a new level, to be stored
        turns = {number: table.turn for number, table in self.game.tables.items()}
        in_deal = {number for number, table in self.game.tables.items() if table.actor}

        made = [request for request in requests if self._make(request)]
        changes = [request for request in made if request.stores]
        if changes:
            self._follow_up()
        tables: Collection[TablePlay] = self.game.tables.values()
        played = [table for table in tables if table.turn != turns.get(table.number, "")]
        # A hand that is shown after the deal changes the turn too, and the deal is stored again.
        ended = [table for table in played if table.actor is None]
        everything = bool(ended) or not all(request.is_local for request in made)

        if changes:
            try:
                date = 0 if self._audience.is_empty else int(self._clock.date())
                await self._stored.write(
                    self.game, ended, None if everything else played, date=date
                )
            except StoreError as error:
                self._go_back(error, changes, was_play=bool(played))
                visits = [request for request in made if not request.stores]
                if visits or self._is_stalled:
                    self._tell(visits, set(), everything=True)
                return
            everything, self._is_stalled = everything or self._is_stalled, False
            self._alarm.set(None)

        for table in ended:
            if table.number in in_deal and (live := self._audience.tables.get(table.number)):
                live.bots.note_result(table, self.game.roster)
        if made:
            self._tell(made, {table.number for table in played}, everything=everything)

    def _make(self, request: _Request) -> bool:
        try:
            request.make(self.game)
        except Exception as error:  # it is raised again for the one who asked
            request.error = error
        return request.error is None

    def _follow_up(self) -> None:
        game = self.game = as_played(self.game)
        if isinstance(game, TournamentGame):
            game.start_if_due(int(self._clock.date()))
            game.close_tables()

    def _go_back(self, error: StoreError, changes: list[_Request], *, was_play: bool) -> None:
        """Put the game back as it was last stored. If it was to move on, it stalls."""
        logging.getLogger("badugi").error(
            "%s. Play waits until that is mended; nothing is lost.", error
        )
        self.game, reason = self._stored.read(), f"that was not done, since the server {error}"
        for request in changes:
            request.error = Refused(reason)
        is_ours = any(request.is_ours for request in changes)
        if was_play or is_ours or self._is_stalled:
            self._is_stalled = True
            self._alarm.set(None)
        if is_ours:
            self._audience.send_to_all({"type": "refused", "id": None, "reason": reason})

    def _tell(self, made: list[_Request], played: set[int], *, everything: bool) -> None:
        """Set the timers, and send the state to those for whom it may have changed."""
        audience = self._audience
        if audience.is_empty and not self.goes_on_alone:
            audience.close()
            self._alarm.set(None)
            self._page_alarm.set(None)
            self._on_idle(self)
            return
        readers = [reader for request in made for reader in request.readers]
        audience.tell(self.game, readers, played, everything, is_stalled=self._is_stalled)
        if not self._alarm.is_set:
            self._alarm.set(self._seconds_to_tick())
        if everything and audience.pages and not self._page_alarm.is_set:
            self._page_alarm.set(_PAGE_TOLD_EVERY)

    def _count_time(self) -> bool:
        """Gives whether more has changed than the clock. A host is missed only by others."""
        game, now, audience = self.game, self._clock.now(), self._audience
        passed, self._counted_until = now - self._counted_until, now
        self._deserted_seconds = self._deserted_seconds + passed if audience.is_empty else 0
        if audience.is_empty or audience.includes(game.host.player.visitor):
            game.host.gone_seconds = 0
        else:
            game.host.gone_seconds += passed
        return isinstance(game, TournamentGame) and not self._is_stalled and game.pass_time(passed)

    # What the game does by itself

    def _seconds_to_tick(self) -> float | None:
        game = self.game
        if self._is_stalled:
            return _RETRY_DELAY
        if not isinstance(game, TournamentGame):
            return None
        if game.starts_at is not None:  # look again now and then, as the machine may be suspended
            return min(max(0, game.starts_at - self._clock.date()), WAKES_EARLY)
        if not game.is_ticking:
            return None
        if self._is_hurried:
            return 0
        clock = game.director.clock
        return min(clock.left, _CLOCK_STORED_EVERY) if clock.counts_seconds else _CLOCK_STORED_EVERY

    @property
    def _is_hurried(self) -> bool:
        return isinstance(self.game, TournamentGame) and self._audience.lets_hurry(self.game)

    async def _tick(self) -> None:
        was_hurried = self._is_hurried  # or it might deal over a person's last deal, not yet stored

        def make(game: Game) -> None:
            if self._is_stalled:  # a notice, since the store need not write what it has already
                for table in game.tables.values():
                    table.chat.announce("The server can store the game again, so play goes on")
            elif was_hurried and self._is_hurried:
                hurry.play_on(as_tournament(game), int(self._clock.date()))
            elif self._deserted_seconds >= _PAUSED_AFTER and not game.is_halted:
                game.pause()
                for table in game.tables.values():
                    table.chat.announce("Nobody has been here for a day, so the game is paused")

        with suppress(Refused):
            await self._ask(_Request(make, is_ours=True))

    async def _tell_pages(self) -> None:
        await self.retell(self._audience.pages)

    async def _take_step(self, number: int, deadline: Deadline) -> None:
        """Do what was due at a table's deadline, unless something else has happened first."""
        table, live, choice = self.game.tables.get(number), self._audience.tables.get(number), None
        if table and live and deadline.kind == "delay":
            choice = await live.bots_choice(self.game, table)

        def make(game: Game) -> None:
            if self._is_stalled or not self._audience.is_next(deadline, game, number):
                raise _Overtaken
            move_on(game, game.tables[number], deadline, choice, int(self._clock.date()))

        is_local = deadline.kind == "delay" and table is not None and table.actor is not None
        with suppress(Refused):
            await self._ask(_Request(make, is_local=is_local, is_ours=True))
