"""Deals made from a record: replayed as far as it goes, or resumed and played on."""

from collections.abc import Iterable, Mapping, Sequence

from badugi.cards import (
    DECK,
    HAND_SIZE,
    Card,
    Cards,
    CardsLike,
    format_cards,
    parse_cards,
    parse_hand,
)
from badugi.errors import BadugiError, CardError, IllegalAction
from badugi.game.betting import check_posts, usual_posts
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
)
from badugi.game.rules import Rules, check_stacks


class RecordedDeal(Deal):
    """A deal that is told its cards, as far as they are known, instead of dealing them.

    Bet with `apply`, and draw with `draw`. At a showdown `options` is None and `actor` is the next
    to `show` or `muck`, though a record may give them in any order. `hands` holds the known cards
    of each seat, and `posts` replaces the usual antes and blinds.
    """

    def __init__(
        self,
        rules: Rules,
        stacks: Iterable[int],
        *,
        hands: Sequence[CardsLike] | None = None,
        posts: Sequence[Post] | None = None,
    ) -> None:
        stacks = check_stacks(stacks)
        known = [_sorted(hand) for hand in hands or [()] * len(stacks)]
        if len(known) != len(stacks) or max(map(len, known)) > HAND_SIZE:
            raise CardError(f"give {len(stacks)} hands, each with up to 4 known cards")
        if len(set(dealt := sum(known, ()))) < len(dealt):
            parse_cards(dealt)  # raises, naming the repeated card
        if posts is None:
            posts = usual_posts(rules, len(stacks))
        check_posts(posts, rules, stacks)
        self._stub_size = len(DECK) - HAND_SIZE * len(stacks)
        self._reshuffled = False
        self._start(rules, stacks, posts, known)

    def draw(
        self,
        count: int,
        discarded: CardsLike = (),
        received: CardsLike = (),
        *,
        reshuffled: bool = False,
    ) -> None:
        """The actor throws `count` cards. Name those thrown and received that are known."""
        seat = self._actor
        if seat is None or not (self._options and self._options.drawing):
            raise IllegalAction("nobody is to draw now")
        out, new = _sorted(discarded), _sorted(received)
        if count not in range(HAND_SIZE + 1) or max(len(out), len(new)) > count:
            raise IllegalAction(f"a draw is of 0 to 4 cards, and as many come as go, not {count}")
        hand = self._hands[seat]
        if out:
            self._check_could_hold(seat, out)
        if hand and len({*hand, *out}) + count - len(out) > HAND_SIZE:
            raise IllegalAction(f"seat {seat} holds {format_cards(hand)}: name the cards it throws")
        reshuffled = reshuffled or count > self._stub_size
        if new:
            fresh = [card for card in new if card not in out]
            self._check_unseen(fresh, reshuffled)
            if len(fresh) < len(new) and not (reshuffled or self._reshuffled):
                raise CardError(f"seat {seat} is dealt a card that it has just thrown")

        if reshuffled:
            self._reshuffled = True
            self._stub_size = len(DECK) - HAND_SIZE * sum(self._betting.live) + count
        self._stub_size -= count
        self._exchange(Drew(seat, self._betting.round, count, out, new, reshuffled))

    def show(self, seat: int, cards: CardsLike | None = None) -> None:
        """Turn a hand face up, at the showdown or after the deal."""
        self._check_may_show(seat)
        hand = tuple(sorted(parse_hand(self._hands[seat] if cards is None else cards)))
        self._check_could_hold(seat, hand)
        self._reveal(Showed(seat, hand))

    def muck(self, seat: int, cards: CardsLike = ()) -> None:
        """Give up at the showdown. The record may tell everyone the cards all the same."""
        if seat not in self._to_show:
            raise IllegalAction(f"seat {seat} has no hand to muck at a showdown")
        told = _sorted(cards)
        self._check_could_hold(seat, told)
        self._reveal(Mucked(seat, told))

    def _reveal(self, event: Showed | Mucked) -> None:
        self._hands[event.seat] = tuple(sorted({*self._hands[event.seat], *event.cards}))
        self._announce(event)
        if self._to_show:
            self._to_show.remove(event.seat)
            self._showdown()

    def _check_could_hold(self, seat: int, cards: Cards) -> None:
        hand = self._hands[seat]
        if len(together := {*hand, *cards}) == len(hand):
            return
        if len(together) > HAND_SIZE:
            raise IllegalAction(
                f"seat {seat} cannot have {format_cards(cards)}: it holds {format_cards(hand)}"
            )
        if self._betting.live[seat] or not self._reshuffled:  # a folded hand is dealt out again
            self._check_unseen([card for card in cards if card not in hand], reshuffling=False)

    def _check_unseen(self, cards: Iterable[Card], reshuffling: bool) -> None:
        if self._reshuffled or reshuffling:
            placed = set(self._held())
        else:
            placed = set().union(*self._hands, *self._discards)
        for card in cards:
            if card in placed:
                raise CardError(f"{card} is in two places: the deck has one of each card")

    def _draw(self, seat: int, discards: Cards) -> None:
        self.draw(len(discards), discards)

    def _showdown(self) -> None:
        if self._to_show:
            self._actor = self._to_show[0]
        else:
            self._settle()


def _sorted(cards: CardsLike) -> Cards:
    """A record's cards are mostly unknown or read already, and need not be read again."""
    if type(cards) is tuple:
        if not cards:
            return ()
        if len(different := {card for card in cards if type(card) is Card}) == len(cards):
            return tuple(sorted(different))
    return tuple(sorted(parse_cards(cards)))


def replay(events: Iterable[Event]) -> RecordedDeal:
    """Play a record again, whole or any prefix, with all of its cards or with one seat's."""
    record = tuple(events)
    if not record or not isinstance(started := record[0], Started):
        raise BadugiError("a record begins with a Started event")
    hands = record[1].hands if len(record) > 1 and isinstance(record[1], Dealt) else None
    deal = RecordedDeal(started.rules, started.stacks, hands=hands, posts=started.posts)
    for number, event in enumerate(record):
        if number == len(deal._events):  # otherwise the referee has already made this event
            follow(deal, event)
        if deal._events[number : number + 1] != [event]:
            raise IllegalAction(f"event {number} of the record cannot happen there: {event}")
    return deal


def follow(deal: RecordedDeal, event: Event) -> None:
    """Do what a player did in an event. Events that the referee makes itself are passed over."""
    if isinstance(event, Showed):
        deal.show(event.seat, event.cards)
    elif isinstance(event, Mucked):
        deal.muck(event.seat, event.cards)
    elif isinstance(event, Acted):
        if event.seat != deal.actor:
            raise IllegalAction(f"seat {event.seat} acts out of turn")
        if isinstance(event, Drew):
            deal.draw(event.count, event.discarded, event.received, reshuffled=event.reshuffled)
        else:
            deal.apply(action_of(event))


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
    past = replay(record)
    dealer = Dealer.new(seed, deck)
    if len(record) == 1:
        started = past._started
        dealt = dealer.deal(len(started.stacks), duplicate=False)
        past = RecordedDeal(started.rules, started.stacks, hands=dealt, posts=started.posts)

    for seat, cards in (hands or {}).items():
        if seat not in range(len(past._hands)):
            raise past._no_such_seat(seat)
        guess = parse_cards(cards)
        past._check_could_hold(seat, guess)
        past._hands[seat] = tuple(sorted({*past._hands[seat], *guess}))

    for _ in range(sum(isinstance(event, Drew) and event.reshuffled for event in record)):
        dealer.reshuffle(())
    dealer.remove([*past._held(), *_out_of_play(past)])
    for seat, hand in enumerate(past._hands):
        if past._betting.live[seat] and (missing := HAND_SIZE - len(hand)):
            filling = dealer.draw(seat, missing, past._discards[seat]) or ()
            past._hands[seat] = tuple(sorted(hand + filling))
    del dealer.stub[past._stub_size :]  # the rest stand for the discards that nobody saw

    deal = object.__new__(Deal)
    deal.__dict__ = past.__dict__
    deal._dealer = dealer
    if deal._to_show:
        deal._showdown()
    return deal


def _out_of_play(deal: RecordedDeal) -> set[Card]:
    """The known cards that were thrown or folded since the last shuffle."""
    cards: set[Card] = set()
    for event in deal._events:
        if isinstance(event, Drew):
            cards = set() if event.reshuffled else cards.union(event.discarded)
        elif isinstance(event, Folded):
            cards.update(deal._hands[event.seat])
    return cards
