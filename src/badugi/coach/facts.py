"""The numbers that a player would work out at the table."""

from functools import cached_property

import numpy as np

from badugi.bots.expert.hand_kinds import KINDS, USUAL_COUNTS
from badugi.bots.expert.policy import experts_outlook
from badugi.bots.expert.range_reading import read
from badugi.bots.solver_policy import SolverPolicy
from badugi.cards import DECK, HAND_SIZE
from badugi.coach.choices import kept_by
from badugi.coach.estimates import Estimate, seed_of
from badugi.coach.sampled_deals import DealSampler, SampledDeals
from badugi.game.actions import Action, Draw, Fold, Raise
from badugi.game.moves import MoveKind
from badugi.game.rules import DRAWS
from badugi.game.view import View
from badugi.hands.draws import Floats
from badugi.hands.masks import mask_of
from badugi.policy.public_deal import without_cards
from badugi.ranking import evaluate
from badugi.words.hand_classes import COARSE_BANDS
from badugi.words.narrator import action_verb

_SAMPLES = 1500  # which gives a chance to within about 2.5 points


def in_bands(weights: Floats) -> dict[str, float]:
    """A range as the shares of six kinds of hand, best first."""
    return {band.name: float(weights[band.rows].sum()) for band in COARSE_BANDS}


class Facts:
    """One decision, against the ranges that its estimate was made with."""

    def __init__(self, view: View, found: Estimate) -> None:
        self.view, self._seat, self._ranges = view, view.own_seat, found.ranges
        self._is_solved = found.source == "solver"
        situation = read(view).situation
        self.strategy = "the solver" if self._is_solved else "the expert"
        self.strength = evaluate(view.hand)
        self.is_unopened = situation.is_unopened
        self.waiting = len(situation.waiting)
        self.rivals = situation.rivals
        """Those who are in the pot or, if nobody is, one who may come in."""
        self.even_share = situation.even_share
        self.price = view.own_options.call / situation.pot
        """The share of the pot that a call must win to break even."""
        self.counts_on_callers = situation.pot > view.pot + view.own_options.call
        self._equities: dict[Draw | None, float] = {}

    @cached_property
    def _samples(self) -> SampledDeals:
        sampler = DealSampler(self.view, {seat: self._ranges[seat] for seat in self.rivals})
        return sampler.sample(_SAMPLES, (seed_of(self.view), _SAMPLES))

    @cached_property
    def ahead(self) -> float:
        """The chance that the hand is the best one now."""
        return self._share(self._samples)

    def equity(self, draw: Draw | None = None) -> float:
        """How often the hand wins if nobody folds, after this draw and the usual ones."""
        if draw not in self._equities:
            self._equities[draw] = self._share(self._drawn_out(draw))
        return self._equities[draw]

    def _share(self, samples: SampledDeals) -> float:
        return float(samples.share(samples.all, self._seat, samples.hands).mean())

    def _drawn_out(self, draw: Draw | None) -> SampledDeals:
        """Those who stood pat stay so. The seat itself may give up a snow, but not begin one."""
        view, samples = self.view, self._samples.copy()
        for seat in sorted(samples.hands):
            done = len(view.draws[seat])
            if seat == self._seat and draw is not None:
                kept, done = mask_of(kept_by(view, draw)), done + 1
                if draw.cards:
                    samples.draw(samples.all, seat, len(draw.cards), view.live, kept)
            elif seat != self._seat and view.draws[seat][-1:] == (0,):
                continue
            for left in range(DRAWS - done, 0, -1):
                counts = USUAL_COUNTS[left][KINDS.of_hand[samples.hands[seat]]]
                for count in set(counts.tolist()) - {0}:
                    samples.draw(np.flatnonzero(counts == count), seat, count, view.live)
        return samples

    def verb(self, action: Action) -> str:
        return action_verb(self.view.own_options, action)

    def outs(self, draw: Draw) -> tuple[int, int]:
        """For a draw of one: how many unseen cards make a badugi, and how many are unseen."""
        kept, seen = kept_by(self.view, draw), {*self.view.hand, *self.view.discards}
        unseen = [card for card in DECK if card not in seen]
        return sum(evaluate((*kept, card)).size == HAND_SIZE for card in unseen), len(unseen)

    def folds(self, bet: Raise) -> float:
        """The chance that a bet takes the pot at once."""
        others = [seat for seat, live in enumerate(self.view.live) if live and seat != self._seat]
        if not all(self.view.stacks[seat] for seat in others):
            return 0
        deal, chance = without_cards(self.view), 1.0
        deal.apply(bet)
        for _ in others:
            chance *= self._share_folded(deal.view(deal.actor))
            deal.apply(Fold())
        return chance

    @property
    def hands_played(self) -> float:
        """The share of its hands that the strategy does not fold here."""
        return 1 - self._share_folded(self.view)

    def _share_folded(self, view: View) -> float:
        """How much of the actor's range folds. The solver has no answer to a bet that is all-in."""
        solved = SolverPolicy().read(view) if self._is_solved else None
        outlook = solved or experts_outlook(view)
        return float(outlook.ranges[view.own_seat] @ outlook.chances(MoveKind.FOLD))
