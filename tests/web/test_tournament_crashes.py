"""The server is killed outright, again and again, in a tournament of 24 people."""

import asyncio
import json
import multiprocessing
import time
from collections import Counter
from contextlib import suppress
from random import Random

import pytest
from websockets import ConnectionClosed

from badugi.room.room import Room
from badugi.room.timing import Clock
from badugi.store import deals
from badugi.store.database import Store
from badugi.web.visitors import visitor_of
from tests.room.harness import levels
from tests.web.serving import in_process
from tests.web.sockets import Player, new_table

NAMES = [f"p{number}" for number in range(24)]
STACK, LEVEL_SECONDS, SPEED, PAID = 10_000, 100, 20, 8
SCHEDULE = levels(*[2] * 100, length=LEVEL_SECONDS, stack=STACK)
ROUNDING = 1e-6


class Life:
    """Everybody folds, but for one deal in which two go all in, if there is to be a `duel`.

    The server is killed within moments of that deal's last action, so that the kill falls before,
    in or after the write of its knock-out and its moves. Otherwise it is killed at a random action.
    """

    def __init__(self, random, duel):
        self.random, self.wants_duel, self.duel = random, duel, None
        self.actions_left, self.is_due = random.randint(1, 12), asyncio.Event()
        self.elapsed = 0  # as told with the latest action; a mere greeting stores no clock

    def action(self, state):
        deal, options = state["deal"], state["options"]
        live = [seat for seat in deal["seats"] if seat["live"]]
        if self.wants_duel and self.duel is None and (options["raise_to"] or deal["drawing"]):
            self.duel = deal["number"]
        is_duel = self.duel == deal["number"]
        self.actions_left -= not self.wants_duel
        draws_left = sum(3 - len(seat["drawn"]) for seat in live)
        if self.actions_left <= 0 or (is_duel and deal["drawing"] and draws_left == 1):
            self.is_due.set()
        if deal["drawing"]:
            return {"action": "draw"}
        is_raised = options["bet"] > 2
        if is_duel and not is_raised and options["raise_to"]:
            return {"action": "raise", "to": options["raise_to"]["most"]}
        is_called = sum(seat["bet"] > 2 for seat in live) > 1
        if is_raised and not is_called:
            return {"action": "call"}
        return {"action": "fold" if options["call"] else "check"}

    async def play(self, player):
        with suppress(ConnectionClosed):
            while True:
                deal = player.state["deal"]
                if player.state["options"]:
                    fields = self.action(player.state)
                    assert (await player.ask("act", turn=deal["turn"], **fields))["type"] == "done"
                    continue
                if deal and deal["number"] == self.duel and deal["actor"] is None:
                    self.is_due.set()
                await player.receive()


def elapsed(level, left):
    return level * LEVEL_SECONDS - left


def elapsed_in(state):
    return elapsed(state["tournament"]["level"]["number"], state["tournament"]["countdown"])


def check_stored(game, records, told):
    """Against the deals that each person has stored, and the time that was last `told`."""
    director = game.director
    seats = [(each.table, each.chair) for each in director.entries if each.table]
    assert len(set(seats)) == len(seats)
    assert sum(entrant.stack for entrant in director.entries) == len(NAMES) * STACK
    for player in game.roster:
        won = sum(record.payoffs[record.seat] for record in records[player.name])
        assert game.stack_of(player) == STACK + won
        assert bool(game.table_of(player)) == (game.stack_of(player) > 0 and not game.is_over)
    stored = elapsed(director.clock.number, director.clock.left)
    assert told - ROUNDING <= stored


def check_resumed(state, game, before, seconds_up):
    """A player's first frame, against the store as the kill left it and their last frame."""
    director, entry = game.director, state["tournament"]["entry"]
    stored = director.standing_of(str(entry["id"]))
    assert (entry["stack"], entry["table"]) == (stored.stack, stored.table)
    assert entry["place"] == stored.place
    assert before["tournament"]["entry"]["place"] in (None, entry["place"])
    if stored.table:
        (own,) = [each for each in state["table"]["players"] if each["id"] == entry["id"]]
        assert (state["tournament"]["table"], own["chair"]) == (stored.table, stored.chair)
    if before["own"] and state["deal"] and state["deal"]["number"] == before["deal"]["number"]:
        assert len(state["events"]["list"]) >= int(before["deal"]["turn"].split(".")[1])
        if state["deal"]["turn"] == before["deal"]["turn"]:
            assert (state["deal"], state["own"]) == (before["deal"], before["own"])
    since_stored = elapsed_in(state) - elapsed(director.clock.number, director.clock.left)
    assert -ROUNDING <= since_stored <= SPEED * seconds_up


async def one_life(url, process, id, life, game, last_told, born):
    players = [await Player.connect(url, id, name) for name in NAMES]
    for player, before in zip(players, last_told, strict=False):
        check_resumed(player.state, game, before, time.monotonic() - born)
    if game is None:
        for player in players[1:]:
            await player.ask("register", name=player.name)
    playing = asyncio.gather(*map(life.play, players))
    await asyncio.wait(
        [playing, asyncio.create_task(life.is_due.wait())], return_when="FIRST_COMPLETED"
    )
    await asyncio.sleep(life.random.uniform(0, 0.03))
    process.kill()
    await playing
    for frame in (json.loads(text) for player in players for text in player.texts):
        if (events := frame.get("events")) and events["start"] and events["list"]:
            life.elapsed = max(life.elapsed, elapsed_in(frame))
    return [player.state for player in players]


def as_left(folder, id):
    with Store(folder) as store:
        assert list(store.read("PRAGMA integrity_check")) == [("ok",)]
        records = {name: list(deals.owned_by(store, visitor_of(f"{name:_<43}"))) for name in NAMES}
        return Room(store, Clock()).stored(id), records


@pytest.mark.skipif(
    "forkserver" not in multiprocessing.get_all_start_methods(), reason="needs fork"
)
@pytest.mark.slow
def test_thirty_kills_lose_no_chip_seat_place_or_time(tmp_path):
    random, kills, id, game, last_told = Random(1), Counter(), None, None, []
    fields = {"entrants": 24, "schedule": SCHEDULE, "prizes": [1] * PAID, "start": "full"}
    while not (game and game.is_over) and (kills["in all"] < 30 or kills["at the last table"] < 2):
        is_new_bubble = game and game.director.hand_for_hand and kills["on the bubble"] < 3
        life = Life(random, duel=not is_new_bubble and random.random() < 0.9)
        born = time.monotonic()
        with in_process(tmp_path, SPEED) as (url, process):
            id = id or new_table(url, NAMES[0], "tournaments", clock=600, fast=True, **fields)
            playing = one_life(url, process, id, life, game, last_told, born)
            last_told = asyncio.run(asyncio.wait_for(playing, 60))
        before, (game, records) = game, as_left(tmp_path, id)
        check_stored(game, records, life.elapsed)
        tables = zip(before.director.entries if before else [], game.director.entries, strict=False)
        kills["in all"] += 1
        kills["at a move"] += any(now.table not in (None, was.table) for was, now in tables)
        kills["on the bubble"] += game.director.hand_for_hand
        kills["at the last table"] += len(game.director.tables) == 1
    print(dict(kills))
    assert kills["in all"] >= 30
    assert min(kills.values()) >= 2
