"""Hand histories: PokerStars text and PHH, and statistics. See `docs/histories.md`."""

from badugi.history.phh_writer import to_phh
from badugi.history.reading import read, read_text
from badugi.history.record import Record
from badugi.history.skips import Skip
from badugi.history.stars_writer import to_stars
from badugi.history.stats import PlayerStats, statistics
from badugi.history.writing import export, write

__all__ = [
    "PlayerStats", "Record", "Skip", "export", "read", "read_text", "statistics", "to_phh",
    "to_stars", "write",
]  # fmt: skip
