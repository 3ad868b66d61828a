"""Taking the luck of the draws out of a rollout.

Each draw is set beside others that were just as likely, and what it gained over their mean is
taken off the result. That is nothing on average, however roughly a gain is judged, so values stay
true and need fewer rollouts.
"""

from functools import cache

import numpy as np

from badugi.bots.expert import kinds
from badugi.bots.expert.kinds import Vector
from badugi.coach.worlds import KINDS, Ints, Worlds
from badugi.game.rules import DRAWS
from badugi.game.view import View

_BETS_A_ROUND = 1.2  # big blinds, from each player


@cache
def _wins(own_draws: int, their_draws: int) -> Vector:
    """`[own, their]`: how often one kind beats another, with so many usual draws to come."""
    if not own_draws:
        return kinds.beats(np.eye(kinds.KINDS), their_draws)
    by_count = kinds.before_draw(_wins(own_draws - 1, their_draws))
    return by_count[kinds.USUAL_COUNTS[own_draws], np.arange(kinds.KINDS)]


class Luck:
    """Makes the draws in some worlds, and keeps count of what they gave one seat."""

    def __init__(self, seat: int, worlds: Worlds) -> None:
        self._seat, self._worlds = seat, worlds
        self.chips = np.zeros(len(worlds.all))

    def draw(self, view: View, at: Ints, count: int, kept: int | None = None) -> None:
        """The actor draws."""
        if not count:
            return
        worlds, drawer = self._worlds, view.actor
        assert drawer is not None
        drawn = KINDS[worlds.draw(at, drawer, count, view.live, kept)]
        held = {
            seat: drawn if seat == drawer else KINDS[hands[at], None]
            for seat, hands in worlds.hands.items()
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
