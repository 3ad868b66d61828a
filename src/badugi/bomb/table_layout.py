"""Laying out a rule seed's hundred cards. Every draw must fall as it does in the real module."""

from badugi.bomb.mono_random import MonoRandom
from badugi.cards import Card, Cards, as_cards
from badugi.errors import BadugiError

SIDE = 10
CELLS = range(SIDE * SIDE)
"""Cells are numbered by rows, from the top left."""
DIRECTIONS = {
    "up": (-1, 0), "up and right": (-1, 1), "right": (0, 1), "down and right": (1, 1),
    "down": (1, 0), "down and left": (1, -1), "left": (0, -1), "up and left": (-1, -1),
}  # fmt: skip

_LOW = [Card(rank + suit) for suit in "cshd" for rank in "8765432A"]
_HIGH = [Card(rank + suit) for rank in "QJT9" for suit in "cshd"]
_KINGS = [Card("K" + suit) for suit in "cshd"]
_TRIES = 10
_FALLBACK = """
    8d 3d 5d 4s 9s 7s 5c 7d 2h 2s
    5s 9c 8c 6h 6d 2c Jc Js Qc 5c
    6c 7c 2d Jh As 2h 6h 3c Ad Kh
    9s Qd Ac 7h 6s 3s 9d 5s 5d 8h
    6s 9h 9d 6d 3d Ah Jh 2c 4d 4h
    7c Js Ts 8s 2d 4c Qs Ks Kc 4c
    2s 5h 3h Td 9h Jd 6c 8s 9c As
    Th Jc 4s Qc 5h Qh 3s Kd 3c Qs
    8h Ac Ah 4d Tc Ad 8c 8d 7h 3h
    Tc Td 7d Th Jd Ts 4h Qd Qh 7s
"""
"""The real module's fixed table, for a rule seed whose high cards find no room in any try."""
# Distances along a row or a column. The table wraps, so 8 is also 2, and 7 is also 3.
_WITHIN_TWO = {0, 1, 2, SIDE - 2, SIDE - 1}
_ENDS_OF_A_LINE = {0, 3, SIDE - 3}


def cell_beyond(cell: int, direction: str, steps: int) -> int:
    """The cell so many steps away, wrapping at the edges."""
    row, column = divmod(cell, SIDE)
    down, right = DIRECTIONS[direction]
    return (row + down * steps) % SIDE * SIDE + (column + right * steps) % SIDE


_NEIGHBOURS = [[cell_beyond(cell, direction, 1) for direction in DIRECTIONS] for cell in CELLS]


def lay_out(rule_seed: int) -> Cards:
    """The card of each cell. Raises `BadugiError` if the real module would leave cells empty."""
    generator = MonoRandom(rule_seed)
    low: dict[int, Card] = {}
    _lay_twice(_LOW, low, generator)  # the real module carries on even if this fails
    for _ in range(_TRIES):
        laid = low.copy()
        if _lay_twice(generator.shuffled(_HIGH), laid, generator):
            break
    else:
        return as_cards(_FALLBACK)

    free = _free(laid)
    if len(free) > len(_KINGS):
        raise BadugiError(f"rule seed {rule_seed} leaves gaps in the table: play with another")
    laid.update(zip(free, generator.shuffled(_KINGS), strict=True))
    return tuple(laid[cell] for cell in CELLS)


def _lay_twice(cards: list[Card], laid: dict[int, Card], generator: MonoRandom) -> bool:
    """Add each card to `laid` twice, the copies with no neighbouring card in common.

    Returns False as soon as one finds no room.
    """
    free = _free(laid)
    for card in cards:
        first = generator.take(free)
        laid[first] = card
        neighbours = {card, *(laid[cell] for cell in _NEIGHBOURS[first] if cell in laid)}
        candidates = free.copy()
        while candidates:
            second = generator.take(candidates)
            new_neighbours = [laid.get(cell) for cell in _NEIGHBOURS[second]]
            if _apart(first, second) and neighbours.isdisjoint(new_neighbours):
                break
        else:
            return False
        free.remove(second)
        laid[second] = card
    return True


def _apart(first: int, second: int) -> bool:
    """Whether no cell touches both, and no line of four holds both."""
    gaps = {abs(first // SIDE - second // SIDE), abs(first % SIDE - second % SIDE)}
    return not (gaps <= _WITHIN_TWO or gaps <= _ENDS_OF_A_LINE)


def _free(laid: dict[int, Card]) -> list[int]:
    return [cell for cell in CELLS if cell not in laid]
