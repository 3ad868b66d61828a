"""Buckets: runs of neighbouring strengths that a strategy plays alike."""

from collections.abc import Callable
from functools import cached_property
from itertools import groupby

import numpy as np
from numpy.typing import NDArray

from badugi.cards import HAND_SIZE, Cards
from badugi.hands.discards import kept_ranks
from badugi.hands.draws import Floats, draw_ways
from badugi.hands.table import all_hands
from badugi.ranking import STRENGTHS, Strength, evaluate

Indexes = NDArray[np.intp]


class Buckets:
    """All strengths, cut wherever the `label` or the number of playing cards changes.

    Buckets are numbered from 0, the best. A *range* is an array with a weight for each.
    In a draw, a bucket acts as its typical strength does: it keeps its lowest playing cards, and
    fills up from a fresh deck. So different players' ranges stay independent.
    Arrays that take time are built on first use. All are shared, so do not write to them.
    """

    def __init__(self, label: Callable[[Strength], object]) -> None:
        groups = groupby(STRENGTHS, lambda strength: (strength.size, label(strength)))
        self.runs = tuple(tuple(run) for _, run in groups)
        """Each bucket's strengths, best first."""
        self.typical = tuple(run[len(run) // 2] for run in self.runs)
        """Each bucket's middle strength."""
        self.sizes: Indexes = np.array([strength.size for strength in self.typical])
        """How many cards play in each bucket."""
        self.of_strength: Indexes = np.repeat(np.arange(len(self)), [len(r) for r in self.runs])
        """The bucket of each of `STRENGTHS`."""
        self._by_ranks = {
            strength.ranks: bucket for bucket, run in enumerate(self.runs) for strength in run
        }
        self._badugis = sum(strength.size == HAND_SIZE for strength in self.typical)

    def __len__(self) -> int:
        return len(self.runs)

    def of(self, hand: Cards) -> int:
        """The bucket of four cards."""
        return self._by_ranks[evaluate(hand).ranks]

    @cached_property
    def of_hand(self) -> Indexes:
        """The bucket of each hand of `all_hands()`."""
        return self.of_strength[all_hands().places - 1]

    @cached_property
    def dealt(self) -> Floats:
        """The range of a player who has done nothing yet."""
        return self._drawing_to(())

    @cached_property
    def may_draw(self) -> NDArray[np.bool_]:
        """By the number drawn, 0 to 4, and the bucket: whether every idle card is thrown."""
        return np.arange(HAND_SIZE + 1)[:, None] >= HAND_SIZE - self.sizes

    @cached_property
    def draws_to(self) -> Floats:
        """The range after filling up, for each holding that can be kept.

        There is a row for each bucket of fewer than four cards, and a last for keeping nothing.
        """
        rows = [self._drawing_to(strength.ranks) for strength in self.typical[self._badugis :]]
        return np.array([*rows, self.dealt])

    @cached_property
    def kept_rows(self) -> Indexes:
        """`kept_rows[count - 1, bucket]` is the row of `draws_to` for drawing 1 to 4 cards."""

        def row(kept: tuple[int, ...]) -> int:
            return (self._by_ranks[kept] if kept else len(self)) - self._badugis

        counts = range(1, HAND_SIZE + 1)
        return np.array([[row(kept_ranks(each, n)) for each in self.typical] for n in counts])

    def after_draw(self, weights: Floats, count: int) -> Floats:
        """A range once each hand in it has drawn `count`, from 0 to 4.

        A bucket for which that is too few (see `may_draw`) throws all of its idle cards anyway.
        """
        if not count:
            return weights
        return np.bincount(self.kept_rows[count - 1], weights, len(self.draws_to)) @ self.draws_to

    def before_draw(self, values: Floats) -> Floats:
        """From each bucket's value after a draw, its value before: a row for each count, 0 to 4."""
        return np.concatenate((values[None], (self.draws_to @ values)[self.kept_rows]))

    def _drawing_to(self, kept: tuple[int, ...]) -> Floats:
        ways = draw_ways(kept, HAND_SIZE - len(kept))
        return np.bincount(self.of_strength, ways) / int(ways.sum())
