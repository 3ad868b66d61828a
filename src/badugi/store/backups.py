"""Backing the database up, and saving what is left of a damaged one. Neither changes it."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, suppress
from datetime import UTC, datetime
from pathlib import Path
from typing import Any, NamedTuple

from badugi.store import deals, files, migrations
from badugi.store.database import apply
from badugi.store.errors import StoreError, explaining

_NOTE = "backed.up"
_DATED_NAME = "badugi-%Y-%m-%d-%H%M%S.sqlite3"
_ANY_DATED_NAME = "badugi-????-??-??-??????.sqlite3"
_ROWS_IN_ONE_HOLE = 100_000
"""After so many unreadable ids in a row, a table is taken to have been cut off."""
_MADE_AFRESH = {"deals", "seats", "brought", "grades", "adopted"}
"""A salvage numbers the deals anew, so it does not copy what is worked out from them."""
_CARDS_OF_LOST_DEALS = """
    DELETE FROM drill_cards
    WHERE deal NOT NULL AND (owner, deal) NOT IN (SELECT owner, key FROM deals)
"""


class Backup(NamedTuple):
    bytes: int
    tables: int
    deals: int
    """Each person's copy counts."""


def back_up(folder: Path, copy: Path, *, salvage: bool = False) -> Backup:
    """Copy the database in `folder` as it is now, though a server may be writing to it.

    With `salvage`, make a new database of the rows that can still be read. An earlier backup of
    that name is replaced once this one is checked. Raises `StoreError`, and then changes nothing.
    """
    path = folder / files.NAME
    with explaining(f"back up {path} to {copy}"):
        files.check_exists(folder)
        if copy.resolve().parent == folder.resolve() and _is_in_use(copy.resolve().name):
            raise StoreError(f"{copy} is the card room's own file: give the backup another name")
        if not files.may_be_replaced(copy):
            raise StoreError(f"{copy} exists, and is no backup: give the backup another name")
        files.check_before_opening(path)
        if salvage:
            _salvage(path, copy)
        else:
            files.save_copy(path, copy)
            _note_time(folder)
        with closing(files.connect_to_read(copy)) as made:
            sql = "SELECT (SELECT count(*) FROM tables), (SELECT count(*) FROM deals)"
            return Backup(copy.stat().st_size, *made.execute(sql).fetchone())


def back_up_in_rotation(folder: Path, shelf: Path, keep: int) -> tuple[Path, Backup]:
    """Add a backup to the folder `shelf`, named by the time in UTC, and keep only the latest.

    Raises `StoreError` as `back_up` does, and then deletes no backup. Other files are left alone.
    """
    copy = shelf / datetime.now(UTC).strftime(_DATED_NAME)
    with explaining(f"keep backups in {shelf}"):
        if shelf.exists() and not shelf.is_dir():
            raise StoreError(f"{shelf} is a file: with --keep, name a folder for the backups")
        shelf.mkdir(mode=0o700, parents=True, exist_ok=True)
        for unfinished in shelf.glob(f"{_ANY_DATED_NAME}.*.partial*"):  # of one that was killed
            unfinished.unlink()
        made = back_up(folder, copy)
        others = sorted(set(shelf.glob(_ANY_DATED_NAME)) - {copy}, reverse=True)
        for old in others[keep - 1 :]:
            old.unlink()
    return copy, made


def last_made(folder: Path) -> int | None:
    """When the database in `folder` was last backed up, in seconds since 1970."""
    note = folder / _NOTE
    return int(note.stat().st_mtime) if note.exists() else None


def _note_time(folder: Path) -> None:
    with suppress(OSError):  # a folder that is only readable can still be backed up
        (folder / _NOTE).unlink(missing_ok=True)  # it may be another user's
        (folder / _NOTE).touch()


def _is_in_use(name: str) -> bool:
    return name in (files.NAME, "server.lock", _NOTE) or name.startswith(f"{files.NAME}-")


def _salvage(path: Path, copy: Path) -> None:
    """Each deal is stored afresh from its record, so damage to any index or figure costs none."""
    with closing(files.connect_to_read(path)) as old:
        old.execute("PRAGMA writable_schema = ON")  # or a file that was cut off would not open
        old.text_factory = lambda data: data.decode(errors="replace")
        try:
            old.execute("SELECT rowid FROM deals LIMIT 0")
        except sqlite3.DatabaseError:
            raise StoreError(f"nothing can be read of {path}: its first page is lost") from None
        version = migrations.version_of(old)
        if version > migrations.LATEST:
            raise StoreError(f"{path} is from a newer version of Badugi: upgrade to salvage it")
        with files.whole_or_absent(copy) as partial, closing(sqlite3.connect(partial)) as new:
            migrations.migrate(new, partial)
            with new:
                _copy_tables(old, new)
                _copy_deals(old, new, "checksum" if version > 1 else "NULL")
                new.execute(_CARDS_OF_LOST_DEALS)


def _copy_tables(old: sqlite3.Connection, new: sqlite3.Connection) -> None:
    """An older database has only some of the tables, and of their columns."""
    for table in sorted(_table_names(old) & _table_names(new) - _MADE_AFRESH):
        names = [f'"{row[1]}"' for row in old.execute(f"PRAGMA table_info({table})")]
        columns, values = ", ".join(names), ", ".join("?" * len(names))
        rows = _rows if _has_ids(new, table) else _rows_before_hole
        sql = f"INSERT OR IGNORE INTO {table} ({columns}) VALUES ({values})"
        new.executemany(sql, rows(old, table, columns))


def _table_names(connection: sqlite3.Connection) -> set[str]:
    sql = "SELECT name FROM sqlite_master WHERE type = 'table' AND name NOT LIKE 'sqlite%'"
    return {name for (name,) in connection.execute(sql)}


def _has_ids(connection: sqlite3.Connection, table: str) -> bool:
    sql = "SELECT sql NOT LIKE '%WITHOUT ROWID%' FROM sqlite_master WHERE name = ?"
    return bool(connection.execute(sql, [table]).fetchone()[0])


def _copy_deals(old: sqlite3.Connection, new: sqlite3.Connection, checksum: str) -> None:
    columns = f"owner, source, table_id, number, key, CAST(record AS BLOB), {checksum}"
    for owner, source, table_id, number, *stored in _rows(old, "deals", columns):
        record = deals.opened(*stored)
        if owner is not None and source and not isinstance(record, deals.Damaged):
            apply([deals.insertion(owner, record, source, table_id, number)], new)


def _rows(connection: sqlite3.Connection, table: str, columns: str) -> Iterator[list[Any]]:
    """Every row that can be reached by its id. One to a query, since a failure ends a query."""
    sql = f"SELECT rowid, {columns} FROM {table} WHERE rowid = ?"
    following = f"SELECT min(rowid) FROM {table} WHERE rowid > ?"
    id, misses = 0, 0
    while misses < _ROWS_IN_ONE_HOLE:
        try:
            (next_id,) = connection.execute(following, [id]).fetchone()
        except sqlite3.DatabaseError:
            next_id = id + 1
        if next_id is None:
            return
        id, misses = max(next_id, id + 1), misses + 1
        with suppress(sqlite3.DatabaseError):
            for _, *row in connection.execute(sql, [id]).fetchall():
                misses = 0
                yield row


def _rows_before_hole(connection: sqlite3.Connection, table: str, columns: str) -> Iterator[Any]:
    """For a table with no ids by which to step over one."""
    with suppress(sqlite3.DatabaseError):
        yield from connection.execute(f"SELECT {columns} FROM {table}")
