"""How quick the analysis board is: python -m benchmarks.board [steps|solving] [--short]

`steps` walks lines through a real server, asking as the page does. `solving` solves pots that
`master` has played down to two, with one thread.
"""

import statistics
import sys
import tempfile
import time
from itertools import count
from pathlib import Path
from random import Random

import httpx2

import badugi as bg
from badugi.board.address import address_of
from badugi.board.line import follow_line
from badugi.board.solving import GOAL, Solving
from badugi.bots import load
from badugi.solver.subgame import why_unsolvable
from tests.web.serving import running

TABLES = [
    ("Six-handed fixed limit", {"players": 6}),
    ("Eight-handed no limit", {"players": 8, "limit": "none"}),
    ("Heads-up fixed limit, solved", {"players": 2}),
]


def spread(seconds):
    slowest = sorted(seconds)[-1]
    return f"median {1000 * statistics.median(seconds):,.0f} ms, slowest {1000 * slowest:,.0f} ms"


def walk_a_line(client, table, random):
    """The seconds until each step's chart, and until its values. No step is asked for twice."""
    line = []
    while True:
        query, start = {**table, "line": "-".join(line)}, time.perf_counter()
        spot = client.get("/api/board/spot", params={**query, "hurried": True}).json()
        shown = time.perf_counter() - start
        if spot["awaits_values"]:
            client.get("/api/board/spot", params=query).raise_for_status()
        yield shown, time.perf_counter() - start
        if spot["seat"] is None:
            return
        # Folds are made rare, so that lines reach the later rounds.
        mix = zip(spot["actions"], spot["all"]["mix"] or [1] * len(spot["actions"]), strict=True)
        weights = [share * (0.2 if word == "fold" else 1) for word, share in mix]
        line += random.choices(spot["actions"], weights)


def steps(lines):
    with (
        tempfile.TemporaryDirectory() as folder,
        running(Path(folder)) as server,
        httpx2.Client(base_url=server.url, trust_env=False, timeout=120) as client,
    ):
        for name, table in TABLES:
            random = Random(0)
            list(walk_a_line(client, table, random))  # loading, and any compiling
            tables = [{**table, "stacks": 40 + nth} for nth in range(lines)]
            times = [each for it in tables for each in walk_a_line(client, it, random)]
            charts, values = zip(*times, strict=True)
            print(f"{name}, {len(times)} steps")
            print(f"  the chart: {spread(charts)}; with its values: {spread(values)}")


def pots(round):
    """Six-handed deals at the start of a round of betting, with two players left."""
    bot = load("master", 0)
    for seed in count():
        deal = bg.Deal(bg.Rules(), [200] * 6, seed=seed)
        while not deal.over and deal.view(None).round < round:
            deal.apply(bot.act(deal.view(deal.actor)))
        if not why_unsolvable(deal.view(None)):
            yield follow_line(address_of(deal.view(None))).here


def solving(deals):
    Solving(next(pots(4)), ("", "")).advance()  # loading, and any compiling
    for round, wanted in ((4, deals), (3, deals), (2, max(deals // 5, 1))):
        to_one_percent, to_goal, shares = [], [], []
        for _, view in zip(range(wanted), pots(round), strict=False):
            start = time.process_time()
            pot = Solving(view, ("", ""))
            while (progress := pot.advance(pot.subgame.iterations))["share_of_pot"] >= 0.01:
                if progress["done"]:
                    break
            to_one_percent.append(time.process_time() - start)
            shares.append(pot.advance()["share_of_pot"])
            to_goal.append(time.process_time() - start)
        print(f"From round {round}, {wanted} pots, in processor time")
        print(f"  to under 1% of the pot: {spread(to_one_percent)}")
        print(f"  to {GOAL:.2%}: {spread(to_goal)}; the worst ends at {max(shares):.2%}")


if __name__ == "__main__":
    size = 3 if "--short" in sys.argv else 20
    for job in [job for job in (steps, solving) if job.__name__ in sys.argv] or (steps, solving):
        job(size)
