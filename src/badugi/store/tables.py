"""The room's tables, each stored whole as it stands now."""

import json
from typing import Any

from badugi.store.database import Statement, Store
from badugi.store.encoding import to_json


def save(table_id: str, state: dict[str, Any]) -> Statement:
    sql = "INSERT INTO tables VALUES (?, ?) ON CONFLICT (id) DO UPDATE SET state = excluded.state"
    return sql, (table_id, to_json(state))


def save_chat(table_id: str, lines: list[dict[str, Any]]) -> Statement:
    return "REPLACE INTO chats VALUES (?, ?)", (table_id, to_json(lines))


def add_member(table_id: str, visitor: str, time: int) -> Statement:
    return "REPLACE INTO members VALUES (?, ?, ?)", (visitor, table_id, time)


def load(store: Store, table_id: str) -> tuple[dict[str, Any], list[dict[str, Any]]] | None:
    """The state and the chat."""
    sql = "SELECT state, lines FROM tables LEFT JOIN chats ON table_id = id WHERE id = ?"
    for state, lines in store.read(sql, [table_id]):
        return json.loads(state), json.loads(lines or "[]")
    return None


def joined_by(store: Store, visitor: str, most: int) -> dict[str, dict[str, Any]]:
    """The states of a visitor's tables by id, the latest first."""
    sql = """
        SELECT id, state FROM members JOIN tables ON id = table_id
        WHERE visitor = ? ORDER BY joined DESC LIMIT ?
    """
    return {table_id: json.loads(state) for table_id, state in store.read(sql, [visitor, most])}
