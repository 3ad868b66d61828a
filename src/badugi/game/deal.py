"""One play, from the blinds to the payout."""

import operator
from collections.abc import Iterable, Sequence
from typing import Literal, Self

from badugi.cards import CardsLike
from badugi.errors import BadugiError, IllegalAction, RulesError
from badugi.game.actions import DRAWING, Action, Call, Check, Draw, Fold, Options, Raise
from badugi.game.betting import check_posts, usual_posts
from badugi.game.card_source import CardSource
from badugi.game.copying import Copyable
from badugi.game.dealer import Dealer
from badugi.game.events import (
    Called,
    Checked,
    Drew,
    Event,
    Folded,
    Mucked,
    Post,
    Raised,
    Showed,
    Started,
    Won,
    interned,
)
from badugi.game.pots import award, build_pots
from badugi.game.rulebooks import BETTING
from badugi.game.rules import ROUNDS, Rules, check_stacks
from badugi.game.view import View
from badugi.ranking import evaluate

Phase = Literal["betting", "drawing", "showdown", "over"]
"""Only a `RecordedDeal` waits at the showdown, to be told the hands."""


class Deal(Copyable):
    """The referee. It knows every card, so give players `view(seat)` and never the deal.

    Seats run clockwise from the button's left. The cards come from `deck` (all 52, top first),
    else from `seed`, else from the operating system's randomness. With `duplicate`, each seat
    draws from its own part of the stub, so that a seed gives it the same cards whatever the
    others do, for as long as that part lasts. `posts` replaces the usual antes and blinds.
    """

    def __init__(
        self,
        rules: Rules,
        stacks: Iterable[int],
        *,
        seed: int | None = None,
        deck: CardsLike | CardSource | None = None,
        duplicate: bool = False,
        posts: Sequence[Post] | None = None,
    ) -> None:
        if not isinstance(rules, Rules):
            raise RulesError(f"a deal needs a Rules object, not {rules!r}")
        stacks = check_stacks(stacks)
        players = len(stacks)
        self._cards = deck if isinstance(deck, CardSource) else Dealer(seed, deck, duplicate)
        dealt = self._cards.deal(players)
        if posts is None:
            posts = usual_posts(rules, players)
        else:
            check_posts(posts, rules, stacks)
        self._betting = BETTING[rules.customs.rulebook](rules, stacks, posts)
        self._draws: list[tuple[int, ...]] = [()] * players
        self._to_show: list[int] = []
        self._started = Started(rules, stacks, self._betting.posts)
        self._events: list[Event] = [self._started, dealt]
        # A seat sees what spectators do, but for a few events of its own, kept by their index.
        self._public: list[Event] = [self._started, dealt.seen_by(None)]
        self._private: list[tuple[tuple[int, Event], ...]] = [
            ((1, dealt.seen_by(seat)),) if hand else () for seat, hand in enumerate(dealt.hands)
        ]
        self._actor: int | None = None
        self._options: Options | None = None
        self._next_bettor(after=self._betting.big_blind_seat)

    @property
    def rules(self) -> Rules:
        return self._started.rules

    @property
    def actor(self) -> int | None:
        """The seat to act, or None once the deal is over."""
        return self._actor

    @property
    def options(self) -> Options | None:
        """What the actor may do. None unless the phase is betting or drawing."""
        return self._options

    @property
    def phase(self) -> Phase:
        if self._options is not None:
            return "drawing" if self._options.drawing else "betting"
        return "over" if self._actor is None else "showdown"

    @property
    def over(self) -> bool:
        return self._actor is None

    @property
    def stacks(self) -> tuple[int, ...]:
        return tuple(self._betting.stacks)

    @property
    def payoffs(self) -> tuple[int, ...]:
        """What each seat has won less what it has put in: once the deal is over, its result."""
        return tuple(map(operator.sub, self._betting.stacks, self._started.stacks))

    @property
    def events(self) -> tuple[Event, ...]:
        """The whole record, with everyone's cards."""
        return tuple(self._events)

    def view(self, seat: int | None) -> View:
        """All that a seat may know or, for None, a spectator."""
        betting = self._betting
        if seat is not None and not 0 <= seat < len(self._draws):
            raise self._no_such_seat(seat)
        events = self._public.copy()
        for index, event in () if seat is None else self._private[seat]:
            events[index] = event
        view = object.__new__(View)
        view.__dict__.update(  # a frozen class's own __init__ takes three times as long
            seat=seat,
            hand=() if seat is None else self._cards.hands[seat],
            options=self._options if seat == self._actor else None,
            actor=self._actor,
            drawing=self._options is not None and self._options.drawing,
            rules=betting.rules,
            round=betting.round,
            stacks=tuple(betting.stacks),
            bets=tuple(betting.bets),
            pot=betting.pot,
            live=tuple(betting.live),
            draws=tuple(self._draws),
            events=tuple(events),
        )
        return view

    def apply(self, action: Action) -> None:
        """Play the actor's action, or raise `IllegalAction` and change nothing."""
        seat, options, betting = self._actor, self._options, self._betting
        if seat is None or options is None:
            raise IllegalAction("the betting and drawing are over: no action is allowed")
        if options.drawing:
            if not isinstance(action, Draw):
                raise self._refusal(action)
            self._drew(self._cards.draw(seat, betting.round, action.cards, betting.live))
            return

        if isinstance(action, Check) and not options.call:
            betting.call(seat, 0)
            self._announce(interned(Checked, seat, betting.round))
        elif isinstance(action, Call) and options.call:
            betting.call(seat, options.call)
            self._announce(
                interned(Called, seat, betting.round, options.call, not betting.stacks[seat])
            )
        elif isinstance(action, Fold):
            betting.live[seat] = False
            self._announce(interned(Folded, seat, betting.round))
        elif isinstance(action, Raise) and (to := _amount(action)) in options.raise_to:
            by = to - betting.bet
            betting.raise_to(seat, to)
            self._announce(interned(Raised, seat, betting.round, to, by, not betting.stacks[seat]))
        else:
            raise self._refusal(action)
        self._next_bettor(after=seat)

    def show(self, seat: int) -> None:
        """Turn a hand face up after the deal, though nothing requires it."""
        self._check_may_show(seat)
        self._announce(Showed(seat, self._cards.hands[seat]))

    def copy(self) -> Self:
        """A deal that goes on by itself from here, with the same cards to come."""
        twin = super().copy()
        twin._betting, twin._cards = self._betting.copy(), self._cards.copy()
        return twin

    __copy__ = copy

    def __repr__(self) -> str:
        state = "over" if self.over else f"round {self._betting.round}, seat {self._actor} to act"
        return f"<Deal of {len(self._draws)} players: {state}>"

    def _no_such_seat(self, seat: int) -> BadugiError:
        return BadugiError(f"there is no seat {seat}: they run from 0 to {len(self._draws) - 1}")

    def _check_may_show(self, seat: int) -> None:
        if seat not in range(len(self._draws)):
            raise self._no_such_seat(seat)
        if any(type(event) is Showed and event.seat == seat for event in self._events):
            raise IllegalAction(f"seat {seat} has shown already")
        if not self.over and seat not in self._to_show:
            raise IllegalAction(f"seat {seat} may show its cards once the deal is over")

    def _refusal(self, action: object) -> IllegalAction:
        if isinstance(action, Raise):
            attempt = f"cannot raise to {action.to!r}"
        elif isinstance(action, Action):
            attempt = f"cannot {type(action).__name__.lower()} now"
        else:
            attempt = f"gave {action!r}, which is not an action"
        return IllegalAction(f"seat {self._actor} {attempt}: it may {self._options}")

    def _announce(self, event: Event) -> None:
        self._events.append(event)
        self._public.append(event)

    # Betting

    def _next_bettor(self, after: int) -> None:
        betting = self._betting
        self._actor = betting.next_actor(after)
        if self._actor is not None:
            self._options = betting.options(self._actor)
            return
        if returned := betting.close_round():
            self._announce(returned)
        self._options = None
        if betting.live.count(True) == 1:
            self._pay([Won(betting.live.index(True), betting.pot, 0)])
        elif betting.round < ROUNDS:
            self._next_drawer(after=-1)
        else:
            first, players = betting.last_raiser or 0, len(self._draws)
            clockwise = [(first + step) % players for step in range(players)]
            self._to_show = [seat for seat in clockwise if betting.live[seat]]
            self._showdown()

    # Drawing

    def _next_drawer(self, after: int) -> None:
        live = self._betting.live
        for seat in range(after + 1, len(live)):
            if live[seat]:
                self._actor, self._options = seat, DRAWING
                return
        self._betting.open_next_round()
        self._next_bettor(after=-1)

    def _drew(self, draw: Drew) -> None:
        """Record a draw that the source of cards has made, and move on."""
        seat = draw.seat
        self._draws[seat] += (draw.count,)
        if draw.discarded or draw.received:
            self._private[seat] += ((len(self._events), draw),)
            self._events.append(draw)
            self._public.append(draw.seen_by(None))
        else:
            self._announce(draw)
        self._next_drawer(after=seat)

    # The end

    def _showdown(self) -> None:
        """Turn up the hands that are still to come, or wait to be told them."""
        if self._to_show and not self._cards.knows_every_card:
            self._actor = self._to_show[0]
            return
        for seat in self._to_show:
            self._announce(Showed(seat, self._cards.hands[seat]))
        self._to_show = []
        self._settle()

    def _settle(self) -> None:
        betting = self._betting
        shown, mucked = {}, []
        for event in self._events[-len(self._draws) :]:
            if isinstance(event, Showed):
                shown[event.seat] = evaluate(event.cards)
            elif isinstance(event, Mucked):
                mucked.append(event.seat)
        self._pay(award(build_pots(betting.paid, betting.live, betting.pot), shown, mucked))

    def _pay(self, wins: Iterable[Won]) -> None:
        for won in wins:
            self._betting.pay_out(won.seat, won.chips)
            self._announce(won)
        self._actor = None


def _amount(action: Raise) -> int:
    """The amount as a plain int, or one that is never allowed."""
    is_whole = hasattr(type(action.to), "__index__") and not isinstance(action.to, bool)
    return operator.index(action.to) if is_whole else -1
