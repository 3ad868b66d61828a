"""Dealing, drawing and showdown for many deals at once. Sets of cards are masks.

Each step runs over a whole batch of deals before the next begins. That keeps the loops free of
branches that depend on the cards, so the processor overlaps the look-ups of neighbouring deals.
The caller supplies every array, since allocating and slicing are what make Numba slow to compile.
"""

from math import comb
from typing import Any

import numpy as np
from numba import int64, uint64
from numba.extending import intrinsic
from numpy.typing import NDArray

from badugi._kernels import kernel
from badugi.hands.draws import Floats
from badugi.hands.masks import FULL_DECK, Masks
from badugi.odds.kernel_tables import PLAN_BITS

Ints = NDArray[np.int64]
Lookup = NDArray[np.uint16]

STEP = 0x9E3779B97F4A7C15
"""What each random number adds to the state of the generator, SplitMix64."""

_CHOOSE = np.array([[comb(n, k) for n in range(64)] for k in (2, 3, 4)], np.uint32)
_FILLERS = np.array([((1 << lacking) - 1) << 52 for lacking in (4, 3, 2, 1, 0)])
"""By a set's size: cards past the deck's 52 that make it up to four."""
_PLAN_MASK = (1 << PLAN_BITS) - 1
_THIN_STUB = 10  # below this, guessing at cards until one is in the stub is the slower way

step = kernel(no_cfunc_wrapper=True, error_model="numpy")
helper = kernel(no_cfunc_wrapper=True, no_cpython_wrapper=True, error_model="numpy")


@intrinsic  # type: ignore[untyped-decorator]
def _count(_context: Any, _mask: Any) -> Any:
    return int64(int64), lambda _, builder, __, args: builder.ctpop(args[0])


@helper
def _lowest(mask: int) -> Any:
    """The number of a mask's lowest card."""
    return uint64(_count(~mask & mask - 1))


@helper
def _if_negative(number: int) -> int:
    """All bits set if so, and otherwise none: a choice with no branch."""
    return number >> 63


@helper
def _below(limit: int, state: Any) -> Any:
    """A random number below the limit. Add `STEP` to the state before each call."""
    state = (state ^ state >> uint64(30)) * uint64(0xBF58476D1CE4E5B9)
    state = (state ^ state >> uint64(27)) * uint64(0x94D049BB133111EB)
    return (state >> uint64(24)) * uint64(limit) >> uint64(40)


@helper
def _number(hand: int) -> Any:
    """The index of four cards in `all_hands()`, worked out with no search."""
    three = hand & hand - 1
    two = three & three - 1
    low = _lowest(hand) + _CHOOSE[0, _lowest(three)]
    return low + _CHOOSE[1, _lowest(two)] + _CHOOSE[2, _lowest(two & two - 1)]


@step
def discard(
    hands: Masks, held: Masks, thrown: Masks, deals: int, pat: int, low: int, lookup: Lookup,
    stays: Ints, plans: Ints,
) -> None:  # fmt: skip
    """Cut a seat's hands down to the `low` cards that play, but for those at `pat` or better.

    `held` is what each kept last time, so that a card is not swapped for one that is no better.
    The look-ups have a loop of their own, which lets the other use vector instructions.
    """
    for deal in range(deals):
        entry = int64(lookup[_number(hands[deal])])
        plans[deal] = stays[entry & _PLAN_MASK] | _if_negative((entry >> PLAN_BITS) - pat - 1)
    for deal in range(deals):
        hand, before, plan = hands[deal], held[deal], plans[deal]
        three = hand & hand - 1  # without its lowest card
        two = three & three - 1
        # The four cards, lowest first; then as picks, those held before and those that stay.
        a, b, c, d = hand ^ three, three ^ two, two & -two, two & two - 1
        old = (a & before > 0) + 2 * (b & before > 0) + 4 * (c & before > 0) + 8 * (d & before > 0)
        stay = int64(uint64(plan) >> uint64(4 * old))
        kept = a & -(stay & 1) | b & -(stay >> 1 & 1) | c & -(stay >> 2 & 1) | d & -(stay >> 3 & 1)
        kept &= low | -int64(plan == -1)  # a plan of all ones stands pat
        hands[deal] = held[deal] = kept
        thrown[deal] |= hand ^ kept


@helper
def _draw_as_the_dealer(
    hands: Masks, seat: int, deal: int, barred: int, stubs: Masks, tops: Masks, state: Any
) -> Any:
    """One draw, with the reshuffle. `tops` are the cards passed over, which stay on top."""
    hand, stub, top = hands[seat, deal], stubs[deal], tops[deal]
    if _count(stub & ~barred) < 4 - _count(hand):
        stub, top = FULL_DECK, 0
        for other in range(len(hands)):
            stub &= ~hands[other, deal]
    while _count(hand) < 4:
        source = top & ~barred or stub & ~top
        state += uint64(STEP)
        for _ in range(_below(_count(source), state)):
            source &= source - 1
        card = source & -source
        if card & barred:
            top |= card
        else:
            hand, stub, top = hand | card, stub ^ card, top & ~card
    hands[seat, deal], stubs[deal], tops[deal] = hand, stub, top
    return state


@step
def fill(
    hands: Masks, seats: Ints, deals: Ints, thrown: Masks, stubs: Masks, tops: Masks, state: Any,
    indices: Ints,
) -> None:  # fmt: skip
    """Deal `seats[n]` of `deals[n]` up to four cards, and put the hand's index in `indices`.

    A seat that has folded must hold nothing, since its cards go into a reshuffle.
    """
    for at in range(len(deals)):
        seat, deal = seats[at], deals[at]
        state = _draw_as_the_dealer(hands, seat, deal, thrown[seat, deal], stubs, tops, state)
        indices[seat, deal] = _number(hands[seat, deal])


@helper
def _draw(
    hands: Masks, seat: int, deals: int, thrown: Masks, stubs: Masks, tops: Masks, short: Ints,
    state: Any,
) -> Any:  # fmt: skip
    """Fill one seat's hands. Each pass guesses one card for every deal that is still `short`."""
    waiting = uint64(0)
    for deal in range(deals):
        stub, barred = stubs[deal], thrown[seat, deal]
        if stub & barred | tops[deal] or _count(stub) < _THIN_STUB:
            state = _draw_as_the_dealer(hands, seat, deal, barred, stubs, tops, state)
        else:
            short[waiting] = deal
            waiting += uint64(_count(hands[seat, deal]) < 4)
    while waiting:
        count, waiting = waiting, uint64(0)
        for at in range(count):
            deal = uint64(short[at])
            state += uint64(STEP)
            card = 1 << int64(_below(52, state)) & stubs[deal]
            hand = hands[seat, deal] | card
            hands[seat, deal] = hand
            stubs[deal] ^= card
            short[waiting] = deal
            waiting += uint64(_count(hand) < 4)
    return state


@step
def show_down(
    hands: Masks, weights: Floats, deals: int, lookup: Lookup, best: Ints, ends: Floats,
    shares: Floats,
) -> None:  # fmt: skip
    """Add each deal's weight to `ends[seat, place]`, and with its square to `shares[seat, n]`.

    There n is the number of winners if the seat is one, or else 0. The hands are overwritten,
    and `best` is room for 16 times each deal's best place, plus the number who have it.
    """
    for deal in range(deals):
        best[deal] = FULL_DECK
    for seat in range(len(hands)):
        for deal in range(deals):
            hands[seat, deal] = lookup[_number(hands[seat, deal])] >> PLAN_BITS
        for deal in range(deals):
            mine = 16 * hands[seat, deal]
            lead = best[deal] if best[deal] < mine + 16 else mine
            best[deal] = lead + (lead >= mine)
    for seat in range(len(hands)):
        for deal in range(deals):
            place, weight = hands[seat, deal], weights[deal]
            split = uint64(best[deal] & 15 & _if_negative(16 * place - best[deal]))
            ends[seat, uint64(place)] += weight
            shares[seat, split, 0] += weight
            shares[seat, split, 1] += weight * weight


@step
def sample(
    deals: int, patience: int, state: Any, stub: int, draws: int, seats: Ints, ranges: Ints,
    pool: Masks, pool_weights: Floats, lookup: Lookup, stays: Ints,
    hands: Masks, held: Masks, thrown: Masks, stubs: Masks, tops: Masks, short: Ints,
    weights: Floats, ends: Floats, shares: Floats,
) -> bool:  # fmt: skip
    """Play random deals and add them up. False if `patience` tries at dealing the ranges ran out.

    A row of `seats` is: cards at the start, cards thrown, the first draw at which the seat takes
    cards (-1 to be dealt any hand), the first at which it discards, `pat`, and `low`.
    A row of `ranges` is: the seat, where its hands start in `pool`, how many, and how many to try.
    """
    while deals:
        batch = min(deals, len(stubs))
        deals -= batch
        for seat in range(len(seats)):
            known, gone = seats[seat, 0], seats[seat, 1]
            for deal in range(batch):
                hands[seat, deal], held[seat, deal], thrown[seat, deal] = known, known, gone

        deal = 0
        while deal < batch:
            left, weight = stub, 1.0
            for row in range(len(ranges)):
                fits, chosen = 0, uint64(0)
                for _ in range(ranges[row, 3]):
                    state += uint64(STEP)
                    pick = uint64(ranges[row, 1]) + _below(ranges[row, 2], state)
                    fit = pool[pick] & ~left == 0
                    fits += fit
                    chosen ^= (chosen ^ pick) & uint64(-int64(fit))
                # Weighting by how many fitted undoes the advantage of being dealt first.
                weight *= pool_weights[chosen] * fits
                left &= ~pool[chosen]
                hands[ranges[row, 0], deal] = pool[chosen]
            stubs[deal], tops[deal], weights[deal] = left, 0, weight
            deal += weight > 0
            patience -= 1
            if patience < 0:
                return False

        for draw in range(-1, draws):
            for seat in range(len(seats)):
                if draw >= seats[seat, 3]:
                    pat, low = seats[seat, 4], seats[seat, 5] if draw < draws - 1 else FULL_DECK
                    own = hands[seat], held[seat], thrown[seat]
                    discard(*own, batch, pat, low, lookup, stays, short)
                if draw >= seats[seat, 2]:
                    state = _draw(hands, seat, batch, thrown, stubs, tops, short, state)
        show_down(hands, weights, batch, lookup, short, ends, shares)
    return True


@step
def credit(kept: Masks, gone: Masks, weights: Floats, credits: Floats) -> None:
    """Note a last draw without enumerating it, by inclusion and exclusion.

    A credit to a set of cards counts towards every hand that completes it. Each deal credits what
    it keeps, takes that back from the hands with a card that is gone, returns it to those with two,
    and so on. Cards past the deck's 52 stand in for those that a set lacks.
    """
    for deal in range(len(kept)):
        part = gone[deal]
        while True:
            cards = kept[deal] | part
            if _count(cards) <= 4:
                sign = 1 - 2 * (_count(part) & 1)
                credits[_number(cards | _FILLERS[_count(cards)])] += sign * weights[deal]
            if not part:
                break
            part = part - 1 & gone[deal]


@step
def collect(hands: Masks, stub: int, credits: Floats, lookup: Lookup, ends: Floats) -> None:
    """Add to `ends[place]` the credits of every set that the stub completes to one of the hands."""
    for at in range(len(hands)):
        hand = hands[at]
        drawn, total = hand & stub, 0.0
        while True:
            total += credits[_number(hand ^ drawn | _FILLERS[4 - _count(drawn)])]
            if not drawn:
                break
            drawn = drawn - 1 & hand & stub
        ends[lookup[_number(hand)] >> PLAN_BITS] += total
