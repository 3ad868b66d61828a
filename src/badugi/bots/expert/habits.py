"""What a player has done so far, beside what the expert would have done in their place."""

from collections import defaultdict
from dataclasses import dataclass
from enum import Enum, auto
from math import copysign, sqrt

_MEMORY = 0.99  # what is left of a count after each new chance: people change


class Occasion(Enum):
    OPENING = auto()
    FACING_OPENING = auto()
    BETTING = auto()
    FACING_BET = auto()
    DRAWING = auto()


@dataclass(slots=True)
class _Count:
    seen: float = 0
    expected: float = 0
    variance: float = 0


class Habits:
    """Counts for each occasion and each row of the strategy: each way to bet, or size of draw."""

    def __init__(self) -> None:
        self._counts: defaultdict[tuple[Occasion, int], _Count] = defaultdict(_Count)

    def note(self, occasion: Occasion, taken: int, chances: list[float]) -> None:
        for row, chance in enumerate(chances):
            count = self._counts[occasion, row]
            count.seen = _MEMORY * count.seen + (row == taken)
            count.expected = _MEMORY * count.expected + chance
            count.variance = _MEMORY**2 * count.variance + chance * (1 - chance)

    def excess(self, occasion: Occasion, row: int) -> float:
        """From -1 to 1: the share by which they do this more than we would, beyond mere chance."""
        count = self._counts[occasion, row]
        gap = count.seen - count.expected
        beyond_chance = max(0, abs(gap) - sqrt(count.variance + 0.5))
        return copysign(beyond_chance, gap) / (max(count.seen, count.expected) + 1)
