"""Nobody is sent a card that they may not know."""

import asyncio
import json
from random import Random
from urllib.request import ProxyHandler, Request, build_opener

from badugi.game.table import Table
from tests.room.harness import choose
from tests.room.hidden_cards import CARD, may_know
from tests.web.serving import running
from tests.web.sockets import Player, cookie, new_table

DEALS = 40
STUCK_SECONDS = 300  # for one step: how long the whole play takes depends on the machine


async def play(player, random):
    while (deal := player.state["deal"] or {"number": 0})["number"] <= DEALS:
        async with asyncio.timeout(STUCK_SECONDS):
            if player.has_turn:
                await player.ask("act", turn=deal["turn"], **choose(player.state, random))
            else:
                await player.receive()
            is_between_deals = player.state["own"] and player.state["deal"]["actor"] is None
            if is_between_deals and random.random() < 0.1:
                await player.ask("show")


async def play_all(url, table_id):
    names = ["ann", "bob", "cy", "di", "watcher", "stranger"]
    players = [await Player.connect(url, table_id, name) for name in names]
    for player in players[1:5]:
        await player.ask("join", name=player.name, sit=player.name != "watcher")
    await players[0].ask("start")
    await asyncio.gather(*(play(player, Random(player.name)) for player in players))
    await asyncio.gather(*(player.socket.close() for player in players))
    return players


def test_every_frame_holds_only_cards_that_its_reader_may_know(tmp_path, monkeypatch):
    dealt, start = {}, Table.start

    def start_and_note(table):
        dealt[len(dealt) + 1] = start(table), table.chairs
        return table.deal

    monkeypatch.setattr(Table, "start", start_and_note)
    with running(tmp_path, speed=400) as server:
        settings = {"seats": 6, "clock": 0, "stack": 10_000}
        table_id = new_table(server.url, "ann", settings=settings, bots=["easy", "medium"])
        players = asyncio.run(play_all(server.url, table_id))
        logs = {}
        for player in players:
            request = Request(
                f"{server.url}/api/tables/{table_id}/log", headers=cookie(player.name)
            )
            with build_opener(ProxyHandler({})).open(request) as response:
                logs[player.name] = json.load(response)["deals"]

    for player in players:
        lines = player.state["table"]["players"]
        chair = next((line["chair"] for line in lines if line["name"] == player.name), None)
        seen, number, length = 0, 0, 0
        for text in player.texts:
            frame = json.loads(text)
            if deal := frame.get("deal"):
                number, length = map(int, deal["turn"].split("."))
            cards, allowed = set(CARD.findall(text)), set()
            if number:
                record, chairs = dealt[number]
                allowed = may_know(
                    record.events[:length], chair if chair is None else chairs.index(chair)
                )
            assert cards <= allowed
            seen += len(cards)
            if deal:  # the events alone tell the reader all that they may know
                if frame["events"]["start"] == 0:
                    in_events = set()
                in_events.update(CARD.findall(json.dumps(frame["events"])))
                assert in_events == allowed
                has_turn = chair is not None and deal["actor"] == chairs.index(chair)
                assert (frame["options"] is not None) == has_turn
        assert seen > (DEALS if chair is None else 50 * DEALS)  # so the search does find cards
        assert len(logs[player.name]) == 20
        for entry in logs[player.name]:
            record, chairs = dealt[entry["number"]]
            allowed = may_know(record.events, chair if chair is None else chairs.index(chair))
            assert set(CARD.findall(json.dumps(entry))) == allowed
