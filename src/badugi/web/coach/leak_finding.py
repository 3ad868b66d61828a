"""A player's leaks over a visitor's deals, sent again as more of the deals are graded."""

from collections.abc import AsyncIterator, Mapping
from pathlib import Path
from typing import NotRequired

from typing_extensions import TypedDict

from badugi.coach.graded_deals import GradedDeal, decode_grades, grader
from badugi.coach.leak_reports import HabitReport, LeakReport, habit_json, leak_json
from badugi.store import deals, grades
from badugi.store.database import Store, StoreReader
from badugi.store.grades import GradeBook
from badugi.web.coach.grade_keeping import grade_some, keep
from badugi.web.review.stored import StoredDeal
from badugi.web.runner import Work

MOST_DEALS = 10_000
_FIRST_DEALS = 200  # are graded for the first findings, and twice as many for each of the next
_DEALS_IN_A_JOB = 100


class LeakFindings(TypedDict):
    player: str | None
    """As the deals spell the name. None for the visitor."""
    chosen: int
    """How many of the chosen deals the player sat in."""
    deals: int
    """How many of those are counted here."""
    decisions: int
    unseen: int
    """The decisions in which the player's cards are not known."""
    leaks: list[LeakReport]
    habits: list[HabitReport]


class LeakNews(TypedDict):
    progress: str | None
    """What is being graded now. None in the last one."""
    findings: NotRequired[LeakFindings]
    """Left out, the last ones stand."""


async def leak_news(store: Store, chosen: deals.Filter, work: Work) -> AsyncIterator[LeakNews]:
    """The first has all that was stored. Only the latest `MOST_DEALS` are counted."""
    book = GradeBook(work.visitor, chosen.player, grader())
    unstored: dict[str, GradedDeal] = {}
    tried: set[str] = set()  # each deal only once, since some cannot be graded
    while True:
        findings, ungraded = await work.run(_findings, store.path, book, chosen, unstored)
        waiting = [key for key in ungraded if key not in tried]
        if not waiting:
            yield {"progress": None, "findings": findings}
            return
        done, total = findings["deals"], findings["deals"] + len(waiting)
        yield {"progress": _progress(done, total), "findings": findings}

        del waiting[max(done, _FIRST_DEALS) :]
        while waiting:
            some = [
                StoredDeal(store.path, book.owner, key, book.player)
                for key in waiting[:_DEALS_IN_A_JOB]
            ]
            new, left_out = await work.run(grade_some, some)
            if not await keep(store, book, new):
                unstored |= new
            tried.update(new, left_out)
            del waiting[: len(new) + len(left_out)]
            done += len(new) + len(left_out)
            yield {"progress": _progress(done, total)}


def _progress(done: int, total: int) -> str:
    return f"Graded {done:,} of {total:,}…"


def _findings(
    database: Path, book: GradeBook, chosen: deals.Filter, unstored: Mapping[str, GradedDeal]
) -> tuple[LeakFindings, list[str]]:
    """A job for the runner: what the graded deals show, and the others' keys, the latest first."""
    from badugi.coach.leaks import ObservedDeal, habits_in, leaks_among

    store, observed, ungraded = StoreReader(database), [], []
    for key, data in grades.of_latest(store, book, chosen, MOST_DEALS).items():
        if deal := unstored.get(key) or decode_grades(data):
            observed.append(ObservedDeal(key, deal.time, deal.observations))
        else:
            ungraded.append(key)
    habits = habits_in(reversed(observed))
    decisions = [seen for deal in observed for seen in deal.observations]
    findings: LeakFindings = {
        "player": book.player,
        "chosen": deals.total(store, book.owner, chosen).sat,
        "deals": len(observed),
        "decisions": len(decisions),
        "unseen": sum(not seen.hand for seen in decisions),
        "leaks": [leak_json(leak) for leak in leaks_among(habits)],
        "habits": [habit_json(habit) for habit in habits],
    }
    return findings, ungraded
