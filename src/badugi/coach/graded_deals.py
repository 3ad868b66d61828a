"""One player's grades in one deal, in the form in which they are stored.

Only `grade_deal` loads the strategies, so the server may import this.
"""

from contextlib import suppress
from dataclasses import dataclass
from typing import NamedTuple

from pydantic import TypeAdapter, ValidationError

from badugi.coach.edition import edition
from badugi.coach.patterns import Observation
from badugi.coach.reports import DecisionReport, decision_json
from badugi.coach.results import Decision, Verdict
from badugi.coach.summary import suspicion
from badugi.history.record import Record

VERSION = 1
"""Goes up with each change to this form, to the kinds of spot, or to what is observed."""


class BriefGrade(NamedTuple):
    verdict: Verdict
    kind: str | None
    loss_bb: float
    suspicion: float | None
    """Of a first estimate: the higher, the sooner it should be refined. None once it is final."""
    report: DecisionReport | None
    """Kept only for a mistake."""


@dataclass
class GradedDeal:
    time: int | None
    """In seconds since 1970."""
    observations: list[Observation]
    """One for each of the player's turns."""
    grades: dict[int, BriefGrade]
    """By event, for the turns with known cards."""

    @property
    def mistakes(self) -> list[DecisionReport]:
        return [grade.report for grade in self.grades.values() if grade.report]


_FORM = TypeAdapter(GradedDeal)


def grader() -> str:
    """Names this form, the coach's rules and its strategies. Grades by another are done again."""
    return f"{VERSION}-{edition()}"


def grade_deal(record: Record, player: str | None = None) -> GradedDeal:
    """First estimates for the player, or else for the record's owner, which it must then have."""
    from badugi.coach.observing import observe, watched_turns
    from badugi.coach.reviewing import graded, has_cards

    turns = list(watched_turns(record, player))
    decisions = [graded(turn, "quick") for turn in turns if has_cards(turn)]
    return GradedDeal(
        record.timestamp,
        [observe(turn) for turn in turns],
        {it.at: in_brief(it, is_final=it.grade.source == "solver") for it in decisions},
    )


def in_brief(decision: Decision, *, is_final: bool) -> BriefGrade:
    grade = decision.grade
    return BriefGrade(
        grade.verdict,
        grade.kind,
        grade.loss_bb,
        None if is_final else round(suspicion(grade), 3),
        decision_json(decision) if grade.kind else None,
    )


def encode_grades(deal: GradedDeal) -> bytes:
    return _FORM.dump_json(deal)


def decode_grades(data: bytes | None) -> GradedDeal | None:
    """None if there are none, or they are damaged. Either way, grade the deal again."""
    with suppress(ValidationError):
        return _FORM.validate_json(data or b"")
    return None
