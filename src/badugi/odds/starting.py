"""The kinds of starting hand: how often each is dealt, and how it fares."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from badugi.cards import RANKS
from badugi.game.rules import DRAWS
from badugi.hands.places import WORST_BADUGI
from badugi.hands.table import all_hands
from badugi.odds.equities import answer
from badugi.odds.query import parse_query
from badugi.words.hand_classes import STARTING_BANDS, Band

MARGIN = 0.003
_RANGE_WORDS = {4: "badugi", 3: "tri", 2: "two", 1: "one"}


@dataclass(frozen=True)
class StartingHand:
    name: str
    range: str
    combinations: int
    dealt: float
    """The chance of being dealt such a hand."""
    badugi: float
    """The chance that it ends as a badugi, heads-up."""
    heads_up: float
    """Its equity against one random hand."""
    four_handed: float
    """Its equity against three."""


def starting_hands(*, progress: Callable[[float], object] | None = None) -> list[StartingHand]:
    """Every hand is of one kind. Three draws, the default policy, and a margin of 0.3%."""
    rows = []
    for band in STARTING_BANDS:
        rows.append(_row(band))
        if progress:
            progress(len(rows) / len(STARTING_BANDS))
    return rows


@cache
def _row(band: Band) -> StartingHand:
    best, worst = band.strengths[0], band.strengths[-1]
    hands = f"{_RANGE_WORDS[best.size]}:{RANKS[best.ranks[0]]}-{RANKS[worst.ranks[0]]}"
    queries = [parse_query([hands, *["any"] * n], DRAWS, (), None, None) for n in (1, 3)]
    one, three = (answer(query, margin=MARGIN, seed=0, threads=1) for query in queries)
    count = len(queries[0].pools[0][0])
    return StartingHand(
        name=band.name,
        range=hands,
        combinations=count,
        dealt=count / len(all_hands()),
        badugi=float(one.finishes[0, :WORST_BADUGI].sum()),
        heads_up=one.equity[0],
        four_handed=three.equity[0],
    )
