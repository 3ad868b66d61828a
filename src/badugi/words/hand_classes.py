"""Classes of hand, by how many cards play and the highest of them."""

from dataclasses import dataclass
from functools import cached_property

from badugi.cards import RANKS
from badugi.ranking import STRENGTHS, Strength

SIZE_NAMES = {4: "Badugi", 3: "Three cards", 2: "Two cards", 1: "One card"}


@dataclass(frozen=True)
class Band:
    """A run of neighbouring strengths."""

    name: str
    rows: range
    """Their indexes in `STRENGTHS`, and in any array that has a row for each strength."""

    @cached_property
    def strengths(self) -> tuple[Strength, ...]:
        return STRENGTHS[self.rows.start : self.rows.stop]


def _bands(*cuts: tuple[str, int, str]) -> tuple[Band, ...]:
    """Cut all strengths, best first. A cut is a name, and the size and top rank of its worst."""
    bands, start = [], 0
    for name, size, top in cuts:
        end = max(it.place for it in STRENGTHS if it.size == size and RANKS[it.ranks[0]] == top)
        bands.append(Band(name, range(start, end)))
        start = end
    return tuple(bands)


def _by_top_ranks(size: int, spans: str) -> list[tuple[str, int, str]]:
    return [(f"{SIZE_NAMES[size]}, {span}", size, span[-1]) for span in spans.split()]


# Three grains. Each one's names are keys in a released report, so none can replace another.
COARSE_BANDS = _bands(
    ("Badugi, 7 or better", 4, "7"),
    ("Badugi, 8 to 10", 4, "T"),
    ("Badugi, jack or worse", 4, "K"),
    ("Three cards, 7 or better", 3, "7"),
    ("Three cards, 8 or worse", 3, "K"),
    ("Two cards or one", 1, "K"),
)
"""For an opponent's range, as the coach gives it."""
CHART_BANDS = _bands(
    ("Badugi, 8 or better", 4, "8"),
    ("Badugi, 9 to J", 4, "J"),
    ("Badugi, Q or K", 4, "K"),
    ("Three cards, 5 or better", 3, "5"),
    ("Three cards, 6 to 8", 3, "8"),
    ("Three cards, 9 or worse", 3, "K"),
    ("Two cards or one", 1, "K"),
)
"""For the summary of a strategy's chart, and of how hands finish."""
STARTING_BANDS = _bands(
    *_by_top_ranks(4, "4–6 7 8 9 T J Q K"),
    *_by_top_ranks(3, "3–4 5 6 7 8 9–T J–K"),
    *_by_top_ranks(2, "2–3 4–5 6–7 8–K"),
    *_by_top_ranks(1, "A–K"),
)
"""For the table of starting hands."""


def cell_of(strength: Strength) -> str:
    """A chart's grid goes by size and the top two ranks: "4:87" holds the badugis headed by 8-7."""
    return f"{strength.size}:{''.join(RANKS[rank] for rank in strength.ranks[:2])}"


CELLS: dict[str, list[int]] = {}
"""Each cell's indexes in `STRENGTHS`."""
for _row, _strength in enumerate(STRENGTHS):
    CELLS.setdefault(cell_of(_strength), []).append(_row)
