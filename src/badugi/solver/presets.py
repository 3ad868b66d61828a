"""The sizes in which the game can be solved."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from functools import cached_property
from typing import Any, Self

from badugi.cards import RANKS
from badugi.hands.buckets import Buckets
from badugi.ranking import STRENGTHS, Strength
from badugi.solver.tree import Node, badugi_tree

HANDS = len(STRENGTHS)


@dataclass(frozen=True)
class Shape:
    """What a strategy can tell apart."""

    cap: int
    shown: tuple[int, ...]
    """On each draw, taking this many cards looks the same as taking more."""
    ends: tuple[tuple[int, ...], ...]
    """For each round, the last place of each bucket. A bucket's hands are all played alike."""

    @cached_property
    def parts(self) -> tuple[Node, ...]:
        if self not in _TREES:  # if two threads build it, both must end up with the same nodes
            _TREES.setdefault(self, badugi_tree(self.cap, self.shown, list(map(len, self.ends))))
        return _TREES[self]

    @property
    def numbers(self) -> int:
        """How many a strategy has before it is packed."""
        return sum(root.size for root in self.parts)

    @classmethod
    def from_json(cls, fields: dict[str, Any]) -> Self:
        return cls(fields["cap"], tuple(fields["shown"]), tuple(map(tuple, fields["ends"])))


_TREES: dict[Shape, tuple[Node, ...]] = {}


def _ends(label: Callable[[Strength], Hashable]) -> tuple[int, ...]:
    return tuple(run[-1].place for run in Buckets(label).runs)


def _before_the_last_draw(strength: Strength) -> Hashable:
    """Good hands stand alone. The others go by their top two ranks, or the top one."""
    if strength.ranks[0] <= RANKS.index("8" if strength.size > 1 else "7"):
        return strength
    return strength.size, strength.ranks[: 2 if strength.size > 2 else strength.size - 1]


_EVERY_HAND = _ends(lambda strength: strength)
_THIRD_ROUND = _ends(_before_the_last_draw)
# At the end only the order matters. Buckets are narrow where showdowns are crowded: among the
# best badugis, at the smooth end of each top card, and among the best three-card hands.
_LAST_ROUND = (
    1, 2, 3, 5, 7, 9, 12, 15, 19, 22, 25, 30, 35, 39, 45, 55, 62, 70, 74, 80, 90, 105, 126,
    136, 146, 161, 210, 220, 245, 330, 340, 365, 495, 505, 530, 715,
    716, 717, 718, 719, 720, 721, 722, 723, 725, 726, 727, 728, 731, 733, 735, 738, 741, 745, 750,
    756, 765, 771, 799, 835, 935, 1001, 1011, 1092,
)  # fmt: skip
_FINE = (_EVERY_HAND, _EVERY_HAND, _THIRD_ROUND, _LAST_ROUND)


@dataclass(frozen=True)
class Preset:
    shape: Shape
    iterations: int
    tolerance: float
    """The error that packing may make at one choice, as a share of all deals."""


PRESETS = {
    "full": Preset(Shape(4, (3, 2, 2), _FINE), 400, 8e-7),
    "medium": Preset(Shape(3, (3, 2, 2), _FINE), 300, 2e-6),
    "small": Preset(Shape(2, (3, 2, 2), _FINE), 200, 2e-6),
    "tiny": Preset(Shape(1, (2, 1, 1), _FINE), 100, 1e-6),
}
"""Largest first."""
