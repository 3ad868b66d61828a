"""Grading a visitor's deals once, and keeping the grades."""

import asyncio
import time
from collections.abc import Iterable, Mapping
from contextlib import suppress
from typing import Literal

from fastapi import HTTPException

from badugi.coach.graded_deals import GradedDeal, encode_grades, grade_deal
from badugi.store import grades
from badugi.store.database import Store, StoreError
from badugi.store.grades import GradeBook, StoredGrades
from badugi.web.review.stored import StoredDeal

LeftOut = Literal["ownerless", "damaged", "deleted"]
_SECONDS_IN_A_JOB = 0.5


def grade_some(deals: Iterable[StoredDeal]) -> tuple[dict[str, GradedDeal], dict[str, LeftOut]]:
    """A job for the runner: the first deal, and as many more as a moment allows.

    Gives, by key, those that were graded and why the others were not.
    """
    graded: dict[str, GradedDeal] = {}
    left_out: dict[str, LeftOut] = {}
    deadline = time.monotonic() + _SECONDS_IN_A_JOB
    for deal in deals:
        if isinstance(found := _grade(deal), GradedDeal):
            graded[deal.key] = found
        else:
            left_out[deal.key] = found
        if time.monotonic() > deadline:
            break
    return graded, left_out


def _grade(deal: StoredDeal) -> GradedDeal | LeftOut:
    try:
        record = deal.read()
    except StoreError:
        return "damaged"
    except HTTPException:
        return "deleted"
    if deal.player is None and record.seat is None:
        return "ownerless"
    return grade_deal(record, deal.player)


async def keep(store: Store, book: GradeBook, by_key: Mapping[str, GradedDeal]) -> bool:
    """Whether they were stored. With no room for them, they are just made again next time."""
    rows = [StoredGrades(key, len(it.mistakes), encode_grades(it)) for key, it in by_key.items()]
    with suppress(StoreError):
        await asyncio.wrap_future(grades.save(store, book, rows))
        return True
    return False
