"""Cards, and reading them as people type them."""

import operator
import re
import reprlib
import unicodedata
from collections.abc import Iterable
from typing import SupportsIndex

from badugi.errors import CardError

RANKS = "A23456789TJQK"
SUITS = "cdhs"
SUIT_SYMBOLS = "♣♦♥♠"
HAND_SIZE = 4


class Card(int):
    """One of the 52 cards: the integer `4 * rank + suit`, with the ace 0 and the suits c d h s."""

    __slots__ = ()

    def __new__(cls, card: SupportsIndex | str) -> "Card":
        if isinstance(card, str):
            cards = _read(card)
            if len(cards) != 1:
                raise CardError(f"{reprlib.repr(card)} is not one card, such as As or Td")
            return cards[0]
        try:
            return _BY_NUMBER[operator.index(card)]
        except (KeyError, TypeError):
            raise CardError(
                f"{reprlib.repr(card)} is not a card: use a number from 0 to 51, or text such as As"
            ) from None

    @property
    def rank(self) -> int:
        """From 0, the ace, to 12, the king."""
        return self >> 2

    @property
    def suit(self) -> int:
        """From 0 to 3: clubs, diamonds, hearts, spades."""
        return self & 3

    def __bool__(self) -> bool:
        return True  # the ace of clubs is 0, but `if card:` must not lose it

    def __str__(self) -> str:
        return RANKS[self.rank] + SUITS[self.suit]

    def __repr__(self) -> str:
        return f"Card('{self}')"

    def __format__(self, spec: str) -> str:
        return format(int(self) if spec.endswith("d") else str(self), spec)


Cards = tuple[Card, ...]
CardsLike = str | Iterable[SupportsIndex | str]

DECK: Cards = tuple(int.__new__(Card, number) for number in range(52))
_BY_NUMBER: dict[int, Card] = dict(enumerate(DECK))

_PLAIN_SUITS = str.maketrans(SUIT_SYMBOLS + "♧♢♡♤❤", SUITS * 2 + "h", "\ufe0e\ufe0f")
_WORD = re.compile(r"""[^\s,;/|()\[\]{}<>'"‘’“”\-\u2010-\u2015\u2212\u200b-\u200f\ufeff]+""")
_CARD = re.compile(r"(10|[2-9atjqk])([cdhs])", re.IGNORECASE | re.ASCII)


def words_in(text: str) -> list[str]:
    """The pieces of a text, without the spaces, dashes and brackets that people put between."""
    return _WORD.findall(text)


def _read(text: str) -> Cards:
    text = unicodedata.normalize("NFKC", text)
    text = re.sub(r"(?<=\w) (?=[♠-♧❤])", "", text)  # phone keyboards put a space before an emoji
    cards = []
    for word in words_in(text.translate(_PLAIN_SUITS)):
        at = 0
        while at < len(word):
            match = _CARD.match(word, at)
            if match is None:
                raise CardError(
                    f"{reprlib.repr(word[at:])} is not a card: "
                    "write a rank (A, 2-9, T or 10, J, Q, K) and a suit (c, d, h, s), as in As"
                )
            rank = RANKS.index(match[1].upper().replace("10", "T"))
            cards.append(DECK[4 * rank + SUITS.index(match[2].lower())])
            at = match.end()
    return tuple(cards)


def as_cards(cards: CardsLike) -> Cards:
    """Text, or any run of cards, numbers or names, as cards. Repeats are let through."""
    if isinstance(cards, str):
        return _read(cards)
    if not isinstance(cards, (tuple, list, Iterable)):
        raise CardError(f"expected a list of cards or text such as 'As 2h', not {cards!r}")
    return tuple([card if type(card) is Card else Card(card) for card in cards])


def parse_cards(cards: CardsLike) -> Cards:
    """Read different cards, in the order given: `As2h`, `as 2H`, `10s`, `[A♠, 2♥]`."""
    parsed = as_cards(cards)
    if len(set(parsed)) < len(parsed):
        repeated = next(card for at, card in enumerate(parsed) if card in parsed[:at])
        raise CardError(f"{repeated} is given twice: the deck has one of each card")
    return parsed


def parse_hand(cards: CardsLike) -> Cards:
    """Read exactly four different cards."""
    hand = parse_cards(cards)
    if len(hand) != HAND_SIZE:
        given = f": {format_cards(hand)}" if hand else ""
        raise CardError(f"a hand has 4 cards, not {len(hand)}{given}")
    return hand


def format_cards(cards: Iterable[Card]) -> str:
    return " ".join(map(str, cards))
