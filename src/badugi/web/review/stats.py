"""A player's statistics, as their page takes them."""

from pathlib import Path

from typing_extensions import TypedDict

from badugi.history.stats import FiguresData
from badugi.store import deals
from badugi.store.database import StoreReader
from badugi.words.money import signed


class GraphPoint(TypedDict):
    deals: int
    bb: float
    time: int | None
    """In seconds since 1970."""


class ReviewStats(FiguresData):
    """Its money is written out, with the most played unit first."""

    curve: list[GraphPoint]


def review_stats(database: Path, owner: str, chosen: deals.Filter) -> ReviewStats:
    """A job for the runner."""
    stats = deals.statistics(StoreReader(database), owner, chosen)
    units = sorted(stats.money.items(), key=lambda item: -item[1].deals)
    figures: FiguresData = stats.as_json()
    return {
        **figures,
        "money": {unit: {"net": signed(it.net, unit), "deals": it.deals} for unit, it in units},
        "curve": [
            {"deals": count, "bb": bb, "time": int(time.timestamp()) if time else None}
            for count, bb, time in stats.curve
        ],
    }
