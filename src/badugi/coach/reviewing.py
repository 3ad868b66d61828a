"""From a whole deal to its graded decisions."""

from collections.abc import Iterator
from dataclasses import replace

from badugi.cards import HAND_SIZE
from badugi.coach.grading import grade
from badugi.coach.results import Decision, Effort, Turn
from badugi.errors import BadugiError
from badugi.game.events import Acted, Drew, action_of
from badugi.game.replaying import replay
from badugi.history import Record

_LONGEST = 300  # events: a raising war that goes on beyond this would take minutes to grade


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


def graded(turn: Turn, effort: Effort = "full") -> Decision:
    return Decision(**vars(turn), grade=grade(turn.view, turn.played, effort=effort))


def review(record: Record, *, player: str | None = None, effort: Effort = "full") -> list[Decision]:
    """Grade each decision of a deal, on what its player could know at the time."""
    return [graded(turn, effort) for turn in turns(record, player)]
