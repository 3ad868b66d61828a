"""A table that is awake. Each change is made, then stored, and only then told."""

import asyncio
import json
import logging
import time
from collections.abc import Callable
from concurrent.futures import Executor
from contextlib import suppress

from badugi.errors import BadugiError, IllegalAction
from badugi.game.actions import Action
from badugi.room import frames, messages, saving, timing
from badugi.room.bots import Bots
from badugi.room.frames import Client
from badugi.room.game import Game
from badugi.room.players import Refused
from badugi.store import deals, tables
from badugi.store.database import Statement, Store, StoreError
from badugi.store.encoding import to_json

_RETRY_SECONDS = 5
_log = logging.getLogger("badugi")


class LiveTable:
    def __init__(
        self, id: str, game: Game, store: Store, clock: timing.Clock, thinkers: Executor
    ) -> None:
        self.id, self.game = id, game
        self.clients: set[Client] = set()
        self._store, self._clock = store, clock
        self._lock = asyncio.Lock()  # held from a change until everyone has been told of it
        self._bots = Bots(thinkers)
        self._timer: asyncio.TimerHandle | None = None
        self._steps: set[asyncio.Task[None]] = set()
        self._stored = saving.to_state(game), game.chat
        self._moment: object = None
        self._moment_began = self._counted_until = clock.now()

    async def greet(self, client: Client) -> None:
        async with self._lock:
            self._count_time()
            self.clients.add(client)
            self._tell()

    async def part(self, client: Client) -> None:
        """Once this returns for the last client, all is stored and nothing is scheduled."""
        async with self._lock:
            self._count_time()
            self.clients.discard(client)
            self._tell()

    async def receive(self, client: Client, text: str | bytes) -> None:
        try:
            if not client.allowance.take():
                raise Refused("too many messages: wait a moment")
            message = messages.parse(text)
            if message.id <= client.last_id:
                raise Refused("that message has been sent already")
            client.last_id = message.id
            await self._change(lambda: message.do(self.game, client.visitor))
            client.send(to_json({"type": "done", "id": message.id}))
        except BadugiError as error:
            client.send(to_json({"type": "refused", "id": _id_in(text), "reason": str(error)}))

    async def _change(self, make: Callable[[], None]) -> None:
        async with self._lock:
            game = self.game
            self._count_time()
            turn, visitors = game.turn, {player.visitor for player in game.players}
            was_playing = game.actor is not None
            make()
            has_ended = was_playing and game.actor is None
            state = saving.to_state(game)
            statements = [tables.save(self.id, state), *self._side_effects(turn, visitors)]
            try:
                await asyncio.wrap_future(self._store.write(statements))
            except StoreError as error:
                _log.error("%s. Play waits until that is mended; nothing is lost.", error)
                self.game = saving.from_state(*self._stored)
                raise Refused(f"that was not done, since the server {error}") from error
            self._stored = state, game.chat
            if has_ended:
                self._bots.note_result(game)
            self._tell()

    def _side_effects(self, turn: str, visitors: set[str | None]) -> list[Statement]:
        """What else to store, given the turn and the visitors as they were before a change."""
        game, played, statements = self.game, self.game.played, []
        if game.chat is not self._stored[1]:
            statements.append(tables.save_chat(self.id, game.chat))
        for player in game.players:
            if player.visitor and player.visitor not in visitors:
                statements.append(tables.add_member(self.id, player.visitor, int(time.time())))
        if played and played.deal.over and game.turn != turn:
            for owner, record in saving.records(game, played, self.id):
                statements.append(deals.insertion(owner, record, "room", self.id, played.number))
        return statements

    def _count_time(self) -> None:
        """The blinds' timer runs only while deals do, and a host is missed only by others."""
        game, now = self.game, self._clock.now()
        passed, self._counted_until = now - self._counted_until, now
        if self.clients and not game.paused and (game.actor or game.can_deal):
            game.level_seconds += passed
        host = game.players[game.host].visitor
        is_gone = self.clients and all(client.visitor != host for client in self.clients)
        game.host_gone_seconds = game.host_gone_seconds + passed if is_gone else 0

    def _tell(self) -> None:
        game, now = self.game, self._clock.now()
        wait = timing.wait(game) if self.clients else None
        moment = (game.turn, wait)
        if moment != self._moment:
            self._moment, self._moment_began = moment, now
        left = None if wait is None else max(0, self._moment_began + wait - now)
        self._schedule(left)
        if self.clients:
            bulletin = frames.Bulletin(game, {client.visitor for client in self.clients}, left)
            for client in self.clients:
                client.send(bulletin.frame_for(client))

    # What the table does by itself

    def _schedule(self, seconds: float | None) -> None:
        if self._timer:
            self._timer.cancel()
        self._timer = None if seconds is None else self._clock.later(seconds, self._begin_step)

    def _begin_step(self) -> None:
        if not any(step.get_name() == repr(self._moment) for step in self._steps):
            step = asyncio.create_task(self._step(self._moment), name=repr(self._moment))
            self._steps.add(step)
            step.add_done_callback(self._steps.discard)

    async def _step(self, moment: object) -> None:
        """Deal, or act for a bot, or for a person whose time is up."""
        actor, played, choice = self.game.actor, self.game.played, None
        if actor and played and actor.level and not actor.leaving:
            choice = await self._bots.think(
                actor.id, actor.level, played.deal.view(played.deal.actor)
            )

        def move_on() -> None:
            if moment != self._moment:
                raise _Overtaken
            _move_on(self.game, choice)

        try:
            with suppress(_Overtaken):
                await self._change(move_on)
        except Refused as error:
            for client in self.clients:
                client.send(to_json({"type": "refused", "id": None, "reason": str(error)}))
            self._schedule(_RETRY_SECONDS if self.clients else None)


class _Overtaken(Exception):
    """Something else happened first, and this step is no longer wanted."""


def _move_on(game: Game, bots_choice: Action | None) -> None:
    actor, deal = game.actor, game.table.deal
    if not actor or not deal:
        return game.deal(int(time.time()))
    if actor.visitor and not (actor.away or actor.leaving):
        actor.away = True
        game.sit_out(actor, True)
        game.say(f"{actor.name} ran out of time, and sits out")
    if bots_choice:
        try:
            return game.act(bots_choice)
        except IllegalAction:
            _log.exception("A bot acted illegally, so the clock acts for it.")
    return game.act(timing.clock_action(deal.view(deal.actor)))


def _id_in(text: str | bytes) -> int | None:
    """The id of a refused message, if it has one to answer to."""
    with suppress(ValueError, TypeError, KeyError, RecursionError):
        if isinstance(number := json.loads(text)["id"], int):
            return number
    return None
