"""Everyone's range, from what the whole table has seen."""

from collections.abc import Iterator, Sequence
from functools import cached_property, lru_cache

from badugi.bots.expert import strategy
from badugi.bots.expert.habits import Habits, Occasion
from badugi.bots.expert.hand_kinds import KINDS, USUAL_COUNTS
from badugi.bots.expert.situation import SeatRange, Situation
from badugi.bots.expert.style import Style, family, tuned_styles
from badugi.game.events import Started
from badugi.game.moves import FOLD, Move, MoveKind
from badugi.game.replaying import RecordedDeal
from badugi.game.view import View
from badugi.hands.draws import Floats

_BY_THE_BOOK = 0.4  # how often a player makes the usual discard, and not ours
_DOUBT = (0.12, 0.06, 0.05, 0.04)  # by round: the share of anyone's actions that tell nothing
_TRACE = 1e-9  # no kind is ever ruled out


class RangeReading:
    """Each seat's range after some moves, and what the expert would do next with every hand.

    It holds nobody's cards and never changes, so it can be shared.
    """

    def __init__(self, deal: RecordedDeal, ranges: tuple[SeatRange, ...], style: Style) -> None:
        self._deal, self.ranges, self._style = deal, ranges, style

    @cached_property
    def situation(self) -> Situation:
        return Situation(self._deal.view(self._deal.actor), self.ranges, self._style)

    @property
    def actor(self) -> int:
        return self.situation.seat

    @cached_property
    def occasion(self) -> Occasion:
        view, is_facing = self.situation.view, self.situation.cues.facing_bet
        if view.drawing:
            return Occasion.DRAWING
        if view.round == 1:
            return Occasion.FACING_OPENING if is_facing else Occasion.OPENING
        return Occasion.FACING_BET if is_facing else Occasion.BETTING

    @cached_property
    def raise_size(self) -> int:
        return strategy.raise_size(self.situation)

    @cached_property
    def chances(self) -> Floats:
        return strategy.chances(self.situation, self.situation.dials, self.raise_size)

    @property
    def is_turn(self) -> bool:
        """Whether someone is to bet or draw. If not, only `ranges` means anything."""
        return self._deal.options is not None

    @property
    def rows(self) -> list[int]:
        """The rows of `chances` that the actor would ever choose."""
        options = self.situation.options
        if options.drawing:
            return list(range(len(self.chances)))
        folding = [MoveKind.FOLD] if options.call else []
        raising = [MoveKind.RAISE] if options.raise_to else []
        return [*folding, MoveKind.CALL, *raising]

    def move_in(self, row: int) -> Move:
        """The move that a row of `chances` stands for."""
        if self.situation.view.drawing:
            return Move(MoveKind.DRAW, row)
        return Move(MoveKind(row), self.raise_size if row == MoveKind.RAISE else 0)

    def after(self, move: Move, excess: float = 0) -> "RangeReading":
        """The reading after a move, by a player who makes that share of such moves on any hand."""
        deal, ranges = self._deal.copy(), list(self.ranges)
        deal.make(move)
        if move.kind == MoveKind.DRAW:
            ranges[self.actor] = self._after_draw(move.amount, excess)
        elif move != FOLD:
            ranges[self.actor] = self._after_bet(move, excess)
        return RangeReading(deal, tuple(ranges), self._style)

    def _after_draw(self, count: int, excess: float) -> SeatRange:
        left = self.situation.view.draws_left
        usual = USUAL_COUNTS[left] == count
        chances = self.chances[count] * (1 - _BY_THE_BOOK) + usual * _BY_THE_BOOK
        weights = KINDS.after_draw(self._given(chances, excess), count)
        return SeatRange(weights + _TRACE * KINDS.dealt, left - 1 if count else 0)

    def _after_bet(self, move: Move, excess: float) -> SeatRange:
        if move.kind == MoveKind.CALL or move.amount == self.raise_size:
            chances = self.chances
        else:  # which hands would we bet, if we bet that much?
            chances = strategy.chances(self.situation, self.situation.dials, move.amount)
        weights = self._given(chances[move.kind], excess)
        return SeatRange(weights, self.ranges[self.actor].draws_left)

    def _given(self, chances: Floats, excess: float) -> Floats:
        """Bayes' rule, with room for a player who does not play as we would."""
        weights, doubt = self.situation.weights, _DOUBT[self.situation.view.round - 1]
        trust = (1 - doubt) * (1 - excess)
        fitting = weights * (chances + _TRACE)
        narrowed: Floats = fitting * (trust / fitting.sum()) + weights * (1 - trust)
        return narrowed


def row_of(move: Move) -> int:
    """The row of a reading's `chances` that a move falls in."""
    return move.amount if move.kind == MoveKind.DRAW else move.kind


def opening(started: Started, style: Style) -> RangeReading:
    deal = RecordedDeal(started.rules, started.stacks, posts=started.posts)
    return RangeReading(deal, (SeatRange(),) * len(started.stacks), style)


# Readings are kept for a while, so each decision in a deal pays only for what is new.
_opening = lru_cache(maxsize=64)(opening)
_after = lru_cache(maxsize=1024)(RangeReading.after)


def read(view: View, habits: Sequence[Habits] = ()) -> RangeReading:
    """The reading now. With `habits`, by seat, an action tells less of one who overdoes it."""
    reading = _opening(view.started, tuned_styles()[family(view.rules)])
    for move in view.moves:
        reading = _next(reading, move, habits)
    return reading


def steps(view: View, habits: Sequence[Habits]) -> Iterator[tuple[RangeReading, Move]]:
    """Each move so far, with the reading before it."""
    reading = _opening(view.started, tuned_styles()[family(view.rules)])
    for move in view.moves:
        yield reading, move
        reading = _next(reading, move, habits)


def _next(reading: RangeReading, move: Move, habits: Sequence[Habits]) -> RangeReading:
    if not habits or move == FOLD:
        return _after(reading, move, 0)
    excess = habits[reading.actor].excess(reading.occasion, row_of(move))
    return _after(reading, move, max(0, round(excess * 6) / 6))  # few values, so more is shared
