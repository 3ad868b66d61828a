"""Cards as a defuser says them, and as an expert mishears them.

The solver page reads cards with these same words and patterns, so they must suit JavaScript too.
"""

import re
import unicodedata

from badugi.bomb.tables import FACE_UP
from badugi.cards import DECK, RANKS, SUITS, Card, Cards, CardsLike, as_cards
from badugi.errors import CardError

# After each rank's name come its nicknames, and what a phone's dictation makes of it.
_RANK_NAMES = (
    "ace", "two deuce to too", "three trey", "four for", "five", "six", "seven", "eight ate",
    "nine niner", "ten 10", "jack", "queen", "king",
)  # fmt: skip
_SUIT_NAMES = ("clubs club ♣ ♧", "diamonds diamond ♦ ♢", "hearts heart ♥ ♡ ❤", "spades spade ♠ ♤")
_SIMILAR_RANKS = ("A8", "A4", "59", "67", "69", "2T", "7T", "JQK")  # to the ear or to the eye
_SAME_COLOUR = {"c": "s", "s": "c", "d": "h", "h": "d"}


def _words(letters: str, names: tuple[str, ...]) -> dict[str, str]:
    """The letter that each word stands for."""
    return {
        word: letter
        for letter, words in zip(letters, names, strict=True)
        for word in (*words.split(), letter.lower())
    }


RANK_WORDS = _words(RANKS, _RANK_NAMES)
SUIT_WORDS = _words(SUITS, _SUIT_NAMES)
_ANY_SUIT = "|".join(word + r"\b" if word.isascii() else word for word in SUIT_WORDS)
SAID = rf"\b({'|'.join(RANK_WORDS)})(?:[ -]of[ -]|[ -]|\b)({_ANY_SUIT})"
FILLER = r"\b(?:and|then|the|an?)\b|[.!?&]"
NAMED_SIDE = r"\b(left|right)\b(?: hand\b)?(?: is\b| has\b| shows\b)? ?:?"
HOW_TO_WRITE = "write it as in As or 10d, or as in ace of spades"
HOW_TO_NAME_SIDES = "name each side before its two cards, as in left 6d Qh right 8s 7h"


def hear(cards: CardsLike) -> Cards:
    """Read cards, typed or said: `6d Qh`, `six of diamonds and queen of hearts`.

    Raises `CardError`, which quotes the first words that are no card.
    """
    if not isinstance(cards, str):
        return as_cards(cards)
    text = " ".join(unicodedata.normalize("NFKC", cards).lower().split())
    text = re.sub(SAID, lambda said: f" {RANK_WORDS[said[1]]}{SUIT_WORDS[said[2]]} ", text)
    words = re.sub(FILLER, " ", text.lower()).split()
    heard: list[Card] = []
    for at, word in enumerate(words):
        try:
            heard += as_cards(word)
        except CardError:
            phrase = words[at : at + 3] if words[at + 1 : at + 2] == ["of"] else [word]
            raise CardError(f"'{' '.join(phrase)[:30]}' is not a card: {HOW_TO_WRITE}") from None
    return tuple(heard)


def hear_round(text: str) -> Cards:
    """Read a round's cards, the left hand's first. If the text names the sides, either may lead.

    Raises `CardError` rather than guess which side a card is on.
    """
    lead, *named = re.split(NAMED_SIDE, text.lower())
    if not named:
        return hear(text)
    pairs = {side: hear(cards) for side, cards in zip(named[::2], named[1::2], strict=True)}
    counts = [len(pair) for pair in pairs.values()]
    if hear(lead) or len(named) != 2 * len(pairs) or counts != [FACE_UP, FACE_UP]:
        raise CardError(HOW_TO_NAME_SIDES)
    return pairs["left"] + pairs["right"]


def mistaken_for(card: Card) -> Cards:
    """The cards easily taken for this one: a similar rank, then the other suit of its colour."""
    rank = RANKS[card.rank]
    ranks = {other for similar in _SIMILAR_RANKS if rank in similar for other in similar} - {rank}
    alike = [other for other in DECK if other.suit == card.suit and RANKS[other.rank] in ranks]
    return (*alike, Card(rank + _SAME_COLOUR[SUITS[card.suit]]))
