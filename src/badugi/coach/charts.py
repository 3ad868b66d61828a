"""Opening charts: what a strategy does when everyone before it has folded."""

import numpy as np

from badugi.coach.reports import OpeningChart, OpeningGrid
from badugi.game.actions import Fold
from badugi.game.deal import Deal
from badugi.game.moves import MoveKind
from badugi.game.rules import Limit, Rules
from badugi.hands.draws import Floats, dealt_odds
from badugi.policy.protocol import Policy
from badugi.words.hand_classes import CELLS
from badugi.words.positions import position_names

_STACK = 200
_GRIDS = {4: "Badugis", 3: "Three-card hands", 2: "Two-card hands"}
_COLUMNS = (MoveKind.FOLD, MoveKind.CALL, MoveKind.RAISE)


def opening_charts(policy: Policy, players: int, limit: Limit) -> list[OpeningChart]:
    """One for each seat but the big blind, in the order of play, with 100 big blinds each.

    There are none if the policy does not apply at such a table.
    """
    deal, names = Deal(Rules(limit=limit), [_STACK] * players, seed=0), position_names(players)
    charts: list[OpeningChart] = []
    while deal.actor is not None and (outlook := policy.read(deal.view(None))):
        mixes = np.array([outlook.chances(kind) for kind in _COLUMNS])
        charts.append(
            {
                "seat": names[deal.actor],
                "mix": (mixes @ dealt_odds()).round(3).tolist(),
                "grids": [_grid(size, mixes) for size in _GRIDS],
            }
        )
        deal.apply(Fold())
    return charts


def _grid(size: int, mixes: Floats) -> OpeningGrid:
    cells = {}
    for cell, rows in CELLS.items():
        cell_size, top_ranks = cell.split(":")
        if int(cell_size) == size:
            mix = np.average(mixes[:, rows], axis=1, weights=dealt_odds()[rows])
            cells[top_ranks] = mix.round(2).tolist()
    return {"name": _GRIDS[size], "cells": cells}
