"""The coach's grades, kept beside their deals. They can always be made again.

A deal has a set for each player who was asked about, where None is its owner. Each set names its
`grader`, and is not found under any other name. It goes when its deal does.
"""

import sqlite3
from collections.abc import Iterable
from concurrent.futures import Future
from functools import partial
from typing import NamedTuple

from badugi.store import quota
from badugi.store.database import Store, StoreReader
from badugi.store.encoding import to_json
from badugi.store.filters import Filter, matching


class GradeBook(NamedTuple):
    """Whose deals, whose play in them, and who graded it."""

    owner: str
    player: str | None
    grader: str


class StoredGrades(NamedTuple):
    key: str
    """The deal's."""
    mistakes: int
    data: bytes


def save(store: Store, book: GradeBook, graded: Iterable[StoredGrades]) -> Future[int]:
    """Keep these in place of any earlier ones, but for those whose deals have been deleted.

    They count towards the owner's quota: beyond it, the future fails with `OverQuota`.
    """
    changes = [partial(_replace, book, grades) for grades in graded]
    return store.write([*changes, quota.check(store, book.owner)])


def _replace(book: GradeBook, grades: StoredGrades, connection: sqlite3.Connection) -> int:
    deal = "FROM deals WHERE owner = :owner AND key = :key"
    values = book._asdict() | grades._asdict()
    # Not REPLACE, which would not run the trigger that gives the quota back.
    connection.execute(
        f"DELETE FROM grades WHERE deal = (SELECT id {deal}) AND player IS :player", values
    )
    added = f"SELECT id, :player, owner, :grader, :mistakes, :data {deal}"
    return connection.execute(f"INSERT INTO grades {added}", values).rowcount


def of_deals(store: StoreReader, book: GradeBook, keys: Iterable[str]) -> dict[str, bytes]:
    """By key, for those of these deals that have been graded."""
    sql = """
        SELECT key, CAST(data AS BLOB) FROM deals CROSS JOIN grades ON deal = id
        WHERE deals.owner = ? AND player IS ? AND grader = ?
            AND key IN (SELECT value FROM json_each(?))
    """
    return dict(store.read(sql, [*book, to_json(list(keys))]))


def of_latest(
    store: StoreReader, book: GradeBook, chosen: Filter, most: int
) -> dict[str, bytes | None]:
    """By key, the latest first, for the chosen deals that the player sat in. None if ungraded."""
    rows, values = matching(book.owner, chosen)
    sql = f"""
        SELECT key, CAST(data AS BLOB)
        FROM (SELECT id, key, time {rows} AND bb NOT NULL ORDER BY time DESC, id DESC LIMIT ?)
        LEFT JOIN grades ON deal = id AND player IS ? AND grader = ?
        ORDER BY time DESC, id DESC
    """
    return dict(store.read(sql, [*values, most, book.player, book.grader]))


def with_mistakes(store: StoreReader, book: GradeBook, most: int) -> dict[str, bytes]:
    """By key, the latest first, for the graded deals in which the player made a mistake."""
    sql = """
        SELECT key, CAST(data AS BLOB) FROM deals CROSS JOIN grades ON deal = id
        WHERE deals.owner = ? AND player IS ? AND grader = ? AND mistakes
        ORDER BY time DESC, id DESC LIMIT ?
    """
    return dict(store.read(sql, [*book, most]))
