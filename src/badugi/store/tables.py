"""The room's tables, each stored whole as it stands now."""

import json
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from typing import Any, NamedTuple

from badugi.history.record import Record
from badugi.store import deals
from badugi.store.database import Store
from badugi.store.encoding import to_json

_SAVE_STATE = """
    INSERT INTO tables VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET state = excluded.state
"""


class EndedDeal(NamedTuple):
    number: int
    records: Mapping[str, Record]
    """By owner."""


def save(
    store: Store,
    table_id: str,
    state: Mapping[str, Any],
    *,
    chat: Sequence[Mapping[str, object]] | None = None,
    new_members: Iterable[str] = (),
    ended: EndedDeal | None = None,
) -> Future[int]:
    """Store a table's state and, with it or not at all, whatever else is given.

    `chat` replaces the stored lines, and `new_members` are visitors who have just joined.
    The future is done once all is on the disk, or fails with `StoreError`.
    """
    changes = []
    if ended:
        for owner, record in ended.records.items():
            changes.append(deals.insertion(owner, record, "room", table_id, ended.number))
    changes.append((_SAVE_STATE, (table_id, to_json(state))))
    if chat is not None:
        changes.append(("REPLACE INTO chats VALUES (?, ?)", (table_id, to_json(chat))))
    for visitor in new_members:
        member = (visitor, table_id, int(time.time()))
        changes.append(("REPLACE INTO members VALUES (?, ?, ?)", member))
    return store.write(changes)


def load(store: Store, table_id: str) -> tuple[dict[str, Any], list[Any]] | None:
    """A table's state and its lines of chat, or None if there is none. A damaged part is empty."""
    sql = """
        SELECT CAST(state AS BLOB), CAST(ifnull(lines, '[]') AS BLOB)
        FROM tables LEFT JOIN chats ON table_id = id WHERE id = ?
    """
    for state, lines in store.read(sql, [table_id]):
        return _parsed(state) or {}, _parsed(lines) or []
    return None


def joined_by(store: Store, visitor: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """The id and the state of each of a visitor's tables, the latest first. As in `load`."""
    sql = """
        SELECT id, CAST(state AS BLOB) FROM members JOIN tables ON id = table_id
        WHERE visitor = ? ORDER BY joined DESC
    """
    return ((table_id, _parsed(state) or {}) for table_id, state in store.read(sql, [visitor]))


def _parsed(data: bytes) -> Any:
    try:
        return json.loads(data)
    except ValueError:
        return None
