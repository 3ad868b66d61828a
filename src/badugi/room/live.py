"""A table that is awake. Each change is made, then stored, and only then told."""

import asyncio
import logging
import time
from collections.abc import Callable
from concurrent.futures import Executor

from badugi.errors import BadugiError, IllegalAction
from badugi.game.actions import Action, Draw
from badugi.game.view import View
from badugi.hands.discards import usual_discard
from badugi.room import messages, stored_form
from badugi.room.bots import TableBots
from badugi.room.bulletin import Bulletin
from badugi.room.connection import Connection
from badugi.room.current_deal import CurrentDeal
from badugi.room.deadlines import Deadline, Deadlines
from badugi.room.frames import Countdown
from badugi.room.refusals import Refused
from badugi.room.table_game import TableGame
from badugi.room.timing import Clock
from badugi.store import tables
from badugi.store.database import Store, StoreError

_log = logging.getLogger("badugi")


class LiveTable:
    def __init__(
        self, id: str, game: TableGame, store: Store, clock: Clock, thinkers: Executor
    ) -> None:
        self.id, self.game = id, game
        self.connections: set[Connection] = set()
        self._store, self._clock = store, clock
        self._lock = asyncio.Lock()  # held from a change until everyone has been told of it
        self._bots = TableBots(thinkers)
        self._deadlines = Deadlines()
        self._timer: asyncio.TimerHandle | None = None
        self._steps: dict[Deadline, asyncio.Task[None]] = {}
        self._stored_state, self._stored_chat = stored_form.to_state(game), game.chat.lines
        self._counted_until = clock.now()

    async def greet(self, connection: Connection) -> None:
        async with self._lock:
            self._count_time()
            self.connections.add(connection)
            self._tell()

    async def part(self, connection: Connection) -> None:
        """Once this returns for the last connection, all is stored and nothing is scheduled."""
        async with self._lock:
            self._count_time()
            self.connections.discard(connection)
            self._tell()

    async def receive(self, sender: Connection, text: str | bytes) -> None:
        """Do what a message asks, and answer it with `done` or `refused`."""
        try:
            if not sender.allowance.take():
                raise Refused("too many messages: wait a moment")
            message = messages.parse(text)
            if message.id <= sender.last_message_id:
                raise Refused("that message has been sent already")
            sender.last_message_id = message.id
            async with self._lock:
                await self._change(lambda game: message.do(game, sender.visitor))
            sender.send({"type": "done", "id": message.id})
        except BadugiError as error:
            sender.send({"type": "refused", "id": messages.id_in(text), "reason": str(error)})

    # Make, store, tell

    async def _change(self, make: Callable[[TableGame], None]) -> None:
        """The caller holds the lock. Raises what `make` does, or `Refused` if the store fails."""
        game = self.game
        self._count_time()
        turn, was_in_deal, members = game.turn, game.actor is not None, _members(game)
        make(game)
        # A hand that is shown after the deal changes the turn too, and the deal is stored again.
        is_play = game.turn != turn
        ended = game.current if is_play and game.actor is None else None
        try:
            await self._save(_members(game) - members, ended)
        except Refused:
            if is_play or self._deadlines.retry:
                self._deadlines.stall(self._clock.now())
                self._tell()
            raise
        self._deadlines.retry = None
        if ended and was_in_deal:
            self._bots.note_result(game)
        self._tell()

    async def _save(self, new_members: set[str], ended: CurrentDeal | None) -> None:
        """Store the game or, if that fails, put it back as it was last stored."""
        state, chat = stored_form.to_state(self.game), self.game.chat.lines
        saved = tables.save(
            self._store,
            self.id,
            state,
            chat=None if chat is self._stored_chat else chat,
            new_members=new_members,
            ended=ended.as_ended(self.id) if ended else None,
        )
        try:
            await asyncio.wrap_future(saved)
        except StoreError as error:
            _log.error("%s. Play waits until that is mended; nothing is lost.", error)
            self.game = stored_form.from_state(self._stored_state, self._stored_chat)
            raise Refused(f"that was not done, since the server {error}") from error
        self._stored_state, self._stored_chat = state, chat

    def _tell(self) -> None:
        """Set the timer for the next deadline, and send everyone the state."""
        if not self.connections:
            self._deadlines.stop()
            self._set_timer(None)
            return
        now, timer = self._clock.now(), None
        self._deadlines.update(self.game, now)
        deadline = self._deadlines.next
        if deadline and deadline.kind != "retry":
            timer = Countdown(left=deadline.left(now), of=deadline.seconds)
        self._set_timer(deadline.left(now) if deadline else None)
        bulletin = Bulletin(self.game, self._online(), timer)
        for connection in self.connections:
            connection.send(bulletin.frame_for(connection))

    def _online(self) -> set[str]:
        return {connection.visitor for connection in self.connections}

    def _count_time(self) -> None:
        """A level lasts only while deals are played, and a host is missed only by others."""
        game, now, online = self.game, self._clock.now(), self._online()
        passed, self._counted_until = now - self._counted_until, now
        is_halted = game.paused or self._deadlines.retry
        if online and not is_halted and (game.actor or game.can_deal):
            game.format.count_play(passed)
        if online and game.host.player.visitor not in online:
            game.host.gone_seconds += passed
        else:
            game.host.gone_seconds = 0

    # What the table does by itself

    def _set_timer(self, seconds: float | None) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None if seconds is None else self._clock.later(seconds, self._begin_step)

    def _begin_step(self) -> None:
        deadline = self._deadlines.next
        if deadline and deadline not in self._steps:  # a bot may still be thinking
            self._steps[deadline] = asyncio.create_task(self._step(deadline))

    async def _step(self, deadline: Deadline) -> None:
        """Do what was due at the deadline, unless something else has happened first."""
        try:
            choice = await self._bots_choice() if deadline.kind == "delay" else None
            async with self._lock:
                if deadline == self._deadlines.next:
                    await self._change(lambda game: _move_on(game, deadline, choice))
        except Refused as error:
            for connection in self.connections:
                connection.send({"type": "refused", "id": None, "reason": str(error)})
        finally:
            del self._steps[deadline]

    async def _bots_choice(self) -> Action | None:
        """The actor's action, if that is a bot which stays, and it does not fail."""
        game, actor = self.game, self.game.actor
        if not (game.current and actor and actor.level):
            return None
        if game.seating.status_of(actor) == "leaving":
            return None
        view = game.current.deal.view(game.current.seat_of(actor))
        return await self._bots.think(game.roster.id_of(actor), actor.level, view)


def _members(game: TableGame) -> set[str]:
    return {player.visitor for player in game.roster if player.visitor}


def _move_on(game: TableGame, deadline: Deadline, bots_choice: Action | None) -> None:
    """Deal, or act for a bot, or for a person who is absent or out of time."""
    if deadline.kind == "retry":  # a notice, since the store need not write what it has already
        return game.chat.announce("The server can store the game again, so play goes on")
    actor, current = game.actor, game.current
    if not actor or not current:
        return game.deal(int(time.time()))
    if deadline.kind == "clock":
        game.time_out(actor)
    if bots_choice:
        try:
            return game.act(bots_choice)
        except IllegalAction:
            _log.exception("A bot acted illegally, so the clock acts for it.")
    return game.act(_default_action(current.deal.view(current.seat_of(actor))))


def _default_action(view: View) -> Action:
    """What is done for a player who does not act."""
    if view.drawing:
        return Draw(usual_discard(view.hand, view.draws_left))
    return view.own_options.check_or_fold
