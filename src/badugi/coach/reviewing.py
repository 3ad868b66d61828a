"""From a whole deal to its graded decisions."""

import heapq
from collections.abc import Iterator
from operator import attrgetter

from badugi.cards import HAND_SIZE
from badugi.coach.grading import grade
from badugi.coach.results import Decision, Effort, Turn
from badugi.errors import BadugiError
from badugi.game.events import Acted, Drew, action_of, seen_by
from badugi.game.replaying import follow, replay
from badugi.history import Record
from badugi.history.names import spelled_as

_LONGEST = 300  # events: a raising war that goes on beyond this would take minutes to grade


def turns(record: Record, player: str | None = None) -> Iterator[Turn]:
    """The turns with known cards: of the player, or else of the record's owner, or of all.

    The player's name may be in any letter case. Raises `BadugiError` if it is nobody's.
    """
    seats = range(len(record.names)) if record.seat is None else [record.seat]
    if player is not None:
        seats = [seat_of(record, player)]
    found = heapq.merge(*(turns_of(record, seat) for seat in seats), key=attrgetter("at"))
    return filter(has_cards, found)


def seat_of(record: Record, player: str) -> int:
    """The name may be in any letter case. Raises `BadugiError` if it is nobody's."""
    if (name := spelled_as(player, record.names)) is None:
        raise BadugiError(f"nobody called {player!r} plays in deal {record.id}")
    return record.names.index(name)


def turns_of(record: Record, seat: int) -> Iterator[Turn]:
    """All of a seat's turns, whether or not its cards are known."""
    events = seen_by(seat, record.events[:_LONGEST])
    deal = replay(events[:2])
    for at, event in enumerate(events):
        if isinstance(event, Acted) and event.seat == seat:
            yield Turn(record, at, deal.view(seat), action_of(event))
        if isinstance(event, Acted):
            follow(deal, event)


def has_cards(turn: Turn) -> bool:
    """Whether the record tells the hand, and any cards thrown. Only then can a turn be graded."""
    event = turn.record.events[turn.at]
    is_vague = isinstance(event, Drew) and len(event.discarded) < event.count
    return len(turn.view.hand) == HAND_SIZE and not is_vague


def graded(turn: Turn, effort: Effort = "full") -> Decision:
    return turn.with_grade(grade(turn.view, turn.played, effort=effort))


def review(record: Record, *, player: str | None = None, effort: Effort = "full") -> list[Decision]:
    """Grade each decision of a deal, on what its player could know at the time."""
    return [graded(turn, effort) for turn in turns(record, player)]
