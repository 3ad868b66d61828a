"""One decision as the whole table sees it, and what each kind of hand is worth there."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np

from badugi.bots.expert.hand_kinds import KINDS, beats
from badugi.bots.expert.style import Cues, Style
from badugi.game.events import Called, Raised
from badugi.game.rules import DRAWS, ROUNDS
from badugi.game.view import View
from badugi.hands.draws import Floats

_LIKELY_BET = 0.6  # of the pot, outside fixed limit
_IMPLIED = 0.6  # the share of likely bets that are really made and called


class SeatRange:
    """A player's range, and how many draws will still change it."""

    def __init__(self, weights: Floats = KINDS.dealt, draws_left: int = DRAWS) -> None:
        self.weights = weights
        self.draws_left = draws_left

    @cached_property
    def beaten_by(self) -> Floats:
        """For each kind: how often it would win a showdown with this player."""
        return beats(self.weights, self.draws_left)


class Situation:
    """The actor's position, price and prospects. It is made without anyone's cards."""

    def __init__(self, view: View, ranges: Sequence[SeatRange], style: Style) -> None:
        self.view, self.seat, self.options = view, view.own_seat, view.own_options
        self.weights = ranges[self.seat].weights
        others = [seat for seat, live in enumerate(view.live) if live and seat != self.seat]

        self.waiting = self._yet_to_enter(others) if view.round == 1 and not view.drawing else []
        """Those who have not come into the pot yet. Most of them will fold."""
        self.rivals = [seat for seat in others if seat not in self.waiting]
        self.is_unopened = not self.rivals
        if self.is_unopened:
            self.rivals = others[:1]
        self.is_last = all(seat < self.seat or not view.stacks[seat] for seat in self.rivals)
        self.may_bluff = all(view.stacks[seat] for seat in self.rivals)
        self._win = ranges[self.rivals[0]].beaten_by
        for seat in self.rivals[1:]:
            self._win = self._win * ranges[seat].beaten_by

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
        self._raises = [event for event in view.events if isinstance(event, Raised)]
        self.cues = self._cues()
        self.dials = style.dials(view.round, self.cues)

    def _cues(self) -> Cues:
        view = self.view
        raises = self._raises
        bets = 0 if view.drawing else sum(event.round == view.round for event in raises)
        own_draw = view.draws[self.seat][-1:]
        rival_pat = any(view.draws[seat][-1:] == (0,) for seat in self.rivals)
        advantage = float(self.weights @ self.equity) / self.even_share - 1
        return Cues(
            always=1,
            facing_bet=bets >= 1,
            facing_raise=bets >= 2,
            facing_reraise=bets >= 3,
            price=self.options.call and 5 * self.options.call / self.pot - 1,
            position=self.is_last - 0.5,
            initiative=bool(raises) and raises[-1].seat == self.seat,
            stronger_range=min(2 * advantage, 1.5),
            rival_pat=rival_pat,
            own_pat=own_draw == (0,),
            both_pat=rival_pat and own_draw == (0,),
            own_long_draw=own_draw > (1,),
            more_rivals=2 - 2 / len(self.rivals),
            players_waiting=len(self.waiting) / 4,
            ring_game=len(view.live) > 2,
            depth=2 * self.behind / (self.behind + 2 * self.pot) - 1.5,
        )

    def _yet_to_enter(self, others: list[int]) -> list[int]:
        entered = {event.seat for event in self.view.events if isinstance(event, (Called, Raised))}
        return [seat for seat in others if seat not in entered and self.view.stacks[seat]]

    @property
    def risked(self) -> int:
        """About what the last raiser put in to make the actor fold: a call, and the raise."""
        view = self.view
        called = [event.by for event in self._raises if event.round == view.round][-2:-1]
        return self.options.call + (sum(called) or view.rules.small_blind * (view.round == 1))

    @property
    def even_share(self) -> float:
        return 1 / (len(self.rivals) + 1)

    @cached_property
    def equity(self) -> Floats:
        """How often each kind wins if nobody folds, and it draws or breaks as is best."""
        return self.equity_by_draw.max(axis=0) if self.view.draws_left else self._win

    @cached_property
    def equity_by_draw(self) -> Floats:
        """The same if it takes 0 to 4 cards on the next draw, a row for each."""
        by_draw = KINDS.before_draw(self._win)
        for _ in range(self.view.draws_left - 1):
            by_draw = KINDS.before_draw(by_draw.max(axis=0))
        return by_draw

    @cached_property
    def worth(self) -> Floats:
        """The share of the pot that each kind can expect, with the bets of later rounds."""
        if not self.view.draws_left:
            return self._win
        worth: Floats = 0.75 * self.worth_by_draw.max(axis=0) + 0.25 * self.equity
        return worth

    @cached_property
    def worth_by_draw(self) -> Floats:
        """The same for each size of the next draw."""
        # In the last round the best hands are paid, the middling ones pay, and the worst fold.
        win = self._win
        by_draw = KINDS.before_draw(win + self._bet_in(ROUNDS) * win * win * (4 * win - 3))
        for round in range(ROUNDS - 1, self.view.round, -1):
            # Before that, a bet from everyone gains or loses by the hand's share, or it folds.
            worth, bet = by_draw.max(axis=0), self._bet_in(round)
            by_draw = KINDS.before_draw(np.maximum(worth * (1 + bet / self.even_share) - bet, 0))
        return by_draw

    def _bet_in(self, round: int) -> float:
        """One player's likely bet in a later round, as a share of the pot that it goes into."""
        rules, earlier = self.view.rules, round - self.view.round - 1
        if rules.limit == "fixed":
            bet = rules.min_bet(round) / (self.pot + 2 * earlier * rules.big_blind)
        else:
            bet = _LIKELY_BET
        affordable = self.behind / self.pot / self.view.draws_left
        return _IMPLIED * min(bet, affordable)

    @cached_property
    def _ahead(self) -> Floats:
        """For each kind, the share of the actor's range that is worth more."""
        order = np.argsort(-self.worth, kind="stable")
        ahead = np.empty(len(KINDS))
        ahead[order] = self.weights[order].cumsum()
        return ahead - self.weights

    def best(self, share: float) -> Floats:
        """How much of each kind is within that share of the actor's range, from the top down."""
        return np.minimum(np.maximum((share - self._ahead) / self.weights, 0), 1)

    def worst(self, share: float) -> Floats:
        return 1 - self.best(1 - share)
