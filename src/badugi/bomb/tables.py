"""A rule seed's table, and the 800 hands that run through it."""

import reprlib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import lru_cache
from numbers import Integral

from badugi.bomb.table_layout import CELLS, DIRECTIONS, SIDE, cell_beyond, lay_out
from badugi.cards import HAND_SIZE, Cards
from badugi.errors import BadugiError
from badugi.ranking import Strength, evaluate, playing_cards

USUAL_RULE_SEED = 1
MAX_RULE_SEED = 2**31 - 1
FACE_UP = 2


@dataclass(frozen=True, slots=True)
class Line:
    """A hand, as four cells in a straight line of the table."""

    cards: Cards
    """The two face-up cards, then the two hidden ones."""
    cells: tuple[tuple[int, int], ...]
    """The row and column of each card, counted from 0 at the top left."""
    direction: str
    """From the first card to the last: "up", "down and left" and so on."""
    strength: Strength

    @property
    def shown(self) -> Cards:
        return self.cards[:FACE_UP]

    @property
    def plays(self) -> Cards:
        return playing_cards(self.cards)

    @property
    def wraps(self) -> bool:
        """Whether the line leaves by one edge and comes back by the other."""
        first, last = self.cells[0], self.cells[-1]
        return any(abs(a - b) >= HAND_SIZE for a, b in zip(first, last, strict=True))

    @property
    def route(self) -> str:
        """Where to find the line, in words. Rows and columns count from 1 here."""
        row, column = self.cells[0]
        edge = ", over the edge" if self.wraps else ""
        return f"from row {row + 1}, column {column + 1}, going {self.direction}{edge}"


def table(rule_seed: int = USUAL_RULE_SEED) -> tuple[Cards, ...]:
    """Ten rows of ten cards, top row first. Raises `BadugiError` for a bad rule seed."""
    return _table(check_rule_seed(rule_seed))


def lines(rule_seed: int) -> Mapping[Cards, Line]:
    """Every hand of the table, by its face-up cards. Raises `BadugiError` for a bad rule seed."""
    return _lines(check_rule_seed(rule_seed))


def check_rule_seed(rule_seed: object) -> int:
    """Return it as an `int`. Raises `BadugiError` unless it is a whole number in range."""
    if isinstance(rule_seed, (int, Integral)) and 0 <= int(rule_seed) <= MAX_RULE_SEED:
        return int(rule_seed)
    raise BadugiError(
        f"rule seed {reprlib.repr(rule_seed)} is out of range: use a whole number from 0 to "
        f"{MAX_RULE_SEED:,}. It is {USUAL_RULE_SEED} unless the defuser has set another"
    )


@lru_cache(maxsize=64)
def _table(rule_seed: int) -> tuple[Cards, ...]:
    cards = lay_out(rule_seed)
    return tuple(cards[start : start + SIDE] for start in CELLS[::SIDE])


@lru_cache(maxsize=16)
def _lines(rule_seed: int) -> Mapping[Cards, Line]:
    rows, found = _table(rule_seed), {}
    for start in CELLS:
        for direction in DIRECTIONS:
            numbers = [cell_beyond(start, direction, steps) for steps in range(HAND_SIZE)]
            cells = tuple(divmod(number, SIDE) for number in numbers)
            cards = tuple(rows[row][column] for row, column in cells)
            found[cards[:FACE_UP]] = Line(cards, cells, direction, evaluate(cards))
    return found
