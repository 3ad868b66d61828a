"""Tables while fifty visitors load every study page: python -m benchmarks.study_load [--short]

The same tables play alone and then under that load, in one run. The visitors are threads of
another process, each with one connection. Each takes the pages in a different order, with their
scripts, styles and API calls, and asks questions of its own, so that few answers are cached.
`--short` only shows that all this works: it has four visitors, and workers that retire at once.
"""

import asyncio
import gc
import json
import multiprocessing
import re
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import closing, suppress
from functools import partial
from http.client import HTTPConnection
from pathlib import Path
from random import Random
from urllib.parse import urlencode, urljoin, urlsplit

import psutil

from badugi.store import deals
from badugi.store.database import Store
from badugi.web.runner import Runner, RunnerLimits
from badugi.web.server import open_server
from badugi.web.visitors import visitor_of
from benchmarks.history import played
from benchmarks.room import SEATS, play, seat_table, started

TABLES, RATE = 20, 100
VISITORS, DEALS_EACH = 50, 40
SPELL = 3
"""Seconds of play between two looks at the memory, and at whether the visitors have finished."""
_NAMED_FILE = re.compile(r'(?:src=|href=|from |import )"((?:/static/|\.)[\w./-]+\.(?:js|css|svg))"')
_DECK = [rank + suit for rank in "A23456789TJQK" for suit in "cdhs"]


def secret_of(number):
    return f"visitor{number:_<36}"


class Refused(Exception):
    """The server is too busy. The page would say so, and ask no more."""


class Browser:
    def __init__(self, url, number):
        self.random, self.statuses = Random(number), Counter()
        self._line = HTTPConnection(urlsplit(url).netloc, timeout=600)
        self._headers = {
            "Cookie": f"badugi={secret_of(number)}",
            "Content-Type": "application/json",
        }

    def fetch(self, path, body=None):
        self._line.request("POST" if body else "GET", path, body, self._headers)
        answer = self._line.getresponse()
        text = answer.read().decode()
        self.statuses[answer.status] += 1
        if answer.status in (429, 503):
            raise Refused
        assert answer.status == 200, (path, text)
        return text

    def open(self, path):
        """A page, and all the files that it names or imports, as if none were cached."""
        paths = [path]
        for each in paths:
            named = {urljoin(each, name) for name in _NAMED_FILE.findall(self.fetch(each))}
            paths += sorted(named - set(paths))

    def api(self, path, body=None, **query):
        address = f"/api/{path}?{urlencode(query, doseq=True)}"
        return json.loads(self.fetch(address, body and json.dumps(body)))


def odds(browser):
    cards = browser.random.sample(_DECK, 8)
    hands = ["".join(cards[:4]), "".join(cards[4:])]
    browser.open("/odds")
    browser.api("odds/equity", hand=hands)
    browser.api("odds/draw", hand=hands[0])
    browser.api("odds/discard", hand=hands)
    browser.api("odds/starting")


def board(browser):
    draws = [f"draw{browser.random.randint(1, 3)}" for _ in range(4)]
    line = "raise call {} {} check bet call {} {}".format(*draws)
    browser.open("/board")
    browser.api("board/spot", players=browser.random.randint(3, 6), hurried=True)
    spot = {"players": 2, "line": line, "hand": "".join(browser.random.sample(_DECK, 4))}
    browser.api("board/spot", **spot, hurried=True)
    browser.api("board/spot", **spot)


def trainer(browser):
    spot = {"topic": "opening", "players": 6, "seed": browser.random.randrange(10**9)}
    browser.open("/train")
    call = browser.api("train/spot", **spot)["own"]["options"]["call"]
    browser.api("train/study", **spot)
    for effort in ("quick", "full"):
        browser.api("train/answer", {"action": "call" if call else "check"}, **spot, effort=effort)


def review(browser):
    browser.open("/review")
    for part in ("games", "players", "total"):
        browser.api(f"review/{part}")
    key = browser.random.choice(browser.api("review/deals")["deals"])["key"]
    browser.open("/review/stats")
    browser.api("review/stats")
    browser.open("/review/enter")
    browser.open(f"/review/deal/{key}")
    browser.api(f"review/deal/{key}")
    turns = browser.api(f"coach/deals/{key}")["turns"]
    for effort in ("quick", "full"):
        for turn in turns:
            browser.api(f"coach/deals/{key}/{turn['event']}", effort=effort)


def bomb(browser):
    rule_seed = browser.random.randrange(2, 10**6)
    for page in ("", "/manual", "/play"):
        browser.open(f"/bomb{page}?rule_seed={rule_seed}")
    browser.api("bomb/table", rule_seed=rule_seed)
    browser.api("bomb/play", {"rule_seed": rule_seed, "seed": 1})


def learn(browser):
    for page in ("guide", "rules", "advice", "room"):
        browser.open(f"/learn/{page}")


PARTS = [odds, board, trainer, review, bomb, learn]


def visit(url, number):
    browser = Browser(url, number)
    for part in browser.random.sample(PARTS, len(PARTS)):
        with suppress(Refused):
            part(browser)
    return browser.statuses


def visit_at_once(url, visitors):
    with ThreadPoolExecutor(visitors) as threads:
        return sum(threads.map(partial(visit, url), range(visitors)), Counter())


def serve(limits, folder, pipe):
    with (
        closing(Runner(limits)) as runner,
        open_server(folder, "127.0.0.1", 0, speed=1000, runner=runner) as server,
    ):
        pipe.send(server.url)
        server.run_until_stopped()


def megabytes(server):
    """With its workers. What they share is counted in each."""
    total = 0
    for process in [server, *server.children()]:
        with suppress(psutil.NoSuchProcess):
            total += process.memory_info().rss
    return total / 1e6


async def play_until(is_over, tables, server):
    """Gives the actions' delays in order, and the memory after each spell."""
    delays, memory, random = [], [], Random(0)
    while not (memory and is_over()):
        games = [play(players, SPELL, TABLES / RATE, random) for _, players in tables]
        delays += [delay for found in await asyncio.gather(*games) for delay in found]
        memory.append(megabytes(server))
    return sorted(delays), memory


def after(seconds):
    end = time.monotonic() + seconds
    return lambda: time.monotonic() > end


def milliseconds(delays, share):
    return 1000 * delays[int(share * len(delays))]


def report(when, delays, alone):
    median, tail = milliseconds(delays, 0.5), milliseconds(delays, 0.99)
    in_time = sum(delay <= 0.1 for delay in delays) / len(delays)
    print(
        f"{when}: {in_time:.2%} of {len(delays):,} actions announced within 100 ms; "
        f"half within {median:.1f} ms, 99% within {tail:.1f} ms: "
        f"{median / milliseconds(alone, 0.5):.1f} and {tail / milliseconds(alone, 0.99):.1f} "
        "times the room alone",
        flush=True,
    )


async def measure(url, server, visitors, idle_seconds):
    tables = [await seat_table(url) for _ in range(TABLES)]
    gc.freeze()  # the clients' own pauses are not the server's
    alone, before = await play_until(after(idle_seconds / 4), tables, server)
    report("Alone", alone, alone)

    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as crowd:
        await asyncio.wrap_future(crowd.submit(secret_of, 0))  # its start is no part of the load
        begun, visits = time.monotonic(), crowd.submit(visit_at_once, url, visitors)
        loaded, during = await play_until(visits.done, tables, server)
    report(f"With {visitors} visitors", loaded, alone)
    statuses = visits.result()
    print(
        f"They made {statuses.total():,} requests in {time.monotonic() - begun:.0f} s, "
        f"of which {statuses.total() - statuses[200]} were refused as too many"
    )

    _, later = await play_until(after(idle_seconds + SPELL), tables, server)
    print(
        f"Memory, workers included: {before[-1]:.0f} MB alone, up to {max(during):.0f} under load, "
        f"{later[-1]:.0f} after {idle_seconds:g} s: {later[-1] / before[-1]:.2f} times the first"
    )
    await asyncio.gather(*(player.socket.close() for _, players in tables for player in players))


def main():
    is_short = sys.argv[1:] == ["--short"]
    visitors, limits = (4, RunnerLimits(idle_seconds=5)) if is_short else (VISITORS, RunnerLimits())
    with tempfile.TemporaryDirectory(dir=Path.cwd()) as name:  # /tmp may be memory, not a disk
        with Store(Path(name)) as store:
            records = played(SEATS, visitors * DEALS_EACH)
            for number in range(visitors):
                own = [next(records) for _ in range(DEALS_EACH)]
                deals.add(store, visitor_of(secret_of(number)), own, "import")
        with started(partial(serve, limits), Path(name)) as (url, server):
            asyncio.run(measure(url, server, visitors, limits.idle_seconds))


if __name__ == "__main__":
    main()
