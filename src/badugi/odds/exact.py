"""Enumeration: every deal and every draw, a slab of them at a time."""

from collections.abc import Callable, Iterable, Iterator
from math import comb, prod
from typing import NamedTuple

import numpy as np

from badugi.cards import DECK, HAND_SIZE
from badugi.errors import CardError
from badugi.hands.draws import Floats
from badugi.hands.masks import Masks, cards_of, sets_of
from badugi.hands.table import all_hands
from badugi.odds.kernel_tables import kernel_tables
from badugi.odds.query import Query
from badugi.odds.showdowns import ShowdownSums
from badugi.ranking import STRENGTHS, best_subset

MAX_OUTCOMES = 5_000_000
_SLAB = 1 << 16
_SIZES = np.array([strength.size for strength in STRENGTHS])
_WAYS = np.array([[comb(n, k) for n in range(len(DECK) + 1)] for k in range(HAND_SIZE + 1)], float)


class StubRunsOut(CardError):
    """A draw could need a reshuffle, which only sampling follows."""


class Branches(NamedTuple):
    """Ways that the cards can have gone so far, one along the last axis of each array."""

    hands: Masks
    """A row for each seat."""
    held: Masks
    """What each seat kept at its last draw."""
    stubs: Masks
    weights: Floats

    def take(self, chosen: Masks) -> "Branches":
        return Branches._make(part.take(chosen, axis=-1) for part in self)


def is_quick(query: Query) -> bool:
    """Whether there are few outcomes, supposing that nobody's draws get any smaller."""
    if prod(len(hands) for hands, _ in query.pools.values()) > MAX_OUTCOMES:
        return False
    stub = query.stub.bit_count() - HAND_SIZE * len(query.pools)
    outcomes = max(len(query.players) / 2, 1)  # each is more work at a fuller table
    for seat in range(len(query.players)):
        ways = _WAYS[HAND_SIZE - _sure_to_keep(query, seat), stub]
        outcomes *= (np.maximum(ways, 1) ** query.draws).sum()
    return outcomes <= MAX_OUTCOMES


def _sure_to_keep(query: Query, seat: int) -> Masks:
    """For each hand that a seat may hold, how many cards it keeps at every draw."""
    low = query.keepable(seat, 0)
    if seat not in query.pools:
        opening = query.opening(seat)
        if opening.bit_count() == HAND_SIZE:
            return np.array([HAND_SIZE])
        cards = cards_of(opening & low)
        return np.array([best_subset(cards)[1].size if cards else 0])
    hands = query.pools[seat][0]
    places = all_hands().places[all_hands().index_of(hands)]
    kept = np.minimum(_SIZES[places - 1], HAND_SIZE - 1) - np.bitwise_count(hands & ~low)
    return np.where(places <= query.pat(seat), HAND_SIZE, np.maximum(kept, 0))


def enumerate_showdowns(query: Query, progress: Callable[[float], object] | None) -> ShowdownSums:
    """Add up every showdown. Raises `StubRunsOut` if a draw could need a reshuffle."""
    from badugi.odds import kernels

    sums = ShowdownSums(len(query.players))
    most = prod(weights.sum() for _, weights in query.pools.values())
    for hands, _, stubs, weights in after_draws(query, query.draws):
        lookup, scratch = kernel_tables().lookup, np.empty_like(stubs)
        kernels.show_down(hands, weights, len(stubs), lookup, scratch, sums.ends, sums.shares)
        if progress:
            progress(min(sums.weight / most, 1))
    return sums


def after_draws(query: Query, draws: int) -> Iterable[Branches]:
    """All the ways that the first so many draws can go."""
    seats = range(len(query.players))
    hands = np.array([[query.opening(seat)] for seat in seats])
    slabs: Iterable[Branches] = [Branches(hands, hands.copy(), np.array([query.stub]), np.ones(1))]
    for seat, (pool, weights) in query.pools.items():
        slabs = _give(slabs, seat, pool, weights)
    drawing = [seat for seat in seats if _sure_to_keep(query, seat).min() < HAND_SIZE]
    for draw in range(draws):
        for seat in drawing:
            slabs = _draw(slabs, query, seat, draw)
    return slabs


def discard(deals: Branches, query: Query, seat: int, draw: int) -> Floats:
    """Throw a seat's cards, and return the number of ways to replace them in each deal."""
    from badugi.odds import kernels

    hands, held, table = deals.hands[seat], deals.held[seat], kernel_tables()
    if draw or seat in query.pools:
        pat, low = query.pat(seat), query.keepable(seat, draw)
        thrown, scratch = np.zeros((2, len(hands)), np.int64)  # no reshuffle, so `thrown` is idle
        kernels.discard(
            hands, held, thrown, len(hands), pat, low, table.lookup, table.stays, scratch
        )
    ways: Floats = _WAYS[HAND_SIZE - np.bitwise_count(hands), np.bitwise_count(deals.stubs)]
    if not ways.all():
        raise StubRunsOut(
            f"too few cards left: the {query.stub.bit_count()} that are not held or dead "
            f"could run out at draw {draw + 1}"
        )
    return ways


def _draw(slabs: Iterable[Branches], query: Query, seat: int, draw: int) -> Iterator[Branches]:
    """Branch each deal by every draw that the seat can make in it."""
    for deals in slabs:
        deals.weights[:] /= discard(deals, query, seat, draw)
        needs = HAND_SIZE - np.bitwise_count(deals.hands[seat])
        for need in np.flatnonzero(np.bincount(needs)).tolist():
            alike = deals.take(np.flatnonzero(needs == need))
            if need:
                yield from _give([alike], seat, sets_of(need)[sets_of(need) & ~query.stub == 0])
            else:
                yield alike


def _give(
    slabs: Iterable[Branches], seat: int, options: Masks, weights: Floats | None = None
) -> Iterator[Branches]:
    """Branch each deal: give a seat, in turn, each set of cards that the stub still holds."""
    rows = max(_SLAB // len(options), 1)
    for deals in slabs:
        for start in range(0, len(deals.stubs), rows):
            fits = ~deals.stubs[start : start + rows, None] & options == 0
            counts, cards = fits.sum(axis=1), np.broadcast_to(options, fits.shape)[fits]
            branched = Branches._make(
                part[..., start : start + rows].repeat(counts, axis=-1) for part in deals
            )
            branched.hands[seat] |= cards
            branched.stubs[:] ^= cards
            if weights is not None:
                branched.weights[:] *= np.broadcast_to(weights, fits.shape)[fits]
            yield branched
