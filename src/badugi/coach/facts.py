"""The numbers that a player would work out at the table, and what the strategy expects next."""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np

from badugi.cards import DECK, HAND_SIZE
from badugi.coach.choices import effective_stack, kept_by, opponents
from badugi.coach.guidance import Guidance, guidance
from badugi.coach.showdowns import ahead_of, odds_after, wins_against
from badugi.game.actions import Action, Draw, Raise
from badugi.game.events import Called, Raised
from badugi.game.moves import CHECK_OR_CALL, FOLD, Move, MoveKind, move_of
from badugi.game.replaying import RecordedDeal
from badugi.game.view import View
from badugi.hands.draws import Floats
from badugi.policy.public_deal import without_cards
from badugi.ranking import evaluate
from badugi.words.hand_classes import COARSE_BANDS
from badugi.words.narrator import action_verb

_TRACE = 1e-9


class Answer(NamedTuple):
    """How the others meet a bet or a raise."""

    folds: float
    """The chance that it takes the pot at once."""
    called: float
    """How often the hand wins a showdown with the first player who does not fold."""


class Threat(NamedTuple):
    """What may follow a check or a limp."""

    bets: float
    """The chance that somebody bets or raises."""
    reply: MoveKind
    """What the strategy then does most with this hand."""


class Facts:
    """One decision, against the ranges that its values were worked out with."""

    def __init__(self, view: View, guide: Guidance) -> None:
        self.view, self.guide, self._seat = view, guide, view.own_seat
        self.strategy = "the solver" if guide.is_solved else "master"
        self.strength = evaluate(view.hand)
        self._row = self.strength.place - 1
        others = opponents(view)
        entered = {event.seat for event in view.events if isinstance(event, Called | Raised)}
        is_first_round = view.round == 1 and not view.drawing
        waiting = [it for it in others if is_first_round and it not in entered and view.stacks[it]]
        self.waiting = len(waiting)
        """How many have yet to come into the pot. Most of them will fold."""
        self.is_unopened = len(waiting) == len(others) or (is_first_round and not entered)
        rivals = [seat for seat in others if seat not in waiting] or others[:1]
        self.ranges = {seat: guide.outlook.ranges[seat] for seat in rivals}
        """Of those who are in the pot or, if nobody is, of one who may come in."""
        self.even_share = 1 / (len(rivals) + 1)
        pot = self._pot_if_all_call()
        self.price = view.own_options.call / pot
        """The share of the pot that a call must win to break even."""
        self.counts_on_callers = pot > view.pot + view.own_options.call
        self._answers: dict[Raise, Answer] = {}

    def _pot_if_all_call(self) -> int:
        """What the seat can win, once it and those in the pot have called."""
        view, starts = self.view, self.view.started.stacks
        call, bet = view.own_options.call, view.bets[self._seat]
        if call < view.stacks[self._seat]:
            owed = (min(bet + call - view.bets[seat], view.stacks[seat]) for seat in self.ranges)
            return view.pot + call + sum(owed)
        paid = [start - stack for start, stack in zip(starts, view.stacks, strict=True)]
        offered = (starts[at] if at in self.ranges else chips for at, chips in enumerate(paid))
        return call + sum(min(starts[self._seat], chips) for chips in offered)

    @cached_property
    def ahead(self) -> float:
        """The chance that the hand is the best one now."""
        return float(ahead_of(self.ranges)[self._row])

    @cached_property
    def equity(self) -> float:
        """How often the hand wins if nobody folds, with the best of the draws that are left."""
        return float(wins_against(self.view, self.ranges, self.view.draws_left)[self._row])

    def equity_of(self, draw: Draw) -> float:
        """The same if the draw at hand is this one."""
        return float(odds_after(self.view, draw) @ self._wins_after_this_draw)

    @cached_property
    def _wins_after_this_draw(self) -> Floats:
        return wins_against(self.view, self.ranges, self.view.draws_left - 1)

    @property
    def has_badugi(self) -> bool:
        return self.strength.size == HAND_SIZE

    @property
    def is_snowing(self) -> bool:
        """Whether the seat stood pat on its last draw without a badugi."""
        return self.view.draws[self._seat][-1:] == (0,) and not self.has_badugi

    @property
    def more_bets_may_come(self) -> bool:
        """Whether there is another round, and chips on both sides for it after a call."""
        view = self.view
        return bool(view.draws_left) and effective_stack(view) > view.own_options.call

    @property
    def rivals_may_drop_out(self) -> bool:
        """Whether two of the others can still bet at each other in a later round."""
        with_chips = [seat for seat in self.ranges if self.view.stacks[seat]]
        return bool(self.view.draws_left) and len(with_chips) > 1

    def verb(self, action: Action) -> str:
        return action_verb(self.view.own_options, action)

    def outs(self, draw: Draw) -> tuple[int, int]:
        """For a draw of one: how many unseen cards make a badugi, and how many are unseen."""
        kept, seen = kept_by(self.view, draw), {*self.view.hand, *self.view.discards}
        unseen = [card for card in DECK if card not in seen]
        return sum(evaluate((*kept, card)).size == HAND_SIZE for card in unseen), len(unseen)

    def share_of_range(self, kind: MoveKind) -> float:
        """The share of all its hands here with which the strategy makes such a move."""
        return _share(self.guide, kind)

    def answer_to(self, bet: Raise) -> Answer:
        if bet not in self._answers:
            self._answers[bet] = self._answer_to(self._after(bet))
        return self._answers[bet]

    def _answer_to(self, deal: RecordedDeal) -> Answer:
        view, folds, wins = self.view, 1.0, 0.0
        for guide in self._turns_of_round(deal):
            seat = guide.turn.own_seat
            stays = guide.outlook.ranges[seat] * (1 - guide.outlook.chances(MoveKind.FOLD))
            against = {seat: stays / max(stays.sum(), _TRACE)}
            wins += folds * stays.sum() * wins_against(view, against, view.draws_left)[self._row]
            folds *= 1 - stays.sum()
        called = float(wins / (1 - folds)) if folds < 1 - _TRACE else self.equity
        return Answer(float(folds) if sum(deal.view(None).live) == 1 else 0, called)

    @cached_property
    def threat(self) -> Threat | None:
        """After a check or a call. None if that ends the round, or nobody can raise."""
        checks, likeliest, bettor = 1.0, 0.0, None
        for guide in self._turns_of_round(self._after(self.view.own_options.check_or_call)):
            bets = checks * _share(guide, MoveKind.RAISE)
            checks -= bets
            if bets > likeliest:
                likeliest, bettor = bets, guide
        if bettor is None:
            return None
        deal = without_cards(bettor.turn)
        deal.make(_likeliest(bettor, MoveKind.RAISE))
        while deal.phase == "betting" and deal.actor != self._seat:
            deal.make(FOLD)
        if deal.phase != "betting":  # the seat's call was all-in
            return None
        mix = self._consult(deal).outlook
        replies = (MoveKind.FOLD, MoveKind.CALL, MoveKind.RAISE)
        return Threat(1 - checks, max(replies, key=lambda kind: mix.chances(kind)[self._row]))

    def next_draw(self, action: Action) -> int | None:
        """How many cards the strategy then takes with this hand, if those in the pot just call."""
        if (turn := self._next_turn(action)) is None or not turn.turn.drawing:
            return None
        return turn.outlook.moves[int(turn.outlook.mix[self._row].argmax())].amount

    def snow_wins(self) -> float | None:
        """After standing pat: the chance that the next bet takes the pot, if one can be made."""
        turn = self._next_turn(Draw())
        if turn is None or turn.turn.drawing or not turn.turn.own_options.raise_to:
            return None
        deal = without_cards(turn.turn)
        deal.make(_likeliest(turn, MoveKind.RAISE))
        return self._answer_to(deal).folds

    def _next_turn(self, action: Action) -> Guidance | None:
        """The seat's next turn, if those in the pot check or call, and draw as they most do."""
        deal = self._after(action)
        while (options := deal.options) is not None:
            if deal.actor == self._seat:
                return self._consult(deal)
            if options.drawing:
                deal.make(_likeliest(self._consult(deal), MoveKind.DRAW))
            else:
                deal.make(CHECK_OR_CALL if deal.actor in self.ranges or not options.call else FOLD)
        return None

    def _turns_of_round(self, deal: RecordedDeal) -> Iterator[Guidance]:
        """The others' turns to bet, until the seat's own. Each of them then checks or folds."""
        while deal.phase == "betting" and deal.actor != self._seat:
            guide = self._consult(deal)
            yield guide
            deal.make(move_of(guide.turn.own_options.check_or_fold))

    def _after(self, action: Action) -> RecordedDeal:
        deal = without_cards(self.view)
        deal.make(move_of(action))
        return deal

    def _consult(self, deal: RecordedDeal) -> Guidance:
        guide = guidance(deal.view(None), use_solver=self.guide.is_solved)
        assert guide is not None
        return guide


def in_bands(weights: Floats) -> dict[str, float]:
    """A range as the shares of six kinds of hand, best first."""
    return {band.name: float(weights[band.rows].sum()) for band in COARSE_BANDS}


def _share(guide: Guidance, kind: MoveKind) -> float:
    return float(guide.outlook.ranges[guide.turn.own_seat] @ guide.outlook.chances(kind))


def _likeliest(guide: Guidance, kind: MoveKind) -> Move:
    """The move of this kind that the actor's range makes most."""
    outlook = guide.outlook
    shares = outlook.ranges[guide.turn.own_seat] @ outlook.mix
    is_of_kind = [move.kind == kind for move in outlook.moves]
    return outlook.moves[np.where(is_of_kind, shares, -1).argmax()]
