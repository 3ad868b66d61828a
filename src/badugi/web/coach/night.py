"""A night's summary, sent again as each deal is graded and each first estimate is refined."""

from collections.abc import AsyncIterator, Sequence

from typing_extensions import TypedDict

from badugi.coach.reports import DecisionReport, SummaryReport, summary_json
from badugi.coach.summary import summarize, suspicion
from badugi.store.database import StoreError
from badugi.web.coach import jobs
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


async def night_summaries(deals: Sequence[StoredDeal], work: Work) -> AsyncIterator[NightSummary]:
    """Each decision is a job of its own, so other visitors have their turns in between."""
    decisions: list[jobs.GradedTurn] = []
    ownerless = damaged = 0

    def so_far(progress: str | None) -> NightSummary:
        summary = summarize(decisions)
        return {
            "progress": progress,
            "summary": summary_json(summary),
            "costliest": [
                {**mistake.report, "key": mistake.deal.key}
                for mistake in summary.mistakes[:_MISTAKES_SHOWN]
            ],
            "ownerless": ownerless,
            "damaged": damaged,
        }

    for nth, deal in enumerate(deals, 1):
        yield so_far(f"Deal {nth} of {len(deals)}…")
        try:
            turns = await work.run(jobs.list_turns, deal)
        except StoreError:
            damaged += 1
            continue
        if len({turn["player"] for turn in turns}) > 1:
            ownerless += 1
            continue
        for turn in turns:
            decisions.append(await work.run(jobs.grade_turn, deal, turn["event"], "quick"))

    rough = [at for at, decision in enumerate(decisions) if decision.grade.source == "rollouts"]
    rough.sort(key=lambda at: suspicion(decisions[at].grade), reverse=True)
    for nth, at in enumerate(rough, 1):
        yield so_far(f"Refining {nth} of {len(rough)}…")
        first = decisions[at]
        decisions[at] = await work.run(jobs.grade_turn, first.deal, first.report["event"], "full")
    yield so_far(None)
