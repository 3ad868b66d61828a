"""From whole deals to graded decisions, and from many of those to a summary."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from badugi.cards import HAND_SIZE
from badugi.coach.estimates import Effort
from badugi.coach.grading import Grade, grade
from badugi.errors import BadugiError
from badugi.game.actions import Action
from badugi.game.events import Acted, Drew, action_of
from badugi.game.replaying import replay
from badugi.game.view import View
from badugi.history import Record

_LONGEST = 300  # events: a raising war that goes on beyond this would take minutes to grade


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
        return self.record.names[self.view.seat or 0]

    def graded(self, effort: Effort = "full") -> "Decision":
        return Decision(**vars(self), grade=grade(self.view, self.played, effort=effort))


@dataclass(frozen=True)
class Decision(Turn):
    grade: Grade


def turns(record: Record, player: str | None = None) -> Iterator[Turn]:
    """The turns with known cards: of the player, or else of the record's owner, or of all."""
    if player is not None and player not in record.names:
        raise BadugiError(f"nobody called {player!r} plays in deal {record.id}")
    only = record.seat if player is None else record.names.index(player)
    seen = {}
    for at, event in enumerate(record.events[:_LONGEST]):
        if not isinstance(event, Acted) or only not in (None, event.seat):
            continue
        if event.seat not in seen:
            seen[event.seat] = replace(record, seat=event.seat).events
        view = replay(seen[event.seat][:at]).view(event.seat)
        is_vague = isinstance(event, Drew) and len(event.discarded) < event.count
        if len(view.hand) == HAND_SIZE and not is_vague:
            yield Turn(record, at, view, action_of(event))


def review(record: Record, *, player: str | None = None, effort: Effort = "full") -> list[Decision]:
    """Grade each decision of a deal, on what its player could know at the time."""
    return [turn.graded(effort) for turn in turns(record, player)]


@dataclass(frozen=True)
class Summary:
    decisions: int
    loss_bb: float
    verdicts: Counter[str]
    kinds: dict[str, tuple[int, float]]
    """For each kind of mistake, how many and the big blinds that they lost: the costliest first."""
    mistakes: list[Decision]
    """The costliest first."""


def summarize(decisions: Iterable[Decision]) -> Summary:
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
