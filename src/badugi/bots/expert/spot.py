"""One decision as the whole table sees it, and what each kind of hand is worth there."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from badugi.bots.expert.kinds import DEALT, Vector, beats, before_draw
from badugi.bots.expert.style import Style
from badugi.game.events import Called, Raised
from badugi.game.rules import DRAWS, ROUNDS
from badugi.game.view import View

_LIKELY_BET = 0.6  # of the pot, outside fixed limit


class Holding:
    """A player's range, and how many draws will still change it."""

    def __init__(self, weights: Vector = DEALT, draws_left: int = DRAWS) -> None:
        self.weights = weights
        self.draws_left = draws_left

    @cached_property
    def beaten_by(self) -> Vector:
        """For each kind: how often it would win a showdown with this player."""
        return beats(self.weights, self.draws_left)


class Spot:
    """The actor's position, price and prospects. It is made without anyone's cards."""

    def __init__(self, view: View, holdings: Sequence[Holding], style: Style) -> None:
        assert view.seat is not None
        assert view.options is not None
        self.view, self.seat, self.options, self.style = view, view.seat, view.options, style
        self.weights = holdings[self.seat].weights
        others = [seat for seat, live in enumerate(view.live) if live and seat != self.seat]

        self.waiting = self._yet_to_enter(others) if view.round == 1 and not view.drawing else []
        """Those who have not come into the pot yet. Most of them will fold."""
        self.rivals = [seat for seat in others if seat not in self.waiting]
        self.is_unopened = not self.rivals
        if self.is_unopened:
            self.rivals = others[:1]
        self.is_last = all(seat < self.seat or not view.stacks[seat] for seat in self.rivals)
        self.may_bluff = all(view.stacks[seat] for seat in self.rivals)
        self._win = holdings[self.rivals[0]].beaten_by
        for seat in self.rivals[1:]:
            self._win = self._win * holdings[seat].beaten_by

        starts = view.started.stacks
        paid = [start - stack for start, stack in zip(starts, view.stacks, strict=True)]
        level = paid[self.seat] + self.options.call
        self.pot = level + sum(
            min(level, starts[seat] if seat in self.rivals else paid[seat])
            for seat in range(len(paid))
            if seat != self.seat
        )
        """What the actor can win, once they and their rivals have called."""
        deepest = max(starts[seat] for seat in others)
        self.behind = max(0, min(starts[self.seat], deepest) - level)
        """What can still be bet after that."""

    def _yet_to_enter(self, others: list[int]) -> list[int]:
        entered = {event.seat for event in self.view.events if isinstance(event, (Called, Raised))}
        return [seat for seat in others if seat not in entered and self.view.stacks[seat]]

    @property
    def even_share(self) -> float:
        return 1 / (len(self.rivals) + 1)

    @cached_property
    def equity(self) -> Vector:
        """How often each kind wins if nobody folds, and it draws or breaks as is best."""
        equity = self._win
        for _ in range(self.view.draws_left):
            equity = before_draw(equity).max(axis=0)
        return equity

    @cached_property
    def worth(self) -> Vector:
        """The share of the pot that each kind can expect, with the bets of later rounds."""
        return self.worth_by_draw.max(axis=0) if self.view.draws_left else self._win

    @cached_property
    def worth_by_draw(self) -> Vector:
        """The worth of each kind if it takes 0 to 4 cards on the next draw, a row for each."""
        # In the last round the best hands are paid, the middling ones pay, and the worst fold.
        win = self._win
        by_draw = before_draw(win + self._bet_in(ROUNDS) * win * win * (4 * win - 3))
        for round in range(ROUNDS - 1, self.view.round, -1):
            # Before that, a bet from everyone gains or loses by the hand's share, or it folds.
            worth, bet = by_draw.max(axis=0), self._bet_in(round)
            by_draw = before_draw(np.maximum(worth * (1 + bet / self.even_share) - bet, 0))
        return by_draw

    def _bet_in(self, round: int) -> float:
        """One player's likely bet in a later round, as a share of the pot that it goes into."""
        rules, earlier = self.view.rules, round - self.view.round - 1
        if rules.limit == "fixed":
            bet = rules.min_bet(round) / (self.pot + 2 * earlier * rules.big_blind)
        else:
            bet = _LIKELY_BET
        affordable = self.behind / self.pot / self.view.draws_left
        return self.style.implied * min(bet, affordable)

    def best(self, share: float, by: Vector) -> Vector:
        """How much of each kind is within that share of the actor's range, from the top down."""
        order = np.argsort(-by, kind="stable")
        weights = self.weights[order]
        within = np.empty_like(weights)
        within[order] = (share - weights.cumsum()) / weights + 1
        return np.minimum(np.maximum(within, 0), 1)
