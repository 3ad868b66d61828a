"""The solver's speed, and its play with real cards: python -m benchmarks.solver [WHAT] [PRESET]

WHAT is `training`, `decisions` or `cards`; by default all three. The preset is for `training`.
"""

import statistics
import subprocess
import sys
import time
from random import Random

import badugi as bg
from badugi.bots import load, play_deal
from badugi.solver import load_strategy, look_up
from badugi.solver.cfr import Learner
from badugi.solver.model import badugi_form
from badugi.solver.presets import PRESETS

RULES = bg.Rules()
FIRST_DECISION = """
import time
start = time.perf_counter()
import badugi as bg
from badugi.bots import load
load("solver").act(bg.Deal(bg.Rules(), [200, 200]).view(1))
print(time.perf_counter() - start)
"""


def seconds(job, *arguments, **options):
    start = time.perf_counter()
    job(*arguments, **options)
    return time.perf_counter() - start


def training(preset="full"):
    """Early iterations, which skip the least. One thread and two take turns."""
    learner = Learner(badugi_form(PRESETS[preset].shape))
    for _ in range(8):
        learner.iterate(threads=2)
    times = [[seconds(learner.iterate, threads=threads) for threads in (1, 2)] for _ in range(4)]
    one, two = map(statistics.mean, zip(*times, strict=True))
    print(f"An iteration of the {preset} preset: {one:.2f} s on one thread, {two:.2f} s on two")
    print(f"  two threads are {one / two:.2f} times as fast")


class Timed:
    def __init__(self, name):
        self.bot, self.times = load(name, 0), []

    def act(self, view):
        start = time.perf_counter()
        action = self.bot.act(view)
        self.times.append(time.perf_counter() - start)
        return action


def values(line):
    assert look_up(line).values is not None


def decisions(*_):
    first = float(subprocess.check_output([sys.executable, "-c", FIRST_DECISION]))
    print(f"The first decision, imports and the file included: {first:.2f} s")
    bots = [Timed("solver"), Timed("book")]
    for seed in range(5000):
        play_deal(bg.Deal(RULES, [200, 200], seed=seed), bots[:: 1 if seed % 2 else -1])
    for name, bot in zip(("solver", "book"), bots, strict=True):
        median, mean, most = (
            1000 * f(bot.times) for f in (statistics.median, statistics.mean, max)
        )
        print(f"  {name}: median {median:.3f} ms, mean {mean:.3f} ms, slowest {most:.0f} ms")

    print(f"The first look-up with values: {seconds(values, ''):.2f} s")
    lines = ["raise", *(f"raise call {'draw1 draw1 bet call ' * n}draw1 draw1" for n in range(3))]
    for round, line in enumerate(lines, 1):
        print(f"  round {round}: {1000 * seconds(values, line):.0f} ms")


def mbb(results):
    mean, error = statistics.fmean(results), statistics.stdev(results) / len(results) ** 0.5
    return f"{1000 * mean / RULES.big_blind:+.1f} ± {1960 * error / RULES.big_blind:.1f} mbb a deal"


def twins(seed):
    """Two deals, in the second of which each seat is dealt and draws the other's cards."""
    deck = Random(seed).sample(range(52), 52)
    swapped = [deck[at ^ 1] for at in range(8)] + deck[30:] + deck[8:30]
    return [bg.Deal(RULES, [200, 200], deck=cards, duplicate=True) for cards in (deck, swapped)]


def cards(*_):
    solver, book = load("solver", 0), load("book", 0)
    won = []
    for seed in range(20_000):
        first, second = (bg.Deal(RULES, [200, 200], seed=seed, duplicate=True) for _ in range(2))
        play_deal(first, [solver, book])
        play_deal(second, [book, solver])
        won.append((first.payoffs[0] + second.payoffs[1]) / 2)
    print(f"solver against book, {2 * len(won):,} duplicate deals: {mbb(won)}", flush=True)
    button = [
        sum(play_deal(deal, [solver, solver]).payoffs[1] for deal in twins(seed)) / 2
        for seed in range(250_000)
    ]
    print(f"The button in self-play, {2 * len(button):,} deals: {mbb(button)}")
    figures = load_strategy().exploitability
    print(f"  in the model: between {-figures.big_blind:.1f} and {figures.button:.1f}")


if __name__ == "__main__":
    jobs = {job.__name__: job for job in (training, decisions, cards)}
    for name in sys.argv[1:2] or jobs:
        jobs[name](*sys.argv[2:])
