"""One play, from the blinds to the payout."""

import operator
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import Self

from badugi.cards import Card, Cards, CardsLike, format_cards
from badugi.errors import BadugiError, IllegalAction, RulesError
from badugi.game.actions import DRAWING, Action, Call, Check, Draw, Fold, Options, Raise
from badugi.game.betting import Betting, usual_posts
from badugi.game.dealer import Dealer
from badugi.game.events import (
    Called,
    Checked,
    Dealt,
    Drew,
    Event,
    Folded,
    Mucked,
    Post,
    Raised,
    Showed,
    Started,
    Won,
)
from badugi.game.pots import award, build_pots
from badugi.game.rules import ROUNDS, Rules, check_stacks
from badugi.game.view import View
from badugi.ranking import evaluate


@lru_cache(4096)
def _event(kind: Callable[..., Event], *fields: object) -> Event:
    """The same few events come up deal after deal, and finding one is quicker than making it."""
    return kind(*fields)


class Deal:
    """The referee. It knows every card, so give players `view(seat)` and never the deal.

    Seats run clockwise from the button's left. The cards come from `deck` (all 52, top first),
    else from `seed`, else from the operating system's randomness. With `duplicate`, each seat
    draws from its own part of the stub, so that a seed gives it the same cards whatever the
    others do, for as long as that part lasts.
    """

    def __init__(
        self,
        rules: Rules,
        stacks: Iterable[int],
        *,
        seed: int | None = None,
        deck: CardsLike | None = None,
        duplicate: bool = False,
    ) -> None:
        if not isinstance(rules, Rules):
            raise RulesError(f"a deal needs a Rules object, not {rules!r}")
        stacks = check_stacks(stacks)
        self._dealer = Dealer.new(seed, deck)
        hands = self._dealer.deal(len(stacks), duplicate)
        self._start(rules, stacks, usual_posts(rules, len(stacks)), hands)

    def _start(
        self, rules: Rules, stacks: tuple[int, ...], posts: Iterable[Post], hands: Sequence[Cards]
    ) -> None:
        players = len(stacks)
        self._betting = Betting(rules, stacks, posts)
        self._hands = list(hands)
        self._discards: list[Cards] = [()] * players
        self._draws: list[tuple[int, ...]] = [()] * players
        self._to_show: list[int] = []
        self._started = Started(rules, stacks, self._betting.posts)
        self._events: list[Event] = [self._started, Dealt(tuple(hands))]
        # A seat sees what spectators do, but for a few events of its own, kept by their index.
        hidden: tuple[Cards, ...] = ((),) * players
        self._public: list[Event] = [self._started, _event(Dealt, hidden)]
        self._private: list[tuple[tuple[int, Event], ...]] = [
            ((1, Dealt((*hidden[:seat], hand, *hidden[seat + 1 :]))),) if hand else ()
            for seat, hand in enumerate(hands)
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
        return self._options

    @property
    def over(self) -> bool:
        return self._actor is None

    @property
    def stacks(self) -> tuple[int, ...]:
        return tuple(self._betting.stacks)

    @property
    def payoffs(self) -> tuple[int, ...]:
        """Each seat's stack less what it began with: once the deal is over, its net result."""
        return tuple(map(operator.sub, self._betting.stacks, self._started.stacks))

    @property
    def events(self) -> tuple[Event, ...]:
        """The whole record, with everyone's cards."""
        return tuple(self._events)

    def view(self, seat: int | None) -> View:
        """All that a seat may know or, for None, a spectator."""
        betting = self._betting
        if seat is not None and not 0 <= seat < len(self._hands):
            raise self._no_such_seat(seat)
        events = self._public.copy()
        for index, event in () if seat is None else self._private[seat]:
            events[index] = event
        view = object.__new__(View)
        view.__dict__.update(  # a frozen class's own __init__ takes three times as long
            seat=seat,
            hand=() if seat is None else self._hands[seat],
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
            self._draw(seat, action.cards)
            return

        if isinstance(action, Check) and not options.call:
            betting.call(seat, 0)
            self._announce(_event(Checked, seat, betting.round))
        elif isinstance(action, Call) and options.call:
            betting.call(seat, options.call)
            self._announce(
                _event(Called, seat, betting.round, options.call, not betting.stacks[seat])
            )
        elif isinstance(action, Fold):
            betting.live[seat] = False
            self._announce(_event(Folded, seat, betting.round))
        elif isinstance(action, Raise) and (to := _amount(action)) in options.raise_to:
            by = to - betting.bet
            betting.raise_to(seat, to)
            self._announce(_event(Raised, seat, betting.round, to, by, not betting.stacks[seat]))
        else:
            raise self._refusal(action)
        self._next_bettor(after=seat)

    def show(self, seat: int) -> None:
        """Turn a hand face up after the deal, though nothing requires it."""
        self._check_may_show(seat)
        self._announce(Showed(seat, self._hands[seat]))

    def copy(self) -> Self:
        """A deal that goes on by itself from here, with the same cards to come."""
        twin = object.__new__(type(self))
        twin.__dict__ = {
            name: value.copy() if isinstance(value, (list, Betting, Dealer)) else value
            for name, value in self.__dict__.items()
        }
        return twin

    __copy__ = copy

    def __repr__(self) -> str:
        state = "over" if self.over else f"round {self._betting.round}, seat {self._actor} to act"
        return f"<Deal of {len(self._hands)} players: {state}>"

    def _no_such_seat(self, seat: int) -> BadugiError:
        return BadugiError(f"there is no seat {seat}: they run from 0 to {len(self._hands) - 1}")

    def _check_may_show(self, seat: int) -> None:
        if seat not in range(len(self._hands)):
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
            first, players = betting.last_raiser or 0, len(self._hands)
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

    def _draw(self, seat: int, discards: Cards) -> None:
        hand, count = self._hands[seat], len(discards)
        if len(set(discards).intersection(hand)) < count:
            raise IllegalAction(
                f"seat {seat} cannot throw {format_cards(discards)}: "
                f"it may throw any of {format_cards(hand)}, each once"
            )
        barred = self._discards[seat] + discards
        received = self._dealer.draw(seat, count, barred) if count else ()
        reshuffled = received is None
        if received is None:
            self._dealer.reshuffle(card for card in self._held() if card not in discards)
            received = self._dealer.draw(seat, count, barred)
            assert received is not None  # at most 28 + 12 of the 52 are held or barred
        self._exchange(Drew(seat, self._betting.round, count, discards, received, reshuffled))

    def _exchange(self, draw: Drew) -> None:
        seat = draw.seat
        self._draws[seat] += (draw.count,)
        if draw.discarded or draw.received:
            kept = [card for card in self._hands[seat] if card not in draw.discarded]
            self._hands[seat] = tuple(sorted([*kept, *draw.received]))
            self._discards[seat] += draw.discarded
            self._private[seat] += ((len(self._events), draw),)
            self._events.append(draw)
            self._public.append(_event(Drew, seat, draw.round, draw.count, (), (), draw.reshuffled))
        else:
            self._announce(draw)
        self._next_drawer(after=seat)

    def _held(self) -> list[Card]:
        live = self._betting.live
        return [card for seat, hand in enumerate(self._hands) if live[seat] for card in hand]

    # The end

    def _showdown(self) -> None:
        for seat in self._to_show:
            self._announce(Showed(seat, self._hands[seat]))
        self._to_show = []
        self._settle()

    def _settle(self) -> None:
        betting = self._betting
        shown, mucked = {}, []
        for event in self._events[-len(self._hands) :]:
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
