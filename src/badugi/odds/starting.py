"""The kinds of starting hand: how often each is dealt, and how it fares."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache

from badugi.cards import HAND_SIZE
from badugi.odds.equities import answer
from badugi.odds.masks import WORST_BADUGI, sets_of
from badugi.odds.query import MAX_DRAWS, parse_query

MARGIN = 0.003
_KINDS = {
    "Badugi": ("badugi", "4-6 7-7 8-8 9-9 T-T J-J Q-Q K-K"),
    "Three cards": ("tri", "3-4 5-5 6-6 7-7 8-8 9-T J-K"),
    "Two cards": ("two", "2-3 4-5 6-7 8-K"),
    "One card": ("one", "A-K"),
}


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
    kinds = [(name, kind, band) for name, (kind, bands) in _KINDS.items() for band in bands.split()]
    rows = []
    for kind in kinds:
        rows.append(_row(*kind))
        if progress:
            progress(len(rows) / len(kinds))
    return rows


@cache
def _row(name: str, kind: str, band: str) -> StartingHand:
    hands = f"{kind}:{band}"
    queries = [parse_query([hands, *["any"] * n], MAX_DRAWS, (), None, None) for n in (1, 3)]
    one, three = (answer(query, margin=MARGIN, seed=0, threads=1) for query in queries)
    count = len(queries[0].pools[0][0])
    return StartingHand(
        name=f"{name}, {'–'.join(dict.fromkeys(band.split('-')))}",
        range=hands,
        combinations=count,
        dealt=count / len(sets_of(HAND_SIZE)),
        badugi=float(one.finishes[0, :WORST_BADUGI].sum()),
        heads_up=one.equity[0],
        four_handed=three.equity[0],
    )
