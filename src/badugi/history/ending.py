"""What both readers do once the betting is over: the showdown, and the check of the result."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from math import gcd
from typing import NamedTuple

from badugi.cards import HAND_SIZE, Cards
from badugi.game.events import Won
from badugi.game.replaying import RecordedDeal
from badugi.history.skips import Refused


class Reveal(NamedTuple):
    """A hand that was shown or mucked, and as much of it as the history tells."""

    seat: int
    cards: Cards
    shown: bool


def reveal_hands(deal: RecordedDeal, reveals: Iterable[Reveal]) -> list[int]:
    """Play the showdown as far as the reveals go, and give the seats that are still to come."""
    if deal.options is not None:
        raise Refused("unfinished", "the deal breaks off before its end")
    waiting = [] if deal.over else [seat for seat, live in enumerate(deal.view(None).live) if live]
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


def find_rake(
    deal: RecordedDeal, collected: Sequence[int], names: Sequence[str], chip: Decimal
) -> list[int]:
    """What was kept back from each seat's winnings, if the site paid those who won.

    Sites differ in who gets an odd chip, and in how small that chip is, so those who share pots
    may be a few of the deal's smallest sums apart.
    """
    won = [0] * len(names)
    pots: list[list[int]] = [[] for _ in names]
    wins = [event for event in deal.events if isinstance(event, Won)]
    for win in wins:
        won[win.seat] += win.chips
        pots[win.seat].append(win.pot)
    raked = [due - paid for due, paid in zip(won, collected, strict=True)]
    if not any(raked):
        return raked

    grain = gcd(deal.rules.small_blind, deal.rules.big_blind, deal.rules.ante, *collected)
    for seat, kept in enumerate(raked):
        slack = grain * sum(win.pot in pots[seat] and win.seat != seat for win in wins)
        equals = [collected[other] for other in range(len(names)) if pots[other] == pots[seat]]
        wins_nothing = won[seat] > slack and collected[seat] == 0
        if kept < -slack or kept > won[seat] or wins_nothing or max(equals) - min(equals) > slack:
            raise Refused(
                "mismatch",
                f"{names[seat]} wins {won[seat] * chip:f} by the rules, "
                f"but the history pays {collected[seat] * chip:f}",
            )
    return raked


def smallest_chip(amounts: Iterable[Decimal]) -> Decimal:
    """1 if the amounts are whole; otherwise a hundredth, or less if they need it."""
    places = [len(f"{amount.normalize():f}".partition(".")[2]) for amount in amounts if amount % 1]
    return Decimal(1).scaleb(-max(2, *places)) if places else Decimal(1)
