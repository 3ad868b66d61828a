"""The random walk again, in a tournament of several tables. It must end, whatever has happened.

`tournament_auditor.py` says what must hold throughout. WALKS sets the number of seeds here too.
"""

import os
from contextlib import AsyncExitStack
from functools import partial
from random import Random

import pytest

from badugi.game.deal import Deal
from badugi.game.replaying import resume
from badugi.room import audience, new_tournament, stored_form, tournament_table
from badugi.room.current_deal import CurrentDeal
from tests.room.harness import Guest, levels, tournament
from tests.room.test_random_walk import HOSTS, OWN, TOURNAMENTS_ONLY, Walk
from tests.room.tournament_auditor import TournamentAuditor

pytestmark = pytest.mark.anyio
VISITORS = ["ann", "bob", "cy", "di", "ed", "flo", "gil"]
STACK = 40
MESSAGES = dict.fromkeys([*OWN, *HOSTS, *TOURNAMENTS_ONLY], 1) | {"register": 8, "come_back": 12}
ORDERS = {"start": 30, "unlock": 8, "add_time": 4, "pause": 4, "readmit": 4, "configure": 2}
ORDERS |= {"lock": 1, "add_bot": 1, "make_host": 1, "remove": 0.5, "end": 0.1}


class TournamentWalk(Walk):
    """`guests` are at their own tables. `others` are on the page, or each watch one table."""

    def __init__(self, place, seed):
        super().__init__(place, seed)
        self.auditor, self.others = TournamentAuditor(STACK), {}

    async def run(self, steps):
        moves = {self.play: 60, self.meddle: 20, self.manage: 8, self.wait: 8, self.reconnect: 2}
        moves |= {self.restart: 1, self.outage: 1}
        await self.restart()
        for visitor in VISITORS[1:5]:
            await self.send(self.guests[visitor], "register")
        for _ in range(steps):
            await self.pick(moves)()
            for guest in self.guests.values():
                self.auditor.check_is_shown_own_deal(guest.state)
                del guest.frames[: guest.frames.index(guest.state)]
        await self.see_it_end()

    async def see_it_end(self):
        await self.restart()
        await self.manage("start")
        await self.disconnect(*[key for key in self.visits if key != "page"])
        for _ in range(200):
            if self.others["page"].page["tournament"]["status"] == "running":
                await self.place.wait(30)
        assert self.others["page"].page["tournament"]["status"] != "running", "it ends"
        await self.disconnect("page")

    async def connect(self, visitor, key=None, table=None):
        room, id = self.place.room, self.place.id
        visit = room.visit_page(id, visitor) if key == "page" else room.visit(id, visitor, table)
        self.visits[key or visitor] = AsyncExitStack()
        guest = Guest(*await self.visits[key or visitor].enter_async_context(visit))
        outbox, put = guest.connection.outbox, guest.connection.outbox.put_nowait

        def audit_and_put(text):
            shown = self.place.game.tables.get(getattr(guest.connection, "table", None))
            self.auditor.see(text, shown.current.deal.events if shown and shown.current else None)
            put(text)
            assert guest.frames

        outbox.put_nowait = audit_and_put
        audit_and_put(outbox.get_nowait())
        return guest

    async def watch_every_table(self):
        """By one who is no entrant, and also by some entrant who wants to see another table."""
        for number in self.place.game.tables:
            for visitor in ("observer", VISITORS[number % len(VISITORS)]):
                if (key := f"{visitor} at {number}") not in self.visits:
                    self.others[key] = await self.connect(visitor, key, number)

    async def reconnect(self):
        visitor = self.random.choice(VISITORS)
        if visitor not in self.guests:
            self.guests[visitor] = await self.connect(visitor)
        elif len(self.guests) > 1:
            await self.disconnect(visitor)

    async def restart(self):
        await self.disconnect(*self.visits)
        await self.place.restart(down_for=self.random.choice([0, 500]))
        self.others = {"page": await self.connect("observer", "page")}
        await self.watch_every_table()
        self.guests = {visitor: await self.connect(visitor) for visitor in VISITORS}

    async def outage(self):
        accepted = self.accepted.copy()
        with self.place.failing_writes():
            for move in (self.meddle, self.manage, self.play, self.wait):
                await move()
        assert self.accepted == accepted

    async def wait(self):
        await self.place.wait(self.random.choice([0.2, 1, 1, 3, 9, 25]))

    async def meddle(self):
        guest = self.random.choice([*self.guests.values()])
        if not (guest.state["you"] and guest.me["id"] == guest.state["table"]["host"]):
            await self.send(guest, self.pick(MESSAGES))

    async def manage(self, type=None):
        for guest in self.guests.values():
            if guest.state["you"] and guest.me["id"] == guest.state["table"]["host"]:
                await self.send(guest, type or self.pick(ORDERS))

    async def send(self, guest, type):
        fields = {"register": {"name": f"P{self.random.randrange(99)}"}, "add_time": {"seconds": 9}}
        if await guest.try_to(type, **fields.get(type) or self.fields(guest, type)) is None:
            self.accepted[type] += 1
        await self.watch_every_table()


async def walk(folder, monkeypatch, seed, steps):
    cards = Random(seed)
    monkeypatch.setattr(
        tournament_table, "Deal", lambda *its: Deal(*its, seed=cards.getrandbits(32))
    )
    monkeypatch.setattr(stored_form, "resume", partial(resume, seed=seed))
    monkeypatch.setattr(new_tournament.secrets, "randbits", cards.getrandbits)
    fields = {
        "schedule": levels(4, 6, 10, 20, 40, length=40, stack=STACK, break_seconds=5),
        "entrants": 10, "seats": 3, "bots": 2, "bot_level": "easy", "prizes": [4, 3, 2, 1],
        "late_entry": True, "reentries": 1, "entries_close_after": 2, "clock": 5, "fast": True,
    }  # fmt: skip
    async with tournament(folder, **fields) as place:
        walked = TournamentWalk(place, seed)
        try:
            await walked.run(steps)
        finally:
            monkeypatch.setattr(walked.auditor, "see", lambda *_: None)
            await walked.disconnect(*walked.visits)
    return walked


async def test_a_tournaments_promises_hold_on_a_walk(tmp_path, monkeypatch):
    walked = await walk(tmp_path, monkeypatch, seed=1, steps=200)
    assert min(walked.auditor.moves, len(walked.auditor.ended), walked.auditor.cards_seen) > 1


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(100, 100 + int(os.environ.get("WALKS", "2"))))
async def test_a_tournaments_promises_hold_on_more_walks(tmp_path, monkeypatch, seed):
    await walk(tmp_path, monkeypatch, seed, steps=600)


def seat_for_everybody(current, player, seat_of=CurrentDeal.seat_of):
    return seat_of(current, player) or 0


def stay_put(reader, game, table_for=audience._table_for):
    return reader.table if reader.table in game.tables else table_for(reader, game)


def lose_a_result(table, deal):
    table.follow(table.director.end_deal(table.number, deal.events[0].stacks))


@pytest.mark.slow
@pytest.mark.parametrize(
    ("promise", "owner", "name", "bug"),
    [
        ("hidden cards", CurrentDeal, "seat_of", seat_for_everybody),
        ("follows", audience, "_table_for", stay_put),
        ("chips", tournament_table.TournamentTablePlay, "_finish_deal", lose_a_result),
    ],
)
async def test_the_auditor_finds_a_planted_bug(tmp_path, monkeypatch, promise, owner, name, bug):
    monkeypatch.setattr(owner, name, bug)
    with pytest.raises(AssertionError, match=f"^{promise}"):
        await walk(tmp_path, monkeypatch, seed=1, steps=300)
