"""The cards that an address gives to a seat, from draw to draw."""

from itertools import combinations
from random import Random

from badugi.board.address import BETWEEN_HANDS, BoardAddress
from badugi.cards import DECK, HAND_SIZE, Cards, format_cards
from badugi.errors import BadugiError, CardError
from badugi.game.rules import ROUNDS
from badugi.game.view import View
from badugi.hands.discards import discard_for
from badugi.hands.ranks import parse_holding
from badugi.ranking import best_subset


def held_cards(address: BoardAddress, view: View) -> list[Cards]:
    """The holder's hand as dealt and after each draw, at least up to the view. Empty if unknown.

    Where the address stops short, the holder keeps the lowest cards and is dealt others: the same
    ones each time. Raises `BadugiError` for a seat or a hand that cannot be.
    """
    if address.seat is not None and address.seat not in range(address.players):
        raise BadugiError(
            f"there is no seat {address.seat}: they run from 0 to {address.players - 1}"
        )
    texts = address.hand.split(BETWEEN_HANDS)
    if len(texts) > (1 if address.seat is None else ROUNDS):
        raise BadugiError(f"give one hand, or with a seat one for each of the {ROUNDS} rounds")
    hands = [_four_cards(parse_holding(text)) if text.strip() else () for text in texts]
    if address.seat is not None:
        for count in view.draws[address.seat][len(hands) - 1 :]:
            hands.append(_after_draw(hands, count) if hands[-1] else ())
    return hands


def _four_cards(cards: Cards) -> Cards:
    """Filled up with high cards that make it no better. Raises `CardError` if any would."""
    if len(cards) == HAND_SIZE:
        return tuple(sorted(cards))
    strength = best_subset(cards)[1]
    others = [card for card in reversed(DECK) if card not in cards]
    idle = [card for card in others if best_subset((*cards, card))[1] == strength]
    for more in combinations(idle, HAND_SIZE - len(cards)):
        if best_subset((*cards, *more))[1] == strength:
            return tuple(sorted((*cards, *more)))
    raise CardError(f"give all four cards: any others would make {format_cards(cards)} better")


def _after_draw(hands: list[Cards], count: int) -> Cards:
    kept = set(hands[-1]) - set(discard_for(hands[-1], count))
    unseen = [card for card in DECK if not any(card in hand for hand in hands)]
    return tuple(sorted([*kept, *Random(repr(hands)).sample(unseen, count)]))
