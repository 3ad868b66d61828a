"""What happens to stored deals when a guest is merged into a profile, or a profile is deleted.

Each is done a batch to a write, since live tables wait behind it, and can be done again if it is
cut short.
"""

import json
import sqlite3
from collections.abc import Iterable
from functools import partial
from zlib import crc32

from badugi.history.record import distinct
from badugi.store.database import Store, StoreReader
from badugi.store.deals import BATCH
from badugi.store.encoding import parsed, to_json
from badugi.store.profiles import NEUTRAL_NAME

_CHOSEN = "id IN (SELECT value FROM json_each(:ids))"
_MOVE = (
    "PRAGMA defer_foreign_keys = ON",  # a drill's card names its deal by owner and key
    f"""
    UPDATE OR IGNORE drill_cards SET owner = :visitor
    WHERE owner = :guest AND deal IN (SELECT key FROM deals WHERE {_CHOSEN})
    """,
    f"""
    DELETE FROM drill_cards
    WHERE owner = :guest AND deal IN (SELECT key FROM deals WHERE {_CHOSEN})
    """,
    f"UPDATE OR IGNORE deals SET owner = :visitor WHERE {_CHOSEN}",
    f"DELETE FROM deals WHERE {_CHOSEN} AND +owner = :guest",  # the profile has these already
    "UPDATE grades SET owner = :visitor WHERE deal IN (SELECT value FROM json_each(:ids))",
)


def move_all(store: Store, guest: str, visitor: str) -> None:
    """Give the guest's deals to the visitor, with their grades and their drills' cards."""
    while store.write([partial(move_some, guest, visitor)]).result():
        pass


def move_some(guest: str, visitor: str, connection: sqlite3.Connection) -> int:
    rows = connection.execute("SELECT id FROM deals WHERE owner = ? LIMIT ?", [guest, BATCH])
    ids = [id for (id,) in rows]
    for sql in _MOVE:
        connection.execute(sql, {"guest": guest, "visitor": visitor, "ids": to_json(ids)})
    return len(ids)


def names_at_tables(store: StoreReader, visitor: str) -> set[tuple[str, str]]:
    """Each game's id with each name that the visitor has in their own deals from it."""
    sql = """
        SELECT DISTINCT
            table_id, json_extract(record, '$.names[' || json_extract(record, '$.seat') || ']')
        FROM deals WHERE owner = ? AND source = 'room' AND bb NOT NULL AND json_valid(record)
    """
    return {(game, name) for game, name in store.read(sql, [visitor]) if isinstance(name, str)}


def make_nameless(store: Store, visitor: str, names: Iterable[tuple[str, str]]) -> None:
    """In everyone else's deals from each of these games, put the neutral name for that name."""
    sql = """
        SELECT id FROM deals CROSS JOIN seats ON deal = id
        WHERE table_id = ? AND name = ? AND +owner != ?
    """
    for game, name in names:
        if name.startswith(NEUTRAL_NAME):
            continue
        ids = [id for (id,) in store.read(sql, [game, name, visitor])]
        for start in range(0, len(ids), BATCH):
            batch = ids[start : start + BATCH]
            store.write([partial(_rename, game, id, name) for id in batch]).result()


def _rename(game: str, id: int, name: str, connection: sqlite3.Connection) -> int:
    """A damaged deal is left as it is. The key stays true: a deal with a time has no name in it."""
    sql = "SELECT CAST(record AS BLOB), checksum FROM deals WHERE id = ? AND table_id = ?"
    data, checksum = connection.execute(sql, [id, game]).fetchone() or (b"", None)
    record = parsed(data) if checksum in (None, crc32(data)) else None
    if not isinstance(record, dict) or not isinstance(names := record.get("names"), list):
        return 0
    if name not in names or names.index(name) == record.get("seat"):  # its owner took the name too
        return 0
    neutral = names[names.index(name)] = distinct([*names, NEUTRAL_NAME])[-1]
    text = json.dumps(record, separators=(",", ":"))
    checksum = None if checksum is None else crc32(text.encode())
    connection.execute(
        "UPDATE deals SET record = ?, checksum = ? WHERE id = ?", [text, checksum, id]
    )
    connection.execute("UPDATE seats SET name = ? WHERE deal = ? AND name = ?", [neutral, id, name])
    # They may speak of that player, and can always be made again.
    connection.execute("DELETE FROM grades WHERE deal = ? AND (mistakes OR player = ?)", [id, name])
    return 1
