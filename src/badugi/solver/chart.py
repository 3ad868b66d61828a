"""A spot summed up for study, by kind of hand. The terminal and the page both draw this."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from numpy.typing import NDArray

from badugi.cards import HAND_SIZE, RANKS, as_cards, parse_hand
from badugi.errors import BadugiError, CardError
from badugi.odds.ranges import parse_ranks
from badugi.ranking import STRENGTHS, Strength, evaluate, playing_cards
from badugi.solver.lines import SEAT_NAMES, Position
from badugi.solver.lookup import Spot, is_held
from badugi.solver.model import draw_odds
from badugi.solver.tree import DRAW_NAMES

Report = dict[str, Any]


@dataclass(frozen=True)
class Question:
    title: str
    line: str


QUESTIONS = {
    "open": Question("Which hands to open", ""),
    "defend": Question("Defend or re-raise", "raise"),
    "cap": Question("Facing a re-raise", "raise raise"),
    "break": Question("Which badugis to break", "raise call draw2"),
    "snow": Question("When to snow", "raise call draw2 draw2 check bet call draw2"),
}

_KINDS: dict[str, Callable[[int, str], bool]] = {
    "Badugi, 8 or better": lambda size, top: size == 4 and top in "45678",
    "Badugi, 9 to J": lambda size, top: size == 4 and top in "9TJ",
    "Badugi, Q or K": lambda size, top: size == 4 and top in "QK",
    "Three cards, 5 or better": lambda size, top: size == 3 and top in "345",
    "Three cards, 6 to 8": lambda size, top: size == 3 and top in "678",
    "Three cards, 9 or worse": lambda size, top: size == 3 and top in "9TJQK",
    "Two cards or one": lambda size, top: size < 3,
}
_ROWS_OF_KINDS = {
    name: np.flatnonzero([holds(each.size, RANKS[each.ranks[0]]) for each in STRENGTHS])
    for name, holds in _KINDS.items()
}
_BY_RANKS = {strength.ranks: strength for strength in STRENGTHS}


def cell_of(strength: Strength) -> str:
    """The grid goes by size and the top two ranks: "4:87" holds the badugis headed by 8-7."""
    return f"{strength.size}:{''.join(RANKS[rank] for rank in strength.ranks[:2])}"


_ROWS_OF_CELLS: dict[str, list[int]] = {}
for _strength in STRENGTHS:
    _ROWS_OF_CELLS.setdefault(cell_of(_strength), []).append(_strength.place - 1)


def find(text: str) -> Report:
    """Read four cards, or just the ranks that play, such as 7-5-2."""
    try:
        as_cards(text)
    except CardError as error:
        try:
            ranks = parse_ranks(text.replace(",", " "))
        except BadugiError:
            raise CardError(f"{error}; or give only the ranks that play, as in 752") from None
        if ranks not in _BY_RANKS:
            raise CardError("one to four different ranks can play, as in 752") from None
        strength, cards, plays = _BY_RANKS[ranks], [], []
    else:
        hand = parse_hand(text)
        strength, cards = evaluate(hand), list(map(str, sorted(hand)))
        plays = list(map(str, playing_cards(hand)))
    return {
        "place": strength.place,
        "name": strength.name,
        "cell": cell_of(strength),
        "cards": cards,
        "plays": plays,
    }


def _label(position: Position, word: str) -> str:
    """An action in a player's words."""
    if word in DRAW_NAMES[1:]:
        is_or_more = word == position.node.actions[-1]
        return f"Draw {DRAW_NAMES.index(word)}{'+' * is_or_more}"
    return "Limp" if word == "call" and not position.line else word.title()


def _rounded(numbers: NDArray[np.floating], digits: int) -> list[float]:
    return [float(f"{number:.{digits}g}") + 0.0 for number in numbers]


def _group(spot: Spot, rows: NDArray[np.intp] | list[int] | slice, with_values: bool) -> Report:
    """Some strengths as one. `mix` is None if they are as good as absent from the actor's range."""
    dealt = draw_odds((), HAND_SIZE)[rows]
    shares = spot.ranges[:, rows].sum(axis=1)
    group: Report = {"shares": _rounded(shares, 4), "mix": None, "values": None, "rare": False}
    if spot.seat is not None:
        share = shares[spot.seat]
        weights = spot.ranges[spot.seat, rows] if share else dealt
        if is_held(share, dealt.sum()):
            group["mix"] = _rounded(np.average(spot.mix[rows], 0, weights).round(4), 4)
            group["rare"] = bool(share < min(2e-3, 0.1 * dealt.sum()))
        if with_values and spot.values is not None:
            group["values"] = _rounded(np.average(spot.values[rows], 0, weights).round(3), 5)
    return group


def hands_report(spot: Spot, cell: str) -> list[Report]:
    """The strengths of one cell of the grid, best first."""
    if cell not in _ROWS_OF_CELLS:
        raise BadugiError("there is no such cell: give a size and the top two ranks, as in 4:87")
    return [
        {"place": row + 1, "name": STRENGTHS[row].name, **_group(spot, [row], True)}
        for row in _ROWS_OF_CELLS[cell]
    ]


def _heading(spot: Spot) -> str:
    if spot.seat is None:
        if spot.line[-1] != "fold":
            return "Showdown"
        return f"The {SEAT_NAMES[spot.positions[-2].node.seat]} has folded"
    ordinal = ("first", "second", "last")
    if spot.drawing:
        return f"The {SEAT_NAMES[spot.seat]}'s {ordinal[spot.round - 1]} draw"
    when = f"after the {ordinal[spot.round - 2]}" if spot.round > 1 else "before the first"
    return f"The {SEAT_NAMES[spot.seat]} acts {when} draw"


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


def _snows_and_breaks(spot: Spot) -> Report:
    """At a draw: how often a hand that is no badugi stands pat, and how often a badugi draws."""
    if spot.seat is None or not spot.drawing:
        return {"snows": None, "breaks": None}
    held, pat = spot.ranges[spot.seat], spot.mix[:, 0]
    is_badugi = np.array([strength.size == HAND_SIZE for strength in STRENGTHS])

    def share(hands: NDArray[np.bool_], chances: NDArray[np.float64]) -> float | None:
        return float(np.average(chances, 0, held * hands)) if held @ hands > 1e-3 else None

    return {"snows": share(~is_badugi, pat), "breaks": share(is_badugi, 1 - pat)}


def report(spot: Spot, *, with_values: bool = True) -> Report:
    """Without values, nothing has to be compiled."""
    here, group = spot.positions[-1], partial(_group, spot, with_values=with_values)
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
        "reach": spot.reach,
        "actions": list(spot.actions),
        "labels": [_label(here, word) for word in spot.actions],
        "all": group(slice(None)) | _snows_and_breaks(spot),
        "kinds": [{"name": name, **group(rows)} for name, rows in _ROWS_OF_KINDS.items()],
        "cells": {cell: group(rows) for cell, rows in _ROWS_OF_CELLS.items()},
    }
