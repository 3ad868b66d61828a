"""The luck of the draw: what the cards that came were worth, above the mean of all that could have.

As in AIVAT, each draw is given a value that depends only on what has happened by then, and its
luck is that value less its exact mean. So luck has mean zero for any bots, however rough the value.
The first cards need no term: a rotation gives every bot every hand, so theirs add up to nothing.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple, cast

import numpy as np
from numpy.typing import NDArray

from badugi.cards import HAND_SIZE
from badugi.game.events import Dealt, Drew, Event, Folded, Started, payoffs
from badugi.game.rules import DRAWS, ROUNDS
from badugi.hands.discards import usual_count
from badugi.hands.draws import Floats
from badugi.hands.masks import mask_of, sets_of
from badugi.hands.table import all_hands
from badugi.master.model import BUCKETS, HANDS, Family, beaten


class _Bets(NamedTuple):
    """Chips that the worse of two hands will pay the better, beyond the pot."""

    size: float
    """The most, for each round to come: in big blinds in fixed limit, and otherwise in pots."""
    power: int
    """A hand that beats a share s of all final hands moves s ** power of that."""


# The first bets go by the winner's hand. The second go by the loser's, which pays most when it is
# good. They were fitted to matches of `expert` against `book` and `master`, on seeds of their own.
_BETS: dict[Family, tuple[_Bets, _Bets]] = {
    "fixed": (_Bets(1, 2), _Bets(2.2, 2)),
    "big-bet": (_Bets(0.7, 8), _Bets(6, 12)),
}


class Luck:
    """Measures the deals of one family of limits. Making one builds its tables."""

    def __init__(self, family: Family) -> None:
        self._family, self._finals = family, _final_ranges()
        beats = beaten(BUCKETS.dealt @ self._finals[DRAWS])
        wins = np.sign(np.arange(HANDS)[:, None] - np.arange(HANDS))  # 1: the column beats the row
        shares = [
            wins * whose.outer(beats, beats) ** bets.power
            for whose, bets in zip((np.maximum, np.minimum), _BETS[family], strict=True)
        ]
        self._pays = np.stack([self._finals @ each for each in shares], axis=2)
        """By draws to come, bucket and kind of `_Bets`: the share paid to each final hand."""

    def in_deal(self, events: Sequence[Event]) -> Floats:
        """By seat, the chips that the draws gave it. The events must hold everyone's cards."""
        dealt = cast(Dealt, events[1]).hands
        hands = [mask_of(hand) for hand in dealt]
        live = {seat: BUCKETS.of(hand) for seat, hand in enumerate(dealt)}
        gone, luck = sum(hands), np.zeros(len(hands))
        for at, event in enumerate(events):
            if type(event) is Folded:
                del live[event.seat]
            elif type(event) is Drew and event.count:
                # Players now pass over their own discards, so some cards are likelier than others.
                if event.reshuffled:
                    break
                kept, new = hands[event.seat] ^ mask_of(event.discarded), mask_of(event.received)
                hands[event.seat], live[event.seat] = kept | new, _bucket(kept | new)
                surprise = -_chances(kept, gone)
                surprise[live[event.seat]] += 1
                gone |= new
                luck[list(live)] += self._worth(surprise, event, live, events[:at])
        return luck

    def _worth(
        self, surprise: Floats, draw: Drew, live: Mapping[int, int], before: Sequence[Event]
    ) -> Floats:
        """What a change in the drawer's chance of each bucket is worth to each seat in `live`.

        `live` gives their buckets. The worth is linear in the change, and so has its mean of zero.
        """
        drawer, left = list(live).index(draw.seat), DRAWS - draw.round
        rows = [left + (seat > draw.seat) for seat in live], list(live.values())
        pot, stakes = self._stakes(before, draw)

        finals = self._finals[rows]
        finals[drawer] = change = surprise @ self._finals[left]
        beat_all = beaten(finals)[_rivals(len(live))].prod(axis=1)
        of_pot = pot * (finals * beat_all).sum(axis=1)
        paid = self._pays[rows] @ change @ stakes / (len(live) - 1)

        worth: Floats = of_pot - paid
        worth[drawer] -= worth.sum()  # the drawer wins what the others lose
        return worth

    def _stakes(self, before: Sequence[Event], draw: Drew) -> tuple[float, list[float]]:
        """The pot, and the most that each kind of `_Bets` may come to."""
        started, nets = cast(Started, before[0]), payoffs(before)
        pot, behind = -sum(nets), started.stacks[draw.seat] + nets[draw.seat]
        unit = started.rules.big_blind if self._family == "fixed" else pot
        rounds = ROUNDS - draw.round
        stakes = [float(min(it.size * unit * rounds, behind)) for it in _BETS[self._family]]
        return float(pot), stakes


luck_in = cache(Luck)


@cache
def _final_ranges() -> Floats:
    """By the draws to come and a bucket: the chance of ending in each, with the usual discards."""
    finals = [np.eye(HANDS)]
    for left in range(1, DRAWS + 1):
        counts = [usual_count(strength, left) for strength in BUCKETS.typical]
        after = list(map(BUCKETS.after_draw, finals[0], counts))
        finals.append(np.array(after) @ finals[-1])
    return np.array(finals)


def _chances(kept: int, gone: int) -> Floats:
    """Of each bucket, when the `kept` cards are filled up from all that are not `gone`."""
    draws = sets_of(HAND_SIZE - kept.bit_count())
    ways = np.bincount(_buckets_after(kept)[draws & gone == 0], minlength=HANDS)
    return ways / int(ways.sum())


@cache
def _buckets_after(kept: int) -> NDArray[np.uint8]:
    """For each of the `sets_of` cards that would make four. Any bucket, if one is kept already."""
    hands = all_hands().index_of(sets_of(HAND_SIZE - kept.bit_count()) | kept)
    return BUCKETS.of_hand.take(hands, mode="clip").astype(np.uint8)


def _bucket(hand: int) -> int:
    return int(BUCKETS.of_hand[all_hands().masks.searchsorted(hand)])


@cache
def _rivals(seats: int) -> NDArray[np.intp]:
    """For each of so many seats, the others."""
    return (np.arange(seats)[:, None] + np.arange(1, seats)) % seats
