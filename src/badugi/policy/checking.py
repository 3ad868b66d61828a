"""Refusing, in one line, an outlook that is not one. Users write policies too."""

import reprlib

import numpy as np
from numpy.typing import NDArray

from badugi.cards import HAND_SIZE
from badugi.errors import BadugiError
from badugi.game.actions import Options
from badugi.game.moves import Move, MoveKind
from badugi.game.view import View
from badugi.policy.protocol import Outlook
from badugi.ranking import STRENGTHS
from badugi.words.games import stage

_ROUNDING = 1e-3


class PolicyError(BadugiError):
    """A policy gave something other than the outlook of the turn that it was asked about."""


def checked(outlook: object, view: View) -> Outlook:
    """What a policy gave for the actor's view, if it is sound. Raises `PolicyError` if not."""
    try:
        return _checked(outlook, view)
    except PolicyError as error:
        where = f"{stage(view).lower()}, seat {view.actor} to act"
        raise PolicyError(f"the policy {error} ({where})") from None


def _checked(outlook: object, view: View) -> Outlook:
    if outlook is None:
        raise PolicyError("gave None, so it does not apply at this table")
    if not isinstance(outlook, Outlook):
        raise PolicyError(f"gave {reprlib.repr(outlook)}, which is not an Outlook")
    moves, options = outlook.moves, view.own_options
    if not isinstance(moves, tuple | list) or not all(isinstance(it, Move) for it in moves):
        raise PolicyError(f"gave the moves {reprlib.repr(moves)}, which is not a tuple of Move")
    for move in moves:
        if not _is_legal(move, options):
            kind = getattr(move.kind, "name", move.kind)
            raise PolicyError(f"gave Move({kind}, {move.amount!r}), but the seat may {options}")
    mix = _chances(outlook.mix, "mix", (len(STRENGTHS), len(moves)), "strength and move")
    ranges = _chances(
        outlook.ranges, "ranges", (len(view.live), len(STRENGTHS)), "seat and strength"
    )
    return Outlook(tuple(moves), mix, ranges)


def _is_legal(move: Move, options: Options) -> bool:
    if not isinstance(move.amount, int | np.integer):
        return False
    if options.drawing:
        return move.kind == MoveKind.DRAW and 0 <= move.amount <= HAND_SIZE
    if move.kind == MoveKind.RAISE:
        return int(move.amount) in options.raise_to
    return move.kind in (MoveKind.FOLD, MoveKind.CALL)


def _chances(given: object, name: str, shape: tuple[int, int], by: str) -> NDArray[np.float64]:
    try:
        rows = np.asarray(given, np.float64)
    except (TypeError, ValueError):
        raise PolicyError(f"gave as its {name} {reprlib.repr(given)}, not an array") from None
    if rows.shape != shape:
        raise PolicyError(f"gave its {name} the shape {rows.shape}, not {shape}: by {by}")
    sums = rows @ np.ones(shape[1])
    [wrong] = (~(abs(sums - 1) <= _ROUNDING)).nonzero()  # a NaN is wrong too
    if len(wrong):
        row = wrong[0]
        raise PolicyError(f"gave its {name} a row, {row}, that sums to {sums[row]:g}, not to 1")
    if rows.min() < -_ROUNDING:
        raise PolicyError(f"gave its {name} a negative chance, {rows.min():g}")
    return rows
