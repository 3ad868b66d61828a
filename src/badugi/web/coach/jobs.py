"""What the runner's workers do for the coach's routes.

Each job imports the coach itself, so that the server can name a job without loading it. The same
question always has the same answer, so a worker keeps its latest ones.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache, wraps
from typing import TypeVar, TypeVarTuple

from badugi.coach.reports import (
    AdviceReport,
    DecisionReport,
    TurnReport,
    advice_json,
    decision_json,
    turn_json,
)
from badugi.coach.results import Effort, Grade, Turn
from badugi.errors import BadugiError
from badugi.game.actions import Action
from badugi.game.view import View
from badugi.web.review.stored import StoredDeal

_remembered = lru_cache(2048)
_MOST_EVENTS_REMEMBERED = 100
_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")


def _remembered_if_short(
    job: Callable[[View, *_Arguments], _Result],
) -> Callable[[View, *_Arguments], _Result]:
    """An answer is kept with its question, and a view of a no-limit deal may have any length."""
    remembering = _remembered(job)

    @wraps(job)
    def answer(view: View, *arguments: *_Arguments) -> _Result:
        is_short = len(view.events) <= _MOST_EVENTS_REMEMBERED
        return (remembering if is_short else job)(view, *arguments)

    return answer


def list_turns(deal: StoredDeal) -> list[TurnReport]:
    return [turn_json(turn) for turn in _turns(deal)]


def grade_turn(deal: StoredDeal, event: int, effort: Effort) -> DecisionReport:
    """Raises `BadugiError` unless `event` is that of one of `list_turns`."""
    for turn in _turns(deal):
        if turn.at == event:
            return decision_json(turn.with_grade(_grade(turn.view, turn.played, effort)))
    raise BadugiError(f"event {event} of this deal is no decision that the coach can grade")


def _turns(deal: StoredDeal) -> Iterator[Turn]:
    from badugi.coach.reviewing import turns

    return turns(deal.read(), deal.player)


@_remembered_if_short
def _grade(view: View, played: Action, effort: Effort) -> Grade:
    from badugi.coach import grade

    return grade(view, played, effort=effort)


@_remembered_if_short
def hint(view: View, names: tuple[str, ...], effort: Effort) -> AdviceReport:
    from badugi.coach import advise

    return advice_json(view, advise(view, effort=effort), names)
