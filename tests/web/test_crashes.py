"""The server is killed outright, again and again, in the midst of play."""

import asyncio
import multiprocessing
from contextlib import suppress
from random import Random

import pytest
from websockets import ConnectionClosed

from badugi.game.actions import Call, Check, Draw, Fold, Raise
from badugi.game.events import action_of
from badugi.room.room import Room
from badugi.room.timing import Clock
from badugi.store import deals
from badugi.store.database import Store
from tests.room.harness import choose
from tests.web.serving import in_process
from tests.web.sockets import Player, new_table

NAMES = ["ann", "bob", "cy"]
STACK = 1000


async def play(player, random, acknowledged, moved):
    with suppress(ConnectionClosed):
        while True:
            if player.has_turn:
                turn, fields = player.state["deal"]["turn"], choose(player.state, random)
                assert (await player.ask("act", turn=turn, **fields))["type"] == "done"
                acknowledged[turn] = fields
                moved.set()
            else:
                await player.receive()


def moment(state):
    return tuple(map(int, state["deal"]["turn"].split(".")))


async def one_life(url, process, table_id, random, acknowledged, last_seen):
    players = [await Player.connect(url, table_id, name) for name in NAMES]
    for player, before in zip(players, last_seen, strict=False):
        state = player.state
        assert moment(state) >= moment(before)
        if moment(state) == moment(before):
            assert (state["deal"], state["own"]) == (before["deal"], before["own"])
        deal = state["deal"]
        in_pot = 0 if deal["actor"] is None else deal["pot"]
        assert sum(seat["stack"] for seat in deal["seats"]) + in_pot == STACK * 4
        assert sum(line["stack"] for line in state["table"]["players"]) == STACK * 4
    if not last_seen:
        for player in players[1:]:
            await player.ask("join", name=player.name)
        await players[0].ask("start")
    was_mid_deal = bool(last_seen) and players[0].state["deal"]["actor"] is not None

    moved = asyncio.Event()
    playing = asyncio.gather(*(play(player, random, acknowledged, moved) for player in players))
    await moved.wait()
    await asyncio.sleep(random.uniform(0, 0.05))
    process.kill()
    await playing
    return [player.state for player in players], was_mid_deal


@pytest.mark.skipif(
    "forkserver" not in multiprocessing.get_all_start_methods(), reason="needs fork"
)
@pytest.mark.slow
def test_fifty_kills_lose_no_acknowledged_action_and_no_chip(tmp_path):
    random, acknowledged, last_seen, mid_deal, table_id = Random(1), {}, [], 0, None
    for _ in range(51):
        with in_process(tmp_path, speed=500) as (url, process):
            settings = {"seats": 4, "stack": STACK, "clock": 0}
            table_id = table_id or new_table(url, "ann", settings=settings, bots=["medium"])
            life = one_life(url, process, table_id, random, acknowledged, last_seen)
            last_seen, was_mid_deal = asyncio.run(asyncio.wait_for(life, 30))
            mid_deal += was_mid_deal

    with Store(tmp_path) as store:
        assert list(store.read("PRAGMA integrity_check")) == [("ok",)]
        current = Room(store, Clock()).stored(table_id).current
        ended = deals.at_table(store, table_id, deals.SPECTATORS, before=10**6, most=10**6)
    events = {number: record.events for number, record in ended.items()}
    events[current.number] = current.deal.view(None).events
    assert sorted(events) == list(range(1, current.number + 1))
    assert mid_deal >= 30
    for turn, fields in acknowledged.items():
        number, at = map(int, turn.split("."))
        event = events[number][at]
        kinds = {"fold": Fold(), "check": Check(), "call": Call(), "draw": Draw()}
        assert action_of(event) == kinds.get(fields["action"], Raise(fields.get("to")))
        assert getattr(event, "count", 0) == len(fields.get("cards", []))
