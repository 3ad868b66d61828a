"""Playing out the showdown of a history, for both readers."""

from collections.abc import Iterable
from typing import NamedTuple

from badugi.cards import HAND_SIZE, Cards
from badugi.game.replaying import RecordedDeal
from badugi.history.skips import SkipError


class Reveal(NamedTuple):
    """A hand that was shown or mucked, and as much of it as the history tells."""

    seat: int
    cards: Cards
    shown: bool


def reveal_hands(deal: RecordedDeal, reveals: Iterable[Reveal]) -> list[int]:
    """Play the showdown as far as the reveals go, and give the seats that are still to come.

    A hand that is shown outside the showdown is shown after the payout. Raises `SkipError` if
    the betting or the draws are not over.
    """
    if deal.phase in ("betting", "drawing"):
        raise SkipError("unfinished", "the deal breaks off before its end")
    waiting = []
    if deal.phase == "showdown":
        waiting = [seat for seat, live in enumerate(deal.view(None).live) if live]
    shown, afterwards = set(), {}
    for seat, cards, face_up in reveals:
        face_up = face_up and len(cards) == HAND_SIZE
        if seat in waiting:
            waiting.remove(seat)
            if face_up:
                deal.show(seat, cards)
                shown.add(seat)
            else:
                deal.muck(seat, cards)
        elif face_up and seat not in shown:
            afterwards[seat] = cards
    if not waiting:
        for seat, cards in afterwards.items():
            deal.show(seat, cards)
    return waiting
