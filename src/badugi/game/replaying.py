"""Deals made from a record: replayed as far as it goes, or resumed and played on."""

from collections.abc import Iterable, Mapping, Sequence
from typing import TypeVar, cast

from badugi.cards import HAND_SIZE, Card, Cards, CardsLike, parse_cards, parse_hand
from badugi.errors import BadugiError, IllegalAction
from badugi.game.actions import Fold, Raise
from badugi.game.deal import Deal
from badugi.game.dealer import Dealer
from badugi.game.events import (
    Acted,
    Dealt,
    Drew,
    Event,
    Folded,
    Mucked,
    Post,
    Showed,
    Started,
    action_of,
    interned,
)
from badugi.game.moves import FOLD, Move, MoveKind
from badugi.game.rules import Rules
from badugi.game.told_cards import ToldCards

_D = TypeVar("_D", bound=Deal)


class RecordedDeal(Deal):
    """A deal that is told its cards, as far as they are known, instead of dealing them.

    Bet with `apply`, and draw with `draw`. In the showdown phase `actor` is the next to `show` or
    `muck`, though a record may give them in any order. `hands` holds each seat's known cards.
    """

    def __init__(
        self,
        rules: Rules,
        stacks: Iterable[int],
        *,
        hands: Sequence[CardsLike] | None = None,
        posts: Sequence[Post] | None = None,
    ) -> None:
        known = [_sorted(hand) for hand in hands or ()]
        super().__init__(rules, stacks, deck=ToldCards(known), posts=posts)

    def draw(
        self,
        count: int,
        discarded: CardsLike = (),
        received: CardsLike = (),
        *,
        reshuffled: bool = False,
    ) -> None:
        """The actor throws `count` cards. Name those thrown and received that are known."""
        _draw(self, count, discarded, received, reshuffled)

    def make(self, move: Move) -> None:
        """Play the actor's move, with no word of any cards."""
        if move.kind == MoveKind.DRAW:
            self.draw(move.amount)
        elif move.kind == MoveKind.RAISE:
            self.apply(Raise(move.amount))
        elif move == FOLD or self._options is None:  # with no options, anything is refused
            self.apply(Fold())
        else:
            self.apply(self._options.check_or_call)

    def show(self, seat: int, cards: CardsLike | None = None) -> None:
        """Turn a hand face up, at the showdown or after the deal."""
        self._check_may_show(seat)
        hand = parse_hand(self._cards.hands[seat] if cards is None else cards)
        _reveal(self, Showed(seat, tuple(sorted(hand))))

    def muck(self, seat: int, cards: CardsLike = ()) -> None:
        """Give up at the showdown. The record may tell everyone the cards all the same."""
        follow(self, Mucked(seat, _sorted(cards)))


def replay(events: Iterable[Event]) -> RecordedDeal:
    """Play a record again, whole or any prefix, with all of its cards or with one seat's.

    Raises `BadugiError` at the first event that cannot have happened.
    """
    record = tuple(events)
    started, hands = _opening(record)
    deal = RecordedDeal(started.rules, started.stacks, hands=hands, posts=started.posts)
    return _played_through(deal, record)


def resume(
    events: Iterable[Event],
    *,
    hands: Mapping[int, CardsLike] | None = None,
    seed: int | None = None,
    deck: CardsLike | None = None,
) -> Deal:
    """A deal that goes on from where a record stops.

    The cards to come are shuffled afresh, unless `seed` and `deck` are those of the first deal.
    To play on from one seat's `view.events`, guess what the other seats hold now, in `hands`.
    Cards that are neither known nor guessed are taken at random.
    """
    record = tuple(events)
    started, dealt = _opening(record)
    dealer = Dealer(seed, deck)
    told = ToldCards(dealt or dealer.deal(len(started.stacks)).hands)
    deal = Deal(started.rules, started.stacks, deck=told, posts=started.posts)
    _played_through(deal, record)

    for seat, guess in (hands or {}).items():
        if seat not in range(len(started.stacks)):
            raise deal._no_such_seat(seat)
        told.note_held(seat, parse_cards(guess), deal._betting.live)
    _take_over(dealer, told, deal._events, deal._betting.live)
    deal._cards = dealer
    if deal.phase == "showdown":
        deal._showdown()
    return deal


def follow(deal: Deal, event: Event) -> None:
    """In a deal of told cards, do what a player did in an event. The referee's are passed over."""
    if isinstance(event, Acted):
        if event.seat != deal.actor:
            raise IllegalAction(f"seat {event.seat} acts out of turn")
        if isinstance(event, Drew):
            _draw(deal, event.count, event.discarded, event.received, event.reshuffled)
        else:
            deal.apply(action_of(event))
    elif isinstance(event, Showed):
        deal._check_may_show(event.seat)
        _reveal(deal, Showed(event.seat, tuple(sorted(parse_hand(event.cards)))))
    elif isinstance(event, Mucked):
        if event.seat not in deal._to_show:
            raise IllegalAction(f"seat {event.seat} has no hand to muck at a showdown")
        _reveal(deal, Mucked(event.seat, _sorted(event.cards)))


def _draw(deal: Deal, count: int, thrown: CardsLike, taken: CardsLike, reshuffled: bool) -> None:
    seat, options, round = deal._actor, deal._options, deal._betting.round
    if seat is None or options is None or not options.drawing:
        raise IllegalAction("nobody is to draw now")
    thrown, taken = _sorted(thrown), _sorted(taken)
    if thrown or taken or type(count) is not int:  # a count of 1.0 must not be shared as 1
        draw = Drew(seat, round, count, thrown, taken, reshuffled)
    else:
        draw = cast(Drew, interned(Drew, seat, round, count, (), (), bool(reshuffled)))
    deal._drew(cast(ToldCards, deal._cards).note_draw(draw, deal._betting.live))


def _reveal(deal: Deal, event: Showed | Mucked) -> None:
    cast(ToldCards, deal._cards).note_held(event.seat, event.cards, deal._betting.live)
    deal._announce(event)
    if deal._to_show:
        deal._to_show.remove(event.seat)
        deal._showdown()


def _opening(record: Sequence[Event]) -> tuple[Started, list[Cards]]:
    """A record's first event, and the hands that it tells were dealt, if it goes that far."""
    if not record or not isinstance(record[0], Started):
        raise BadugiError("a record begins with a Started event")
    hands = record[1].hands if len(record) > 1 and isinstance(record[1], Dealt) else ()
    return record[0], [_sorted(hand) for hand in hands]


def _played_through(deal: _D, record: Sequence[Event]) -> _D:
    for number, event in enumerate(record):
        if number == len(deal._events):  # otherwise the referee has already made this event
            follow(deal, event)
        if deal._events[number : number + 1] != [event]:
            raise IllegalAction(f"event {number} of the record cannot happen there: {event}")
    return deal


def _take_over(
    dealer: Dealer, told: ToldCards, events: Sequence[Event], live: Sequence[bool]
) -> None:
    """Bring a dealer to where the told cards stand, and have it fill the live hands."""
    out_of_play: set[Card] = set()  # the known cards thrown or folded since the last shuffle
    for event in events:
        if isinstance(event, Drew) and event.reshuffled:
            dealer.reshuffle(())
            out_of_play.clear()
        elif isinstance(event, Drew):
            out_of_play.update(event.discarded)
        elif isinstance(event, Folded):
            out_of_play.update(told.hands[event.seat])
    dealer.remove([*told.held(live), *out_of_play])

    dealer.hands, dealer.discards = told.hands, told.discards
    for seat, hand in enumerate(told.hands):
        if live[seat] and (missing := HAND_SIZE - len(hand)):
            filling = dealer.take(seat, missing, told.discards[seat])
            dealer.hands[seat] = tuple(sorted(hand + filling))
    del dealer.stub[told.stub_size :]  # the rest stand for the discards that nobody saw


def _sorted(cards: CardsLike) -> Cards:
    """Different cards, sorted. Most of a record's are unknown, or need no parsing."""
    if type(cards) is tuple:
        if not cards:
            return ()
        different = {card for card in cards if type(card) is Card}
        if len(different) == len(cards):
            return tuple(sorted(different))
    return tuple(sorted(parse_cards(cards)))
