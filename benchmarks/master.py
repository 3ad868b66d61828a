"""`master`'s speed, at the table and in training: python -m benchmarks.master"""

import multiprocessing
import time
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from statistics import fmean, quantiles
from tempfile import TemporaryDirectory

from threadpoolctl import threadpool_limits

import badugi as bg
from badugi.bots import load, play_deal
from badugi.master.model import FAMILIES
from badugi.master.policy import shipped_policy
from badugi.master.training import PLANS, FamilyTraining

DEALS, STEPS = 400, 40


class Timed:
    """What a bot does after a deal is charged to its last decision."""

    def __init__(self, name):
        self.bot, self.seconds = load(name, 0), []

    def act(self, view):
        began = time.perf_counter()
        action = self.bot.act(view)
        self.seconds.append(time.perf_counter() - began)
        return action

    def finish(self, view):
        began = time.perf_counter()
        getattr(self.bot, "finish", bool)(view)
        if self.seconds:
            self.seconds[-1] += time.perf_counter() - began


def decision_ms(name, limit, players):
    """Among `book`s, so that it must read all their moves for itself, and with stacks that differ,
    so that no deal can use what was worked out for another."""
    timed, others = Timed(name), [load("book", seat) for seat in range(players - 1)]
    for seed in range(DEALS):
        seat = seed % players
        deal = bg.Deal(bg.Rules(limit=limit), [200 + seed] * players, seed=seed)
        play_deal(deal, [*others[:seat], timed, *others[seat:]])
    times = [1000 * seconds for seconds in timed.seconds[10:]]
    return fmean(times), quantiles(times, n=100)[-1]


def training_rate(family, ready):
    """Decisions a second, from the shipped networks, whose deals are as long as a training's."""
    with threadpool_limits(1), TemporaryDirectory() as folder:
        training = FamilyTraining(family, PLANS["full"][family], Path(folder) / "none")
        learner = training.learner
        for own, shipped in zip(
            learner.networks, shipped_policy().networks.by_family[family], strict=True
        ):
            for weights, learned in zip(own, shipped, strict=True):
                weights[:] = learned
        training.step()
        ready.wait()
        began, before = time.perf_counter(), learner.decisions
        for _ in range(STEPS):
            training.step()
        return (learner.decisions - before) / (time.perf_counter() - began)


def training_rates(families):
    context = multiprocessing.get_context("spawn")
    with context.Manager() as manager, ProcessPoolExecutor(len(families), context) as pool:
        ready = manager.Barrier(len(families))
        return list(pool.map(training_rate, families, [ready] * len(families)))


def main():
    for limit, players in [(limit, players) for limit in ("fixed", "none") for players in (2, 8)]:
        (mean, slow), (experts, _) = (
            decision_ms(it, limit, players) for it in ("master", "expert")
        )
        print(
            f"A decision, {players} players, {limit}: {mean:.2f} ms, 99% within {slow:.2f}; "
            f"{mean / experts:.2f} times the expert's time"
        )
    alone = [training_rates([family])[0] for family in FAMILIES]
    for family, rate in zip(FAMILIES, alone, strict=True):
        print(f"Training {family} on one core: {rate:,.0f} decisions a second")
    both = sum(training_rates(FAMILIES))
    print(f"Both at once: {both:,.0f}, which is {both / fmean(alone):.2f} times one core")


if __name__ == "__main__":
    main()
