"""A hand in words: which cards play, and why it beats another."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

from typing_extensions import TypedDict

from badugi.cards import RANKS, Card, Cards
from badugi.ranking import Strength, best_subset
from badugi.words.grammar import capital


class NamedHand(TypedDict):
    cards: list[str]
    plays: list[str]
    name: str


def card_texts(cards: Iterable[Card]) -> list[str]:
    return [str(card) for card in cards]


@lru_cache(4096)
def named_hand(cards: Cards) -> NamedHand:
    """One to four cards, as reports and pages take them. The result is shared: do not change it."""
    plays, strength = best_subset(cards)
    return {"cards": card_texts(cards), "plays": card_texts(plays), "name": strength.name}


def why_better(winner: Strength, loser: Strength) -> str:
    """Why the first strength beats the second, or that they tie."""
    if winner == loser:
        return "the cards that play have the same ranks, and the rest never count"
    if winner.size > loser.size:
        cards = ("one card", "two cards", "three cards", "four cards")
        return f"{cards[winner.size - 1]} beat {cards[loser.size - 1].split()[0]}"
    for nth, (low, high) in enumerate(zip(winner.ranks, loser.ranks, strict=True)):
        if low != high:
            which = ("top", "second", "third", "last")[nth]
            return f"its {which} card is lower, {RANKS[low]} against {RANKS[high]}"
    raise AssertionError("strengths with the same ranks are equal")


def beats(winner: Strength, loser: Strength) -> str:
    return f"{capital(winner.name)} beats {loser}: {why_better(winner, loser)}."


def why_idle(hand: Cards) -> Iterator[tuple[Card, str]]:
    """Each card that does not play, with the reason."""
    plays, _ = best_subset(hand)
    for card in sorted(set(hand) - set(plays)):
        clash = next(other for other in plays if card.rank == other.rank or card.suit == other.suit)
        yield card, f"same {'rank' if card.rank == clash.rank else 'suit'} as {clash}"
