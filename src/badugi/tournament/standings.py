"""The entries to a tournament, and their order."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

from badugi.tournament.prizes import prize_for


@dataclass(slots=True, eq=False)
class Entrant:
    """One entry. A player who enters again has another."""

    player: str
    stack: int
    """As it stood after their last deal that ended."""
    table: int | None = None
    chair: int | None = None
    """Both are None before the start, once they are out, and after the end."""
    removed: bool = False
    out_in: int | None = None
    """Counts the deals that had ended when they went out. Hand for hand, a round counts as one."""
    last_stack: int = 0
    """With which they began the deal that put them out."""


class Standing(NamedTuple):
    player: str
    entry: int
    """Its index among the entries."""
    rank: int
    """Where it stands now, from 1. Those who tie have the best of their ranks."""
    stack: int
    table: int | None
    chair: int | None
    place: int | None
    prize: float | None
    """Both are None until the place is settled."""
    removed: bool


def rank_entries(
    entries: Sequence[Entrant], prizes: Sequence[float], is_settled: Callable[[Entrant], bool]
) -> list[Standing]:
    """Best first: those still in by their chips, and then the others, from the latest out."""
    merits = [_merit(entrant) for entrant in entries]
    order = sorted(range(len(entries)), key=merits.__getitem__, reverse=True)
    standings: list[Standing] = []
    for _, group in groupby(order, key=merits.__getitem__):
        tied, rank = list(group), len(standings) + 1
        for index in tied:
            entrant, place, prize = entries[index], None, None
            if is_settled(entrant):
                place, prize = rank, prize_for(rank, len(tied), prizes)
            position = entrant.stack, entrant.table, entrant.chair
            standings.append(
                Standing(entrant.player, index, rank, *position, place, prize, entrant.removed)
            )
    return standings


def _merit(entrant: Entrant) -> tuple[bool, int, int]:
    if entrant.out_in is None:
        return True, not entrant.removed, entrant.stack
    return False, entrant.out_in, entrant.last_stack
