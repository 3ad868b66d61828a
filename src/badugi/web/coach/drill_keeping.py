"""Counting a visitor's answers, taking in their mistakes, and finding what is due."""

from datetime import date

from fastapi.concurrency import run_in_threadpool
from typing_extensions import TypedDict

from badugi.coach.drill_cards import DrillCard, LeakCard, SpotCard, decode_card
from badugi.coach.drill_filters import SpotFilter
from badugi.coach.drill_progress import Progress, decode_progress
from badugi.coach.graded_deals import grader
from badugi.store import grades
from badugi.store.database import Store
from badugi.store.drills import DrillReader, DrillWriter, StoredCard, revise
from badugi.store.filters import Filter
from badugi.store.grades import GradeBook
from badugi.web.coach.drill_jobs import FreshSpot, GradedAnswer, new_mistakes
from badugi.web.coach.grade_keeping import grade_some, keep
from badugi.web.review.stored import StoredDeal
from badugi.web.runner import Work

NEW_MISTAKES_A_DAY = 20
_DEALS_TO_GRADE = 100


class AnswerMark(TypedDict):
    """What an answer counted for."""

    is_right: bool
    rating_change: int | None
    """None for a spot that has come back."""
    back_in: int | None
    """The days until this spot comes back, if it will."""
    next_set_in: int | None
    """If it ends a set of a leak's spots: the days until the next."""


def progress_of(book: DrillReader) -> Progress:
    return decode_progress(book.progress())


def count_fresh(
    spot: FreshSpot, answer: GradedAnswer, today: date, book: DrillWriter
) -> AnswerMark | None:
    """None if this spot has been answered before. One that is missed will come back."""
    if not book.note_answer(answer.card.key):
        return None
    is_right, progress = answer.is_right, progress_of(book)
    change = progress.rate(answer.rating, is_right)
    progress.count(answer.topic, is_right, today)
    if spot.day and (not progress.daily or spot.day > progress.daily[0]):
        progress.daily = (spot.day, is_right)
    book.save_progress(progress.model_dump_json().encode())

    comes_back = not is_right and book.card(answer.card.key) is None
    card = answer.card.model_copy()
    return {
        "is_right": is_right,
        "rating_change": change,
        "back_in": _answer(book, card, is_right, today) if comes_back else None,
        "next_set_in": _count_for_leak(book, spot.wanted, is_right, today),
    }


def count_review(answer: GradedAnswer, today: date, book: DrillWriter) -> AnswerMark | None:
    """None unless the card is due. An answer puts it off, so only the first counts."""
    card = decode_card(book.card(answer.card.key))
    if not card or card.due > today:
        return None
    progress = progress_of(book)
    progress.count(answer.topic, answer.is_right, today)
    book.save_progress(progress.model_dump_json().encode())
    back_in = _answer(book, card, answer.is_right, today)
    return {
        "is_right": answer.is_right,
        "rating_change": None,
        "back_in": back_in,
        "next_set_in": None,
    }


def _count_for_leak(
    book: DrillWriter, wanted: SpotFilter, is_right: bool, today: date
) -> int | None:
    """Gives the days until the next set, if this answer ends one."""
    if wanted.leak is None:
        return None
    table = {"players": wanted.players, "limit": wanted.limit, "stack": wanted.stack}
    card = decode_card(book.card(wanted.leak))
    before = dict(card) if card else {"key": wanted.leak, "due": today}
    card = LeakCard.model_validate(before | table)
    back_in = _answer(book, card, is_right, today)
    return back_in if card.is_set_done else None


def _answer(book: DrillWriter, card: DrillCard, is_right: bool, today: date) -> int:
    """Gives the days until the card is due."""
    card.answer(is_right, today)
    _save(book, card, today)
    return (card.due - today).days


def _save(book: DrillWriter, card: DrillCard, today: date) -> None:
    deal = card.origin["deal"] if isinstance(card, SpotCard) and card.origin else None
    data = card.model_dump_json().encode()
    book.save_card(StoredCard(card.key, deal, card.due, card.memory is None, data), today)


def first_due(store: Store, owner: str, today: date) -> DrillCard | None:
    """Damaged cards are dropped on the way."""
    while row := DrillReader(store, owner).first_due(today):
        key, data = row
        card = decode_card(data)
        if card and card.key == key:  # a spot's key is a checksum of its events
            return card
        revise(store, owner, lambda book, key=key: book.drop_card(key))  # type: ignore[misc]
    return None


async def take_in_mistakes(store: Store, work: Work, today: date) -> None:
    """Grade the visitor's latest deals, and make cards of a day's worth of their mistakes."""
    owner, book = work.visitor, GradeBook(work.visitor, None, grader())
    latest = await run_in_threadpool(grades.of_latest, store, book, Filter(), _DEALS_TO_GRADE)
    waiting = [StoredDeal(store.path, owner, key) for key, data in latest.items() if data is None]
    while waiting:
        graded, left_out = await work.run(grade_some, waiting)
        if not await keep(store, book, graded):
            break
        del waiting[: len(graded) + len(left_out)]

    taken = await run_in_threadpool(DrillReader(store, owner).newly_taken, today)
    if not latest or taken >= NEW_MISTAKES_A_DAY:
        return
    cards = await work.run(new_mistakes, store.path, book, NEW_MISTAKES_A_DAY - taken, today)

    def add(drills: DrillWriter) -> None:
        for card in cards:
            if drills.card(card.key) is None:
                _save(drills, card, today)

    if cards:
        await run_in_threadpool(revise, store, owner, add)
