"""The expert's opening charts: what it does when everyone before it has folded."""

from collections import defaultdict

import numpy as np

from badugi.bots.expert.kinds import DEALT, KIND_OF_STRENGTH, PLACE_OF_HAND
from badugi.bots.expert.reading import read
from badugi.cards import RANKS
from badugi.coach.reports import Data
from badugi.game.actions import Fold
from badugi.game.deal import Deal
from badugi.game.rules import Limit, Rules
from badugi.ranking import STRENGTHS

_STACK = 200
_GRIDS = {4: "Badugis", 3: "Three-card hands", 2: "Two-card hands"}


def seat_names(players: int) -> list[str]:
    """By seat."""
    if players == 2:
        return ["Big blind", "Button"]
    late = ["Lojack", "Hijack", "Cutoff", "Button"][-(players - 2) :]
    early = ["First", "Second"][: max(players - 6, 0)]
    return ["Small blind", "Big blind", *early, *late]


def opening_charts(players: int, limit: Limit) -> list[Data]:
    """One for each seat but the big blind, in the order of play, with 100 big blinds each.

    A grid has a cell for each two top ranks that play. A mix is the chances of fold, call, raise.
    """
    hands = np.bincount(PLACE_OF_HAND - 1)
    cells = defaultdict(list)
    for row, strength in enumerate(STRENGTHS):
        cells[strength.size, "".join(RANKS[rank] for rank in strength.ranks[:2])].append(row)

    deal, charts = Deal(Rules(limit=limit), [_STACK] * players, seed=0), []
    while deal.actor is not None:
        chances = read(deal.view(deal.actor)).chances
        by_strength = chances[:, KIND_OF_STRENGTH]
        grids = [
            {
                "name": name,
                "cells": {
                    ranks: np.average(by_strength[:, rows], 1, hands[rows]).round(2).tolist()
                    for (size, ranks), rows in cells.items()
                    if size == wanted
                },
            }
            for wanted, name in _GRIDS.items()
        ]
        mix = (chances @ DEALT).round(3).tolist()
        charts.append({"seat": seat_names(players)[deal.actor], "mix": mix, "grids": grids})
        deal.apply(Fold())
    return charts
