"""Links that work once, and for a time. They are read from here, so any process may make one."""

import sqlite3

from badugi.store.database import Change, StoreReader


def replacing(purpose: str, subject: str, digest: str, now: int, expires: int) -> Change:
    """A subject has one link for a purpose, so an earlier one stops working."""

    def replace(connection: sqlite3.Connection) -> int:
        connection.execute("DELETE FROM links WHERE expires <= ?", [now])
        values = purpose, subject, digest, expires
        return connection.execute("REPLACE INTO links VALUES (?, ?, ?, ?)", values).rowcount

    return replace


def subject_of(store: StoreReader, purpose: str, digest: str, now: int) -> str | None:
    """None unless there is such a link, and it still works."""
    sql = "SELECT subject FROM links WHERE purpose = ? AND digest = ? AND expires > ?"
    return next((subject for (subject,) in store.read(sql, [purpose, digest, now])), None)


def unused(store: StoreReader, purpose: str, now: int) -> int:
    sql = "SELECT count(*) FROM links WHERE purpose = ? AND expires > ?"
    return sum(count for (count,) in store.read(sql, [purpose, now]))


def using(digest: str) -> Change:
    """It changes one row, or none if another was first."""
    return "DELETE FROM links WHERE digest = ?", [digest]


def withdrawing(subject: str) -> Change:
    return "DELETE FROM links WHERE subject = ?", [subject]


def withdrawing_all(purpose: str) -> Change:
    return "DELETE FROM links WHERE purpose = ?", [purpose]
