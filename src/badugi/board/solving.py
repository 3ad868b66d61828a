"""Solve from here: the ranges that it starts from, and how far it has got."""

import re
from collections.abc import Callable
from functools import lru_cache

import numpy as np

from badugi.board.address import BoardAddress
from badugi.board.line import FollowedLine, in_a_sentence, seat_names
from badugi.board.reports import RangePreview, SolveProgress
from badugi.cards import RANKS
from badugi.coach.guidance import guidance
from badugi.errors import BadugiError
from badugi.game.view import View
from badugi.hands.draws import Floats, dealt_odds
from badugi.hands.table import all_hands
from badugi.odds.ranges import SIZES, parse_range
from badugi.ranking import STRENGTHS
from badugi.solver.subgame import Subgame, why_unsolvable
from badugi.words.hand_classes import CHART_BANDS, Band

Pause = Callable[[], None]
"""Called between iterations. It may raise, to stop for now."""
GOAL = 0.0025
"""The exploitability at which it stops, as a share of the pot."""
_CHECKS = (10, 20, 30, 45, 60, 80, 100, 125, 150, 180, 210, 250, 300, 350, 400)
"""After so many iterations it is measured. At the last it stops, whatever that shows."""
_PLAYED = re.compile(r"\s*(?:as )?played\b[\s,]*", re.IGNORECASE)
_LEAST_LEFT = 1e-6  # of a range that is narrowed: any less is the trace that training leaves
_SIZE_WORDS = {size: word for word, size in reversed(SIZES.items())}


class Solving:
    """A subgame on its way to the `GOAL`. However it is advanced, it ends with the same figures."""

    def __init__(self, root: View, texts: tuple[str, str]) -> None:
        self.seats = [seat for seat, is_live in enumerate(root.live) if is_live]
        ranges = [_range(root, seat, text) for seat, text in zip(self.seats, texts, strict=True)]
        self.subgame = Subgame(root, np.array(ranges))
        self._pot = root.pot / root.rules.big_blind
        self._progress: SolveProgress | None = None

    def advance(self, beyond: float = np.inf, pause: Pause = lambda: None) -> SolveProgress:
        """Learn until it has been measured after more iterations than `beyond`, or is done."""
        found = self._progress
        while found is None or not (found["done"] or found["iterations"] > beyond):
            pause()
            self.subgame.learn()
            if self.subgame.iterations in _CHECKS:
                found = self._progress = self._measure()
        return found

    def _measure(self) -> SolveProgress:
        iterations, exploitability = self.subgame.iterations, self.subgame.exploitability()
        return {
            "iterations": iterations,
            "exploitability_bb": exploitability,
            "share_of_pot": exploitability / self._pot,
            "goal": GOAL,
            "done": exploitability <= GOAL * self._pot or iterations == _CHECKS[-1],
        }


_solving = lru_cache(3)(Solving)  # one from the second round takes over 100 MB


def solving_of(address: BoardAddress, line: FollowedLine) -> Solving:
    """The one that the address asks for, or else one from its present turn, as far as it has got.

    Raises `BadugiError` if that turn cannot be solved, or a range cannot be read.
    """
    return _solving(_root(address, line), (address.first_range, address.second_range))


def preview(address: BoardAddress, line: FollowedLine, nth: int) -> RangePreview:
    """The first or the second range, by class of hand. Raises as `solving_of` does."""
    root = _root(address, line)
    seat = [seat for seat, is_live in enumerate(root.live) if is_live][nth]
    shares = _range(root, seat, (address.first_range, address.second_range)[nth])
    return {
        "bands": [
            {"name": band.name, "share": float(shares[band.rows].sum()), "without": _without(band)}
            for band in CHART_BANDS
        ]
    }


def _root(address: BoardAddress, line: FollowedLine) -> View:
    at = line.at if address.solve is None else address.solve
    if at not in range(len(line.views)):
        raise BadugiError(f"it cannot be solved after {at} actions: the line has {len(line.words)}")
    if reason := why_unsolvable(line.views[at]):
        raise BadugiError(reason)
    return line.views[at]


def _range(root: View, seat: int, text: str) -> Floats:
    """A typed range, by strength. After the word "played" it narrows the strategy's own."""
    found, played = guidance(root), _PLAYED.match(text)
    assert found is not None
    named = text[played.end() :] if played else text
    if not named.strip():
        return np.asarray(found.outlook.ranges[seat])
    masks, weights = parse_range(named).hands()
    table = all_hands()
    shares = np.bincount(table.places[table.index_of(masks)] - 1, weights, len(STRENGTHS))
    if played:
        shares = found.outlook.ranges[seat] * np.minimum(shares / len(table) / dealt_odds(), 1)
    if shares.sum() < _LEAST_LEFT:
        whose = in_a_sentence(seat_names(root)[seat])
        raise BadugiError(f"that leaves no hand in {whose}'s range")
    return np.asarray(shares / shares.sum())


def _without(band: Band) -> str:
    terms = []
    for size, word in sorted(_SIZE_WORDS.items(), reverse=True):
        if tops := [RANKS[it.ranks[0]] for it in band.strengths if it.size == size]:
            terms.append(f"!{word}:{tops[0]}-{tops[-1]}")
    return " ".join(terms)
