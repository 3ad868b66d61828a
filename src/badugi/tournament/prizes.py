"""Prizes, and what a stack is worth in them."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import cache

from badugi.errors import TournamentError
from badugi.tournament.checks import check_between

ICM_PLAYERS = 16
"""The most that `icm` takes. Each one more doubles its work."""
_LARGEST_PRIZE = _LARGEST_STACK = 10**15
_SMALL_FIELDS = {3: (100,), 6: (65, 35), 23: (50, 30, 20)}
"""By the most entries that each is for."""
_SHARE_PAID = 0.15


def check_prizes(prizes: Iterable[float]) -> tuple[float, ...]:
    """Raises `TournamentError` unless they are numbers above 0 that never rise."""
    checked = tuple(prizes)
    for place, prize in enumerate(checked):
        if type(prize) not in (int, float) or not 0 < prize <= _LARGEST_PRIZE:
            raise TournamentError(
                f"a prize must be more than 0 and at most {_LARGEST_PRIZE:,}, not {prize!r}"
            )
        if place and prize > checked[place - 1]:
            raise TournamentError(
                f"give the prizes from first place down: {prize:g} follows {checked[place - 1]:g}"
            )
    return checked


@cache
def usual_prizes(entries: int) -> tuple[float, ...]:
    """Shares of 100. In a large field 15% are paid, and place n gets 1/n of the winner's share."""
    for most, prizes in _SMALL_FIELDS.items():
        if entries <= most:
            return prizes
    places = range(1, round(_SHARE_PAID * entries) + 1)
    first = 100 / sum(1 / place for place in places)
    others = [round(first / place, 2) for place in places[1:]]
    return (round(100 - sum(others), 2), *others)


def prize_for(place: int, tied: int, prizes: Sequence[float]) -> float:
    """The prize of each of `tied` players, who share this place and those that follow it."""
    shared = sum(prizes[place - 1 : place - 1 + tied])
    return shared if tied == 1 else shared / tied


def icm(stacks: Sequence[int], prizes: Sequence[float]) -> list[float]:
    """What each stack is worth in prizes, by the Independent Chip Model.

    A player wins with their share of the chips, and each later place goes the same way among the
    rest. Prizes for places below the last of these players are left out, as paid already.
    Raises `TournamentError` for bad prizes, an empty stack, or more than `ICM_PLAYERS` stacks.
    """
    if not 1 <= len(stacks) <= ICM_PLAYERS:
        raise TournamentError(
            f"prize equity is worked out for 1 to {ICM_PLAYERS} stacks, not {len(stacks)}"
        )
    for stack in stacks:
        check_between(stack, "a stack", 1, _LARGEST_STACK)
    equities = [0.0] * len(stacks)
    # For each set of players, as bits: the chance that just they took the places so far.
    chances = {0: 1.0}
    for prize in check_prizes(prizes)[: len(stacks)]:
        following: defaultdict[int, float] = defaultdict(float)
        for placed, chance in chances.items():
            rest = [player for player in range(len(stacks)) if not placed >> player & 1]
            chips = sum(stacks[player] for player in rest)
            for player in rest:
                is_next = chance * stacks[player] / chips
                equities[player] += is_next * prize
                following[placed | 1 << player] += is_next
        chances = following
    return equities
