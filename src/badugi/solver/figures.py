"""Any strategy's figures for one turn, summed up by group of hands."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from badugi.cards import HAND_SIZE
from badugi.hands.draws import Floats, dealt_odds
from badugi.ranking import STRENGTHS
from badugi.solver.chart_types import HandGroup, RangeSummary, StrengthGroup, WholeRange
from badugi.solver.lookup import is_held
from badugi.words.hand_classes import CELLS, CHART_BANDS

# Hands are rare if they have less of the range than both of these.
_RARE_SHARE = 2e-3
_RARE_SHARE_OF_DEALT = 0.1
_TOO_FEW_TO_TELL = 1e-3  # of a range: below this, its snows and breaks are noise
_LEAST_SHARE = 1e-15
_IS_BADUGI = np.array([strength.size == HAND_SIZE for strength in STRENGTHS])


@dataclass(frozen=True, eq=False)
class Figures:
    """Arrays go by the 1,092 strengths, best first."""

    seat: int | None
    """Who is to act. None once the deal is over."""
    drawing: bool
    ranges: Floats
    """By seat and strength."""
    mix: Floats
    """By strength and action. In a draw, the first action is to stand pat."""
    values: Floats | None
    """By strength and action, in big blinds. NaN where there is none."""

    def summary(self) -> RangeSummary:
        kinds = self._groups([band.rows.start for band in CHART_BANDS])
        cells = self._groups([rows[0] for rows in CELLS.values()])
        return {
            "all": self._whole_range(),
            "kinds": [
                {"name": band.name, **group} for band, group in zip(CHART_BANDS, kinds, strict=True)
            ],
            "cells": dict(zip(CELLS, cells, strict=True)),
        }

    def strengths(self, rows: Sequence[int] = range(len(STRENGTHS))) -> list[StrengthGroup]:
        """The strengths at these indexes, each by itself."""
        groups = self._groups(range(len(STRENGTHS)))
        return [{"place": row + 1, "name": STRENGTHS[row].name, **groups[row]} for row in rows]

    def _groups(self, starts: Sequence[int]) -> list[HandGroup]:
        """All strengths, cut at these indexes and weighted as the actor holds them, or as dealt."""
        shares = np.add.reduceat(self.ranges, starts, axis=1)
        groups = [
            HandGroup(shares=each, mix=None, values=None, rare=False)
            for each in _four_digits(shares.T).tolist()
        ]
        if self.seat is None:
            return groups
        share, dealt = shares[self.seat], np.add.reduceat(dealt_odds(), starts)
        is_absent = np.repeat(share == 0, np.diff([*starts, len(STRENGTHS)]))
        weights = np.where(is_absent, dealt_odds(), self.ranges[self.seat])[:, None]

        def means(numbers: Floats, decimals: int) -> Floats:
            sums = np.add.reduceat(numbers * weights, starts) / np.add.reduceat(weights, starts)
            return np.asarray(sums.round(decimals) + 0.0)  # never -0

        mixes = means(self.mix, 4).tolist()
        is_rare = share < np.minimum(_RARE_SHARE, _RARE_SHARE_OF_DEALT * dealt)
        for at in np.flatnonzero(is_held(share, dealt)):
            groups[at]["mix"], groups[at]["rare"] = mixes[at], bool(is_rare[at])
        if self.values is not None:
            values = means(self.values, 3)
            known = np.where(np.isnan(values), np.array(None), values)
            for group, each in zip(groups, known.tolist(), strict=True):
                group["values"] = each
        return groups

    def _whole_range(self) -> WholeRange:
        [everything] = self._groups([0])
        if self.seat is None or not self.drawing:
            return {**everything, "snows": None, "breaks": None}
        held, pat = self.ranges[self.seat], self.mix[:, 0]

        def share(hands: NDArray[np.bool_], chances: Floats) -> float | None:
            if held @ hands <= _TOO_FEW_TO_TELL:
                return None
            return float(np.average(chances, 0, held * hands))

        return {
            **everything,
            "snows": share(~_IS_BADUGI, pat),
            "breaks": share(_IS_BADUGI, 1 - pat),
        }


def _four_digits(shares: Floats) -> Floats:
    scale = 10.0 ** (3 - np.floor(np.log10(np.maximum(shares, _LEAST_SHARE))))
    return np.asarray((shares * scale).round() / scale)
