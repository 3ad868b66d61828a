"""A `Spot` as the chart that `badugi solver chart` shows."""

from badugi.errors import BadugiError
from badugi.solver.chart_types import (
    Chart,
    StrengthGroup,
    StudyLine,
)
from badugi.solver.figures import Figures
from badugi.solver.lines import SEAT_NAMES, TreePosition
from badugi.solver.lookup import Spot
from badugi.solver.tree import DRAW_WORDS
from badugi.words.games import DRAW_NAMES, ROUND_NAMES
from badugi.words.hand_classes import CELLS

QUESTIONS = {
    "open": StudyLine(title="Which hands to open", line=""),
    "defend": StudyLine(title="Defend or re-raise", line="raise"),
    "cap": StudyLine(title="Facing a re-raise", line="raise raise"),
    "break": StudyLine(title="Which badugis to break", line="raise call draw2"),
    "snow": StudyLine(title="When to snow", line="raise call draw2 draw2 check bet call draw2"),
}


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
        **_figures(spot, with_values).summary(),
    }


def strengths_in(spot: Spot, cell: str) -> list[StrengthGroup]:
    """Each strength in a cell of the grid, best first. Raises `BadugiError` for no such cell."""
    if cell not in CELLS:
        raise BadugiError("there is no such cell: give a size and the top two ranks, as in 4:87")
    return _figures(spot, with_values=True).strengths(CELLS[cell])


def _label(position: TreePosition, word: str) -> str:
    """An action in a player's words."""
    if word in DRAW_WORDS[1:]:
        or_more = "+" if word == position.node.actions[-1] else ""
        return f"Draw {DRAW_WORDS.index(word)}{or_more}"
    return "Limp" if word == "call" and not position.line else word.title()


def _figures(spot: Spot, with_values: bool) -> Figures:
    return Figures(
        spot.seat, spot.drawing, spot.ranges, spot.mix, spot.values if with_values else None
    )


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
