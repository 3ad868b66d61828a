"""Adding a player's decisions up by pattern, and telling a leak from chance."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from badugi.coach.patterns import PATTERNS, Observation, Pattern

FALSE_ALARMS = 0.05
"""At most this share of those who play the strategy is told of any leak at all."""
_SLIPS = 0.01  # of the times when the strategy would not: so much is put down to a slip
_LEAST_EXCESS = 1.5  # more than one decision can account for
# The patterns share the false alarms by weight, which is 1 but for these common leaks. A night's
# play has the least evidence about the first, and so it needs the most.
_WEIGHTS = {
    PATTERNS["snowing", "draw"]: 70,
    PATTERNS["breaking", "pat"]: 30,
    PATTERNS["calling", "fold"]: 15,
    PATTERNS["opening", "call"]: 10,
}


class ObservedDeal(NamedTuple):
    name: str
    """What leads back to the deal: its key in the store, or its id in a file."""
    time: int | None
    """In seconds since 1970."""
    observations: Sequence[Observation]


class Chance(NamedTuple):
    """A decision in which a pattern's deed was open."""

    deal: ObservedDeal
    observation: Observation
    is_taken: bool
    expected: float
    """How often the strategy would have done it."""


@dataclass(frozen=True)
class Habit:
    """How often a player showed a pattern."""

    pattern: Pattern
    chances: Sequence[Chance]
    """In the order of play."""

    @property
    def count(self) -> int:
        return sum(chance.is_taken for chance in self.chances)

    @property
    def expected(self) -> float:
        """The strategy's count, on average."""
        return sum(chance.expected for chance in self.chances)

    @property
    def loss_bb(self) -> float | None:
        """What the deed gave up in all. None if it was never done with known cards."""
        costs = [it.observation.cost_bb for it in self.chances if it.is_taken]
        known = [cost for cost in costs if cost is not None]
        return max(sum(known), 0) if known else None


def habits_in(deals: Iterable[ObservedDeal]) -> list[Habit]:
    """One for each pattern that had a chance. Give one player's deals, in the order of play."""
    chances = defaultdict(list)
    for deal in deals:
        for seen in deal.observations:
            for deed, expected in seen.chances.items():
                chances[seen.spot, deed].append(Chance(deal, seen, deed == seen.deed, expected))
    return [Habit(pattern, chances[key]) for key, pattern in PATTERNS.items() if key in chances]


def leaks_among(habits: Sequence[Habit]) -> list[Habit]:
    """Those that chance does not explain, the costliest first. Give all of a player's habits."""
    weights = [_WEIGHTS.get(habit.pattern, 1) for habit in habits]
    leaks = [
        habit
        for habit, weight in zip(habits, weights, strict=True)
        if _is_leak(habit, FALSE_ALARMS * weight / sum(weights))
    ]
    return sorted(leaks, key=lambda it: (it.loss_bb or 0, it.count - it.expected), reverse=True)


def _is_leak(habit: Habit, level: float) -> bool:
    if habit.count - habit.expected < _LEAST_EXCESS:
        return False
    with_slips = [it.expected + _SLIPS * (1 - it.expected) for it in habit.chances]
    return chance_of_at_least(habit.count, with_slips) <= level


def chance_of_at_least(count: int, coins: Sequence[float]) -> float:
    """Exactly: that so many or more come up heads, of one or more coins with these chances."""
    return float(_heads(coins)[count:].sum())


def _heads(coins: Sequence[float]) -> NDArray[np.float64]:
    """The chance of each number of heads."""
    if len(coins) == 1:
        return np.array([1 - coins[0], coins[0]])
    half = len(coins) // 2
    return np.convolve(_heads(coins[:half]), _heads(coins[half:]))
