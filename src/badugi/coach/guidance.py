"""Which strategy speaks for a turn, and what it says about every hand at once."""

from abc import ABC, abstractmethod
from functools import cached_property, lru_cache
from typing import ClassVar

import numpy as np

from badugi import solver
from badugi.bots.solver_policy import SolverPolicy
from badugi.coach.showdowns import before_draw
from badugi.game.view import View
from badugi.hands.draws import Floats
from badugi.master.model import BUCKETS, draws_allowed
from badugi.master.policy import shipped_policy
from badugi.policy.protocol import Outlook, Policy
from badugi.policy.public_deal import without_cards

_DEEP = 12  # big blinds: with less, the solver counts on bets that there are no chips for


class Guidance(ABC):
    """A strategy at one turn. It uses no private card. Its arrays are shared: do not write to them.

    Arrays go by the 1,092 strengths, best first, as those of an `Outlook` do.
    """

    strategy: ClassVar[str]
    """The bot that plays this way: "solver" or "master"."""
    is_solved: ClassVar[bool]
    """Whether the figures are solved, and not learned."""
    strayed: tuple[bool, ...]
    """By seat: whether it has done what the strategy hardly ever does, so its range is a guess."""

    def __init__(self, turn: View, policy: Policy) -> None:
        outlook = policy.read(turn)
        assert outlook is not None
        self.turn = turn
        """The actor's view, without any cards."""
        self.outlook: Outlook = outlook
        """The moves, the mix and everyone's range."""

    @property
    def is_rare_line(self) -> bool:
        """Whether anyone who is still in the pot has strayed."""
        return any(did and live for did, live in zip(self.strayed, self.turn.live, strict=True))

    @cached_property
    def values(self) -> Floats:
        """By strength and move: the big blinds won from here on. A fold is 0.

        NaN for a draw that would keep a card that does not play, unless it is to stand pat.
        The solver's take some hundredths of a second, and load Numba.
        """
        return self._values()

    @abstractmethod
    def _values(self) -> Floats: ...


class LearnedGuidance(Guidance):
    """`master`'s. The values are its networks' own: a first answer, which rollouts can refine."""

    strategy, is_solved = "master", False

    def __init__(self, turn: View) -> None:
        super().__init__(turn, shipped_policy())
        self.beliefs = shipped_policy().beliefs(turn)
        self.strayed = self.beliefs.strayed

    def _values(self) -> Floats:
        chips = self.beliefs.valued_menu().values
        assert chips is not None
        if self.turn.drawing:
            chips = np.where(draws_allowed(), chips, np.nan)
        return chips.T[BUCKETS.of_strength].astype(np.float64) / self.turn.rules.big_blind


class SolvedGuidance(Guidance):
    """The solver's. Its values are exact in its model."""

    strategy, is_solved = "solver", True

    def __init__(self, turn: View, spot: solver.Spot) -> None:
        super().__init__(turn, SolverPolicy())
        self.spot, self.strayed = spot, spot.strayed

    def _values(self) -> Floats:
        values = self.spot.values
        assert values is not None
        if not self.turn.drawing:
            return values
        return np.column_stack([self._values_of_draw(move.amount) for move in self.outlook.moves])

    def _values_of_draw(self, count: int) -> Floats:
        after = self.spot.values_after_draw(count)
        assert after is not None
        return before_draw(after, count)


def guidance(view: View, *, use_solver: bool = True) -> Guidance | None:
    """What speaks for the turn in any seat's view or a spectator's. None if nobody is to act.

    That is the solver wherever it applies and the actor's opponent has kept to it, and `master`
    everywhere else.
    """
    deal = without_cards(view)
    return None if deal.options is None else _guidance(deal.view(deal.actor), use_solver)


def why_not_solved(turn: View) -> str | None:
    """Why the solver's strategy is not for this deal, as a sentence. None if it is."""
    if reason := solver.why_not(turn):
        return reason
    if min(turn.started.stacks) < _DEEP * turn.rules.big_blind:
        return f"The solver's strategy is for stacks of {_DEEP} big blinds or more."
    return None


@lru_cache(256)
def _guidance(turn: View, use_solver: bool) -> Guidance:
    if use_solver and not why_not_solved(turn):
        spot = solver.look_up(turn)
        if not spot.strayed[1 - turn.own_seat]:
            return SolvedGuidance(turn, spot)
    return LearnedGuidance(turn)
