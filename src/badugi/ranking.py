"""Which cards of a hand play, and how strong they are."""

from dataclasses import dataclass
from functools import total_ordering
from itertools import combinations

from badugi.cards import DECK, HAND_SIZE, RANKS, Cards, CardsLike, parse_hand


@total_ordering
@dataclass(frozen=True, slots=True, repr=False)
class Strength:
    """One of the 1,092 values that a hand can have. The stronger compares greater."""

    place: int
    """From 1, the best, to 1092."""
    ranks: tuple[int, ...]
    """The ranks that play, highest first; the ace is 0."""

    @property
    def size(self) -> int:
        """How many cards play: 4 is a badugi."""
        return len(self.ranks)

    @property
    def name(self) -> str:
        """As players say it: "8-7-6-4 badugi", "three-card J-7-2"."""
        ranks = "-".join(RANKS[rank] for rank in self.ranks)
        if self.size == HAND_SIZE:
            return f"{ranks} badugi"
        return f"{('one', 'two', 'three')[self.size - 1]}-card {ranks}"

    def __lt__(self, other: "Strength") -> bool:
        return self.place > other.place if isinstance(other, Strength) else NotImplemented

    def __str__(self) -> str:
        return self.name

    def __repr__(self) -> str:
        return f"<Strength {self.place}: {self.name}>"


STRENGTHS = tuple(
    Strength(place, ranks)
    for place, ranks in enumerate(
        (ranks for size in (4, 3, 2, 1) for ranks in sorted(combinations(range(12, -1, -1), size))),
        start=1,
    )
)
"""Every strength, best first: `STRENGTHS[place - 1]`."""

MARKS: dict[object, int] = {card: 1 << card.rank | 1 << 13 + card.suit for card in DECK}
"""A bit for a card's rank and one for its suit. Two cards clash when their marks share a bit."""


def _index_by_marks() -> list[dict[int, int]]:
    """For each size, the joined marks of that many cards with no clash -> index in STRENGTHS."""
    tables: list[dict[int, int]] = [{} for _ in range(HAND_SIZE)]
    suits = [[bits << 13 for bits in range(16) if bits.bit_count() == n] for n in range(5)]
    for index, strength in enumerate(STRENGTHS):
        ranks = sum(1 << rank for rank in strength.ranks)
        for suit_bits in suits[strength.size]:
            tables[strength.size - 1][ranks | suit_bits] = index
    return tables


_BY_SIZE = _index_by_marks()
_one, _two, _three, _four = (table.get for table in _BY_SIZE)
_CLASH = len(STRENGTHS)


def evaluate(hand: CardsLike) -> Strength:
    """The strength of four cards, given as cards or as text."""
    if not isinstance(hand, (tuple, list)):
        hand = parse_hand(hand)
    try:
        w, x, y, z = hand
        a, b, c, d = MARKS[w], MARKS[x], MARKS[y], MARKS[z]
    except (KeyError, TypeError, ValueError):
        return evaluate(parse_hand(hand))

    # The subsets are spelled out, largest first: a loop over them is several times slower.
    ab, cd = a | b, c | d
    best = _four(ab | cd)
    if best is not None:
        return STRENGTHS[best]
    if a == b or a == c or a == d or b == c or b == d or c == d:  # noqa: SIM109
        parse_hand(hand)  # raises, naming the repeated card
    no = _CLASH
    best = min(_three(ab | c, no), _three(ab | d, no), _three(a | cd, no), _three(b | cd, no))
    if best == no:
        best = min(
            _two(ab, no), _two(a | c, no), _two(a | d, no),
            _two(cd, no), _two(b | c, no), _two(b | d, no),
        )  # fmt: skip
    if best == no:
        best = min(_one(a, no), _one(b, no), _one(c, no), _one(d, no))
    return STRENGTHS[best]


def playing_cards(hand: CardsLike) -> Cards:
    """The cards of a hand that play, lowest first."""
    return best_subset(parse_hand(hand))[0]


def best_subset(cards: Cards) -> tuple[Cards, Strength]:
    """The cards that play among one to four different cards, and their strength."""
    best: Cards = ()
    index = _CLASH
    ordered = sorted(cards)
    for size in range(len(cards), 0, -1):
        for subset in combinations(ordered, size):
            marks = 0
            for card in subset:
                marks |= MARKS[card]
            found = _BY_SIZE[size - 1].get(marks, _CLASH)
            if found < index:
                best, index = subset, found
        if best:
            break
    return best, STRENGTHS[index]
