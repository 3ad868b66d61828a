"""The room's tables, each stored whole as it stands now."""

import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from typing import Any, NamedTuple

from badugi.history.record import Record
from badugi.store import deals
from badugi.store.database import Change, Store
from badugi.store.encoding import parsed, to_json

MAIN_PART = "tournament"
"""Of a tournament: the part that holds its players."""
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
    listing: Iterable[Change] = (),
    chat: Sequence[Mapping[str, object]] | None = None,
    new_members: Iterable[str] = (),
    ended: Iterable[EndedDeal] = (),
    results: Iterable[Change] = (),
) -> Future[int]:
    """Store a table's state and, with it or not at all, whatever else is given.

    `chat` replaces the stored lines, and `new_members` are visitors who have just joined. `results`
    come from `store.results`.
    The future is done once all is on the disk, or fails with `StoreError`.
    """
    changes = [
        *beside_state(table_id, new_members, ended),
        *results,
        (_SAVE_STATE, (table_id, to_json(state))),
    ]
    if chat is not None:
        changes.append(("REPLACE INTO chats VALUES (?, ?)", (table_id, to_json(chat))))
    return store.write([*changes, *listing])


def beside_state(id: str, new_members: Iterable[str], ended: Iterable[EndedDeal]) -> list[Change]:
    """For this package: what tables and tournaments store alike."""
    changes = [
        deals.insertion(owner, record, "room", id, deal.number)
        for deal in ended
        for owner, record in deal.records.items()
    ]
    for visitor in new_members:
        changes.append(("REPLACE INTO members VALUES (?, ?, ?)", (visitor, id, int(time.time()))))
    return changes


def load(store: Store, table_id: str) -> tuple[dict[str, Any], list[Any]] | None:
    """A table's state and its lines of chat, or None if there is none. A damaged part is empty."""
    sql = """
        SELECT CAST(state AS BLOB), CAST(ifnull(lines, '[]') AS BLOB)
        FROM tables LEFT JOIN chats ON table_id = id WHERE id = ?
    """
    for state, lines in store.read(sql, [table_id]):
        return parsed(state) or {}, parsed(lines) or []
    return None


def joined_by(store: Store, visitor: str) -> Iterator[tuple[str, dict[str, Any]]]:
    """The id of each of a visitor's games, the latest first, with its state as in `load`.

    For a tournament, that is its main part.
    """
    sql = """
        SELECT table_id, CAST(coalesce(tables.state, part.state, '') AS BLOB) FROM members
        LEFT JOIN tables ON id = table_id
        LEFT JOIN tournament_parts AS part ON tournament = table_id AND name = ?
        WHERE visitor = ? ORDER BY joined DESC
    """
    return ((id, parsed(state) or {}) for id, state in store.read(sql, [MAIN_PART, visitor]))
