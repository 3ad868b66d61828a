"""A spot summed up for study, by class of hand."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from badugi.cards import HAND_SIZE
from badugi.errors import BadugiError
from badugi.ranking import STRENGTHS
from badugi.solver.chart_types import (
    Chart,
    HandGroup,
    StrengthGroup,
    StudyLine,
    WholeRange,
)
from badugi.solver.lines import SEAT_NAMES, TreePosition
from badugi.solver.lookup import Spot, is_held
from badugi.solver.model import draw_odds32
from badugi.solver.tree import DRAW_WORDS
from badugi.words.games import DRAW_NAMES, ROUND_NAMES
from badugi.words.hand_classes import CELLS, CHART_BANDS

QUESTIONS = {
    "open": StudyLine(title="Which hands to open", line=""),
    "defend": StudyLine(title="Defend or re-raise", line="raise"),
    "cap": StudyLine(title="Facing a re-raise", line="raise raise"),
    "break": StudyLine(title="Which badugis to break", line="raise call draw2"),
    "snow": StudyLine(title="When to snow", line="raise call draw2 draw2 check bet call draw2"),
}

# Hands are rare if they have less of the range than both of these.
_RARE_SHARE = 2e-3
_RARE_SHARE_OF_DEALT = 0.1
_TOO_FEW_TO_TELL = 1e-3  # of a range: below this, its snows and breaks are noise


def chart_of(spot: Spot, *, with_values: bool = True) -> Chart:
    """The whole chart. Without values, nothing has to be compiled."""
    here = spot.positions[-1]
    return {
        "line": list(spot.line),
        "steps": [
            {
                "seat": position.node.seat,
                "round": position.node.stage + 1,
                "drawing": position.node.is_draw,
                "label": _label(position, word),
            }
            for position, word in zip(spot.positions, spot.line, strict=False)
        ],
        "heading": _heading(spot),
        "notes": _notes(spot),
        "seat": spot.seat,
        "round": spot.round,
        "drawing": spot.drawing,
        "pot": spot.pot,
        "reach": list(spot.reach),
        "actions": list(spot.actions),
        "labels": [_label(here, word) for word in spot.actions],
        "all": _whole_range(spot, with_values),
        "kinds": [
            {"name": band.name, **_group(spot, band.rows, with_values)} for band in CHART_BANDS
        ],
        "cells": {cell: _group(spot, rows, with_values) for cell, rows in CELLS.items()},
    }


def strengths_in(spot: Spot, cell: str) -> list[StrengthGroup]:
    """Each strength in a cell of the grid, best first. Raises `BadugiError` for no such cell."""
    if cell not in CELLS:
        raise BadugiError("there is no such cell: give a size and the top two ranks, as in 4:87")
    return [
        {"place": row + 1, "name": STRENGTHS[row].name, **_group(spot, [row], with_values=True)}
        for row in CELLS[cell]
    ]


def _label(position: TreePosition, word: str) -> str:
    """An action in a player's words."""
    if word in DRAW_WORDS[1:]:
        or_more = "+" if word == position.node.actions[-1] else ""
        return f"Draw {DRAW_WORDS.index(word)}{or_more}"
    return "Limp" if word == "call" and not position.line else word.title()


def _rounded(numbers: NDArray[np.floating], digits: int) -> list[float]:
    """To so many significant digits, and never -0."""
    return [float(f"{number:.{digits}g}") + 0.0 for number in numbers]


def _group(spot: Spot, rows: Sequence[int], with_values: bool) -> HandGroup:
    """The strengths at these indexes, weighted as the actor holds them, or else as dealt."""
    chosen = np.array(rows)
    dealt = draw_odds32((), HAND_SIZE)[chosen]
    shares = spot.ranges[:, chosen].sum(axis=1)
    group = HandGroup(shares=_rounded(shares, 4), mix=None, values=None, rare=False)
    if spot.seat is None:
        return group
    share = shares[spot.seat]
    weights = spot.ranges[spot.seat, chosen] if share else dealt
    if is_held(share, dealt.sum()):
        group["mix"] = _rounded(np.average(spot.mix[chosen], 0, weights).round(4), 4)
        group["rare"] = bool(share < min(_RARE_SHARE, _RARE_SHARE_OF_DEALT * dealt.sum()))
    if with_values and spot.values is not None:
        group["values"] = _rounded(np.average(spot.values[chosen], 0, weights).round(3), 5)
    return group


def _whole_range(spot: Spot, with_values: bool) -> WholeRange:
    everything = _group(spot, range(len(STRENGTHS)), with_values)
    if spot.seat is None or not spot.drawing:
        return {**everything, "snows": None, "breaks": None}
    held, pat = spot.ranges[spot.seat], spot.mix[:, 0]
    is_badugi = np.array([strength.size == HAND_SIZE for strength in STRENGTHS])

    def share(hands: NDArray[np.bool_], chances: NDArray[np.float64]) -> float | None:
        if held @ hands <= _TOO_FEW_TO_TELL:
            return None
        return float(np.average(chances, 0, held * hands))

    return {**everything, "snows": share(~is_badugi, pat), "breaks": share(is_badugi, 1 - pat)}


def _heading(spot: Spot) -> str:
    if spot.seat is None:
        if spot.line[-1] != "fold":
            return "Showdown"
        return f"The {SEAT_NAMES[spot.positions[-2].node.seat]} has folded"
    if spot.drawing:
        return f"The {SEAT_NAMES[spot.seat]}'s {DRAW_NAMES[spot.round].lower()}"
    return f"The {SEAT_NAMES[spot.seat]} acts {ROUND_NAMES[spot.round].lower()}"


def _notes(spot: Spot) -> list[str]:
    notes = [
        f"The solver {'hardly ever' if reach else 'never'} plays this way as the {name}, "
        "so that range is not to be trusted."
        for name, strayed, reach in zip(SEAT_NAMES, spot.strayed, spot.reach, strict=True)
        if strayed
    ]
    if spot.seat is not None and spot.strayed[1 - spot.seat]:
        notes.append("Without the opponent's range there are no values.")
    return notes
