"""Where the cards come from. A dealer is private to its deal."""

import random
from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, replace
from typing import Self

from badugi.cards import DECK, HAND_SIZE, Card, Cards, CardsLike, parse_cards
from badugi.errors import CardError


@dataclass(slots=True)
class Dealer:
    """The stub, top card first, and what is needed to shuffle it again.

    Each shuffle orders the whole deck from the seed and the shuffle's number alone. So a dealer
    is cheap to copy, and one that is rebuilt from a record goes on as the first would have.
    """

    stub: list[Card]
    seed: int
    shuffles: int = 0
    streams: tuple[Cards, ...] = ()
    """In a duplicate deal, the order in which each seat takes cards from the stub."""

    @classmethod
    def new(cls, seed: int | None, deck: CardsLike | None) -> Self:
        system = random.SystemRandom()
        dealer = cls([], system.getrandbits(256) if seed is None else seed)
        if deck is not None:
            dealer.stub = list(parse_cards(deck))
            if len(dealer.stub) != len(DECK):
                raise CardError(f"a deck has all 52 cards, not {len(dealer.stub)}")
        elif seed is None:
            dealer.stub = system.sample(DECK, len(DECK))
        else:
            dealer.stub = dealer._order()
        return dealer

    def _order(self) -> list[Card]:
        chance = random.Random(f"{self.seed}/{self.shuffles}").random
        return sorted(DECK, key=lambda _: chance())

    def deal(self, players: int, duplicate: bool) -> list[Cards]:
        dealt, self.stub = self.stub[: HAND_SIZE * players], self.stub[HAND_SIZE * players :]
        if duplicate:
            # Each seat starts at its own place in the stub, so that what it is dealt
            # does not depend on the others' draws until one runs into the next.
            starts = [len(self.stub) * seat // players for seat in range(players)]
            self.streams = tuple([tuple(self.stub[at:] + self.stub[:at]) for at in starts])
        return [tuple(sorted(dealt[seat::players])) for seat in range(players)]

    def draw(self, seat: int, count: int, barred: Collection[Card]) -> Cards | None:
        """Take the top cards, passing over the barred ones. None if too few remain."""
        order: Sequence[Card] = self.streams[seat] if self.streams else self.stub
        cards = []
        for card in order:
            if card not in barred and card in self.stub:
                cards.append(card)
                if len(cards) == count:
                    for taken in cards:
                        self.stub.remove(taken)
                    return tuple(sorted(cards))
        return None

    def reshuffle(self, held: Iterable[Card]) -> None:
        """Make a new stub of all the cards that no live player holds."""
        self.shuffles += 1
        self.streams = ()
        self.stub = self._order()
        self.remove(held)

    def remove(self, cards: Iterable[Card]) -> None:
        gone = set(cards)
        self.stub = [card for card in self.stub if card not in gone]

    def copy(self) -> Self:
        return replace(self, stub=self.stub.copy())
