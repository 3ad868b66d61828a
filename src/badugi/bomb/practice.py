"""A module to practise on. It deals and judges; the terminal or the page keeps the clock."""

import random
import reprlib
from typing import Literal

from badugi.bomb.solution import SIDES, Side, Solution
from badugi.bomb.tables import USUAL_RULE_SEED, lines
from badugi.cards import Cards
from badugi.errors import BadugiError, IllegalAction

TO_DISARM = 3
MAX_SECONDS = 3600
BombState = Literal["armed", "disarmed", "exploded"]


class Module:
    """Deals two hands at a time, until three correct choices disarm it.

    `seed` repeats the same deals. With `strike_limit`, that many strikes set the bomb off.
    """

    def __init__(
        self,
        *,
        rule_seed: int = USUAL_RULE_SEED,
        seed: int | None = None,
        strike_limit: int | None = None,
    ) -> None:
        if strike_limit is not None and strike_limit < 1:
            raise BadugiError(f"a strike limit is 1 or more, not {strike_limit}")
        self.rule_seed = rule_seed
        self.strike_limit = strike_limit
        self.correct = 0
        self.strikes = 0
        self.state: BombState = "armed"
        self._lines = list(lines(rule_seed).values())
        self._random = random.Random(seed)
        self._hands = self._deal()

    @property
    def shown(self) -> tuple[Cards, Cards]:
        """The face-up cards of the left hand, and of the right."""
        return self._hands.left.shown, self._hands.right.shown

    def choose(self, side: Side) -> tuple[bool, Solution]:
        """Put the chip on a side. Returns whether that was correct, and the hands face up.

        Raises `IllegalAction` once the game is over, and for anything but "left" or "right".
        """
        if self.state != "armed":
            raise IllegalAction(f"the game is over ({self.state}): start another module")
        if side not in SIDES:
            raise IllegalAction(f"choose 'left' or 'right', not {reprlib.repr(side)}")
        solution = self._hands
        correct = solution.answer in (side, "either")
        if correct:
            self.correct += 1
        else:
            self.strikes += 1
        if self.correct == TO_DISARM:
            self.state = "disarmed"
        elif self.strikes == self.strike_limit:
            self.state = "exploded"
        else:
            self._hands = self._deal()
        return correct, solution

    def time_out(self) -> Solution:
        """The clock has run out, and an armed module explodes. Returns the last hands face up."""
        if self.state == "armed":
            self.state = "exploded"
        return self._hands

    def _deal(self) -> Solution:
        """Two random hands that share no card."""
        left = right = self._random.choice(self._lines)
        while not set(left.cards).isdisjoint(right.cards):
            right = self._random.choice(self._lines)
        return Solution(left, right, self.rule_seed)
