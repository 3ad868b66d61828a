"""Writing results: a tournament's places, or what was won at a cash table in one evening.

A result has a line for each person, and none for a bot. The changes that record a game of the room
are written with the game, and making one again changes nothing.
"""

import sqlite3
from collections.abc import Callable, Mapping, Sequence
from typing import Literal, NamedTuple

from badugi.errors import BadugiError
from badugi.store import ratings
from badugi.store.database import Change, Store
from badugi.store.encoding import to_json
from badugi.store.profiles import NEUTRAL_NAME
from badugi.store.ratings import Rating

ResultKind = Literal["tournament", "cash"]
NoteAction = Literal["added", "struck", "restored"]

EVENING_HOURS = 12
"""A cash result takes in a table's deals for so long after its first. Then another begins."""
MAX_ADDED = 10_000
"""Results of games with real cards, for each club."""
MAX_NOTES = 20
"""For each result."""


class Heading(NamedTuple):
    game: str | None
    """None for a game with real cards. It is the invitation to the game, so it is never shown."""
    kind: ResultKind
    club: str | None
    title: str
    time: int
    entries: int | None = None
    """Of a tournament."""


class Line(NamedTuple):
    number: int
    """Tells it from the result's other lines."""
    person: str
    """A visitor, or a key for somebody who is none."""
    name: str
    score: float
    """Points, or big blinds."""
    place: int | None = None


class Rerated(NamedTuple):
    rating: Rating
    change: float


Rerate = Callable[[Mapping[str, Rating]], Mapping[str, Rerated]]
"""From the ratings that visitors have, to those that a tournament leaves them with."""

# A game may outlast its club. Lines come as JSON, since each statement waits for the GIL.
_HEAD = """
    INSERT INTO results (game, kind, club, title, time, entries)
    SELECT ?1, ?2, (SELECT id FROM clubs WHERE id = ?3), ?4, ?5, ?6
    WHERE NOT EXISTS (SELECT * FROM results WHERE game = ?1 AND kind = ?2 AND time > ?7)
"""
_FIELDS = [f"json_extract(value, '$[{at}]')" for at in range(len(Line._fields) + 2)]
_LINES = f"""
    INSERT INTO result_lines (result, number, person, name, score, place, rating, rating_change)
    SELECT ?, {", ".join(_FIELDS)} FROM json_each(?)
"""
_ADD_DEAL = f"""
    INSERT INTO result_lines (result, number, person, name, score, deals, last_deal)
    SELECT
        (SELECT id FROM results WHERE game = ?1 AND kind = 'cash' ORDER BY time DESC LIMIT 1),
        {", ".join(_FIELDS[:4])}, 1, ?2
    FROM json_each(?3) WHERE true
    ON CONFLICT (result, number) DO UPDATE SET
        person = excluded.person, name = excluded.name,
        score = score + excluded.score, deals = deals + 1, last_deal = ?2
    WHERE last_deal < ?2
"""
_NOTE = "INSERT INTO result_notes VALUES (?, ?, ?, ?)"

# For `belongings`. Nobody scores twice in one tournament, and a club's standings stay whole.
MERGE = (
    """
    UPDATE result_lines SET person = hex(randomblob(16))
    WHERE person = :guest AND place NOT NULL
        AND result IN (SELECT result FROM result_lines WHERE person = :visitor)
    """,
    "UPDATE result_lines SET person = :visitor WHERE person = :guest",
)
ERASE = (
    """
    DELETE FROM result_lines
    WHERE person = :visitor AND (SELECT club FROM results WHERE id = result) IS NULL
    """,
    f"""
    UPDATE result_lines SET name = '{NEUTRAL_NAME}', rating = NULL, rating_change = NULL
    WHERE person = :visitor
    """,
)
EXPORT = """
    SELECT kind, title, time, entries, is_struck, name, score, place, rating, deals
    FROM result_lines JOIN results ON id = result WHERE person = :visitor
"""


def adding_deal(heading: Heading, number: int, lines: Sequence[Line]) -> list[Change]:
    """Add the deal with this number, which began at `heading.time`, to its table's result."""
    evening_began_after = heading.time - EVENING_HOURS * 3600
    return [
        (_HEAD, (*heading, evening_began_after)),
        (_ADD_DEAL, (heading.game, number, to_json(lines))),
    ]


def adding_tournament(heading: Heading, lines: Sequence[Line], rerate: Rerate) -> Change:
    """`rerate` runs within the write, so two tournaments that end together both count."""

    def add(connection: sqlite3.Connection) -> int:
        made = connection.execute(_HEAD, (*heading, -1))
        if not made.rowcount:
            return 0
        rerated = rerate(ratings.current(connection, [line.person for line in lines]))
        ratings.replace(connection, {visitor: it.rating for visitor, it in rerated.items()})
        moves = {visitor: (it.rating.mean, it.change) for visitor, it in rerated.items()}
        rows = [(*line, *moves.get(line.person, ())) for line in lines]
        return connection.execute(_LINES, (made.lastrowid, to_json(rows))).rowcount

    return add


def add_by_hand(
    store: Store, heading: Heading, lines: Sequence[Line], organiser: str, now: int
) -> int:
    """Add the result of a game with real cards, and give its id. It waits for the disk."""
    made: dict[str, int] = {}

    def add(connection: sqlite3.Connection) -> int:
        sql = "SELECT count(*) FROM results WHERE club = ? AND game IS NULL"
        if connection.execute(sql, [heading.club]).fetchone()[0] >= MAX_ADDED:
            return 0
        id = made["id"] = connection.execute(_HEAD, (*heading, -1)).lastrowid or 0
        connection.execute(_LINES, (id, to_json(lines)))
        return connection.execute(_NOTE, (id, "added", organiser, now)).rowcount

    if not store.write([add]).result():
        raise BadugiError(f"a club may add {MAX_ADDED:,} results of games with real cards")
    return made["id"]


def strike(store: Store, id: int, is_struck: bool, organiser: str, now: int) -> None:
    """Strike or restore a result, with a note of who did, unless it is so already.

    It waits for the disk.
    """

    def change(connection: sqlite3.Connection) -> int:
        sql = """
            SELECT count(*) FROM results LEFT JOIN result_notes ON result = id
            WHERE id = ? AND is_struck != ?
        """
        notes = connection.execute(sql, [id, is_struck]).fetchone()[0]
        if notes >= MAX_NOTES:
            return 0
        if notes:
            connection.execute("UPDATE results SET is_struck = ? WHERE id = ?", [is_struck, id])
            connection.execute(_NOTE, (id, "struck" if is_struck else "restored", organiser, now))
        return 1

    if not store.write([change]).result():
        raise BadugiError(f"a result may be changed {MAX_NOTES} times, and this one has been")
