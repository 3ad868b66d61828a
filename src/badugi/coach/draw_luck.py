"""Taking the luck of the draws out of a rollout.

Each draw is set beside others that were just as likely, and what it gained over their mean is
taken off the result. That is nothing on average, however roughly a gain is judged, so values stay
true and need fewer rollouts.
"""

from functools import cache

import numpy as np

from badugi.bots.expert.hand_kinds import KINDS, USUAL_COUNTS, beats
from badugi.coach.sampled_deals import Ints, SampledDeals
from badugi.game.rules import DRAWS
from badugi.game.view import View
from badugi.hands.draws import Floats

_BETS_A_ROUND = 1.2  # big blinds, from each player


@cache
def _wins(own_draws: int, their_draws: int) -> Floats:
    """`[own, their]`: how often one kind beats another, with so many usual draws to come."""
    if not own_draws:
        return beats(np.eye(len(KINDS)), their_draws)
    by_count = KINDS.before_draw(_wins(own_draws - 1, their_draws))
    return by_count[USUAL_COUNTS[own_draws], np.arange(len(KINDS))]


class DrawLuck:
    """Makes the draws in some samples, and keeps count of what they gave one seat."""

    def __init__(self, seat: int, samples: SampledDeals) -> None:
        self._seat, self._samples = seat, samples
        self.chips = np.zeros(len(samples.all))

    def draw(self, view: View, at: Ints, count: int, kept: int | None = None) -> None:
        """The actor, whose view this is, draws `count` in the samples `at`."""
        if not count:
            return
        samples, drawer = self._samples, view.own_seat
        drawn = KINDS.of_hand[samples.draw(at, drawer, count, view.live, kept)]
        held = {
            seat: drawn if seat == drawer else KINDS.of_hand[hands[at], None]
            for seat, hands in samples.hands.items()
            if view.live[seat]
        }
        left = {seat: DRAWS - len(view.draws[seat]) - (seat == drawer) for seat in held}
        own, equity = held.pop(self._seat), np.ones(drawn.shape)
        for seat, theirs in held.items():
            equity *= _wins(left[self._seat], left[seat])[own, theirs]
        self.chips[at] += (equity[:, 0] - equity.mean(axis=1)) * self._likely_pot(view)

    def _likely_pot(self, view: View) -> float:
        """Roughly what the pot will come to."""
        if view.rules.limit == "fixed":
            bets = _BETS_A_ROUND * view.rules.big_blind * view.draws_left
        else:
            bets = view.pot / sum(view.live)
        most = min(bets, view.stacks[self._seat])
        live = [stack for stack, live in zip(view.stacks, view.live, strict=True) if live]
        return view.pot + sum(min(stack, most) for stack in live)
