"""What the coach gives back. Nothing here loads the strategies, so the server may import it."""

from dataclasses import dataclass, field, replace
from typing import Literal

from badugi.game.actions import Action
from badugi.game.view import View
from badugi.history.record import Record

Source = Literal["solver", "rollouts"]
"""The second stands for `master`, even at the effort that stops short of its rollouts."""
Effort = Literal["quick", "full", "deep"]
Verdict = Literal["best", "fine", "off-chart", "inaccuracy", "mistake", "blunder"]

VERDICT_NAMES: dict[Verdict, str] = {
    "best": "best",
    "fine": "fine",
    "off-chart": "off the chart",
    "inaccuracy": "inaccuracy",
    "mistake": "mistake",
    "blunder": "blunder",
}
"""From the best to the worst."""
PRIZES_NOTE = "This counts chips at the real stacks. The tournament's prizes are not weighed."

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
    """How often the solver, or else `master`, does this with this hand."""
    equity: float | None = None
    """For a draw: how often it wins a showdown, if nobody folds."""


@dataclass(frozen=True)
class Advice:
    best: Action
    why: str
    source: Source
    method: str
    """Where the values come from, in words."""
    choices: tuple[Choice, ...]
    numbers: dict[str, float]
    """Chances, as they apply: `ahead` now, `equity` at a showdown, the `price` of a call, and
    whatever else `why` quotes."""
    ranges: dict[int, dict[str, float]]
    """By seat, for those who are in the pot: the share of each kind of hand."""
    notes: tuple[str, ...] = field(default=(), kw_only=True)
    """Sentences on what these figures leave out, or only guess."""


@dataclass(frozen=True)
class Grade(Advice):
    """`best` is the action played, unless that is off the chart or a mistake."""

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

    def with_grade(self, grade: Grade) -> "Decision":
        """This turn as a decision. In a tournament, the grade gets the note on prizes."""
        if self.record.tournament:
            grade = replace(grade, notes=(*grade.notes, PRIZES_NOTE))
        return Decision(self.record, self.at, self.view, self.played, grade)


@dataclass(frozen=True)
class Decision(Turn):
    grade: Grade
