"""Everybody sends everything, through reconnects, restarts, timeouts and failed writes.

`auditor.py` says what must hold throughout. WALKS=200 in the environment tries that many seeds.
"""

import json
import os
from collections import Counter
from contextlib import AsyncExitStack
from functools import partial
from random import Random

import pytest
from pydantic import TypeAdapter

from badugi.game.replaying import resume
from badugi.game.table import Table
from badugi.room import deadlines, stored_form
from badugi.room.deadlines import Deadlines
from badugi.room.host import Host
from badugi.room.ledger import Ledger
from badugi.room.live import LiveGame
from badugi.room.messages import Message
from tests.room.auditor import Auditor
from tests.room.harness import Guest, choose, table

pytestmark = pytest.mark.anyio
VISITORS = ["ann", "bob", "cy", "di", "ed"]
OWN = {"join": 8, "come_back": 8, "wait_for_blind": 2, "sit_out": 2, "leave": 2, "top_up": 4}
OWN |= dict.fromkeys(["act", "chat", "show", "next", "move", "take_over", "take_host"], 1)
HOSTS = {"start": 8, "unlock": 3, "adjust": 8, "readmit": 8, "remove": 3, "configure": 3}
HOSTS |= dict.fromkeys(["pause", "end", "lock", "add_bot", "make_host"], 1)
TOURNAMENTS_ONLY = {"register", "browse", "skip", "add_time"}
SETTINGS = [
    *({"clock": clock} for clock in (None, 0, 5, 5, 15)),
    *({"limit": limit} for limit in ("fixed", "pot", "none")),
    {"title": "Friday"},
    {"small_blind": 1, "big_blind": 2, "ante": 0, "stack": 30},
    {"small_blind": 2, "big_blind": 5, "ante": 1, "stack": 20},
    {"seats": 4},
    {"seats": 8},
]


class Walk:
    def __init__(self, place, seed):
        self.place, self.random, self.auditor = place, Random(seed), Auditor()
        self.guests, self.visits, self.seen, self.accepted = {}, {}, [], Counter()
        self.now = place.room.clock.now

    async def run(self, steps):
        moves = {self.play: 40, self.meddle: 30, self.manage: 14, self.wait: 12, self.reconnect: 2}
        moves |= {self.restart: 1, self.outage: 1}
        try:
            await self.restart()
            for _ in range(steps):
                await self.pick(moves)()
                self.audit()
                self.auditor.check_time(self.now())
        finally:
            await self.disconnect(*self.visits)

    def pick(self, weights):
        return self.random.choices(list(weights), list(weights.values()))[0]

    def audit(self, *cause):
        seen, self.seen = self.seen, []
        for now, frame in seen:
            if frame["type"] == "state":
                self.auditor.see(now, frame, *cause)
        for guest in self.guests.values():
            del guest.frames[: guest.frames.index(guest.state)]

    async def connect(self, visitor):
        visit = self.visits[visitor] = AsyncExitStack()
        return Guest(
            *await visit.enter_async_context(self.place.room.visit(self.place.id, visitor))
        )

    async def disconnect(self, *visitors):
        for visitor in visitors:
            self.guests.pop(visitor, None)
            await self.visits.pop(visitor).aclose()

    async def reconnect(self):
        visitor = self.random.choice(VISITORS)
        if visitor not in self.guests:
            self.guests[visitor] = await self.connect(visitor)
        elif len(self.guests) > 1:
            await self.disconnect(visitor)

    async def restart(self):
        """With nobody connected the table leaves memory, and is read from the store again."""
        await self.disconnect(*self.visits)
        self.audit()
        assert not self.place.room.awake
        self.auditor.note_restart(self.now())
        observer = await self.connect("observer")
        self.seen.append((self.now(), observer.state))
        outbox = observer.connection.outbox
        outbox.put_nowait = lambda text: self.seen.append((self.now(), json.loads(text)))
        for visitor in VISITORS:
            self.guests[visitor] = await self.connect(visitor)
        self.audit()

    async def outage(self):
        seconds, actor = self.random.choice([0, 3, 40]), self.actor()
        tries = actor and self.auditor.turn and self.random.random() < 0.7
        tries = tries and actor.me["id"] not in self.auditor.removed
        self.auditor.note_outage(self.now() + seconds, cost_an_action=tries)
        accepted = self.accepted.copy()
        with self.place.failing_writes():
            for move in (self.meddle, self.manage, self.play if tries else self.manage):
                await move()
            await self.place.wait(seconds)
        assert self.accepted == accepted

    async def wait(self):
        await self.place.wait(self.random.choice([0.2, 0.2, 1, 1, 3, 3, 9, 70]))

    def actor(self):
        return next((guest for guest in self.guests.values() if guest.has_turn), None)

    async def play(self):
        if actor := self.actor():
            await self.send(actor, "act")
        elif self.random.random() < 0.2:
            await self.send(self.random.choice([*self.guests.values()]), "show")
        else:
            await self.place.wait(2)

    async def meddle(self):
        guest = self.random.choice([*self.guests.values()])
        await self.send(guest, self.pick(OWN if self.random.random() < 0.95 else HOSTS))

    async def manage(self):
        host = self.auditor.frame["table"]["host"]
        for guest in self.guests.values():
            if guest.state["you"] and guest.me["id"] == host:
                return await self.send(guest, self.pick(HOSTS))
        return await self.send(self.random.choice([*self.guests.values()]), "take_host")

    async def send(self, guest, type):
        self.audit()
        fields, sender = self.fields(guest, type), guest.state["you"] and guest.me["id"]
        is_done = await guest.try_to(type, **fields) is None
        self.accepted += Counter({type: is_done})
        self.audit(*[{"type": type, **fields}, sender] if is_done else [])

    def fields(self, guest, type):
        random, state = self.random, guest.state
        player = random.randrange(len(state["table"]["players"]))
        match type:
            case "act":
                action = choose(state, random) if guest.has_turn else {"action": "fold"}
                if action["action"] == "call" and random.random() < 0.4:
                    action = {"action": "fold"}  # short deals, so that the blinds go round
                return {"turn": state["deal"]["turn"] if state["deal"] else "", **action}
            case "join":
                name, chair = f"P{random.randrange(30)}", random.choice([None, random.randrange(8)])
                return {"name": name, "sit": random.random() < 0.9, "chair": chair} | {
                    "wait": chair is None
                }
            case "take_over":
                offers = [each.state["you"] for each in self.guests.values()]
                codes = [you["move_code"] for you in offers if you and you["move_code"]]
                return {"code": random.choice(codes or ["none"])}
            case "chat":
                return {"text": "hi"}
            case "configure":
                return {"settings": random.choice(SETTINGS)}
            case "add_bot":
                return {"level": "easy"}
            case "adjust":
                return {"player": player, "chips": random.randint(-25, 25)}
            case "remove" | "readmit" | "make_host":
                return {"player": player}
        return {}


async def walk(folder, monkeypatch, seed, steps=700):
    cards, start = Random(seed), Table.start
    monkeypatch.setattr(Table, "start", lambda table: start(table, cards.getrandbits(32)))
    monkeypatch.setattr(stored_form, "resume", partial(resume, seed=seed))
    async with table(folder, limit="none", stack=30, clock=5, fast=True) as place:
        walked = Walk(place, seed)
        await walked.run(steps)
    return walked


def test_the_walk_knows_every_message():
    mapping = TypeAdapter(Message).json_schema()["discriminator"]["mapping"]
    assert {*OWN, *HOSTS, *TOURNAMENTS_ONLY} == set(mapping)


async def test_the_rooms_promises_hold_on_a_walk_that_meets_everything(tmp_path, monkeypatch):
    walked = await walk(tmp_path, monkeypatch, seed=1, steps=1500)
    assert {*OWN, *HOSTS} - set(walked.accepted) == set()
    assert min(walked.auditor.dealt, walked.auditor.timeouts, walked.auditor.live_posts) > 3


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(100, 100 + int(os.environ.get("WALKS", "3"))))
async def test_the_rooms_promises_hold_on_more_walks(tmp_path, monkeypatch, seed):
    await walk(tmp_path, monkeypatch, seed)


def lose_the_chips(ledger, player):
    return ledger._seating.stand(player)


def settle_twice(ledger, player, full_stack, settle=Ledger.settle):
    ledger.lines[player].orders *= 2
    return settle(ledger, player, full_stack)


def restart_the_clock(self, *arguments, update=Deadlines.update):
    self._clock = None
    update(self, *arguments)


def forget_on_waking(live, *arguments, wake=LiveGame.__init__):
    wake(live, *arguments)
    live.game.seating.table.owes_blind.clear()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("promise", "owner", "name", "bug"),
    [
        ("zero sum", Ledger, "cash_out", lose_the_chips),
        ("exactly once", Ledger, "settle", settle_twice),
        ("stays removed", Host, "check_not_removed", lambda *_: None),
        ("clock: outlasted", Deadlines, "update", restart_the_clock),
        ("clock: it ran out early", deadlines, "_clock_seconds", lambda _, at, __: at.actor and 3),
        ("blinds", LiveGame, "__init__", forget_on_waking),
    ],
)
async def test_the_auditor_finds_a_planted_bug(tmp_path, monkeypatch, promise, owner, name, bug):
    monkeypatch.setattr(owner, name, bug)
    with pytest.raises(AssertionError, match=f"^{promise}"):
        await walk(tmp_path, monkeypatch, seed=1, steps=3000)
