"""Everyone's range, from what the whole table has seen."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

from badugi.bots.expert import strategy
from badugi.bots.expert.habits import Habits, Occasion
from badugi.bots.expert.kinds import DEALT, USUAL_COUNTS, Vector, after_draw
from badugi.bots.expert.spot import Holding, Spot
from badugi.bots.expert.strategy import CALL, FOLD, RAISE
from badugi.bots.expert.style import Style, family, tuned_styles
from badugi.game.actions import Fold, Raise
from badugi.game.events import Called, Checked, Drew, Event, Folded, Raised, Started
from badugi.game.moves import Move, MoveKind
from badugi.game.replaying import RecordedDeal
from badugi.game.view import View

_BY_THE_BOOK = 0.4  # how often a player makes the usual discard, and not ours
_DOUBT = (0.12, 0.06, 0.05, 0.04)  # by round: the share of anyone's actions that tell nothing
_TRACE = 1e-9  # no kind is ever ruled out
_FOLDS = -1
_MOVES: dict[type, int] = {Folded: _FOLDS, Checked: 0, Called: 0}


class Reading:
    """A deal after some actions, without its cards. It never changes, so it can be shared."""

    def __init__(self, deal: RecordedDeal, holdings: tuple[Holding, ...], style: Style) -> None:
        self._deal, self.holdings, self._style = deal, holdings, style

    @cached_property
    def spot(self) -> Spot:
        return Spot(self._deal.view(self._deal.actor), self.holdings, self._style)

    @property
    def actor(self) -> int:
        return self.spot.seat

    @cached_property
    def occasion(self) -> Occasion:
        view, is_facing = self.spot.view, self.spot.cues.facing_bet
        if view.drawing:
            return Occasion.DRAWING
        if view.round == 1:
            return Occasion.FACING_OPENING if is_facing else Occasion.OPENING
        return Occasion.FACING_BET if is_facing else Occasion.BETTING

    @cached_property
    def raise_size(self) -> int:
        return strategy.raise_size(self.spot)

    @cached_property
    def chances(self) -> Vector:
        return strategy.chances(self.spot, self.spot.dials, self.raise_size)

    @property
    def is_turn(self) -> bool:
        """Whether someone is to bet or draw. If not, only `holdings` means anything."""
        return self._deal.options is not None

    @property
    def rows(self) -> list[int]:
        """The rows of `chances` that the actor would ever choose."""
        options = self.spot.options
        if options.drawing:
            return list(range(len(self.chances)))
        folding = [MoveKind.FOLD] if options.call else []
        raising = [MoveKind.RAISE] if options.raise_to else []
        return [*folding, MoveKind.CALL, *raising]

    def move_in(self, row: int) -> Move:
        """The move that a row of `chances` stands for."""
        if self.spot.view.drawing:
            return Move(MoveKind.DRAW, row)
        return Move(MoveKind(row), self.raise_size if row == MoveKind.RAISE else 0)

    def row_of(self, move: int) -> int:
        if self.spot.view.drawing:
            return move
        return FOLD if move == _FOLDS else RAISE if move else CALL

    def after(self, move: int, excess: float = 0) -> "Reading":
        """The reading after a move, by a player who makes that share of such moves on any hand."""
        deal, holdings = self._deal.copy(), list(self.holdings)
        seat, options = deal.actor, deal.options
        assert seat is not None
        assert options is not None
        if options.drawing:
            deal.draw(move)
            holdings[seat] = self._after_draw(move, excess)
        elif move == _FOLDS:
            deal.apply(Fold())
        else:
            deal.apply(Raise(move) if move else options.check_or_call)
            holdings[seat] = self._after_bet(move, excess)
        return Reading(deal, tuple(holdings), self._style)

    def _after_draw(self, count: int, excess: float) -> Holding:
        left = self.spot.view.draws_left
        usual = USUAL_COUNTS[left] == count
        chances = self.chances[count] * (1 - _BY_THE_BOOK) + usual * _BY_THE_BOOK
        weights = after_draw(self._given(chances, excess), count)
        return Holding(weights + _TRACE * DEALT, left - 1 if count else 0)

    def _after_bet(self, to: int, excess: float) -> Holding:
        if to in (0, self.raise_size):
            chances = self.chances
        else:  # which hands would we bet, if we bet that much?
            chances = strategy.chances(self.spot, self.spot.dials, to)
        weights = self._given(chances[self.row_of(to)], excess)
        return Holding(weights, self.holdings[self.actor].draws_left)

    def _given(self, chances: Vector, excess: float) -> Vector:
        """Bayes' rule, with room for a player who does not play as we would."""
        weights, trust = self.spot.weights, (1 - _DOUBT[self.spot.view.round - 1]) * (1 - excess)
        fitting = weights * (chances + _TRACE)
        narrowed: Vector = fitting * (trust / fitting.sum()) + weights * (1 - trust)
        return narrowed


def move_of(event: Event) -> int | None:
    """The public part of an action: a draw's count, a raise's amount, 0 to stay, -1 to fold."""
    if type(event) is Drew:
        return event.count
    return event.to if type(event) is Raised else _MOVES.get(type(event))


def opening(started: Started, style: Style) -> Reading:
    deal = RecordedDeal(started.rules, started.stacks, posts=started.posts)
    return Reading(deal, (Holding(),) * len(started.stacks), style)


# Readings are kept for a while, so each decision in a deal pays only for what is new.
_opening = lru_cache(maxsize=64)(opening)
_after = lru_cache(maxsize=1024)(Reading.after)


def read(view: View, habits: Sequence[Habits] = ()) -> Reading:
    """The reading now. With `habits`, by seat, an action tells less of one who overdoes it."""
    reading = _opening(view.started, tuned_styles()[family(view.rules)])
    for move in _moves(view):
        reading = _next(reading, move, habits)
    return reading


def steps(view: View, habits: Sequence[Habits]) -> Iterator[tuple[Reading, int]]:
    """Each move so far, with the reading before it."""
    reading = _opening(view.started, tuned_styles()[family(view.rules)])
    for move in _moves(view):
        yield reading, move
        reading = _next(reading, move, habits)


def _moves(view: View) -> list[int]:
    return [move for move in map(move_of, view.events) if move is not None]


def _next(reading: Reading, move: int, habits: Sequence[Habits]) -> Reading:
    if not habits or move == _FOLDS:
        return _after(reading, move, 0)
    excess = habits[reading.actor].excess(reading.occasion, reading.row_of(move))
    return _after(reading, move, max(0, round(excess * 6) / 6))  # few values, so more is shared
