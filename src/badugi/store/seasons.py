"""A club's seasons, and their standings. A season is only dates: no result belongs to it."""

import sqlite3
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from badugi.errors import BadugiError
from badugi.store.database import Store, StoreReader
from badugi.store.past_results import IN_SPAN, PERSON, Person, Span
from badugi.store.results import ResultKind

MAX_SEASONS = 100
"""For each club."""
_COUNTS = f"{IN_SPAN} AND kind = ?4 AND NOT is_struck"


class Season(NamedTuple):
    id: int
    name: str
    first_day: date
    last_day: date


class Total(NamedTuple):
    person: Person
    score: float
    """To two decimal places, so that equal sums of fractions tie."""
    games: int
    wins: int | None
    deals: int | None


def of_club(store: StoreReader, club: str) -> list[Season]:
    """The one that begins last comes first."""
    sql = """
        SELECT id, name, first_day, last_day FROM seasons WHERE club = ?
        ORDER BY first_day DESC, id DESC
    """
    return [
        Season(id, name, date.fromisoformat(first), date.fromisoformat(last))
        for id, name, first, last in store.read(sql, [club])
    ]


def add(store: Store, club: str, name: str, first_day: date, last_day: date) -> int:
    """Gives its id. This waits for the disk, as `change` and `delete` do."""

    def insert(connection: sqlite3.Connection) -> int:
        sql = """
            INSERT INTO seasons (club, name, first_day, last_day)
            SELECT ?1, ?2, ?3, ?4 WHERE (SELECT count(*) FROM seasons WHERE club = ?1) < ?5
        """
        made = connection.execute(sql, [club, name, str(first_day), str(last_day), MAX_SEASONS])
        return (made.rowcount and made.lastrowid) or 0

    if id := store.write([insert]).result():
        return id
    raise BadugiError(f"a club may have {MAX_SEASONS} seasons: delete an old one")


def change(store: Store, season: Season) -> None:
    sql = "UPDATE seasons SET name = ?2, first_day = ?3, last_day = ?4 WHERE id = ?1"
    values = [season.id, season.name, str(season.first_day), str(season.last_day)]
    store.write([(sql, values)]).result()


def delete(store: Store, id: int) -> None:
    store.write([("DELETE FROM seasons WHERE id = ?", [id])]).result()


def totals(store: StoreReader, span: Span, kind: ResultKind) -> list[Total]:
    """Each person's, the best first."""
    # With `max`, SQLite takes the name from that row.
    sql = f"""
        SELECT {PERSON}, score, games, wins, deals FROM (
            SELECT
                person, name, max(time), round(sum(score), 2) AS score,
                count(*) AS games, sum(place = 1) AS wins, sum(deals) AS deals
            FROM results JOIN result_lines ON result = id WHERE {_COUNTS} GROUP BY person
        ) AS line LEFT JOIN profiles ON visitor = person ORDER BY score DESC, 2, person
    """
    return [Total(Person(*row[:4]), *row[4:]) for row in store.read(sql, [*span, kind])]


def game_counts(store: StoreReader, span: Span) -> dict[ResultKind, int]:
    sql = f"SELECT kind, count(*) FROM results WHERE {IN_SPAN} AND NOT is_struck GROUP BY kind"
    return dict(store.read(sql, span))


def scores_of(
    store: StoreReader, span: Span, kind: ResultKind, people: list[str]
) -> Iterator[tuple[int, str, float]]:
    """The time, the person and the score of each of these people's lines, the earliest first."""
    sql = f"""
        SELECT time, person, score FROM result_lines CROSS JOIN results ON id = result
        WHERE {_COUNTS} AND person IN ({", ".join("?" * len(people))}) ORDER BY time
    """
    return store.read(sql, [*span, kind, *people])
