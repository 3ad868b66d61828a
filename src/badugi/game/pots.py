"""Side pots, and who wins them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from badugi.game.events import Won
from badugi.ranking import Strength


@dataclass(frozen=True, slots=True)
class Pot:
    chips: int
    seats: tuple[int, ...]
    """Who may win it."""


def build_pots(paid: Sequence[int], live: Sequence[bool], total: int) -> tuple[Pot, ...]:
    """Divide `total` chips, the main pot first. Each amount that a live seat paid closes a pot.

    Whatever `total` holds beyond `paid` is dead money, and goes to the main pot.
    """
    seats = [seat for seat, alive in enumerate(live) if alive]
    levels = sorted({paid[seat] for seat in seats})
    pots, taken = [], 0
    for level in levels:
        above = 0 if level == levels[-1] else sum(max(0, chips - level) for chips in paid)
        if chips := total - above - taken:
            pots.append(Pot(chips, tuple([seat for seat in seats if paid[seat] >= level])))
            taken += chips
    return tuple(pots)


def award(
    pots: Sequence[Pot], shown: Mapping[int, Strength], mucked: Sequence[int]
) -> Iterator[Won]:
    """Give each pot to its best shown hands or, with none shown, to the last who had a claim."""
    for number, pot in enumerate(pots):
        if contenders := [seat for seat in pot.seats if seat in shown]:
            best = min(shown[seat].place for seat in contenders)
            winners = [seat for seat in contenders if shown[seat].place == best]
        else:
            winners = [seat for seat in (*pot.seats, *mucked) if seat in pot.seats][-1:]
        share, odd = divmod(pot.chips, len(winners))
        for nth, seat in enumerate(winners):  # odd chips go to those nearest the button's left
            yield Won(seat, share + (nth < odd), number)
