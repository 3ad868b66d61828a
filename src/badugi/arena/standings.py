"""A league's ranking, from the results of its pairs."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import hypot
from statistics import fmean

from badugi.arena.results import Score

CrossTable = Mapping[str, Mapping[str, Score]]
"""By a bot and a rival that it has met: what it wins from that rival."""


@dataclass(frozen=True, slots=True)
class Standing:
    name: str
    bb_per_100: float
    """The mean of its results against the others."""
    margin: float | None
    beats: int
    """How many of them it beats significantly."""
    loses_to: int


def ranking(table: CrossTable) -> list[Standing]:
    """The bots that have played, the largest winner first."""
    standings = [_standing(name, list(row.values())) for name, row in table.items() if row]
    return sorted(standings, key=lambda it: (-it.bb_per_100, it.name))


def _standing(name: str, scores: Sequence[Score]) -> Standing:
    # Each pair has cards of its own, so the results are independent.
    margins = [score.margin for score in scores if score.margin is not None]
    margin = hypot(*margins) / len(scores) if len(margins) == len(scores) else None
    wins = [score.bb_per_100 > 0 for score in scores if score.significant]
    mean = fmean(score.bb_per_100 for score in scores)
    return Standing(name, mean, margin, wins.count(True), wins.count(False))
