"""A visitor's progress and schedule, as the trainer's pages show them."""

from datetime import date, timedelta

from typing_extensions import TypedDict

from badugi.coach.drill_cards import SPOTS_IN_A_SET, DrillCard, LeakCard, decode_card
from badugi.coach.drill_filters import LEAKS, TOPICS
from badugi.coach.drill_progress import TopicTally
from badugi.coach.spot_kinds import SPOT_NAMES
from badugi.store.drills import DrillReader
from badugi.web.coach.drill_keeping import progress_of

_DAYS_AHEAD = 7


class TopicProgress(TypedDict):
    topic: str
    name: str
    answered: int
    right: int
    latest: list[bool]
    """Whether each of the last twenty was right, the oldest first."""


class LeakProgress(TypedDict):
    name: str
    query: dict[str, str]
    """That of its drill, but for a seed."""
    due_in: int
    """Days. 0 if it is due."""
    answers: list[bool]
    """In its latest set."""


class DrillProgress(TypedDict):
    today: str
    rating: int
    is_provisional: bool
    days: dict[str, int]
    """The latest with an answer, and the rating at the end of each."""
    streak: int
    best_streak: int
    daily: bool | None
    """Whether today's puzzle was answered rightly. None until it is answered."""
    due: list[int]
    """How many cards are due today, and on each day of the week ahead."""
    next_due_in: int | None
    """The days until the first card that is not due yet."""
    topics: list[TopicProgress]
    leaks: list[LeakProgress]
    set_size: int
    """How many spots make a review of a leak."""


def progress_json(book: DrillReader, today: date) -> DrillProgress:
    progress, due = progress_of(book), book.due_by_day()
    overdue = sum(count for day, count in due.items() if day <= today)
    ahead = [due.get(today + timedelta(days), 0) for days in range(1, _DAYS_AHEAD)]
    leaks = [card for card in map(decode_card, book.cards(LEAKS)) if isinstance(card, LeakCard)]
    return {
        "today": today.isoformat(),
        "rating": progress.rating,
        "is_provisional": progress.is_provisional,
        "days": {day.isoformat(): rating for day, rating in progress.days.items()},
        "streak": progress.streak_on(today),
        "best_streak": progress.best_streak,
        "daily": progress.daily[1] if progress.daily and progress.daily[0] == today else None,
        "due": [overdue, *ahead],
        "next_due_in": next(((day - today).days for day in due if day > today), None),
        "topics": [
            _topic_json(topic, SPOT_NAMES[topic], progress.topics.get(topic, TopicTally()))
            for topic in TOPICS
        ],
        "leaks": [
            {
                "name": LEAKS[card.key].name,
                "query": query_of(card),
                "due_in": max((card.due - today).days, 0),
                "answers": card.answers,
            }
            for card in leaks
        ],
        "set_size": SPOTS_IN_A_SET,
    }


def query_of(card: DrillCard) -> dict[str, str]:
    """What names a card's spot in an address. A leak's needs a seed too."""
    if not isinstance(card, LeakCard):
        return {"card": card.key}
    table = {"players": str(card.players), "limit": card.limit, "stack": str(card.stack)}
    return {"leak": card.key, **table}


def _topic_json(topic: str, name: str, tally: TopicTally) -> TopicProgress:
    return TopicProgress(
        topic=topic, name=name, answered=tally.answered, right=tally.right, latest=tally.latest
    )
