"""The most that can be won from a policy, heads-up in fixed limit, in the solver's model.

The response tells all 1,092 strengths apart, and may draw any number. This process walks the first
round and its draw. What lies beneath each of their ends is a job for a pool of processes.
"""

import multiprocessing
import signal
import sys
import time
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor, as_completed
from concurrent.futures.process import BrokenProcessPool
from contextlib import contextmanager
from ctypes import c_bool
from dataclasses import dataclass

import numpy as np
from threadpoolctl import threadpool_limits

from badugi._machine import leave_with_parent
from badugi.errors import BadugiError
from badugi.game.events import Started
from badugi.hands.draws import dealt_odds
from badugi.policy.batch import NOBODY
from badugi.policy.followers import Follower
from badugi.policy.forks import Findings, Fork, Lines, Walk

LEAST_STAKE = 0.002
"""In mbb. A line in which a response could win no more is scored as a showdown at once."""
_SAMPLED = 24  # lines of each stage, at each depth
_TIMED_ROUND = 3  # beneath one of its lines, batches are of a fair size


@dataclass(frozen=True)
class ExactResponse:
    """In thousandths of a big blind a deal."""

    by_seat: tuple[float, float]
    """What it wins as the big blind, and as the button."""
    margin: float
    """The most by which the lines that were too rare to walk could change the mean."""
    turns: int

    @property
    def mbb_per_deal(self) -> float:
        return sum(self.by_seat) / 2


def best_response(
    make_follower: Callable[[], Follower],
    started: Started,
    *,
    least: float = LEAST_STAKE,
    workers: int = 0,
    progress: Callable[[float], object] = lambda share: None,
) -> ExactResponse:
    """The best response to the follower that `make_follower` gives, which must be fit to pickle.

    With no workers, this process does it all, and tells no `progress`. Lines with under `least`
    mbb at stake are skipped. Raises `BadugiError` at any other table than heads-up fixed limit.
    """
    check_table(started)
    mbb = started.rules.big_blind / 1000
    walk = Walk(make_follower(), started, least * mbb)
    start = walk.start()
    with threadpool_limits(1):
        if not workers:
            worth = walk.worth(start)
        else:
            with _pool(workers, make_follower, started, walk.least) as pool:
                jobs: list[Future[Findings]] = []
                finish = _hand_out(walk, start, pool, jobs)
                for done, job in enumerate(as_completed(jobs), 1):
                    job.result()
                    progress(done / len(jobs))
                worth = finish()
    posted = started.stacks - start.deals["stacks"][0, :2]
    big_blind, button = ((worth.values[0] @ dealt_odds() - posted) / mbb).tolist()
    return ExactResponse((big_blind, button), float(worth.doubts.mean()) / mbb, worth.turns)


def check_table(started: Started) -> None:
    if len(started.stacks) != 2 or started.rules.limit != "fixed":
        raise BadugiError(
            "the exact best response is only for two players in fixed limit: "
            "at any other table, leave out --exact to train a probe"
        )


def size_of_walk(follower: Follower, started: Started) -> tuple[float, float]:
    """Roughly how many turns a best response will walk, and the processor's seconds for that.

    It follows a few lines at random, each of which stands for those left out (Knuth, 1975).
    """
    walk = Walk(follower, started, LEAST_STAKE * started.rules.big_blind / 1000)
    random, waiting = np.random.default_rng(0), [(walk.start(), 1.0)]
    turns, late = 0.0, []
    with threadpool_limits(1):
        while waiting:
            turns += sum(stands_for * len(lines.deals) for lines, stands_for in waiting)
            late += [lines for lines, _ in waiting if lines.deals["round"][0] == _TIMED_ROUND]
            branches = [
                (it, each) for lines, each in waiting for it in Fork(walk, lines).branches()
            ]
            waiting = _thinned(branches, random)
        # The least of a few timings, since the first may have kernels to compile.
        return turns, turns * min((_seconds_a_turn(walk, it) for it in late[:3]), default=0)


def _seconds_a_turn(walk: Walk, lines: Lines) -> float:
    began = time.process_time()
    turns = walk.worth(lines.take(np.array([0]))).turns
    return (time.process_time() - began) / turns


def _thinned(
    branches: list[tuple[Lines, float]], random: np.random.Generator
) -> list[tuple[Lines, float]]:
    """About _SAMPLED lines of each stage, and how many each of them now stands for."""
    stages = [(lines.deals["round"][0], lines.deals["drawing"][0]) for lines, _ in branches]
    totals = dict.fromkeys(stages, 0.0)
    for stage, (lines, stands_for) in zip(stages, branches, strict=True):
        totals[stage] += stands_for * len(lines.deals)
    thinned = []
    for stage, (lines, stands_for) in zip(stages, branches, strict=True):
        chance = min(_SAMPLED * stands_for / totals[stage], 1)
        [kept] = (random.random(len(lines.deals)) < chance).nonzero()
        if len(kept) and lines.deals["actor"][0] != NOBODY:
            thinned.append((lines.take(kept), stands_for / chance))
    return thinned


def _hand_out(
    walk: Walk, lines: Lines, pool: ProcessPoolExecutor, jobs: list[Future[Findings]]
) -> Callable[[], Findings]:
    """Add the jobs beneath these lines. The function returned puts their results together."""
    if lines.deals["round"][0] == 1 and lines.deals["actor"][0] != NOBODY:
        fork = Fork(walk, lines)
        beneath = [_hand_out(walk, branch, pool, jobs) for branch in fork.branches()]
        return lambda: fork.join(finish() for finish in beneath)
    own = [pool.submit(_do_job, lines.take(np.array([at]))) for at in range(len(lines.deals))]
    jobs += own

    def finish() -> Findings:
        values, doubts, turns = zip(*(job.result() for job in own), strict=True)
        return Findings(np.concatenate(values), np.concatenate(doubts), sum(turns))

    return finish


@contextmanager
def _pool(
    workers: int, make_follower: Callable[[], Follower], started: Started, least: float
) -> Iterator[ProcessPoolExecutor]:
    context = multiprocessing.get_context("spawn")
    is_over = context.RawValue(c_bool)  # with no lock, which a killed worker might keep
    pool = ProcessPoolExecutor(
        workers, context, _settle_in, (make_follower, started, least, is_over)
    )
    try:
        yield pool
    except BrokenProcessPool:
        raise BadugiError("a process that was finding the best response was killed") from None
    finally:
        is_over.value = True
        pool.shutdown(cancel_futures=True)


class _StoppableWalk(Walk):
    """A worker's walk, which gives up once nobody waits for it."""

    is_over: c_bool

    def worth(self, lines: Lines) -> Findings:
        if self.is_over.value:
            raise InterruptedError
        return super().worth(lines)


_job: _StoppableWalk


def _settle_in(
    make_follower: Callable[[], Follower], started: Started, least: float, is_over: c_bool
) -> None:
    global _job
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends it without a word
    sys.stdout = sys.stderr  # a policy may print
    threadpool_limits(1)
    leave_with_parent()
    _job = _StoppableWalk(make_follower(), started, least)
    _job.is_over = is_over


def _do_job(lines: Lines) -> Findings:
    return _job.worth(lines)
