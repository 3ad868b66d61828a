"""What a strategy must tell about a turn: how it plays every hand, and what everyone holds."""

from dataclasses import dataclass
from random import Random
from typing import Protocol

import numpy as np
from numpy.typing import NDArray

from badugi.game.actions import Action, Draw, Fold, Raise
from badugi.game.moves import Move, MoveKind
from badugi.game.view import View
from badugi.hands.discards import discard_for
from badugi.ranking import evaluate


@dataclass(frozen=True)
class Outlook:
    """A strategy at one turn. Arrays go by the 1,092 strengths, best first: `place - 1`."""

    moves: tuple[Move, ...]
    """What the actor may choose from. A draw of n keeps the lowest cards that play."""
    mix: NDArray[np.float64]
    """By strength and move: how often the actor makes it. Each row sums to 1."""
    ranges: NDArray[np.float64]
    """By seat and strength: the chance of holding it now. Each row sums to 1."""

    def chances(self, kind: MoveKind) -> NDArray[np.float64]:
        """By strength: how often the actor makes a move of that kind, whatever its amount."""
        columns = [at for at, move in enumerate(self.moves) if move.kind == kind]
        return np.asarray(self.mix[:, columns].sum(axis=1))

    def sample(self, view: View, random: Random) -> Action:
        """An action for the hand in the actor's view, picked by the mix."""
        [move] = random.choices(self.moves, self.mix[evaluate(view.hand).place - 1].tolist())
        return action_for(view, move)


class Policy(Protocol):
    """A strategy for all hands at once."""

    def read(self, view: View) -> Outlook | None:
        """The outlook at this turn, from any seat's view or a spectator's. No private card is used.

        None if nobody is to bet or draw, or if the policy does not apply.
        """


def action_for(view: View, move: Move) -> Action:
    """The action that makes a move with the hand in this view, which must be the actor's."""
    if move.kind == MoveKind.DRAW:
        return Draw(discard_for(view.hand, move.amount))
    if move.kind == MoveKind.RAISE:
        return Raise(move.amount)
    return Fold() if move.kind == MoveKind.FOLD else view.own_options.check_or_call
