"""What the trainer remembers of a visitor: their progress, their cards, and what they answered."""

import sqlite3
from collections.abc import Callable, Iterable, Iterator, Sequence
from datetime import date
from typing import Any, NamedTuple, TypeVar

from badugi.store import quota
from badugi.store.database import Store, StoreReader

MOST_CARDS = 2000
MOST_ANSWERS = 5000
"""For each visitor. Beyond these, the oldest go."""

_Result = TypeVar("_Result")
_Execute = Callable[[str, Sequence[object]], Iterable[Any]]


class StoredCard(NamedTuple):
    key: str
    deal: str | None
    """The key of the deal that it is from. It goes when that does."""
    due: date
    is_new: bool
    """Whether it has never been reviewed."""
    data: bytes


class DrillReader:
    """One visitor's rows."""

    def __init__(self, store: StoreReader | sqlite3.Connection, owner: str) -> None:
        self._execute: _Execute = store.read if isinstance(store, StoreReader) else store.execute
        self._owner = owner

    def progress(self) -> bytes | None:
        return self._data("SELECT CAST(data AS BLOB) FROM drill_progress WHERE owner = ?")

    def card(self, key: str) -> bytes | None:
        sql = "SELECT CAST(data AS BLOB) FROM drill_cards WHERE owner = ? AND key = ?"
        return self._data(sql, key)

    def cards(self, keys: Iterable[str]) -> list[bytes]:
        """Those that there are with these few keys, the soonest due first."""
        keys = list(keys)
        sql = f"""
            SELECT CAST(data AS BLOB) FROM drill_cards
            WHERE owner = ? AND key IN ({", ".join("?" * len(keys))}) ORDER BY +due, id
        """
        return [data for (data,) in self._rows(sql, *keys)]

    def first_due(self, today: date) -> tuple[str, bytes] | None:
        """The key and the data of the card that has been due longest."""
        sql = """
            SELECT key, CAST(data AS BLOB) FROM drill_cards
            WHERE owner = ? AND due <= ? ORDER BY due, id LIMIT 1
        """
        return next(self._rows(sql, today.isoformat()), None)

    def due_by_day(self) -> dict[date, int]:
        """How many cards fall due on each day, the earliest first."""
        sql = "SELECT due, count(*) FROM drill_cards WHERE owner = ? GROUP BY due ORDER BY due"
        return {date.fromisoformat(day): count for day, count in self._rows(sql)}

    def newly_taken(self, today: date) -> int:
        """How many cards from deals were added today, or still wait for their first review."""
        sql = """
            SELECT count(*) FROM drill_cards
            WHERE owner = ? AND deal NOT NULL AND (is_new OR added >= ?)
        """
        return int(self._one(sql, today.isoformat()))

    def from_deals(self) -> list[bytes]:
        sql = "SELECT CAST(data AS BLOB) FROM drill_cards WHERE owner = ? AND deal NOT NULL"
        return [data for (data,) in self._rows(sql)]

    def _rows(self, sql: str, *values: object) -> Iterator[Any]:
        return iter(list(self._execute(sql, [self._owner, *values])))

    def _one(self, sql: str, *values: object) -> Any:
        return next(self._rows(sql, *values), [None])[0]

    def _data(self, sql: str, *values: object) -> bytes | None:
        data: bytes | None = self._one(sql, *values)
        return data


class DrillWriter(DrillReader):
    """The same within a transaction: see `revise`."""

    def note_answer(self, key: str) -> bool:
        """Whether this is the first answer to the spot with that key."""
        if self._one("SELECT 1 FROM drill_answers WHERE owner = ? AND key = ?", key):
            return False
        self._rows("INSERT INTO drill_answers (owner, key) VALUES (?, ?)", key)
        self._trim("drill_answers", MOST_ANSWERS)
        return True

    def save_progress(self, data: bytes) -> None:
        self._rows("REPLACE INTO drill_progress VALUES (?, ?)", data)

    def save_card(self, card: StoredCard, today: date) -> None:
        """In place of any with its key. One whose deal has been deleted is not kept."""
        sql = """
            INSERT INTO drill_cards (owner, key, deal, due, is_new, data, added)
            SELECT ?1, ?2, ?3, ?4, ?5, ?6, ?7
            WHERE ?3 IS NULL OR EXISTS (SELECT 1 FROM deals WHERE owner = ?1 AND key = ?3)
            ON CONFLICT (owner, key) DO UPDATE SET due = ?4, is_new = ?5, data = ?6
        """
        key, deal, due, is_new, data = card
        self._rows(sql, key, deal, due.isoformat(), is_new, data, today.isoformat())
        self._trim("drill_cards", MOST_CARDS)

    def drop_card(self, key: str) -> None:
        self._rows("DELETE FROM drill_cards WHERE owner = ? AND key = ?", key)

    def _trim(self, table: str, most: int) -> None:
        oldest = f"SELECT id FROM {table} WHERE owner = ? ORDER BY id DESC LIMIT -1 OFFSET {most}"
        self._rows(f"DELETE FROM {table} WHERE id IN ({oldest})")


def revise(store: Store, owner: str, change: Callable[[DrillWriter], _Result]) -> _Result:
    """Read and write a visitor's rows in one transaction, and wait until that is on the disk.

    `change` runs on the writer's thread, perhaps twice, so it must be brief and change nothing
    else. Raises `StoreError`, such as `OverQuota`, and then nothing is changed.
    """
    results = []

    def run(connection: sqlite3.Connection) -> int:
        results.append(change(DrillWriter(connection, owner)))
        return 0

    store.write([run, quota.check(store, owner)]).result()
    return results[-1]
