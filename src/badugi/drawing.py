"""The usual discard: what bots throw, screens offer and clocks choose."""

from badugi.cards import HAND_SIZE, RANKS, Cards, CardsLike, parse_hand
from badugi.errors import BadugiError
from badugi.ranking import best_subset

_HIGHEST_KEPT = RANKS.index("8")


def usual_discard(hand: CardsLike, draws_left: int = 3) -> Cards:
    """The cards that most players throw. `draws_left` counts this draw, so the last is 1.

    A badugi stands pat. Any other hand throws the cards that do not play and, before the last
    draw, also those above an 8: there is still time to draw to something better.
    """
    if draws_left not in (1, 2, 3):
        raise BadugiError(f"draws_left is 1, 2 or 3, not {draws_left!r}")
    cards = parse_hand(hand)
    kept, _ = best_subset(cards)
    if len(kept) < HAND_SIZE and draws_left > 1:
        kept = tuple(card for card in kept if card.rank <= _HIGHEST_KEPT)
    return tuple(card for card in sorted(cards) if card not in kept)
