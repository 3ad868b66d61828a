"""Everyone's range, from what the whole table has seen."""

from dataclasses import replace
from functools import cached_property, lru_cache

from badugi.bots.expert import strategy
from badugi.bots.expert.kinds import DEALT, USUAL_COUNTS, Vector, after_draw
from badugi.bots.expert.spot import Holding, Spot
from badugi.bots.expert.style import Style, style_for
from badugi.game.events import Acted, Drew, Folded, Raised, Started
from badugi.game.record import RecordedDeal, follow
from badugi.game.view import View

_BY_THE_BOOK = 0.4  # how often a player makes the usual discard, and not ours
_TRACE = 1e-9  # no kind is ever ruled out


class Reading:
    """A deal after some actions, without its cards. It never changes, so it can be shared."""

    def __init__(self, deal: RecordedDeal, holdings: tuple[Holding, ...], style: Style) -> None:
        self._deal, self.holdings, self._style = deal, holdings, style

    @cached_property
    def spot(self) -> Spot:
        return Spot(self._deal.view(self._deal.actor), self.holdings, self._style)

    @cached_property
    def raise_size(self) -> int:
        return strategy.raise_size(self.spot)

    @cached_property
    def bets(self) -> strategy.Bets:
        return strategy.bets(self.spot, self.raise_size)

    @cached_property
    def draws(self) -> Vector:
        return strategy.draws(self.spot)

    def after(self, event: Acted) -> "Reading":
        deal, holdings = self._deal.copy(), list(self.holdings)
        follow(deal, event)
        if not isinstance(event, Folded):
            holdings[event.seat] = self._narrowed(event)
        return Reading(deal, tuple(holdings), self._style)

    def _narrowed(self, event: Acted) -> Holding:
        before = self.holdings[event.seat]
        if isinstance(event, Drew):
            left = self.spot.view.draws_left
            usual = USUAL_COUNTS[left] == event.count
            chances = self.draws[event.count] * (1 - _BY_THE_BOOK) + usual * _BY_THE_BOOK
            weights = after_draw(self._given(before.weights, chances), event.count)
            return Holding(weights + _TRACE * DEALT, left - 1 if event.count else 0)
        if not isinstance(event, Raised):
            chances = self.bets.calls
        elif event.to == self.raise_size:
            chances = self.bets.raises
        else:
            chances = strategy.bets(self.spot, event.to).raises
        return Holding(self._given(before.weights, chances), before.draws_left)

    def _given(self, weights: Vector, chances: Vector) -> Vector:
        """Bayes' rule, with room for a player who does not play as we would."""
        fitting, doubt = weights * (chances + _TRACE), self._style.doubt
        narrowed: Vector = fitting * ((1 - doubt) / fitting.sum()) + weights * doubt
        return narrowed


def read(view: View) -> Reading:
    """Readings are kept for a while, so each decision in a deal pays only for what is new."""
    reading = _first(view.started, style_for(view.rules))
    for event in view.events:
        if isinstance(event, Drew) and (event.discarded or event.received):
            event = replace(event, discarded=(), received=())
        if isinstance(event, Acted):
            reading = _after(reading, event)
    return reading


@lru_cache(maxsize=64)
def _first(started: Started, style: Style) -> Reading:
    deal = RecordedDeal(started.rules, started.stacks, posts=started.posts)
    return Reading(deal, (Holding(),) * len(started.stacks), style)


_after = lru_cache(maxsize=2048)(Reading.after)
