"""Which cards one hand throws. Plain Python: the package's first import loads no NumPy."""

from badugi.cards import HAND_SIZE, Cards
from badugi.ranking import Strength, best_subset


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
