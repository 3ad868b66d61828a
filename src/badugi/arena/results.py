"""Who won by how much, and how sure that is."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist

FEWEST_ROTATIONS = 30
"""Winnings are far from normal, so with fewer than this no result is called significant."""
SPECKS_IN_A_CHIP = 10**6
"""Luck is counted in whole specks, so that luck which cancels leaves exactly nothing."""


@dataclass(frozen=True, slots=True)
class Score:
    name: str
    bb_per_100: float
    """Big blinds won in 100 deals."""
    margin: float | None
    """Half the width of the 95% interval, or None after a single rotation."""
    significant: bool
    """Whether the interval leaves out zero."""


@dataclass(frozen=True, slots=True)
class Result:
    deals: int
    bots: tuple[Score, ...]
    adjusted: tuple[Score, ...] | None = None
    """The same bots' scores less the luck of the draws, unless that was not measured."""


@dataclass(slots=True)
class Tally:
    """One bot's sums over whole rotations. As integers, they add up the same in any order."""

    rotations: int = 0
    total: int = 0
    squares: int = 0

    def add(self, net: int) -> None:
        self.rotations += 1
        self.total += net
        self.squares += net * net

    def score(self, name: str, big_blind: int, players: int) -> Score:
        """There must have been a rotation. `big_blind` is in the unit of what was added."""
        count, total, scale = self.rotations, self.total, 100 / (big_blind * players)
        mean = total / count * scale
        if count == 1:
            return Score(name, mean, None, False)
        variance = (count * self.squares - total * total) / (count * (count - 1))
        margin = student_95(count - 1) * sqrt(variance / count) * scale
        return Score(name, mean, margin, count >= FEWEST_ROTATIONS and abs(mean) > margin)


class Scoreboard:
    """Every bot's tallies, plain and adjusted."""

    def __init__(self, names: Sequence[str], big_blind: int) -> None:
        self._names, self._big_blind = names, big_blind
        self.plain, self.adjusted = [Tally() for _ in names], [Tally() for _ in names]

    @property
    def rotations(self) -> int:
        return self.plain[0].rotations

    def add(self, nets: Sequence[int], adjusted: Sequence[int] = ()) -> None:
        """Count a rotation, given the chips that each bot won in it and, adjusted, the specks."""
        for tallies, amounts in ((self.plain, nets), (self.adjusted, adjusted)):
            for bot, amount in enumerate(amounts):
                tallies[bot].add(amount)

    def result(self) -> Result:
        """So far. There must have been a rotation."""
        plain, adjusted = self._scores(self.plain, self._big_blind), None
        if self.adjusted[0].rotations:
            adjusted = self._scores(self.adjusted, self._big_blind * SPECKS_IN_A_CHIP)
        return Result(self.rotations * len(self._names), plain, adjusted)

    def _scores(self, tallies: Sequence[Tally], big_blind: int) -> tuple[Score, ...]:
        pairs = zip(self._names, tallies, strict=True)
        return tuple(tally.score(name, big_blind, len(tallies)) for name, tally in pairs)


def student_95(freedom: int) -> float:
    """The point that Student's t exceeds 2.5 times in 100, to within 0.2%."""
    if freedom <= 4:
        return (12.706, 4.303, 3.182, 2.776)[freedom - 1]
    # Fisher's expansion about the normal distribution, in powers of 1 / freedom.
    z = NormalDist().inv_cdf(0.975)
    terms = (
        z,
        (z**3 + z) / 4,
        (5 * z**5 + 16 * z**3 + 3 * z) / 96,
        (3 * z**7 + 19 * z**5 + 17 * z**3 - 15 * z) / 384,
    )
    return sum(term / freedom**power for power, term in enumerate(terms))
