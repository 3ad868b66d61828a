"""A large tournament, and its page: python -m benchmarks.tournament [--entrants N] [--seconds N]

The server has a process of its own, with the store's real settings and the real clock. Every
entrant is a person on a real WebSocket, who thinks for one to four seconds.
"""

import argparse
import asyncio
import gc
import json
import tempfile
import time
from collections import defaultdict
from functools import partial
from itertools import islice
from pathlib import Path
from random import Random

from benchmarks.room import serve_room, started
from tests.room.harness import choose, levels
from tests.web.sockets import Player, new_table

THINKING = (1, 4)
WATCHERS, ROUNDS, TRIES = 150, 60, 3
# Short stacks and levels, so that a run of minutes has knock-outs, moves and broken tables.
SCHEDULE = levels(100, 150, 200, 300, length=30, stack=1000)


class Announcements:
    """When each action was sent, and when the last player of its deal heard of it."""

    def __init__(self):
        self.sent, self.heard = defaultdict(dict), {}
        self.moves = 0

    def note_sending(self, turn):
        deal, events = map(int, turn.split("."))
        self.sent[deal][events] = time.perf_counter()

    def note_frame(self, frame):
        if frame["own"]:
            deal, events = map(int, frame["deal"]["turn"].split("."))
            for at in range(frame["events"]["start"], events):
                self.heard[deal, at] = time.perf_counter()

    def delays(self):
        sent = {(deal, at): when for deal, its in self.sent.items() for at, when in its.items()}
        assert sent.keys() <= self.heard.keys(), "an action was never announced"
        return sorted(self.heard[action] - when for action, when in sent.items())


async def take_part(player, announcements, is_over, random):
    async def act(state):
        await asyncio.sleep(random.uniform(*THINKING))
        if not is_over.is_set():
            turn = state["deal"]["turn"]
            announcements.note_sending(turn)
            message = {"type": "act", "id": next(player.ids), "turn": turn, **choose(state, random)}
            await player.socket.send(json.dumps(message))

    answered, table = None, None
    async with asyncio.TaskGroup() as thoughts:
        async for text in player.socket:
            frame = json.loads(text)
            assert frame["type"] in ("state", "done"), frame
            if frame["type"] == "state" and frame["deal"]:
                announcements.note_frame(frame)
                if frame["own"]:
                    announcements.moves += table not in (None, frame["tournament"]["table"])
                    table = frame["tournament"]["table"]
                if frame["options"] and frame["deal"]["turn"] != answered:
                    answered = frame["deal"]["turn"]
                    thoughts.create_task(act(frame))


async def follow(page):
    async for text in page.socket:
        page.state = json.loads(text)


async def play(url, entrants, seconds):
    fields = {"entrants": entrants, "schedule": SCHEDULE, "plays": False}
    id = new_table(url, "host", "tournaments", **fields)
    for number in range(entrants):
        page = await Player.connect(url, id, f"p{number}", "tournaments")
        assert (await page.ask("register", name=page.name))["type"] == "done"
        await page.socket.close()
    announcements, is_over, players, pages = Announcements(), asyncio.Event(), [], []
    async with asyncio.TaskGroup() as tasks:
        for number in range(entrants):
            players.append(await Player.connect(url, id, f"p{number}"))
            tasks.create_task(take_part(players[-1], announcements, is_over, Random(number)))
        for name in [*(f"w{number}" for number in range(entrants // 5)), "host"]:
            pages.append(await Player.connect(url, id, name, "tournaments"))
            tasks.create_task(follow(pages[-1]))
        gc.freeze()  # the clients' own pauses are not the server's
        await pages[-1].socket.send(json.dumps({"type": "start", "id": 1}))
        await asyncio.sleep(seconds)
        is_over.set()
        await asyncio.sleep(2 * THINKING[1])  # for the last actions to be announced
        await asyncio.gather(*(each.socket.close() for each in (*pages, *players)))
    return announcements, pages[0].state["tournament"]["players_left"], len(pages) - 1


async def page_cost(url, process, entrants):
    """The server's processor time and the bytes for one more watcher, at each change."""
    fields = {"entrants": entrants, "bots": entrants - 1, "schedule": levels(2, length=3600)}
    id = new_table(url, "host", "tournaments", clock=600, **fields)
    host = await Player.connect(url, id, "host", "tournaments")
    for type in ("start", "pause"):
        await host.ask(type)

    async def one_try(pages):
        before = sum(process.cpu_times()[:2])
        for title in map(str, islice(host.ids, ROUNDS)):
            await host.ask("configure", settings={"title": title})
            for page in pages:
                while page.state["tournament"]["title"] != title:
                    await page.receive()
        return sum(process.cpu_times()[:2]) - before

    async def seconds_for(pages):
        return min([await one_try(pages) for _ in range(TRIES)])

    pages = [await Player.connect(url, id, "w", "tournaments")]
    for_one = await seconds_for(pages)
    pages += [await Player.connect(url, id, f"w{n}", "tournaments") for n in range(WATCHERS)]
    for_many = await seconds_for(pages)
    await asyncio.gather(*(page.socket.close() for page in (host, *pages)))
    return (for_many - for_one) / (WATCHERS * ROUNDS), len(pages[0].texts[-1])


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--entrants", type=int, default=500)
    parser.add_argument("--seconds", type=int, default=300)
    asked = parser.parse_args()
    with tempfile.TemporaryDirectory(dir=Path.cwd()) as name:  # /tmp may be memory, not a disk
        with started(partial(serve_room, speed=1), Path(name) / "play") as (url, process):
            playing = play(url, asked.entrants, asked.seconds)
            announcements, left, watchers = asyncio.run(playing)
            busy, memory = sum(process.cpu_times()[:2]), process.memory_info().rss / 1e6
        delays = announcements.delays()
        median, tail = (1000 * delays[int(share * len(delays))] for share in (0.5, 0.99))
        in_time = sum(delay <= 0.1 for delay in delays) / len(delays)
        print(
            f"{asked.entrants} entrants and {watchers} on the page, for {asked.seconds} s: "
            f"{len(delays):,} actions, {announcements.moves} moves, {left} players left\n"
            f"{in_time:.2%} announced within 100 ms: half within {median:.1f} ms, "
            f"99% within {tail:.1f} ms\n"
            f"The server took {busy:.0f} s of processor time in all, and {memory:.0f} MB"
        )
        with started(serve_room, Path(name) / "page") as (url, process):
            for entrants in (50, 500):
                cost, size = asyncio.run(page_cost(url, process, entrants))
                print(
                    f"The page of {entrants} entrants, for each watcher at each change: "
                    f"{1e6 * cost:.0f} µs and {size:,} bytes"
                )


if __name__ == "__main__":
    main()
