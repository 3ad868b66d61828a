"""What the coach gives back. Nothing here loads the strategies, so the server may import it."""

from dataclasses import dataclass
from typing import Literal

from badugi.game.actions import Action
from badugi.game.view import View
from badugi.history.record import Record

Source = Literal["solver", "rollouts"]
Effort = Literal["quick", "full", "deep"]
Verdict = Literal["best", "fine", "inaccuracy", "mistake", "blunder"]

MISTAKE_NAMES = {
    "loose-open": "Playing weak starting hands",
    "tight-open": "Folding good starting hands",
    "loose-call": "Calling at a bad price",
    "tight-fold": "Folding at a good price",
    "missed-value": "Not betting good hands",
    "missed-bluff": "Missing bluffs",
    "overplay": "Betting too freely",
    "bet-size": "Betting the wrong amount",
    "bad-break": "Breaking a badugi that should stand",
    "missed-break": "Standing on a badugi that should break",
    "bad-snow": "Standing pat with no badugi",
    "missed-snow": "Missing snows",
    "wrong-discard": "Keeping the wrong cards",
}
"""By `Grade.kind`."""


@dataclass(frozen=True)
class Choice:
    action: Action
    value: float
    """Big blinds won from here on. A fold is 0: what is in the pot is nobody's."""
    margin: float
    """A gap between this value and the best choice's means nothing unless it is larger."""
    chance: float | None
    """How often the solver, or with rollouts the expert, does this with this hand."""


@dataclass(frozen=True)
class Advice:
    best: Action
    why: str
    source: Source
    method: str
    """Where the values come from, in words."""
    choices: tuple[Choice, ...]
    numbers: dict[str, float]
    """Chances, as they apply: `ahead` now, `equity` at a showdown, and the `price` of a call."""
    ranges: dict[int, dict[str, float]]
    """By seat, for those who are in the pot: the share of each kind of hand."""


@dataclass(frozen=True)
class Grade(Advice):
    """`best` is the action played, unless another is better beyond doubt."""

    played: Action
    loss_bb: float
    margin_bb: float
    verdict: Verdict
    kind: str | None
    """The kind of mistake, if it is one."""


@dataclass(frozen=True)
class Turn:
    """One action of a record, and all that its player knew just before."""

    record: Record
    at: int
    """The action's index in `record.events`."""
    view: View
    played: Action

    @property
    def player(self) -> str:
        return self.record.names[self.view.own_seat]


@dataclass(frozen=True)
class Decision(Turn):
    grade: Grade
