"""Ranks without suits, as people type them (752, 7-5-2, "10 9 A"), and hands typed either way."""

import re
import reprlib
import unicodedata
from collections.abc import Container
from itertools import permutations

from badugi.cards import HAND_SIZE, RANKS, SUITS, Card, Cards, format_cards, parse_cards, words_in
from badugi.errors import BadugiError, CardError

RANKS_PATTERN = r"(?:10|[2-9atjqk])+"
"""Matches a run of ranks in lower case, with nothing between them."""


def ranks_in(text: str) -> tuple[int, ...]:
    """The ranks in a text, highest first, or none if it holds anything else."""
    plain = "".join(words_in(unicodedata.normalize("NFKC", text))).lower()
    if not re.fullmatch(RANKS_PATTERN, plain):
        return ()
    return tuple(sorted(map(RANKS.index, plain.upper().replace("10", "T")), reverse=True))


def parse_ranks(text: str) -> tuple[int, ...]:
    """The ranks in a text, highest first. Raises `BadugiError` if it holds anything else."""
    if ranks := ranks_in(text):
        return ranks
    raise BadugiError(f"{reprlib.repr(text)} is not a rank: use A, 2-9, T, J, Q or K")


def parse_holding(text: str, gone: Container[Card] = ()) -> Cards:
    """Read one to four cards, as in As2h3d, or just the ranks that play, as in A23.

    Ranks get different suits, and no card that is `gone`. Raises `CardError`.
    """
    if ranks := ranks_in(text):
        return _in_different_suits(ranks[::-1], gone)
    try:
        cards = parse_cards(text)
    except CardError as error:
        raise CardError(f"{error}; or give only the ranks that play, as in 752") from None
    if not 0 < len(cards) <= HAND_SIZE:
        raise CardError(f"a hand has 1 to 4 cards, not {len(cards)} {format_cards(cards)}".strip())
    return cards


def _in_different_suits(ranks: tuple[int, ...], gone: Container[Card]) -> Cards:
    if len(ranks) > HAND_SIZE or len(set(ranks)) < len(ranks):
        raise CardError("one to four different ranks can play, as in 752")
    for suits in permutations(SUITS[::-1], len(ranks)):
        cards = tuple(Card(RANKS[rank] + suit) for rank, suit in zip(ranks, suits, strict=True))
        if not any(card in gone for card in cards):
            return cards
    raise CardError("too few cards are left for those ranks to play in different suits")
