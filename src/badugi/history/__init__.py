"""Hand histories: PokerStars text and PHH, and statistics. See `docs/histories.md`."""

from badugi.history.phh_writer import to_phh
from badugi.history.record import Record

__all__ = ["Record", "to_phh"]
