"""How real a decision is.

A player who knows the strategy only roughly plays a hand as the strategy plays hands like it. A
decision is real if that player often goes wrong. Nobody goes wrong with 5-4-3-2, since no hand
like it is ever broken.
"""

from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from badugi.cards import HAND_SIZE
from badugi.coach.estimates import NEVER
from badugi.coach.guidance import Guidance
from badugi.game.moves import MoveKind
from badugi.hands.draws import Floats
from badugi.ranking import STRENGTHS

SIZES = np.array([strength.size for strength in STRENGTHS])
"""By strength: how many cards play."""

_RANK_WEIGHTS = (0.6, 0.3, 0.15, 0.08)  # from the highest card down: what a step of one rank counts


class Temptation:
    """At one turn. Arrays go by strength and move, as those of its `Outlook` do."""

    def __init__(self, guide: Guidance) -> None:
        self.guide, outlook = guide, guide.outlook
        self.held: Floats = outlook.ranges[guide.turn.own_seat]
        """By strength: the actor's range."""
        shares = outlook.mix.copy()
        raises = [move.kind == MoveKind.RAISE for move in outlook.moves]
        shares[:, raises] = outlook.chances(MoveKind.RAISE)[:, None]  # a size is not the question
        self.is_wrong: NDArray[np.bool_] = shares < NEVER
        self.answers: NDArray[np.intp] = shares.argmax(axis=1)
        """By strength: the index of the most usual move."""

    @cached_property
    def rough_mix(self) -> Floats:
        """The strategy's mix with hands like this one."""
        sums = _likeness() @ (self.guide.outlook.mix * self.held[:, None]).astype(np.float32)
        return np.asarray(sums / (sums.sum(axis=1, keepdims=True) + np.finfo(np.float32).tiny))

    @cached_property
    def chance_to_err(self) -> Floats:
        """By strength: how often the rough mix makes a wrong move."""
        return np.asarray((self.rough_mix * self.is_wrong).sum(axis=1))

    @cached_property
    def least_loss(self) -> Floats:
        """By strength: the big blinds lost by the best wrong move, by the strategy's own values."""
        values = self.guide.values
        worth = np.nansum(self.guide.outlook.mix * values, axis=1, keepdims=True)
        losses = np.where(self.is_wrong & ~np.isnan(values), worth - values, np.inf)
        return np.asarray(losses.min(axis=1))


@cache
def _likeness() -> NDArray[np.float32]:
    """By two strengths: 1 if they are the same, less as their ranks part, and 0 across sizes."""
    ranks = np.array([(*it.ranks, *[0] * (HAND_SIZE - it.size)) for it in STRENGTHS], np.float32)
    distance = np.zeros((len(STRENGTHS),) * 2, np.float32)
    for column, weight in zip(ranks.T, _RANK_WEIGHTS, strict=True):
        distance += weight * np.abs(column[:, None] - column)
    return np.asarray(np.exp(-distance) * (SIZES[:, None] == SIZES), np.float32)
