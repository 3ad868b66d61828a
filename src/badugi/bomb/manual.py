"""The words of the manual, for the terminal and for print."""

import math
from typing import NamedTuple

from badugi.bomb.solution import Solution
from badugi.bomb.tables import lines
from badugi.cards import Cards, parse_hand
from badugi.ranking import evaluate
from badugi.words.hands import why_idle

CREDIT = (
    "The Badugi module for Keep Talking and Nobody Explodes is by Katie Sinclaire. "
    "This is unofficial: neither its author nor the game's makers have endorsed it."
)
INTRODUCTION = (
    "The module deals two hands of four cards, and shows only the first two cards of each. "
    "Find the hidden cards in the table, and tell the defuser which hand is stronger."
)
STEPS = (
    "Ask for the left hand's two cards, in the order shown. Reversed, they are another hand.",
    "Find where the second card touches the first, by a side or a corner. Kings stand once in "
    "the table and all other cards twice, but only one place fits.",
    "Carry on in that direction: the next two cells are the hidden cards. The table wraps, so "
    "a line that leaves by one edge comes back by the opposite one.",
    "Do the same for the right hand. If the hands share a card, ask for the cards again and "
    "check the rule seed.",
    "Have the defuser choose the stronger hand. On a tie, either will do.",
    "Three correct choices disarm the module. A wrong one is a strike, but the count of correct "
    "choices stays. Every choice brings new hands.",
)
# Where the worked example's lines begin, as (row, column): far apart, so that both are easy to see.
_LEFT_EXAMPLE_AT, _RIGHT_EXAMPLE_NEAR = (1, 1), (4, 8)


class Lesson(NamedTuple):
    """A rule of ranking, and two hands that show it. The first is the stronger, or they tie."""

    title: str
    text: str
    hands: tuple[Cards, Cards]

    @property
    def verb(self) -> str:
        first, second = map(evaluate, self.hands)
        return "beats" if first > second else "ties"


def _lesson(title: str, text: str, first: str, second: str) -> Lesson:
    return Lesson(title, text, (parse_hand(first), parse_hand(second)))


PRIMER = (
    _lesson(
        "More cards beat fewer",
        "A hand plays as many cards as it can with no rank and no suit repeated. "
        "Four such cards are a badugi, and any badugi beats any three cards.",
        "Ks Qh Jd Tc",
        "As 2h 3d 4d",
    ),
    _lesson(
        "Then the lower top card wins",
        "Between hands that play equally many cards, compare the highest of each. "
        "Aces are low, suits have no order, and straights mean nothing.",
        "9s 8h 7d 6c",
        "Ts Ah 2d 3c",
    ),
    _lesson(
        "Then the next card down",
        "If the top cards are of one rank, compare the second highest, and so on.",
        "8c 5d 4h Qh",
        "8s 6h Ad Kd",
    ),
    _lesson(
        "Leave out as few cards as you can",
        "Keep the most cards that can play together, and given a choice, the lowest. "
        "A low card may have to go: here the ace of spades clashes with two others.",
        "As 2s Ah 3d",
        "2c 5c 4h 9h",
    ),
    _lesson(
        "Cards that do not play never count",
        "If the cards that play have the same ranks, the hands tie.",
        "Jc 7h 7s 2d",
        "Kh Jd 7c 2h",
    ),
)


def idle_notes(hand: Cards) -> list[str]:
    """A note on each card that does not play: "9d is out: same suit as 3d"."""
    return [f"{card} is out: {why}" for card, why in why_idle(hand)]


def worked_example(rule_seed: int) -> Solution:
    """Two hands of this seed to learn from: a plain line, and a diagonal that wraps."""
    every = lines(rule_seed).values()
    level = [line for line in every if line.direction == "right"]
    left = next(line for line in level if line.cells[0] == _LEFT_EXAMPLE_AT)
    diagonals = [
        line
        for line in every
        if line.direction == "down and right" and set(line.cards).isdisjoint(left.cards)
    ]
    wrapping = [line for line in diagonals if line.wraps] or diagonals
    right = min(wrapping, key=lambda line: math.dist(line.cells[0], _RIGHT_EXAMPLE_NEAR))
    return Solution(left, right, rule_seed)
