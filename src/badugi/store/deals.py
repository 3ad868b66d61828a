"""Ended deals. Each person has a copy of their own, which holds only what they could see."""

from collections.abc import Iterator
from typing import Literal

from badugi.history.record import Record
from badugi.store.database import Statement, Store
from badugi.store.encoding import decode_record, encode_record

Source = Literal["room", "terminal", "import"]
SPECTATORS = ""
"""The owner of the public copy of a deal from the room."""
TERMINAL = "terminal"
"""The owner of the deals that were played with `badugi play`."""


def save(
    owner: str,
    record: Record,
    source: Source,
    table_id: str | None = None,
    number: int | None = None,
) -> Statement:
    """Changes no row if the owner has this deal, except that the room adds cards shown later."""
    sql = """
        INSERT INTO deals (owner, key, source, time, table_id, number, record)
        VALUES (?, ?, ?, ?, ?, ?, ?)
        ON CONFLICT (owner, key) DO UPDATE SET record = excluded.record
        WHERE excluded.source = 'room'
    """
    time = record.time and int(record.time.timestamp())
    return sql, (owner, record.key, source, time, table_id, number, encode_record(record))


def find(store: Store, owner: str, key: str) -> Record | None:
    rows = list(store.read("SELECT record FROM deals WHERE owner = ? AND key = ?", [owner, key]))
    return decode_record(rows[0][0]) if rows else None


def owned_by(store: Store, owner: str) -> Iterator[Record]:
    """The oldest first."""
    for (record,) in store.read(
        "SELECT record FROM deals WHERE owner = ? ORDER BY time, id", [owner]
    ):
        yield decode_record(record)


def at_table(
    store: Store, table_id: str, visitor: str, *, before: int, most: int
) -> dict[int, Record]:
    """A table's deals by number, the latest first, as the visitor saw them or else as all did."""
    sql = """
        SELECT number, record, max(owner) FROM deals
        WHERE table_id = ? AND number < ? AND owner IN (?, ?)
        GROUP BY number ORDER BY number DESC LIMIT ?
    """
    rows = store.read(sql, [table_id, before, visitor, SPECTATORS, most])
    return {number: decode_record(record) for number, record, _ in rows}
