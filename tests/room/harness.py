"""A room with no HTTP, whose time passes only when a test says so."""

import asyncio
import json
from contextlib import AsyncExitStack, asynccontextmanager, contextmanager
from dataclasses import dataclass
from itertools import count

from badugi.room.new_table import NewTable
from badugi.room.new_tournament import NewTournament
from badugi.room.room import Room
from badugi.room.settings import Settings
from badugi.store.database import Store

DATE = 1_800_000_000


@dataclass
class Timer:
    due: float
    callback: object

    def cancel(self):
        self.callback = None


class StillClock:
    def __init__(self):
        self.time, self.timers = 0.0, []

    def now(self):
        return self.time

    def date(self):
        return DATE + self.time

    def later(self, seconds, callback):
        self.timers.append(Timer(self.time + seconds, callback))
        return self.timers[-1]

    async def run(self, seconds):
        end = self.time + seconds
        while due := [timer for timer in self.timers if timer.callback and timer.due <= end]:
            timer = min(due, key=lambda timer: timer.due)
            self.timers = [each for each in self.timers if each.callback and each is not timer]
            self.time = max(self.time, timer.due)
            before = asyncio.all_tasks()
            timer.callback()
            await asyncio.gather(*asyncio.all_tasks() - before)
        self.time = end


class Guest:
    def __init__(self, live, connection):
        self.live, self.connection, self.ids, self._frames = live, connection, count(1), []

    @property
    def frames(self):
        while not self.connection.outbox.empty():
            self._frames.append(json.loads(self.connection.outbox.get_nowait()))
        return self._frames

    @property
    def state(self):
        return next(frame for frame in reversed(self.frames) if frame["type"] == "state")

    @property
    def page(self):
        return next(frame for frame in reversed(self.frames) if frame["type"] == "tournament")

    @property
    def me(self):
        players, you = self.state["table"]["players"], self.state["you"]
        return next(player for player in players if player["id"] == you["id"])

    @property
    def has_turn(self):
        own = self.state["own"]
        return bool(own) and self.state["deal"]["actor"] == own["seat"]

    async def send(self, text):
        """The reason for the refusal, or None."""
        await self.live.receive(self.connection, text)
        return self.frames[-1].get("reason")

    async def try_to(self, type, **fields):
        return await self.send(json.dumps({"type": type, "id": next(self.ids), **fields}))

    async def do(self, type, **fields):
        assert await self.try_to(type, **fields) is None

    async def act(self, action, **fields):
        await self.do("act", turn=self.state["deal"]["turn"], action=action, **fields)


@dataclass
class Venue:
    room: Room
    id: str
    visits: AsyncExitStack

    async def guest(self, visitor, name=None, table=None):
        visit = self.room.visit(self.id, visitor, table)
        guest = Guest(*await self.visits.enter_async_context(visit))
        if name:
            await guest.do("join", name=name)
        return guest

    async def on_page(self, visitor):
        return Guest(*await self.visits.enter_async_context(self.room.visit_page(self.id, visitor)))

    @property
    def game(self):
        return self.room.awake[self.id].game

    async def restart(self, down_for=0):
        """As after a kill: nothing more is stored, and a new room opens on the same store."""
        clock = StillClock()
        clock.time = self.room.clock.time + down_for
        with self.failing_writes():
            await self.visits.aclose()
        self.room.close()
        self.room = Room(self.room.store, clock)
        await self.room.open()

    async def wait(self, seconds):
        await self.room.clock.run(seconds)

    @contextmanager
    def failing_writes(self):
        writer = self.room.store._connection
        writer.execute("PRAGMA query_only = ON")
        try:
            yield
        finally:
            writer.execute("PRAGMA query_only = OFF")


@asynccontextmanager
async def table(folder, bots=(), **settings):
    """A started table, whose host is the visitor "ann"."""
    with Store(folder) as store:
        room = Room(store, StillClock())
        new = NewTable(name="Ann", settings=Settings(**settings), bots=[*bots], start=True)
        id = await room.hold(new.game("ann"))
        async with AsyncExitStack() as visits:
            yield Venue(room, id, visits)
        room.close()


def levels(*big_blinds, length=60, stack=100, limit="none", break_seconds=0):
    """A schedule, as a host sends it."""
    shared = {"ante": 0, "length": length, "break_seconds": break_seconds}
    rows = [{"small_blind": big // 2, "big_blind": big, **shared} for big in big_blinds]
    return {"limit": limit, "stack": stack, "unit": "seconds", "levels": rows}


@asynccontextmanager
async def tournament(folder, **fields):
    """A tournament that the visitor "ann" hosts."""
    new = NewTournament(**{"name": "Ann", "entrants": 6, "schedule": levels(2, 4, 8), **fields})
    with Store(folder) as store:
        room = Room(store, StillClock())
        id = await room.hold(new.game("ann", DATE))
        async with AsyncExitStack() as visits:
            yield (place := Venue(room, id, visits))
        place.room.close()


def choose(state, random):
    """The fields of some legal action."""
    own, chance = state["own"], random.random()
    if state["deal"]["drawing"]:
        return {
            "action": "draw",
            "cards": random.sample(own["hand"]["cards"], random.randint(0, 4)),
        }
    options = own["options"]
    if chance < 0.2 and options["raise"]:
        return {"action": "raise", "to": random.choice(options["raise"]["presets"][:3])["to"]}
    return {"action": "fold" if chance > 0.9 else "call" if options["call"] else "check"}


async def heads_up(place):
    """Ann has the button, and the turn."""
    ann, bob = await place.guest("ann"), await place.guest("bob", "Bob")
    await place.wait(0)
    return ann, bob
