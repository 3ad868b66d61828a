"""Everyone's range, from what the whole table has seen."""

from functools import cached_property, lru_cache

from badugi.bots.expert import strategy
from badugi.bots.expert.kinds import DEALT, USUAL_COUNTS, Vector, after_draw
from badugi.bots.expert.spot import Holding, Spot
from badugi.bots.expert.style import Style, family, tuned_styles
from badugi.game.actions import Fold, Raise
from badugi.game.events import Called, Checked, Drew, Event, Folded, Raised, Started
from badugi.game.record import RecordedDeal
from badugi.game.view import View

_BY_THE_BOOK = 0.4  # how often a player makes the usual discard, and not ours
_DOUBT = (0.12, 0.06, 0.05, 0.04)  # by round: the share of actions that tell nothing
_TRACE = 1e-9  # no kind is ever ruled out
_FOLD = -1
_MOVES: dict[type, int] = {Folded: _FOLD, Checked: 0, Called: 0}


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
    def chances(self) -> Vector:
        return strategy.chances(self.spot, self.spot.dials, self.raise_size)

    def after(self, move: int) -> "Reading":
        """The reading once the actor has made a move: see `move_of`."""
        deal, holdings = self._deal.copy(), list(self.holdings)
        seat, options = deal.actor, deal.options
        assert seat is not None
        assert options is not None
        if options.drawing:
            deal.draw(move)
            holdings[seat] = self._after_draw(holdings[seat], move)
        elif move == _FOLD:
            deal.apply(Fold())
        else:
            deal.apply(Raise(move) if move else options.check_or_call)
            holdings[seat] = self._after_bet(holdings[seat], move)
        return Reading(deal, tuple(holdings), self._style)

    def _after_draw(self, before: Holding, count: int) -> Holding:
        left = self.spot.view.draws_left
        usual = USUAL_COUNTS[left] == count
        chances = self.chances[count] * (1 - _BY_THE_BOOK) + usual * _BY_THE_BOOK
        weights = after_draw(self._given(before.weights, chances), count)
        return Holding(weights + _TRACE * DEALT, left - 1 if count else 0)

    def _after_bet(self, before: Holding, to: int) -> Holding:
        if to in (0, self.raise_size):
            chances = self.chances
        else:  # which hands would we bet, if we bet that much?
            chances = strategy.chances(self.spot, self.spot.dials, to)
        row = strategy.RAISE if to else strategy.CALL
        return Holding(self._given(before.weights, chances[row]), before.draws_left)

    def _given(self, weights: Vector, chances: Vector) -> Vector:
        """Bayes' rule, with room for a player who does not play as we would."""
        fitting, doubt = weights * (chances + _TRACE), _DOUBT[self.spot.view.round - 1]
        narrowed: Vector = fitting * ((1 - doubt) / fitting.sum()) + weights * doubt
        return narrowed


def move_of(event: Event) -> int | None:
    """The public part of an action: a draw's count, a raise's amount, 0 to stay, -1 to fold."""
    if type(event) is Drew:
        return event.count
    return event.to if type(event) is Raised else _MOVES.get(type(event))


def opening(started: Started, style: Style) -> Reading:
    deal = RecordedDeal(started.rules, started.stacks, posts=started.posts)
    return Reading(deal, (Holding(),) * len(started.stacks), style)


_opening = lru_cache(maxsize=64)(opening)
_after = lru_cache(maxsize=1024)(Reading.after)


def read(view: View) -> Reading:
    """Readings are kept for a while, so each decision in a deal pays only for what is new."""
    reading = _opening(view.started, tuned_styles()[family(view.rules)])
    for move in map(move_of, view.events):
        if move is not None:
            reading = _after(reading, move)
    return reading
