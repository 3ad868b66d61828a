"""Setting what a player did beside what the strategy would have done."""

import numpy as np

from badugi.cards import HAND_SIZE
from badugi.coach.guidance import Guidance, guidance
from badugi.coach.patterns import Deed, Observation
from badugi.coach.results import Turn
from badugi.coach.spot_kinds import SpotKind, spot_kind
from badugi.game.moves import Move, MoveKind, moves_in
from badugi.game.view import View
from badugi.ranking import evaluate

_DIGITS = 4


def observe(turn: Turn) -> Observation:
    """Where the turn's view lacks any of the player's cards, the strategy plays their range."""
    view, [played] = turn.view, moves_in([turn.record.events[turn.at]])
    guide = guidance(view)
    assert guide is not None
    outlook = guide.outlook
    if len(view.hand) == HAND_SIZE:
        row = evaluate(view.hand).place - 1
        mix, cost = outlook.mix[row], round(_cost(guide, row, played), _DIGITS)
    else:
        mix, cost = outlook.ranges[view.own_seat] @ outlook.mix, None

    spot = spot_kind(view, outlook)
    chances: dict[Deed, float] = {}
    for move, chance in zip(outlook.moves, mix.tolist(), strict=True):
        deed = _deed(view, spot, move)
        chances[deed] = round(chances.get(deed, 0) + chance, _DIGITS)
    return Observation(turn.at, spot, _deed(view, spot, played), chances, cost)


def _deed(view: View, spot: SpotKind, move: Move) -> Deed:
    options = view.own_options
    if move.kind == MoveKind.FOLD:
        return "fold"
    if move.kind == MoveKind.CALL:
        return "call" if options.call else "check"
    if move.kind == MoveKind.RAISE:
        return "bet" if options.is_bet else "raise"
    if not move.amount:
        return "pat"
    if spot in ("snowing", "unseen-draw"):  # where the question is only whether to draw
        return "draw"
    return "break" if move.amount > HAND_SIZE - evaluate(view.hand).size else "draw"


def _cost(guide: Guidance, row: int, played: Move) -> float:
    """A move that has no value of its own is taken for the nearest one of its kind."""
    moves, values = guide.outlook.moves, guide.values[row]
    alike = [
        at for at, move in enumerate(moves) if move.kind == played.kind and not np.isnan(values[at])
    ]
    nearest = min(alike, key=lambda at: abs(moves[at].amount - played.amount), default=None)
    worth = 0 if nearest is None else values[nearest]  # a fold with nothing to call is on no menu
    return float(np.nansum(guide.outlook.mix[row] * values) - worth)
