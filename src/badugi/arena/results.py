"""Who won by how much, and how sure that is."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import sqrt
from statistics import NormalDist

FEWEST_ROTATIONS = 30
"""Winnings are far from normal, so with fewer than this no result is called significant."""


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


class Scoreboard:
    """Each bot's sums over whole rotations. As integers, they add up the same in any order."""

    def __init__(self, names: Sequence[str], big_blind: int) -> None:
        self._names = names
        self._scale = 100 / (big_blind * len(names))
        self._sums, self._squares = [0] * len(names), [0] * len(names)
        self.rotations = 0

    def add(self, nets: Sequence[int]) -> None:
        """Count a rotation, given the chips that each bot won in it."""
        self.rotations += 1
        for bot, net in enumerate(nets):
            self._sums[bot] += net
            self._squares[bot] += net * net

    def result(self) -> Result:
        """So far. There must have been a rotation."""
        scores = map(self._score, self._names, self._sums, self._squares)
        return Result(self.rotations * len(self._names), tuple(scores))

    def _score(self, name: str, total: int, squares: int) -> Score:
        count = self.rotations
        mean = total / count * self._scale
        if count == 1:
            return Score(name, mean, None, False)
        variance = (count * squares - total * total) / (count * (count - 1))
        margin = student_95(count - 1) * sqrt(variance / count) * self._scale
        return Score(name, mean, margin, count >= FEWEST_ROTATIONS and abs(mean) > margin)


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
