"""The puzzle done the slow way, from the real tables and with none of the library."""

from functools import cache
from itertools import combinations, product
from pathlib import Path

_blocks = Path(__file__).with_name("real_tables.txt").read_text().split("\n\n")[1:]
REAL_TABLES = {int(seed): rows for seed, *rows in map(str.splitlines, _blocks)}

WAYS_TO_SAY = [
    "Ac Th", "acth", "AC,10H", "[A♣, 10♥]", "A♣️10❤️", "A ♧ T ♡", "Ac10♥", "Ａｃ　Ｔｈ", "Ac–Th",
    "ace of clubs ten of hearts", "Ace of Clubs, then the 10 of hearts.",
    "ace-of-clubs / ten hearts", "an ace of clubs and a ten of heart",
    "A of ♣\u00a0 10h", "a c t h",
]  # fmt: skip
WAYS_TO_SAY_A_ROUND = [
    "6d Qh 8s 7h", "left 6d Qh right 8s 7h", "Right: 8s 7h. Left: 6d, Qh",
    "the left hand is six of diamonds and Qh, and the right hand has 8s7h",
]  # fmt: skip
UNCLEAR_ROUNDS = [
    "8s 7h right 6d Qh left", "right 8s 7h 6d Qh", "left 6d right Qh 8s 7h",
    "left 6d Qh left 8s 7h",
]  # fmt: skip
NO_CARDS = [
    "ace", "aces", "ace of", "ace of cubs", "tens", "ack of clubs", "12 of clubs", "1 of clubs",
    "clubs", "Ac1", "queens hearts", "<b>",
]  # fmt: skip


def walk(rows):
    """Every line of four cards in ten rows of text."""
    grid = [row.split() * 3 for row in rows] * 3  # tiled, so that nothing need wrap
    return [
        tuple(grid[y + dy * step][x + dx * step] for step in range(4))
        for y, x, dy, dx in product(range(10, 20), range(10, 20), (-1, 0, 1), (-1, 0, 1))
        if dy or dx
    ]


@cache
def weakness(hand):
    """The lower, the stronger."""
    return min(
        (-size, sorted(("A23456789TJQK".index(rank) for rank, _ in subset), reverse=True))
        for size in range(1, 5)
        for subset in combinations(hand, size)
        if len(set("".join(subset))) == 2 * size
    )


def answer(left, right):
    a, b = weakness(left), weakness(right)
    return "either" if a == b else "left" if a < b else "right"


def answer_shown(left, right, rule_seed=1):
    """The answer for two pairs of face-up cards."""
    hands = {hand[:2]: hand for hand in walk(REAL_TABLES[rule_seed])}
    return answer(hands[tuple(map(str, left))], hands[tuple(map(str, right))])
