"""Finding a typed hand in a chart's grid."""

from badugi.hands.ranks import parse_holding, ranks_in
from badugi.ranking import best_subset
from badugi.solver.chart_types import FoundHand
from badugi.words.hand_classes import cell_of
from badugi.words.hands import card_texts


def find_hand(text: str) -> FoundHand:
    """Read up to four cards, or just the ranks that play, such as 7-5-2. Raises `CardError`."""
    cards = tuple(sorted(parse_holding(text)))
    plays, strength = best_subset(cards)
    has_suits = not ranks_in(text)
    return {
        "place": strength.place,
        "name": strength.name,
        "cell": cell_of(strength),
        "cards": card_texts(cards) if has_suits else [],
        "plays": card_texts(plays) if has_suits else [],
    }
