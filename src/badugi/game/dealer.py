"""Shuffled cards. A dealer is private to its deal."""

import random
from collections.abc import Collection, Iterable, Sequence

from badugi.cards import DECK, HAND_SIZE, Card, Cards, CardsLike, format_cards, parse_cards
from badugi.errors import CardError, IllegalAction
from badugi.game.card_source import CardSource
from badugi.game.events import Drew


class Dealer(CardSource):
    """Deals from `deck` (all 52, top first), else by `seed`, else by the system's randomness.

    Each shuffle orders the whole deck from the seed and the shuffle's number alone. So a dealer
    is cheap to copy, and one that is rebuilt from a record goes on as the first would have.
    """

    knows_every_card = True

    def __init__(self, seed: int | None, deck: CardsLike | None, duplicate: bool = False) -> None:
        system = random.SystemRandom()
        self._seed = system.getrandbits(256) if seed is None else seed
        self._shuffles = 0
        self._duplicate = duplicate
        self._streams: tuple[Cards, ...] = ()  # in a duplicate deal, each seat's order of the stub
        self.stub: list[Card]
        """The cards to come, top first."""
        if deck is not None:
            self.stub = list(parse_cards(deck))
            if len(self.stub) != len(DECK):
                raise CardError(f"a deck has all 52 cards, not {len(self.stub)}")
        elif seed is None:
            self.stub = system.sample(DECK, len(DECK))
        else:
            self.stub = self._order()

    def _order(self) -> list[Card]:
        chance = random.Random(f"{self._seed}/{self._shuffles}").random
        return sorted(DECK, key=lambda _: chance())

    def _first_hands(self, players: int) -> list[Cards]:
        dealt, self.stub = self.stub[: HAND_SIZE * players], self.stub[HAND_SIZE * players :]
        if self._duplicate:
            # Each seat starts at its own place in the stub, so that what it is dealt
            # does not depend on the others' draws until one runs into the next.
            starts = [len(self.stub) * seat // players for seat in range(players)]
            self._streams = tuple([tuple(self.stub[at:] + self.stub[:at]) for at in starts])
        return [tuple(sorted(dealt[seat::players])) for seat in range(players)]

    def draw(self, seat: int, round: int, thrown: Cards, live: Sequence[bool]) -> Drew:
        hand, count = self.hands[seat], len(thrown)
        if not count:
            return Drew(seat, round, 0, (), (), False)
        if len(set(thrown).intersection(hand)) < count:
            raise IllegalAction(
                f"seat {seat} cannot throw {format_cards(thrown)}: "
                f"it may throw any of {format_cards(hand)}, each once"
            )
        barred = self.discards[seat] + thrown
        received = self.take(seat, count, barred)
        reshuffled = not received
        if reshuffled:  # which leaves enough: at most 28 + 12 of the 52 are held or barred
            self.reshuffle(card for card in self.held(live) if card not in thrown)
            received = self.take(seat, count, barred)
        self._exchange(seat, thrown, received)
        return Drew(seat, round, count, thrown, received, reshuffled)

    def take(self, seat: int, count: int, barred: Collection[Card]) -> Cards:
        """Take the top cards of the stub, passing over the barred ones; or none, if it is short."""
        order: Sequence[Card] = self._streams[seat] if self._streams else self.stub
        cards = []
        for card in order:
            if card not in barred and card in self.stub:
                cards.append(card)
                if len(cards) == count:
                    for taken in cards:
                        self.stub.remove(taken)
                    return tuple(sorted(cards))
        return ()

    def reshuffle(self, held: Iterable[Card]) -> None:
        """Make a new stub of all the cards but these."""
        self._shuffles += 1
        self._streams = ()
        self.stub = self._order()
        self.remove(held)

    def remove(self, cards: Iterable[Card]) -> None:
        gone = set(cards)
        self.stub = [card for card in self.stub if card not in gone]
