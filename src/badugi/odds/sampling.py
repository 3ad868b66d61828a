"""Sampling on a pool of threads.

The work is cut into numbered chunks, each with its own stretch of the random stream, and these are
added up in order. So the answer depends on the seed, and not on the threads.
"""

import random
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from math import ceil, comb, prod

import numpy as np

from badugi.cards import HAND_SIZE
from badugi.errors import BadugiError
from badugi.game.rules import DRAWS
from badugi.hands.draws import Floats
from badugi.hands.masks import Masks, mask_of
from badugi.odds.kernel_tables import kernel_tables
from badugi.odds.query import Query
from badugi.odds.showdowns import ShowdownSums

_BATCH = 512  # deals that a kernel plays side by side: they fit in the fastest cache
_CHUNK_WORK = 1 << 20  # in look-ups, roughly: a few milliseconds
_MAX_TRIES = 4096
_STREAM_BITS = 34  # each chunk has 2**34 random numbers to itself


def undealable(query: Query, seats: list[int]) -> BadugiError:
    names = [query.players[seat].name for seat in sorted(seats)]
    return BadugiError(
        f"the ranges {', '.join(names[:-1])} and {names[-1]} cannot be dealt together, "
        "or almost never: they need the same cards"
    )


class Sampler:
    """A query, laid out for `kernels.sample`. Making one checks that the ranges can be dealt."""

    def __init__(self, query: Query) -> None:
        self._query = query
        # `any` fits whatever the others hold, so it is simply dealt from what they leave.
        everything = comb(query.stub.bit_count(), HAND_SIZE)
        narrowest_first = sorted(query.pools.items(), key=lambda item: len(item[1][0]))
        pools = {
            seat: _evened(hands, weights)
            for seat, (hands, weights) in narrowest_first
            if len(hands) < everything or np.ptp(weights)
        }
        self._seats = np.array(
            [self._row(seat, seat in pools) for seat in range(len(query.players))]
        )

        rates = _fitting_rates(query, {seat: hands for seat, (hands, _) in pools.items()})
        # Where clashes are few, a deal with one is dealt again. Else each seat tries many hands.
        plain = prod(rates) > 0.1
        tries = [1 if plain or rate == 1 else min(ceil(4 / rate), _MAX_TRIES) for rate in rates]
        self._attempts = 1 / prod(1 - (1 - rate) ** n for rate, n in zip(rates, tries, strict=True))
        sizes = [len(hands) for hands, _ in pools.values()]
        starts = np.cumsum([0, *sizes])[:-1]
        self._ranges = np.array([list(pools), starts, sizes, tries], np.int64).T.copy()
        self._pool = np.concatenate([np.zeros(0, np.int64), *(pool[0] for pool in pools.values())])
        self._weights = np.concatenate([np.zeros(0), *(pool[1] for pool in pools.values())])

        work = len(query.players) * (query.draws + 1) + self._attempts * sum(tries)
        self._chunk = ceil(_CHUNK_WORK / work)

    def _row(self, seat: int, pooled: bool) -> list[int]:
        """A row of the `seats` that `kernels.sample` takes."""
        query, player = self._query, self._query.players[seat]
        if player.range:
            takes, discards = (0 if pooled else -1), 0
        elif len(player.cards) < HAND_SIZE:
            takes, discards = 0, 1
        else:
            takes = discards = DRAWS if query.opening(seat).bit_count() == HAND_SIZE else 0
        cards, thrown = mask_of(player.cards), mask_of(player.thrown)
        return [cards, thrown, takes, discards, query.pat(seat), query.keepable(seat, 0)]

    def chunks(
        self, samples: int, seed: int | None, threads: int
    ) -> Generator[ShowdownSums, None, None]:
        """The sums of `samples` deals in all. Closing the generator stops the threads."""
        start = random.Random(None if seed is None else int(seed)).getrandbits(64)
        jobs = enumerate(self._sizes(samples))
        if threads == 1:
            yield from (self._play(start, number, deals) for number, deals in jobs)
            return
        pool = ThreadPoolExecutor(threads, "badugi-odds")
        running: deque[Future[ShowdownSums]] = deque()
        try:
            for number, deals in jobs:
                running.append(pool.submit(self._play, start, number, deals))
                if len(running) > 2 * threads or not number:  # the first may have to compile
                    yield running.popleft().result()
            yield from (future.result() for future in running)
        finally:
            pool.shutdown(wait=False, cancel_futures=True)

    def _sizes(self, samples: int) -> Iterator[int]:
        """Chunks start small, so that a rough answer is quick."""
        size = ceil(self._chunk / 8)
        while samples:
            deals = min(size, self._chunk, samples)
            yield deals
            samples -= deals
            size = min(2 * size, self._chunk)

    def _play(self, start: int, number: int, deals: int) -> ShowdownSums:
        from badugi.odds import kernels

        query, sums = self._query, ShowdownSums(len(self._seats), deals)
        state = np.uint64((start + (number << _STREAM_BITS) * kernels.STEP) % 2**64)
        hands, held, thrown = np.empty((3, len(self._seats), _BATCH), np.int64)
        stubs, tops, short = np.empty((3, _BATCH), np.int64)
        patience = ceil(100 * (deals + 10) * self._attempts)
        if not kernels.sample(
            deals, patience, state, query.stub, int(query.draws), self._seats, self._ranges,
            self._pool, self._weights, kernel_tables().lookup, kernel_tables().stays,
            hands, held, thrown, stubs, tops, short, np.empty(_BATCH), sums.ends, sums.shares,
        ):  # fmt: skip
            raise undealable(query, self._ranges[:, 0].tolist())
        return sums


def _evened(hands: Masks, weights: Floats) -> tuple[Masks, Floats]:
    """List the likelier hands several times over: samples of nearly equal weight count for more."""
    if not np.ptp(weights):
        return hands, np.ones(len(hands))
    weights = weights * 3 / weights.mean()
    copies = np.ceil(weights).astype(np.intp)
    return hands.repeat(copies), (weights / copies).repeat(copies)


def _fitting_rates(query: Query, pools: dict[int, Masks]) -> list[float]:
    """How often each range's hand fits beside those before it, from a trial that never varies."""
    rng, rates = np.random.default_rng(0), []
    taken = np.zeros(1, np.int64)
    for count, hands in enumerate(pools.values(), 1):
        for trials in (128, 2048):
            earlier, picks = rng.choice(taken, trials), rng.choice(hands, trials)
            rows, columns = np.nonzero(earlier[:, None] & picks == 0)
            if len(rows) >= 200:
                break
        if not len(rows):
            raise undealable(query, list(pools)[:count])
        rates.append(len(rows) / trials**2)
        taken = earlier[rows] | picks[columns]
    return rates
