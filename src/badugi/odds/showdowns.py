"""Showdowns added up, and the answer that they give."""

from dataclasses import dataclass, field

import numpy as np

from badugi.hands.draws import Floats
from badugi.hands.places import WORST_PLACE

_Z = 1.959964  # standard errors in a 95% margin
_NOISE = 1e-9  # what rounding can put between two exact answers that are equal


@dataclass(frozen=True, eq=False)
class Equities:
    """How a showdown goes. Each tuple has an entry for each hand, in the order given."""

    equity: tuple[float, ...]
    """The average share of the pot."""
    wins: tuple[float, ...]
    """The chance of winning the whole pot."""
    ties: tuple[float, ...]
    """The chance of splitting it."""
    margins: tuple[float, ...]
    """The 95% margin of each equity: 0 when exact."""
    samples: int
    """How many deals were sampled: 0 when exact."""
    policy: str
    """How the players were taken to draw."""
    finishes: Floats = field(repr=False)
    """`finishes[hand, place - 1]` is the chance that a hand ends on that strength."""

    @property
    def exact(self) -> bool:
        return not self.samples

    @property
    def margin(self) -> float:
        """The widest of the margins."""
        return max(self.margins)


def is_clearly_better(one: Equities, other: Equities, seat: int = 0) -> bool:
    """Whether a seat has more equity in `one` than in `other`, by more than both margins."""
    gap = one.equity[seat] - other.equity[seat]
    return gap > one.margins[seat] + other.margins[seat] + _NOISE


class ShowdownSums:
    """Weighted showdowns so far, in the arrays that `kernels.show_down` fills."""

    def __init__(self, players: int, samples: int = 0) -> None:
        self.ends = np.zeros((players, WORST_PLACE + 1))
        self.shares = np.zeros((players, players + 1, 2))
        self.samples = samples
        self._prizes = np.array([0, *(1 / winners for winners in range(1, players + 1))])

    def add(self, other: "ShowdownSums") -> None:
        self.ends += other.ends
        self.shares += other.shares
        self.samples += other.samples

    @property
    def weight(self) -> float:
        return float(self.shares[0, :, 0].sum())

    def _chances(self) -> Floats:
        weights = self.shares[:, :, 0]
        return np.asarray(weights / weights.sum(axis=1, keepdims=True))

    def equity(self) -> Floats:
        return np.asarray((self._chances() * self._prizes).sum(axis=1))

    def margins(self) -> Floats:
        if not self.samples:
            return np.zeros(len(self.shares))
        squares = self.shares[:, :, 1] / self.weight**2
        variance = (squares * (self._prizes - self.equity()[:, None]) ** 2).sum(axis=1)
        # As in Agresti and Coull's interval, a hand that has never won yet still might.
        unseen = _Z**2 / 2 * squares.sum(axis=1) ** 2
        return np.asarray(np.minimum(_Z * np.sqrt(variance + unseen), 1))

    def result(self, policy: str) -> Equities:
        chances = self._chances()
        return Equities(
            equity=tuple(self.equity().tolist()),
            wins=tuple(chances[:, 1].tolist()),
            ties=tuple(chances[:, 2:].sum(axis=1).tolist()),
            margins=tuple(self.margins().tolist()),
            samples=self.samples,
            policy=policy,
            finishes=self.ends[:, 1:] / self.weight,
        )
