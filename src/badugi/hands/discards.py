"""Which cards one hand throws. Plain Python: the package's first import loads no NumPy."""

from badugi.cards import HAND_SIZE, RANKS, Cards, CardsLike, parse_hand
from badugi.errors import BadugiError
from badugi.ranking import Strength, best_subset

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


def usual_count(strength: Strength, draws_left: int) -> int:
    """How many cards `usual_discard` throws from a hand of this strength."""
    if strength.size == HAND_SIZE or draws_left == 1:
        return HAND_SIZE - strength.size
    return HAND_SIZE - sum(rank <= _HIGHEST_KEPT for rank in strength.ranks)


def discard_for(hand: Cards, count: int) -> Cards:
    """The cards to throw so as to keep the lowest and draw `count`, lowest first.

    The cards that do not play go first, from the top down, and then those that do.
    """
    playing, _ = best_subset(hand)
    idle = sorted(set(hand) - set(playing))
    most_wanted_first = [*playing, *idle]
    return tuple(sorted(most_wanted_first[HAND_SIZE - count :]))


def kept_ranks(strength: Strength, count: int) -> tuple[int, ...]:
    """The playing ranks that `discard_for` leaves in a hand of this strength, highest first."""
    room = HAND_SIZE - count
    return strength.ranks[max(strength.size - room, 0) :]
