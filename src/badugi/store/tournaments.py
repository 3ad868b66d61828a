"""The room's tournaments, each stored as it stands now, in named parts."""

from collections.abc import Iterable, Mapping
from concurrent.futures import Future
from typing import Any

from badugi.store.database import Change, Store
from badugi.store.encoding import parsed, to_json
from badugi.store.tables import MAIN_PART as MAIN_PART
from badugi.store.tables import EndedDeal, beside_state

_SAVE = """
    INSERT INTO tournaments VALUES (?, ?)
    ON CONFLICT (id) DO UPDATE SET wakes_at = excluded.wakes_at
"""
_SAVE_PARTS = """
    INSERT INTO tournament_parts VALUES {rows}
    ON CONFLICT (tournament, name) DO UPDATE SET state = excluded.state
"""


def save(
    store: Store,
    id: str,
    parts: Mapping[str, object],
    *,
    listing: Iterable[Change] = (),
    dropped: Iterable[str] = (),
    wakes_at: int | None,
    new_members: Iterable[str] = (),
    ended: Iterable[EndedDeal] = (),
    results: Iterable[Change] = (),
) -> Future[int]:
    """Replace these parts and delete the `dropped` ones, all in one step, as `tables.save` does.

    `wakes_at` is when it must run with nobody connected, in seconds since 1970, or None for never.
    A table with the same id has become this tournament, and is deleted.
    """
    changes: list[Change] = [
        *beside_state(id, new_members, ended),
        *results,
        (_SAVE, (id, wakes_at)),
    ]
    if MAIN_PART in parts:
        changes.append(("DELETE FROM tables WHERE id = ?", [id]))
        changes.append(("DELETE FROM chats WHERE table_id = ?", [id]))
    if parts:  # in one statement, since after each the writer must wait for the GIL
        values = [value for name, part in parts.items() for value in (id, name, to_json(part))]
        changes.append((_SAVE_PARTS.format(rows=", ".join(["(?, ?, ?)"] * len(parts))), values))
    for name in dropped:
        changes.append(
            ("DELETE FROM tournament_parts WHERE tournament = ? AND name = ?", (id, name))
        )
    return store.write([*changes, *listing])


def load(store: Store, id: str) -> dict[str, Any]:
    """Its parts by name, or none if there is no such tournament. A damaged part is None."""
    sql = "SELECT name, CAST(state AS BLOB) FROM tournament_parts WHERE tournament = ?"
    return {name: parsed(state) for name, state in store.read(sql, [id])}


def waking_times(store: Store) -> dict[str, int]:
    """By id, for those that are running or have a time to start."""
    return dict(store.read("SELECT id, wakes_at FROM tournaments WHERE wakes_at NOT NULL"))
