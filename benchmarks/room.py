"""The card room under load, beside a bare echo server: python -m benchmarks.room

The server has a process of its own and the store's real settings. Only its pauses between deals
are shortened. The clients are real WebSockets on loopback, all in this process.
"""

import asyncio
import gc
import json
import multiprocessing
import tempfile
import time
from contextlib import contextmanager
from functools import partial
from itertools import pairwise
from pathlib import Path
from random import Random

import psutil
import uvicorn
from fastapi import FastAPI, WebSocket
from websockets.asyncio.client import connect

from badugi.store import deals
from badugi.store.database import Store
from badugi.web.network import listen
from badugi.web.server import open_server
from benchmarks.history import played
from tests.room.harness import choose
from tests.web.sockets import Player, new_table

TABLES, SEATS, RATE = 100, 6, 500
DEALS_A_TABLE = 100


def serve_room(folder, pipe, speed=1000):
    with open_server(folder, "127.0.0.1", 0, speed=speed) as server:
        pipe.send(server.url)
        server.run_until_stopped()


def serve_echo(_, pipe):
    app = FastAPI()

    @app.websocket("/")
    async def echo(line: WebSocket):
        await line.accept()
        async for text in line.iter_text():
            await line.send_text(text)

    listener = listen("127.0.0.1", 0)
    pipe.send(f"ws://127.0.0.1:{listener.getsockname()[1]}")
    uvicorn.Server(uvicorn.Config(app, log_level="error", ws_per_message_deflate=False)).run(
        [listener]
    )


@contextmanager
def started(serve, folder=None):
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    process = context.Process(target=serve, args=(folder, theirs))
    process.start()
    try:
        yield ours.recv(), psutil.Process(process.pid)
    finally:
        process.kill()
        process.join()


async def seat_table(url):
    settings = {"seats": SEATS, "clock": 0, "stack": 10**6}
    table_id = new_table(url, "p0", settings=settings)
    players = [await Player.connect(url, table_id, f"p{n}") for n in range(SEATS)]
    for player in players[1:]:
        await player.ask("join", name=player.name)
    await players[0].ask("start")
    for player in players:
        while not player.state["deal"]:
            await player.receive()
    return table_id, players


async def next_states(players):
    """Each player's next state frame, still as text: only the actor's needs to be read."""
    texts = []
    for player in players:
        while not (text := await player.socket.recv()).startswith('{"type":"state"'):
            assert text.startswith('{"type":"done"'), text
        texts.append(text)
    return texts


async def play(players, seconds, interval, random):
    """The time from when each action was due until all six players had been told of it."""
    texts, delays = [json.dumps(player.state) for player in players], []
    end = time.perf_counter() + seconds
    due = time.perf_counter() + random.random() * interval
    while due < end:
        deal = json.loads(texts[0])["deal"]
        actor = deal["players"][deal["actor"]]
        fields = choose(json.loads(texts[actor]), random)
        message = {"type": "act", "id": next(players[actor].ids), "turn": deal["turn"], **fields}
        await asyncio.sleep(due - time.perf_counter())
        await players[actor].socket.send(json.dumps(message))
        texts = await next_states(players)
        delays.append(time.perf_counter() - due)
        if '"actor":null' in texts[0]:
            texts = await next_states(players)
        due = due + interval if interval else time.perf_counter()
    for player, text in zip(players, texts, strict=True):
        player.state = json.loads(text)
    return delays


async def load(url, phases):
    tables = [await seat_table(url) for _ in range(TABLES)]
    gc.freeze()  # the clients' own pauses are not the server's
    results = []
    for seconds, interval in phases:
        games = (
            play(players, seconds, interval, Random(n)) for n, (_, players) in enumerate(tables)
        )
        results.append(sorted(delay for delays in await asyncio.gather(*games) for delay in delays))
    await asyncio.gather(*(player.socket.close() for _, players in tables for player in players))
    return tables[0][0], results


async def echo_rate(url, seconds):
    async def bounce():
        count = 0
        async with connect(url, proxy=None) as line:
            end = time.perf_counter() + seconds
            while time.perf_counter() < end:
                await line.send('{"type":"act","id":1,"turn":"1.2","action":"call"}')
                await line.recv()
                count += 1
        return count

    return sum(await asyncio.gather(*(bounce() for _ in range(TABLES)))) / seconds


def earlier_table(records, number):
    """The writes for a table's ended deals: as in the room, a copy for each seat and one more."""
    return [
        deals.insertion(f"{number}.{copy}", record, "room", f"earlier{number}", at)
        for at, record in enumerate(records)
        for copy in range(SEATS + 1)
    ]


def store_earlier_tables(folder, numbers):
    records = list(played(SEATS, DEALS_A_TABLE))
    with multiprocessing.get_context("spawn").Pool() as pool, Store(folder) as store:
        for changes in pool.imap(partial(earlier_table, records), numbers):
            assert store.write(changes).result() == len(changes)


async def first_frame(url, table_id):
    await (await Player.connect(url, table_id, "p0")).socket.close()


def main():
    with tempfile.TemporaryDirectory(dir=Path.cwd()) as name:  # /tmp may be memory, not a disk
        folder = Path(name)
        with started(serve_room, folder) as (url, _):
            table_id, (paced, flat_out) = asyncio.run(load(url, [(20, TABLES / RATE), (5, 0)]))
        median, tail = (1000 * paced[int(share * len(paced))] for share in (0.5, 0.99))
        print(
            f"{len(paced) / 20:.0f} actions a second at {TABLES} tables: "
            f"half announced within {median:.1f} ms, 99% within {tail:.1f} ms"
        )
        with started(serve_echo) as (url, _):
            echoes, actions = asyncio.run(echo_rate(url, 3)), len(flat_out) / 5
        print(
            f"Saturated: {actions:,.0f} actions a second, each stored and sent to {SEATS}; "
            f"a bare echo {echoes:,.0f}: {actions / echoes:.2f} of its rate"
        )
        for had, stored in pairwise((0, 2_000, 20_000)):
            store_earlier_tables(folder, range(had, stored, DEALS_A_TABLE))
            begun = time.perf_counter()
            with started(serve_room, folder) as (url, process):
                asyncio.run(first_frame(url, table_id))
                restart = time.perf_counter() - begun
                asyncio.run(load(url, [(3, TABLES / RATE)]))
                memory = process.memory_info().rss / 1e6
            print(
                f"{stored:,} deals stored: playing again in {restart:.2f} s, with {memory:.0f} MB"
            )


if __name__ == "__main__":
    main()
