"""A history's money, for both readers: what a chip is worth, and what was kept back as rake."""

from collections.abc import Iterable, Sequence
from decimal import Decimal
from math import gcd

from badugi.game.events import Event, Returned, Won
from badugi.game.replaying import RecordedDeal
from badugi.history.skips import SkipError

Amount = int | Decimal
UNKNOWN_STACK = 999_999
"""Big blinds. It stands in for a stack that a history does not give."""


def smallest_chip(amounts: Iterable[Decimal]) -> Decimal:
    """1 if the amounts are whole; otherwise a hundredth, or less if they need it."""
    places = [_decimal_places(amount) for amount in amounts if amount % 1]
    return Decimal(1).scaleb(-max(2, *places)) if places else Decimal(1)


def _decimal_places(amount: Decimal) -> int:
    _, _, fraction = f"{amount.normalize():f}".partition(".")
    return len(fraction)


def to_chips(amount: Amount, chip: Amount) -> int:
    """How many chips make the amount. Raises `SkipError` if no whole number of them does."""
    chips, rest = divmod(amount, chip)
    if rest:
        raise SkipError("mismatch", f"{amount} cannot be paid in chips of {Decimal(chip):f}")
    return int(chips)


def chips_won(events: Iterable[Event], players: int) -> list[int]:
    """What each seat takes from the pots, before any rake."""
    won = [0] * players
    for event in events:
        if isinstance(event, Won):
            won[event.seat] += event.chips
    return won


def chips_returned(events: Iterable[Event], players: int) -> list[int]:
    """What each seat takes back of its bets, since nobody matched it."""
    returned = [0] * players
    for event in events:
        if isinstance(event, Returned):
            returned[event.seat] += event.chips
    return returned


def find_rake(
    deal: RecordedDeal, collected: Sequence[int], names: Sequence[str], chip: Decimal
) -> list[int]:
    """The chips kept back from each seat's winnings, given what the history says each collected.

    Raises `SkipError` unless the site paid those who won. Sites differ in who gets an odd chip,
    and in how small that chip is, so those who share pots may be a few of the deal's smallest
    sums apart.
    """
    seats = range(len(names))
    wins = [event for event in deal.events if isinstance(event, Won)]
    won = chips_won(wins, len(names))
    raked = [due - paid for due, paid in zip(won, collected, strict=True)]
    if not any(raked):
        return raked

    pots = [[win.pot for win in wins if win.seat == seat] for seat in seats]
    smallest_sum = gcd(deal.rules.small_blind, deal.rules.big_blind, deal.rules.ante, *collected)
    for seat in seats:
        sharers = sum(win.pot in pots[seat] and win.seat != seat for win in wins)
        slack = smallest_sum * sharers
        paid_to_equals = [collected[other] for other in seats if pots[other] == pots[seat]]
        is_uneven = max(paid_to_equals) - min(paid_to_equals) > slack
        is_left_out = won[seat] > slack and collected[seat] == 0
        if is_uneven or is_left_out or not -slack <= raked[seat] <= won[seat]:
            raise SkipError(
                "mismatch",
                f"{names[seat]} wins {won[seat] * chip:f} by the rules, "
                f"but the history pays {collected[seat] * chip:f}",
            )
    return raked
