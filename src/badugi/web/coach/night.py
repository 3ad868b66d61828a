"""A night's summary, sent again as deals are graded and as each first estimate is refined."""

from collections import Counter
from collections.abc import AsyncIterator, Sequence
from typing import NamedTuple

from fastapi.concurrency import run_in_threadpool
from typing_extensions import TypedDict

from badugi.coach.graded_deals import BriefGrade, GradedDeal, decode_grades, in_brief
from badugi.coach.reports import DecisionReport, SummaryReport, summary_json
from badugi.coach.summary import summarize
from badugi.store import grades
from badugi.store.database import Store
from badugi.store.grades import GradeBook
from badugi.web.coach.grade_keeping import LeftOut, grade_some, keep
from badugi.web.review.stored import StoredDeal
from badugi.web.runner import Work

_MISTAKES_SHOWN = 8


class CostlyMistake(DecisionReport):
    key: str
    """Its deal's."""


class NightSummary(TypedDict):
    progress: str | None
    """What is being graded now. None in the last one."""
    summary: SummaryReport
    costliest: list[CostlyMistake]
    ownerless: int
    """How many deals are left out, since they show several players' cards and name no owner."""
    damaged: int
    """How many more are left out, since they cannot be read."""


class _NightsGrade(NamedTuple):
    key: str
    event: int
    grade: BriefGrade


async def night_summaries(
    store: Store, book: GradeBook, keys: Sequence[str], work: Work
) -> AsyncIterator[NightSummary]:
    """The first has all that was stored. Each job is short, so other visitors have their turns."""
    deals = {key: StoredDeal(store.path, book.owner, key, book.player) for key in keys}
    graded = await run_in_threadpool(_stored, store, book, keys)
    left_out: dict[str, LeftOut] = {}

    def all_grades() -> list[_NightsGrade]:
        found = [key for key in keys if key in graded]
        return [_NightsGrade(key, *each) for key in found for each in graded[key].grades.items()]

    def so_far(progress: str | None) -> NightSummary:
        summary, reasons = summarize(all_grades()), Counter(left_out.values())
        return {
            "progress": progress,
            "summary": summary_json(summary),
            "costliest": [
                {**grade.report, "key": key}
                for key, _, grade in summary.mistakes[:_MISTAKES_SHOWN]
                if grade.report
            ],
            "ownerless": reasons["ownerless"],
            "damaged": reasons["damaged"],
        }

    while waiting := [deals[key] for key in keys if key not in graded and key not in left_out]:
        yield so_far(f"Deal {len(keys) - len(waiting) + 1} of {len(keys)}…")
        new, unusable = await work.run(grade_some, waiting)
        await keep(store, book, new)
        graded |= new
        left_out |= unusable

    rough = [each for each in all_grades() if each.grade.suspicion is not None]
    rough.sort(key=lambda each: each.grade.suspicion or 0, reverse=True)
    for nth, (key, event, _) in enumerate(rough, 1):
        yield so_far(f"Refining {nth} of {len(rough)}…")
        graded[key].grades[event] = await work.run(_refined, deals[key], event)
        await keep(store, book, {key: graded[key]})
    yield so_far(None)


def _stored(store: Store, book: GradeBook, keys: Sequence[str]) -> dict[str, GradedDeal]:
    found = grades.of_deals(store, book, keys)
    return {key: deal for key, data in found.items() if (deal := decode_grades(data))}


def _refined(deal: StoredDeal, event: int) -> BriefGrade:
    from badugi.coach.reviewing import graded, turns

    turn = next(turn for turn in turns(deal.read(), deal.player) if turn.at == event)
    return in_brief(graded(turn, "full"), is_final=True)
