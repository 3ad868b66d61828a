"""Finding a typed hand in a chart's grid."""

from badugi.cards import Cards, as_cards, parse_hand
from badugi.errors import BadugiError, CardError
from badugi.hands.ranks import parse_ranks
from badugi.ranking import STRENGTHS, Strength, evaluate, playing_cards
from badugi.solver.chart_types import FoundHand
from badugi.words.hand_classes import cell_of
from badugi.words.hands import card_texts

_BY_RANKS = {strength.ranks: strength for strength in STRENGTHS}


def find_hand(text: str) -> FoundHand:
    """Read four cards, or just the ranks that play, such as 7-5-2. Raises `CardError`."""
    try:
        as_cards(text)
    except CardError as error:
        try:
            ranks = parse_ranks(text.replace(",", " "))
        except BadugiError:
            raise CardError(f"{error}; or give only the ranks that play, as in 752") from None
        if ranks not in _BY_RANKS:
            raise CardError("one to four different ranks can play, as in 752") from None
        return _found(_BY_RANKS[ranks])
    hand = parse_hand(text)
    return _found(evaluate(hand), hand, playing_cards(hand))


def _found(strength: Strength, cards: Cards = (), plays: Cards = ()) -> FoundHand:
    return {
        "place": strength.place,
        "name": strength.name,
        "cell": cell_of(strength),
        "cards": card_texts(sorted(cards)),
        "plays": card_texts(plays),
    }
