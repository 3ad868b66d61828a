"""Equity: enumerated where that is quick, and otherwise sampled."""

import time
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from typing import TypedDict, Unpack

from badugi._machine import cores
from badugi.cards import CardsLike
from badugi.errors import BadugiError
from badugi.odds.exact import StubRunsOut, enumerate_showdowns, is_quick
from badugi.odds.query import Query, Rank, check_count, parse_query
from badugi.odds.sampling import Sampler
from badugi.odds.showdowns import Equities, ShowdownSums

MAX_SAMPLES = 10_000_000_000
MAX_THREADS = 256
MARGIN = 0.001
_PATIENCE = 500  # chunks spent on reaching the usual margin: a few seconds of one core


class Effort(TypedDict, total=False):
    samples: int | None
    """Sample this many deals, even where enumerating would be quick."""
    margin: float
    """Otherwise stop sampling when every 95% margin is this narrow."""
    seconds: float | None
    """Stop sampling after this long, whatever the margin."""
    seed: int | None
    threads: int | None
    """By default, one for each core."""
    progress: Callable[[float], object] | None
    """Called every few milliseconds with the share that is done. It may raise, to stop the run."""


def part_of(effort: Effort, part: int, parts: int) -> Effort:
    """The effort for one of several runs, which share the time and the progress bar."""
    seconds, report = effort.get("seconds"), effort.get("progress")

    def progress(done: float) -> None:
        if report:
            report((part + done) / parts)

    return effort | Effort(seconds=seconds and seconds / parts, progress=progress)


def equity(
    hands: Iterable[CardsLike],
    *,
    draws: int = 3,
    dead: CardsLike = (),
    pat: Rank | None = None,
    keep: Rank | None = None,
    **effort: Unpack[Effort],
) -> Equities:
    """The share of the pot that each of 2 to 8 hands wins, with `draws` to come and no folding.

    A hand is four cards, only the cards that it keeps for the next draw, or a range as text.
    """
    return answer(parse_query(hands, draws, dead, pat, keep), **effort)


def answer(
    query: Query,
    *,
    samples: int | None = None,
    margin: float = MARGIN,
    seconds: float | None = None,
    seed: int | None = None,
    threads: int | None = None,
    progress: Callable[[float], object] | None = None,
) -> Equities:
    """A query's equities. The options are those of `Effort`."""
    if samples is not None:
        check_count("samples", samples, 1, MAX_SAMPLES)
    if threads is not None:
        check_count("threads", threads, 1, MAX_THREADS)
    if not 1e-5 <= margin <= 1:
        raise BadugiError(f"margin is from 0.00001 to 1, not {margin!r}")

    sampler = Sampler(query)
    if samples is None and is_quick(query):
        with suppress(StubRunsOut):
            return enumerate_showdowns(query, progress).result(query.policy)

    sums, began = ShowdownSums(len(query.players)), None
    patience = _PATIENCE * max((MARGIN / margin) ** 2, 0.1)
    with closing(sampler.chunks(int(samples or MAX_SAMPLES), seed, threads or cores())) as chunks:
        for count, chunk in enumerate(chunks, 1):
            began = began or time.monotonic()  # compiling is over once there is a chunk
            sums.add(chunk)
            if samples:
                done = sums.samples / samples
            else:
                done = max((margin / sums.margins().max()) ** 2, count / patience)
            if progress:
                progress(min(done, 1))
            if done >= 1 or (seconds is not None and time.monotonic() - began >= seconds):
                break
    return sums.result(query.policy)
