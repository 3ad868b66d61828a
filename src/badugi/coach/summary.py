"""Many graded decisions summed up, and the order in which to refine their first estimates."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Generic, Protocol

from typing_extensions import TypeVar

from badugi.coach.results import Decision, Grade

_SOME_DOUBT = 0.1  # is left even about what the strategy always does


class _Judgement(Protocol):
    """A `Grade`, or what is stored of one."""

    @property
    def verdict(self) -> str: ...
    @property
    def kind(self) -> str | None: ...
    @property
    def loss_bb(self) -> float: ...


class _HasGrade(Protocol):
    @property
    def grade(self) -> _Judgement: ...


_Graded = TypeVar("_Graded", bound=_HasGrade, default=Decision)


@dataclass(frozen=True)
class Summary(Generic[_Graded]):
    decisions: int
    loss_bb: float
    verdicts: Counter[str]
    kinds: dict[str, tuple[int, float]]
    """For each kind of mistake, how many and the big blinds that they lost: the costliest first."""
    mistakes: list[_Graded]
    """The costliest first."""


def summarize(decisions: Iterable[_Graded]) -> Summary[_Graded]:
    """Count the verdicts, and add up what the mistakes lost, in all and by kind."""
    verdicts, mistakes = Counter[str](), []
    kinds: dict[str, tuple[int, float]] = {}
    for decision in decisions:
        verdicts[decision.grade.verdict] += 1
        if kind := decision.grade.kind:
            mistakes.append(decision)
            count, loss = kinds.get(kind, (0, 0))
            kinds[kind] = count + 1, loss + decision.grade.loss_bb
    return Summary(
        decisions=verdicts.total(),
        loss_bb=sum(loss for _, loss in kinds.values()),
        verdicts=verdicts,
        kinds=dict(sorted(kinds.items(), key=lambda item: -item[1][1])),
        mistakes=sorted(mistakes, key=lambda decision: -decision.grade.loss_bb),
    )


def suspicion(grade: Grade) -> float:
    """A score that is higher the likelier a first estimate is to turn into a costly mistake."""
    played = next(choice for choice in grade.choices if choice.action == grade.played)
    trails_by = max(choice.value for choice in grade.choices) - played.value
    unusual = 1 - (played.chance or 0)
    return (1 + trails_by) * (unusual + _SOME_DOUBT)
