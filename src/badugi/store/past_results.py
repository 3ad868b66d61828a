"""Reading results back: a club's, and one person's."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from badugi.store.database import StoreReader
from badugi.store.results import NoteAction, ResultKind


class Span(NamedTuple):
    """A club's results from `start` until before `end`, in seconds since 1970."""

    club: str
    start: int = 0
    end: int = 2**62


class Person(NamedTuple):
    key: str
    """A line's `person`. It may be a visitor id, so it is never shown."""
    name: str
    """Their profile's as it is now, or else the one that they played under."""
    profile: str | None
    is_deleted: bool | None


class Result(NamedTuple):
    id: int
    kind: ResultKind
    title: str
    time: int
    entries: int | None
    is_by_hand: bool
    is_struck: bool
    people: int


class PastLine(NamedTuple):
    person: Person
    score: float
    place: int | None
    deals: int | None


class Note(NamedTuple):
    action: NoteAction
    organiser: str
    """Their name."""
    time: int


class OwnResult(NamedTuple):
    kind: ResultKind
    title: str
    time: int
    entries: int | None
    place: int | None
    score: float
    deals: int | None
    rating: float | None
    rating_change: float | None


IN_SPAN = "club = ?1 AND time >= ?2 AND time < ?3"
PERSON = "person, coalesce(profiles.name, line.name), profiles.id, is_deleted"
"""The columns of a `Person`, from a `line` and its profile."""
_RESULT = "results.id, kind, title, time, entries, game IS NULL, is_struck"
_PEOPLE = "(SELECT count(*) FROM result_lines WHERE result = results.id)"
_LINE = f"{PERSON}, score, place, deals"
_BEST_FIRST = "place, score DESC, number"


def latest(store: StoreReader, span: Span, skip: int, most: int) -> list[Result]:
    sql = f"""
        SELECT {_RESULT}, {_PEOPLE} FROM results WHERE {IN_SPAN}
        ORDER BY time DESC, id DESC LIMIT ?4 OFFSET ?5
    """
    return [Result(*row) for row in store.read(sql, [*span, most, skip])]


def find(store: StoreReader, club: str, id: int) -> Result | None:
    sql = f"SELECT {_RESULT}, {_PEOPLE} FROM results WHERE club = ? AND id = ?"
    return next((Result(*row) for row in store.read(sql, [club, id])), None)


def lines_of(store: StoreReader, results: list[int], most: int) -> dict[int, list[PastLine]]:
    """The best so many lines of each result."""
    sql = f"""
        SELECT result, {_LINE} FROM (
            SELECT *, row_number() OVER (PARTITION BY result ORDER BY {_BEST_FIRST}) AS nth
            FROM result_lines WHERE result IN ({", ".join("?" * len(results))})
        ) AS line LEFT JOIN profiles ON visitor = person WHERE nth <= ? ORDER BY nth
    """
    lines: dict[int, list[PastLine]] = {id: [] for id in results}
    for id, *row in store.read(sql, [*results, most]):
        lines[id].append(_line(row))
    return lines


def notes_of(store: StoreReader, results: list[int]) -> dict[int, list[Note]]:
    """For each result, the earliest first."""
    sql = f"""
        SELECT result, action, name, time FROM result_notes JOIN profiles ON visitor = organiser
        WHERE result IN ({", ".join("?" * len(results))}) ORDER BY result_notes.rowid
    """
    notes: dict[int, list[Note]] = {id: [] for id in results}
    for id, *row in store.read(sql, results):
        notes[id].append(Note(*row))
    return notes


def every_line(store: StoreReader, span: Span) -> Iterator[tuple[Result, PastLine]]:
    """The earliest result first. Its `people` is not counted."""
    sql = f"""
        SELECT {_RESULT}, 0, {_LINE} FROM results
        JOIN result_lines AS line ON result = results.id LEFT JOIN profiles ON visitor = person
        WHERE {IN_SPAN} ORDER BY time, results.id, {_BEST_FIRST}
    """
    split = len(Result._fields)
    return ((Result(*row[:split]), _line(row[split:])) for row in store.read(sql, span))


def of_visitor(store: StoreReader, visitor: str) -> list[OwnResult]:
    """Of the games that they played in the room, in the order in which those were recorded."""
    sql = """
        SELECT kind, title, time, entries, place, score, deals, rating, rating_change
        FROM result_lines JOIN results ON id = result
        WHERE person = ? AND game NOT NULL ORDER BY result
    """
    return [OwnResult(*row) for row in store.read(sql, [visitor])]


def _line(row: list[Any]) -> PastLine:
    return PastLine(Person(*row[:4]), *row[4:])
