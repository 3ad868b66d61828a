"""What the expert believes that a seat's opponents hold, for others to use.

ranges = Ranges(view)
ranges.weights[seat]      # a chance for each of the 1,092 strengths
deal = resume(view.events, hands=ranges.sample(random), seed=...)
    play_deal(deal, [ExpertBot(seed, adapts=False)] * players)  # or rollouts would teach it
"""

from functools import cached_property
from random import Random

import numpy as np

from badugi.bots.expert.kinds import DEALT, HANDS, KIND_OF_HAND, PLACE_OF_HAND, Vector
from badugi.bots.expert.reading import read
from badugi.cards import DECK, Card, Cards
from badugi.game.view import View
from badugi.ranking import STRENGTHS

_TRIES = 200


class Ranges:
    """The range of each live opponent, from one seat's view at any moment of a deal.

    It allows for their bets and draws, and for the cards that the seat holds or has thrown.
    Making one takes a few milliseconds an opponent, and a sample some microseconds: keep it.
    """

    def __init__(self, view: View) -> None:
        holdings = read(view).holdings
        is_seen = np.zeros(len(DECK), bool)
        is_seen[[*view.hand, *view.discards]] = True
        self._possible = np.flatnonzero(~is_seen[HANDS.T].any(axis=0))
        kinds = KIND_OF_HAND[self._possible]
        self._running_totals = {
            seat: (holdings[seat].weights / DEALT)[kinds].cumsum()
            for seat, live in enumerate(view.live)
            if live and seat != view.seat
        }

    @cached_property
    def weights(self) -> dict[int, Vector]:
        """By seat: the chance of each strength now, at `place - 1`. Each vector sums to 1."""
        strengths = PLACE_OF_HAND[self._possible] - 1
        return {
            seat: np.bincount(strengths, np.diff(totals, prepend=0), len(STRENGTHS)) / totals[-1]
            for seat, totals in self._running_totals.items()
        }

    def sample(self, random: Random) -> dict[int, Cards]:
        """Four cards for each live opponent, with no card twice and none that the seat has seen."""
        hands: dict[int, Cards] = {}
        taken: set[Card] = set()
        seats = list(self._running_totals)
        for seat in random.sample(seats, len(seats)):  # so that no seat always has first pick
            hands[seat] = self._hand_without(taken, self._running_totals[seat], random)
            taken.update(hands[seat])
        return hands

    def _hand_without(self, taken: set[Card], totals: Vector, random: Random) -> Cards:
        for _ in range(_TRIES):
            if taken.isdisjoint(hand := self._pick(totals, random)):
                return hand
        # At a full table, little of a narrow range may be left: pick from just that.
        is_free = ~np.isin(HANDS[self._possible], list(taken)).any(axis=1)
        chances = np.diff(totals, prepend=0) + 1e-12
        return self._pick((chances * is_free).cumsum(), random)

    def _pick(self, totals: Vector, random: Random) -> Cards:
        at = totals.searchsorted(random.random() * totals[-1], side="right")
        return tuple([DECK[card] for card in HANDS[self._possible[at]].tolist()])
