"""Many guesses at the cards that a seat cannot see, in arrays. Each guess is a *world*.

This restates the referee's drawing and showdown, so that thousands of worlds can be played at once.
A set of cards is a mask with a bit for each, and a hand is its row in `MASKS`.
"""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from itertools import combinations
from typing import Self

import numpy as np
from numpy.typing import NDArray

from badugi.bots.expert.kinds import HANDS, KIND_OF_HAND, PLACE_OF_HAND, Vector
from badugi.cards import DECK, HAND_SIZE
from badugi.game.view import View
from badugi.ranking import MARKS, STRENGTHS

Ints = NDArray[np.int64]
Ranges = Mapping[int, Vector]
"""By seat: the chance of each strength, best first."""

_BIT = 1 << np.arange(len(DECK), dtype=np.int64)
_TRIES = 40
_MIGHT_HAVE_BEENS = 12


def _playing(cards: NDArray[np.uint8], places: NDArray[np.int16]) -> Ints:
    """For each hand, the cards that play."""
    bits, marks = _BIT[cards.T], np.array([MARKS[card] for card in DECK], np.int32)[cards.T]
    ranks = np.array([sum(1 << rank for rank in each.ranks) for each in STRENGTHS], np.int32)
    wanted, plays = ranks[places - 1], np.zeros(len(cards), np.int64)
    for size in range(1, HAND_SIZE + 1):
        for subset in reversed(list(combinations(range(HAND_SIZE), size))):
            joined = np.bitwise_or.reduce(marks[list(subset)])
            fits = (joined & 0x1FFF == wanted) & (np.bitwise_count(joined) == 2 * size)
            plays[fits] = bits[:, fits][list(subset)].sum(axis=0)
    return plays


def _kept(plays: Ints) -> Ints:
    """By the number drawn and the hand: the lowest playing cards that there is room for."""
    kept = np.zeros((HAND_SIZE + 1, len(plays)), np.int64)
    for count in reversed(range(HAND_SIZE)):
        rest = plays ^ kept[count + 1]
        kept[count] = kept[count + 1] | rest & -rest
    return kept


_ORDER = np.lexsort(HANDS.T)
MASKS: Ints = _BIT[HANDS[_ORDER]].sum(axis=1)
PLACES, KINDS = PLACE_OF_HAND[_ORDER], KIND_OF_HAND[_ORDER]
_KEPT = _kept(_playing(HANDS[_ORDER], PLACES))
_BY_PLACE = np.argsort(PLACES, kind="stable")


def mask_of(cards: Iterable[int]) -> int:
    return sum(1 << card for card in set(cards))


class Guesser:
    """Deals opponents hands from their ranges, out of the cards that the seat has not seen."""

    def __init__(self, view: View, ranges: Ranges) -> None:
        self._view = view
        self._seen = mask_of(view.hand + view.discards)
        self._possible = _BY_PLACE[(MASKS & self._seen == 0)[_BY_PLACE]]
        self._counts = np.bincount(PLACES[self._possible] - 1, minlength=len(STRENGTHS))
        self._starts = self._counts.cumsum() - self._counts
        # The strongest ranges pick first: they need particular cards, and the others do not.
        order = sorted(ranges, key=lambda seat: ranges[seat] @ np.arange(len(STRENGTHS)))
        self._totals = {seat: (ranges[seat] * (self._counts > 0)).cumsum() for seat in order}

    def worlds(self, count: int, seed: Sequence[int]) -> "Worlds":
        view, random = self._view, np.random.default_rng(seed)
        assert view.seat is not None
        hands = {view.seat: np.full(count, MASKS.searchsorted(mask_of(view.hand)))}
        gone = np.full(count, self._seen)
        for seat, totals in self._totals.items():
            hands[seat] = self._hands_without(gone, totals, random)
            gone |= MASKS[hands[seat]]
        seen = {seat: MASKS[hand] for seat, hand in hands.items()}
        seen[view.seat] |= self._seen
        return Worlds(hands, seen, gone, seed)

    def _hands_without(self, gone: Ints, totals: Vector, random: np.random.Generator) -> Ints:
        hands, wanting, tries = np.zeros_like(gone), np.arange(len(gone)), 0
        while len(wanting):
            if (tries := tries + 1) == _TRIES:  # at a full table, little of a range may be left
                totals = self._counts.cumsum().astype(np.float64)
            shape = len(wanting), min(tries**2, 32)
            rows = totals.searchsorted(random.random(shape) * totals[-1], side="right")
            offered = self._possible[self._starts[rows] + random.integers(self._counts[rows])]
            is_free = MASKS[offered] & gone[wanting, None] == 0
            hands[wanting] = offered[np.arange(len(wanting)), is_free.argmax(axis=1)]
            wanting = wanting[~is_free.any(axis=1)]
        return hands


class Worlds:
    """The live hands in each world, and the luck to come. Methods act on the worlds `at`.

    Copies share their luck: each seat gets the same new cards and the same dice, as far as it can,
    whatever the others do. So what differs between two copies is mostly the choice being tried.
    """

    def __init__(
        self, hands: dict[int, Ints], seen: dict[int, Ints], gone: Ints, seed: Sequence[int]
    ) -> None:
        self.hands, self._seen, self._gone, self._seed = hands, seen, gone, seed
        self.all = np.arange(len(gone))
        self._decks: dict[int, NDArray[np.uint8]] = {}
        self._dice: dict[tuple[int, ...], Vector] = {}

    def copy(self) -> Self:
        twin = copy(self)
        twin.hands = {seat: hands.copy() for seat, hands in self.hands.items()}
        twin._seen = {seat: seen.copy() for seat, seen in self._seen.items()}
        twin._gone = self._gone.copy()
        return twin

    def dice(self, *occasion: int) -> Vector:
        """A number from 0 to 1 for each world, the same whenever the occasion is."""
        if occasion not in self._dice:
            random = np.random.default_rng([*self._seed, 1, *occasion])
            self._dice[occasion] = random.random(len(self.all))
        return self._dice[occasion]

    def draw(
        self, at: Ints, seat: int, count: int, live: Sequence[bool], kept: int | None = None
    ) -> Ints:
        """Take `count` cards, one or more, to those in `kept` or else to the lowest that play.

        Gives a row for each world: the new hand, and then others that were just as likely.
        """
        hands, deck = self.hands[seat], _BIT[self._deck(seat)[at]]
        is_gone = deck & (self._gone[at] | self._seen[seat][at])[:, None] != 0
        left = len(DECK) - is_gone.sum(axis=1)
        if not (tries := min(left.min() // count, _MIGHT_HAVE_BEENS)):
            short = at[left < count]  # the discards are shuffled back in
            held = [MASKS[hand[short]] for other, hand in self.hands.items() if live[other]]
            self._gone[short] = np.bitwise_or.reduce(held)
            return self.draw(at, seat, count, live, kept)
        next_up = is_gone.argsort(axis=1, kind="stable")[:, : tries * count]
        new = deck[self.all[: len(at), None], next_up].reshape(-1, tries, count).sum(axis=2)
        keeps = _KEPT[count][hands[at], None] if kept is None else kept
        drawn: Ints = MASKS.searchsorted(new | keeps)
        hands[at] = drawn[:, 0]
        self._gone[at] |= new[:, 0]
        self._seen[seat][at] |= new[:, 0]
        return drawn

    def share(self, at: Ints, seat: int, seats: Iterable[int]) -> Vector:
        """The seat's share of a pot that these seats, itself among them, show down for."""
        places = np.array([PLACES[self.hands[each][at]] for each in seats])
        best = places.min(axis=0)
        shares: Vector = (PLACES[self.hands[seat][at]] == best) / (places == best).sum(axis=0)
        return shares

    def _deck(self, seat: int) -> NDArray[np.uint8]:
        """The order in which a seat takes cards, passing over those that are gone."""
        if seat not in self._decks:
            decks = np.tile(np.arange(len(DECK), dtype=np.uint8), (len(self.all), 1))
            random = np.random.default_rng([*self._seed, 2, seat])
            self._decks[seat] = random.permuted(decks, axis=1)
        return self._decks[seat]
