"""Many guesses at the cards that a seat cannot see, in arrays. Each guess is a *sample*.

This restates the referee's drawing and showdown, so that thousands of samples can be played at
once. A set of cards is a mask, and a hand is its index in `all_hands()`.
"""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from typing import Self

import numpy as np
from numpy.typing import NDArray

from badugi.cards import DECK
from badugi.game.view import View
from badugi.hands.draws import Floats, dealt_odds
from badugi.hands.masks import mask_of, sets_of
from badugi.hands.table import all_hands
from badugi.policy.protocol import Outlook
from badugi.ranking import STRENGTHS

Ints = NDArray[np.int64]
RangesBySeat = Mapping[int, Floats]
"""The chance of each strength, best first."""

_HANDS = all_hands()
_BY_PLACE = np.argsort(_HANDS.places, kind="stable")
_CARD_MASKS = sets_of(1)
_TRIES = 40
_MIGHT_HAVE_BEENS = 12


def opponents_ranges(view: View, outlook: Outlook) -> RangesBySeat:
    """The live opponents' ranges, allowing for the cards that the seat holds or has thrown."""
    _, counts = _unseen_hands(view)
    ranges = {}
    for seat, live in enumerate(view.live):
        if live and seat != view.seat:
            weights = outlook.ranges[seat] * counts / dealt_odds()
            ranges[seat] = weights / weights.sum()
    return ranges


def _unseen_hands(view: View) -> tuple[Ints, Ints]:
    """The hands with no card that the seat has seen, best first, and the count of each strength."""
    is_possible = _HANDS.masks & mask_of(view.hand + view.discards) == 0
    hands = _BY_PLACE[is_possible[_BY_PLACE]]
    return hands, np.bincount(_HANDS.places[hands] - 1, minlength=len(STRENGTHS))


class DealSampler:
    """Deals opponents hands from their ranges, out of the cards that the seat has not seen."""

    def __init__(self, view: View, ranges: RangesBySeat) -> None:
        self._view = view
        self._seen = mask_of(view.hand + view.discards)
        self._possible, self._counts = _unseen_hands(view)
        self._starts = self._counts.cumsum() - self._counts
        # The strongest ranges pick first: they need particular cards, and the others do not.
        order = sorted(ranges, key=lambda seat: ranges[seat] @ np.arange(len(STRENGTHS)))
        self._totals = {seat: (ranges[seat] * (self._counts > 0)).cumsum() for seat in order}

    def sample(self, count: int, seed: Sequence[int]) -> "SampledDeals":
        view, random = self._view, np.random.default_rng(seed)
        hands = {view.own_seat: np.full(count, _HANDS.index_of(mask_of(view.hand)))}
        gone = np.full(count, self._seen)
        for seat, totals in self._totals.items():
            hands[seat] = self._hands_without(gone, totals, random)
            gone |= _HANDS.masks[hands[seat]]
        seen = {seat: _HANDS.masks[hand] for seat, hand in hands.items()}
        seen[view.own_seat] |= self._seen
        return SampledDeals(hands, seen, gone, seed)

    def _hands_without(self, gone: Ints, totals: Floats, random: np.random.Generator) -> Ints:
        hands, wanting, tries = np.zeros_like(gone), np.arange(len(gone)), 0
        while len(wanting):
            if (tries := tries + 1) == _TRIES:  # at a full table, little of a range may be left
                totals = self._counts.cumsum().astype(np.float64)
            shape = len(wanting), min(tries**2, 32)
            rows = totals.searchsorted(random.random(shape) * totals[-1], side="right")
            offered = self._possible[self._starts[rows] + random.integers(self._counts[rows])]
            is_free = _HANDS.masks[offered] & gone[wanting, None] == 0
            hands[wanting] = offered[np.arange(len(wanting)), is_free.argmax(axis=1)]
            wanting = wanting[~is_free.any(axis=1)]
        return hands


class SampledDeals:
    """The live hands in each sample, and the luck to come. Methods act on the samples `at`.

    Copies share their luck: each seat gets the same new cards and the same dice, as far as it can,
    whatever the others do. So what differs between two copies is mostly the choice being tried.
    """

    def __init__(
        self, hands: dict[int, Ints], seen: dict[int, Ints], gone: Ints, seed: Sequence[int]
    ) -> None:
        self.hands, self._seen, self._gone, self._seed = hands, seen, gone, seed
        self.all = np.arange(len(gone))
        self._decks: dict[int, NDArray[np.uint8]] = {}
        self._dice: dict[tuple[int, ...], Floats] = {}

    def copy(self) -> Self:
        twin = copy(self)
        twin.hands = {seat: hands.copy() for seat, hands in self.hands.items()}
        twin._seen = {seat: seen.copy() for seat, seen in self._seen.items()}
        twin._gone = self._gone.copy()
        return twin

    def dice(self, *occasion: int) -> Floats:
        """A number from 0 to 1 for each sample, the same whenever the occasion is."""
        if occasion not in self._dice:
            random = np.random.default_rng([*self._seed, 1, *occasion])
            self._dice[occasion] = random.random(len(self.all))
        return self._dice[occasion]

    def draw(
        self, at: Ints, seat: int, count: int, live: Sequence[bool], kept: int | None = None
    ) -> Ints:
        """Take `count` cards, one or more, to those in `kept` or else to the lowest that play.

        Gives a row for each sample: the new hand, and then others that were just as likely.
        """
        hands, deck = self.hands[seat], _CARD_MASKS[self._deck(seat)[at]]
        is_gone = deck & (self._gone[at] | self._seen[seat][at])[:, None] != 0
        left = len(DECK) - is_gone.sum(axis=1)
        if not (tries := min(left.min() // count, _MIGHT_HAVE_BEENS)):
            short = at[left < count]  # the discards are shuffled back in
            held = [_HANDS.masks[hand[short]] for other, hand in self.hands.items() if live[other]]
            self._gone[short] = np.bitwise_or.reduce(held)
            return self.draw(at, seat, count, live, kept)
        next_up = is_gone.argsort(axis=1, kind="stable")[:, : tries * count]
        new = deck[self.all[: len(at), None], next_up].reshape(-1, tries, count).sum(axis=2)
        keeps = _HANDS.kept[count][hands[at], None] if kept is None else kept
        drawn: Ints = _HANDS.index_of(new | keeps)
        hands[at] = drawn[:, 0]
        self._gone[at] |= new[:, 0]
        self._seen[seat][at] |= new[:, 0]
        return drawn

    def share(self, at: Ints, seat: int, seats: Iterable[int]) -> Floats:
        """The seat's share of a pot that these seats, itself among them, show down for."""
        places = np.array([_HANDS.places[self.hands[each][at]] for each in seats])
        best = places.min(axis=0)
        is_winner = _HANDS.places[self.hands[seat][at]] == best
        shares: Floats = is_winner / (places == best).sum(axis=0)
        return shares

    def _deck(self, seat: int) -> NDArray[np.uint8]:
        """The order in which a seat takes cards, passing over those that are gone."""
        if seat not in self._decks:
            decks = np.tile(np.arange(len(DECK), dtype=np.uint8), (len(self.all), 1))
            random = np.random.default_rng([*self._seed, 2, seat])
            self._decks[seat] = random.permuted(decks, axis=1)
        return self._decks[seat]
