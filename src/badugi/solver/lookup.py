"""What the strategy does after a line, with which hands, and what each action is worth."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import ArrayLike, NDArray

from badugi.cards import HAND_SIZE, Cards, CardsLike, parse_hand
from badugi.errors import IllegalAction
from badugi.game.actions import Action, Call, Check, Draw, Fold, Options, Raise
from badugi.game.view import View
from badugi.hands.discards import discard_for
from badugi.ranking import best_subset, evaluate
from badugi.solver.game_form import Floats32
from badugi.solver.lines import (
    LineError,
    Words,
    action_named,
    draw_count,
    follow,
    line_of,
    parse_line,
    why_not,
)
from badugi.solver.model import badugi_form, draw_odds32
from badugi.solver.strategy import Strategy, load_strategy
from badugi.solver.tree import CHOICE_NODE, DRAW_WORDS, FOLD_NODE, SHOWDOWN_NODE

_RARE_ACTION = 1e-3  # of the hands that could take it
_RARE_REACH = 20  # tolerances: below this, packing has blurred the range
_TRACE = 1e-4  # of a range
_TRACE_OF_DEALT = 0.01  # of how often the hands are dealt


def is_held(share: ArrayLike, dealt: ArrayLike) -> NDArray[np.bool_]:
    """Whether hands have more of a range than the trace that training leaves everywhere."""
    return np.greater(share, np.minimum(_TRACE, np.multiply(_TRACE_OF_DEALT, dealt)))


@dataclass(frozen=True, slots=True)
class Choice:
    """One thing that a hand can do."""

    name: str
    """fold, check, call, bet, raise, pat, or draw1 to draw4."""
    hand: Cards
    chance: float | None
    """How often the strategy does it. None if it hardly ever comes here with this hand."""
    value: float | None
    """As in `Spot.values`."""

    @property
    def discard(self) -> Cards:
        return (
            discard_for(self.hand, DRAW_WORDS.index(self.name)) if self.name in DRAW_WORDS else ()
        )

    def action(self, options: Options) -> Action:
        """The action to give the referee, from `view.options`."""
        return action_named(self.name, self.hand, options)


class Spot:
    """A point in a deal of heads-up fixed limit. All figures are in the solver's model.

    Seat 0 is the big blind and seat 1 the button. Amounts are in big blinds. Arrays have a row
    for each of the 1,092 strengths, best first: a hand's is `evaluate(hand).place - 1`.
    """

    def __init__(self, strategy: Strategy, line: Words, small_blind: float = 0.5) -> None:
        self.positions = follow(strategy.shape.parts, line)
        *before, self._position = self.positions
        self._strategy, self._game = strategy, badugi_form(strategy.shape)
        self._node = node = self._position.node
        self._paid = node.paid if line else (node.paid[0], small_blind)

        reach, strayed = np.array([self._game.prior] * 2), [False, False]
        for position, word in zip(before, line, strict=True):
            seat, action = position.node.seat, position.index_of(word)
            had = reach[seat].sum()
            reach[seat] *= strategy.mixes(position)[:, action]
            if position.node.is_draw:
                transition = self._game.transitions[position.node.children[action].transitions[0]]
                reach[seat] = transition.forward(reach[seat])
            least = max(_RARE_ACTION * had, _RARE_REACH * strategy.tolerance)
            strayed[seat] |= bool(reach[seat].sum() < least)
        self._reach = reach

        self.line = line
        self.seat = node.seat if node.kind == CHOICE_NODE else None
        """Who is to act. None once the deal is over."""
        self.round = node.stage + 1
        """From 1 to 4. A draw belongs to the round that it follows."""
        self.drawing = node.is_draw
        self.pot = sum(self._paid)
        """After a fold, it still holds the bet that was not called."""
        if node.kind == SHOWDOWN_NODE:
            self.pot = 2 * node.stake
        elif node.kind == FOLD_NODE:
            self.pot = sum(before[-1].node.paid)
        self.actions = node.actions
        """The columns of `mix` and `values`. The last draw stands for that many cards or more."""
        self.reach = (float(reach[0].sum()), float(reach[1].sum()))
        """By seat: how often the strategy plays that seat's side of the line."""
        self.strayed = (strayed[0], strayed[1])
        """By seat: whether it has left the strategy, by doing what that never or hardly does."""

    def __repr__(self) -> str:
        return f"<Spot after '{' '.join(self.line)}'>" if self.line else "<Spot at the start>"

    @cached_property
    def ranges(self) -> NDArray[np.float64]:
        """By seat: the chance of each strength, given the line. All 0 if no hand plays that way."""
        mass = np.array(self.reach)[:, None]
        return np.asarray(self._reach / np.where(mass, mass, 1))

    @cached_property
    def mix(self) -> NDArray[np.float64]:
        """The chance of each action. A row says little where the actor's range is near 0."""
        if self.seat is None:
            return np.zeros((self._reach.shape[1], 0))
        return self._strategy.mixes(self._position)

    @cached_property
    def values(self) -> NDArray[np.float64] | None:
        """What each action wins from here on: a fold is 0, and the pot so far is nobody's.

        The opponent follows the strategy, and the actor plays as well as possible afterwards.
        None if the opponent has strayed, since their range is then unknown, or the deal is over.
        """
        if self._after is None:
            return None
        columns = []
        for child, after in zip(self._node.children, self._after, strict=True):
            draws = [self._game.transitions[number] for number in child.transitions]
            columns.append(np.max([draw.backward(after) for draw in draws], 0) if draws else after)
        return np.array(columns, np.float64).T

    @cached_property
    def _after(self) -> list[Floats32] | None:
        """For each action, the value of each strength that is held once it is done."""
        from badugi.solver.exploitability import values_after  # Numba is slow to load

        if self.seat is None or self.strayed[1 - self.seat]:
            return None
        reach, mass = self._reach[1 - self.seat], self.reach[1 - self.seat]
        return [
            np.zeros_like(reach)
            if name == "fold"
            else values_after(self._strategy, self._position, action, reach) / mass
            + self._paid[self.seat]
            for action, name in enumerate(self.actions)
        ]

    def values_after_draw(self, count: int) -> Floats32 | None:
        """The value of each strength that the actor may hold, once they have drawn this many."""
        column = self._position.index_of(DRAW_WORDS[count])
        return None if self._after is None else self._after[column]

    def choices(self, hand: CardsLike) -> tuple[Choice, ...]:
        """What these four cards can do: each bet, or each number of cards from 0 to 4."""
        cards = tuple(sorted(parse_hand(hand)))
        strength = evaluate(cards)
        row, names = strength.place - 1, self.actions
        if self.drawing:
            counts = [draw_count(self._node, action, strength.size) for action in range(len(names))]
            names, mix = DRAW_WORDS, np.bincount(counts, self.mix[row], len(DRAW_WORDS))
            values = [self.value(cards, Draw(discard_for(cards, n))) for n in range(len(names))]
        else:
            mix = self.mix[row]
            values = [None] * len(names) if self.values is None else self.values[row].tolist()
        is_in_range = self.seat is not None and is_held(
            self.ranges[self.seat, row], self._game.prior[row]
        )
        return tuple(
            Choice(name, cards, float(chance) if is_in_range else None, value)
            for name, chance, value in zip(names, mix, values, strict=True)
        )

    def value(self, hand: CardsLike, action: Action) -> float | None:
        """The value of any legal action with these four cards, whichever of them a draw throws."""
        cards = parse_hand(hand)
        row = evaluate(cards).place - 1
        if isinstance(action, Fold) and self.seat is not None and not self.drawing:
            return None if self._after is None else 0.0  # legal even with nothing to call
        if isinstance(action, Draw) and not set(action.cards) <= set(cards):
            raise IllegalAction("a draw may throw only cards of the hand")
        column = self._position.index_of(self._name(action))
        if self._after is None:
            return None
        if not isinstance(action, Draw) or not action.cards:
            return float(self._after[column][row])
        kept = tuple(card for card in cards if card not in action.cards)
        ranks = best_subset(kept)[1].ranks if kept else ()
        return float(draw_odds32(ranks, HAND_SIZE - len(kept)) @ self._after[column])

    def _name(self, action: Action) -> str:
        match action:
            case Draw():
                return DRAW_WORDS[len(set(action.cards))]
            case Raise():
                return "bet" if "bet" in self.actions else "raise"
            case Fold() | Check() | Call():
                return action.tag
        raise IllegalAction(f"{action!r} is not an action")


def look_up(line: View | str | Iterable[str] = "", *, strategy: Strategy | None = None) -> Spot:
    """The spot that a view is at, or the one after a line such as "raise call draw2 draw1".

    Raises `LineError` if the line cannot happen, or if `why_not(view)` has a reason.
    The default strategy is the shipped one.
    """
    strategy = strategy or load_strategy()
    if not isinstance(line, View):
        return Spot(strategy, parse_line(line))
    if reason := why_not(line, cap=strategy.shape.cap):
        raise LineError(reason)
    return Spot(strategy, line_of(line), line.rules.small_blind / line.rules.big_blind)
