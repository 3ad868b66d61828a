"""The stakes and the limit of a game."""

import operator
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from typing import Any, Literal, get_args

from badugi.errors import RulesError

Limit = Literal["fixed", "pot", "half-pot", "none"]
LIMITS: tuple[Limit, ...] = get_args(Limit)
PLAYERS = range(2, 9)
DRAWS = 3
ROUNDS = DRAWS + 1
Rulebook = Literal["house", "pokerstars", "phh"]


@dataclass(frozen=True, slots=True)
class Customs:
    """Whose rules a deal is played by: ours, or for a record those in `rulebooks.py`."""

    rulebook: Rulebook = "house"
    away: tuple[int, ...] = ()
    """The seats that PokerStars folds for sitting out."""

    def __post_init__(self) -> None:
        if self.rulebook not in get_args(Rulebook):
            raise RulesError(f"there is no rulebook {self.rulebook!r}")


HOUSE, POKERSTARS, PHH = Customs(), Customs("pokerstars"), Customs("phh")


@dataclass(frozen=True, slots=True, kw_only=True)
class Rules:
    """`cap` is how many bets a round of fixed limit holds, the big blind being the first."""

    limit: Limit = "fixed"
    small_blind: int = 1
    big_blind: int = 2
    ante: int = 0
    cap: int = 4
    customs: Customs = field(default=HOUSE, repr=False, metadata={"rare": True})

    def __post_init__(self) -> None:
        if self.limit not in LIMITS:
            raise RulesError(f"there is no limit {self.limit!r}: choose from {', '.join(LIMITS)}")
        for name, least in (("small_blind", 1), ("big_blind", 1), ("ante", 0), ("cap", 1)):
            number = whole_number(getattr(self, name), f"the {name.replace('_', ' ')}", least)
            object.__setattr__(self, name, number)
        if self.small_blind > self.big_blind:
            raise RulesError(
                f"the small blind ({self.small_blind}) "
                f"may be at most the big blind ({self.big_blind})"
            )

    def min_bet(self, round: int) -> int:
        """The smallest full bet of round 1, 2, 3 or 4. In fixed limit it is the only one."""
        return self.big_blind * (2 if self.limit == "fixed" and round > 2 else 1)


def whole_number(value: Any, what: str, least: int) -> int:
    if type(value) is int and value >= least:
        return value
    with suppress(TypeError):
        if not isinstance(value, bool) and (number := operator.index(value)) >= least:
            return number
    raise RulesError(f"{what} must be a whole number, {least} or more, not {value!r}")


def check_players(count: int) -> None:
    if count not in PLAYERS:
        raise RulesError(f"Badugi is for {PLAYERS[0]} to {PLAYERS[-1]} players, not {count}")


def check_stacks(stacks: Iterable[int]) -> tuple[int, ...]:
    if isinstance(stacks, dict) or not isinstance(stacks, (tuple, list, Iterable)):
        raise RulesError(f"give a stack for each player, as in [200, 200], not {stacks!r}")
    checked = tuple([whole_number(stack, "a stack", 1) for stack in stacks])
    check_players(len(checked))
    return checked
