"""The solver's strategy as a `Policy`."""

import numpy as np
from numpy.typing import NDArray

from badugi import solver
from badugi.cards import HAND_SIZE
from badugi.game.actions import Options
from badugi.game.moves import CHECK_OR_CALL, FOLD, Move, MoveKind
from badugi.game.view import View
from badugi.hands.draws import IDLE_CARDS
from badugi.policy.protocol import Outlook
from badugi.policy.public_deal import without_cards

_DRAWS = tuple(Move(MoveKind.DRAW, count) for count in range(HAND_SIZE + 1))


class SolverPolicy:
    """Applies wherever `solver.why_not` has no reason. The default strategy is the shipped one.

    A seat that has done what the strategy does with no hand is given the range that it was dealt.
    """

    def __init__(self, strategy: solver.Strategy | None = None) -> None:
        self._strategy = strategy

    @property
    def strategy(self) -> solver.Strategy:
        return self._strategy or solver.load_strategy()

    def read(self, view: View) -> Outlook | None:
        deal = without_cards(view)
        if deal.options is None:
            return None
        try:
            spot = solver.look_up(deal.view(deal.actor), strategy=self._strategy)
        except solver.LineError:
            return None
        ranges = spot.ranges
        if not all(spot.reach):
            dealt = solver.look_up(strategy=self._strategy).ranges
            ranges = np.where(ranges.any(axis=1, keepdims=True), ranges, dealt)
        if spot.drawing:
            return Outlook(_DRAWS, _by_count(spot.mix), ranges)
        return Outlook(tuple(_bet(name, deal.options) for name in spot.actions), spot.mix, ranges)


def _bet(name: str, options: Options) -> Move:
    if name in ("bet", "raise"):
        return Move(MoveKind.RAISE, options.raise_to[0])
    return FOLD if name == "fold" else CHECK_OR_CALL


def _by_count(mix: NDArray[np.float64]) -> NDArray[np.float64]:
    """A column for each draw. The solver's last one also throws every card that does not play."""
    last = mix.shape[1] - 1
    by_count = np.zeros((len(mix), len(_DRAWS)))
    by_count[:, :last] = mix[:, :last]
    by_count[np.arange(len(mix)), np.maximum(last, IDLE_CARDS)] = mix[:, last]
    return by_count
