"""The numbers that a player would work out at the table."""

from functools import cached_property
from itertools import pairwise

import numpy as np

from badugi import solver
from badugi.bots.expert.kinds import USUAL_COUNTS, Vector
from badugi.bots.expert.reading import read
from badugi.bots.expert.strategy import FOLD as FOLD_ROW
from badugi.cards import DECK, HAND_SIZE, RANKS
from badugi.coach.choices import kept_by, verb
from badugi.coach.estimates import Estimate, seed_of, solved_spot
from badugi.coach.rollouts import FOLD
from badugi.coach.worlds import KINDS, Guesser, Worlds, mask_of
from badugi.game.actions import Draw, Raise
from badugi.game.rules import DRAWS
from badugi.game.view import View
from badugi.ranking import STRENGTHS, evaluate

_WORLDS = 1500  # which gives a chance to within about 2.5 points

_WORST_OF_BAND = {
    "Badugi, 7 or better": (4, "7"),
    "Badugi, 8 to 10": (4, "T"),
    "Badugi, jack or worse": (4, "K"),
    "Three cards, 7 or better": (3, "7"),
    "Three cards, 8 or worse": (3, "K"),
    "Two cards or one": (1, "K"),
}
_EDGES = [0] + [
    max(each.place for each in STRENGTHS if each.size == size and RANKS[each.ranks[0]] == top)
    for size, top in _WORST_OF_BAND.values()
]


def in_bands(weights: Vector) -> dict[str, float]:
    """A range as the shares of six kinds of hand, best first."""
    shares = (float(weights[start:end].sum()) for start, end in pairwise(_EDGES))
    return dict(zip(_WORST_OF_BAND, shares, strict=True))


class Facts:
    """One decision, against the ranges that its estimate was made with."""

    def __init__(self, view: View, found: Estimate) -> None:
        assert view.seat is not None
        assert view.options is not None
        self.view, self._seat, self._ranges = view, view.seat, found.ranges
        self._solved = solved_spot(view)
        self._reading = read(view)
        spot = self._reading.spot
        self.strategy = "the solver" if self._solved else "the expert"
        self.strength = evaluate(view.hand)
        self.is_unopened = spot.is_unopened
        self.waiting = len(spot.waiting)
        self.rivals = spot.rivals
        """Those who are in the pot or, if nobody is, one who may come in."""
        self.even_share = spot.even_share
        self.price = view.options.call / spot.pot
        """The share of the pot that a call must win to break even."""
        self.counts_on_callers = spot.pot > view.pot + view.options.call
        self._equities: dict[Draw | None, float] = {}

    @cached_property
    def _worlds(self) -> Worlds:
        guesser = Guesser(self.view, {seat: self._ranges[seat] for seat in self.rivals})
        return guesser.worlds(_WORLDS, (seed_of(self.view), _WORLDS))

    @cached_property
    def ahead(self) -> float:
        """The chance that the hand is the best one now."""
        return self._share(self._worlds)

    def equity(self, draw: Draw | None = None) -> float:
        """How often the hand wins if nobody folds, after this draw and the usual ones."""
        if draw not in self._equities:
            self._equities[draw] = self._share(self._drawn_out(draw))
        return self._equities[draw]

    def _share(self, worlds: Worlds) -> float:
        return float(worlds.share(worlds.all, self._seat, worlds.hands).mean())

    def _drawn_out(self, draw: Draw | None) -> Worlds:
        """Those who stood pat stay so. The seat itself may give up a snow, but not begin one."""
        view, worlds = self.view, self._worlds.copy()
        for seat in sorted(worlds.hands):
            done = len(view.draws[seat])
            if seat == self._seat and draw is not None:
                kept, done = mask_of(kept_by(view, draw)), done + 1
                if draw.cards:
                    worlds.draw(worlds.all, seat, len(draw.cards), view.live, kept)
            elif seat != self._seat and view.draws[seat][-1:] == (0,):
                continue
            for left in range(DRAWS - done, 0, -1):
                counts = USUAL_COUNTS[left][KINDS[worlds.hands[seat]]]
                for count in set(counts.tolist()) - {0}:
                    worlds.draw(np.flatnonzero(counts == count), seat, count, view.live)
        return worlds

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
        if self._solved:
            answer = solver.look_up([*self._solved.line, verb(self.view, bet)])
            return float(self._ranges[others[0]] @ answer.mix[:, answer.actions.index("fold")])
        reading, move, chance = self._reading, bet.to, 1.0
        for _ in others:
            reading, move = reading.after(move), FOLD
            chance *= float(reading.chances[FOLD_ROW] @ reading.spot.weights)
        return chance

    @property
    def hands_played(self) -> float:
        """The share of its hands that the strategy does not fold here."""
        if self._solved:
            return 1 - float(self._solved.ranges[self._seat] @ self._solved.mix[:, 0])
        return 1 - float(self._reading.chances[FOLD_ROW] @ self._reading.spot.weights)
