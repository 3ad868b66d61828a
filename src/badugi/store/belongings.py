"""All that is stored under a visitor's id, and how it is merged, erased and exported.

A table with a column that holds visitor ids needs an entry in `BELONGINGS`. A test sees to that.
"""

import sqlite3
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from badugi.store import clubs, deal_owners, deals, quota, ratings, results
from badugi.store.database import Change, Store, StoreReader
from badugi.store.encoding import parsed

Row = dict[str, object]


class Belonging(NamedTuple):
    """A column of visitor ids. What is left as None is done in the plain way."""

    table: str
    column: str
    merge: Sequence[str] | None = None
    """Statements that give `:guest`'s rows to `:visitor`. Plainly, a row that both have is the
    profile's."""
    erase: Sequence[str] | None = None
    """Statements for when `:visitor`'s profile is deleted. Plainly, the rows go."""
    export: str | None = None
    """A query for `:visitor`'s download, or "" for nothing. Plainly, every other column. It must
    give no visitor id and no digest."""


BELONGINGS = (
    # There may be very many of these two, so `deal_owners` moves them and `export` pages them.
    Belonging("deals", "owner", merge=(), export=""),
    Belonging("grades", "owner", merge=(), erase=(), export=""),
    Belonging(
        "brought",
        "owner",
        merge=[
            """
            INSERT INTO brought SELECT :visitor, bytes FROM brought WHERE owner = :guest
            ON CONFLICT (owner) DO UPDATE SET bytes = bytes + excluded.bytes
            """,
            "DELETE FROM brought WHERE owner = :guest",
        ],
        export="",
    ),
    Belonging("adopted", "owner", export=""),
    Belonging("drill_progress", "owner"),
    Belonging("drill_answers", "owner"),
    Belonging("drill_cards", "owner"),
    Belonging("members", "visitor"),
    Belonging("profiles", "visitor", merge=(), erase=(), export=""),
    Belonging("devices", "visitor", merge=(), erase=(), export=""),
    Belonging(
        "club_members",
        "visitor",
        erase=clubs.ERASE_MEMBER,
        export="""
            SELECT club, name, is_organiser, joined FROM club_members JOIN clubs ON id = club
            WHERE visitor = :visitor
        """,
    ),
    # Ratings come first, since their merge needs to know whose each line was.
    Belonging("ratings", "visitor", merge=ratings.MERGE),
    Belonging("result_lines", "person", results.MERGE, results.ERASE, results.EXPORT),
    Belonging("result_notes", "organiser", erase=()),
)


class Holdings(NamedTuple):
    deals: int
    games: int
    drills: int
    """How many spots were answered."""


def holdings(store: StoreReader, visitor: str) -> Holdings:
    sql = """
        SELECT (SELECT count(*) FROM deals WHERE owner = ?1),
            (SELECT count(*) FROM members WHERE visitor = ?1),
            (SELECT count(*) FROM drill_answers WHERE owner = ?1)
    """
    (counts,) = store.read(sql, [visitor])
    return Holdings(*counts)


def check_may_merge(store: StoreReader, guest: str, visitor: str) -> None:
    """Raises `OverQuota` if the two together have brought in more than one may."""
    ((size,),) = store.read(
        "SELECT total(bytes) FROM brought WHERE owner IN (?, ?)", [guest, visitor]
    )
    quota.check_own_size(size)


def merge(
    store: Store, guest: str, visitor: str, join_progress: Callable[[bytes, bytes], bytes]
) -> None:
    """Give all that the guest has to the visitor, and wait for it.

    If this is cut short, some deals have moved, and the rest is still the guest's.
    `join_progress` makes one of the visitor's and the guest's progress in drills.
    """

    def move_the_rest(connection: sqlite3.Connection) -> int:
        while deal_owners.move_some(guest, visitor, connection):  # any that ended meanwhile
            pass
        sql = "SELECT owner, CAST(data AS BLOB) FROM drill_progress WHERE owner IN (?, ?)"
        if len(progress := dict(connection.execute(sql, [guest, visitor]))) == 2:
            joined = join_progress(progress[visitor], progress[guest])
            connection.execute("REPLACE INTO drill_progress VALUES (?, ?)", [visitor, joined])
        for table, column, statements, _, _ in BELONGINGS:
            plainly = (
                f"UPDATE OR IGNORE {table} SET {column} = :visitor WHERE {column} = :guest",
                f"DELETE FROM {table} WHERE {column} = :guest",
            )
            for sql in plainly if statements is None else statements:
                connection.execute(sql, {"guest": guest, "visitor": visitor})
        return 0

    deal_owners.move_all(store, guest, visitor)
    store.write([move_the_rest]).result()


def erasing(visitor: str) -> Change:
    """It is one write, so delete the visitor's deals beforehand."""
    return partial(_erase, visitor)


def _erase(visitor: str, connection: sqlite3.Connection) -> int:
    for table, column, _, statements, _ in BELONGINGS:
        plainly = [f"DELETE FROM {table} WHERE {column} = :visitor"]
        for sql in plainly if statements is None else statements:
            connection.execute(sql, {"visitor": visitor})
    return 0


def exported_tables(store: StoreReader, visitor: str) -> Iterator[tuple[str, list[Row]]]:
    """The name and the visitor's rows of each table but the deals'. What is stored as JSON is
    given as data."""
    for table, column, _, _, query in BELONGINGS:
        if query != "":
            sql = query or f"SELECT * FROM {table} WHERE {column} = :visitor"
            rows = store.read_named(sql, {"visitor": visitor})
            yield table, [_as_data(row, without=column) for row in rows]


def exported_deals(store: StoreReader, visitor: str) -> Iterator[list[Row]]:
    """The visitor's deals in batches, the oldest first, with their grades.

    A record is as it is stored, or None if that cannot be read.
    """
    sql = """
        SELECT key, source, table_id, number, CAST(record AS BLOB) AS record, (
            SELECT CAST(json_group_array(json_object('player', player, 'data', json(text))) AS BLOB)
            FROM (SELECT player, CAST(data AS TEXT) AS text FROM grades WHERE deal = id)
            WHERE json_valid(text)
        ) AS grades
        FROM deals WHERE id IN (SELECT value FROM json_each(:ids)) AND +owner = :visitor
        ORDER BY time, id
    """
    for batch in deals.batches(store, visitor, deals.Filter()):
        values = {"visitor": visitor, "ids": str([place.id for place in batch])}
        yield [_as_data(row) for row in store.read_named(sql, values)]


def _as_data(row: Row, without: str = "") -> Row:
    return {
        name: parsed(value) if isinstance(value, bytes) else value
        for name, value in row.items()
        if name != without
    }
