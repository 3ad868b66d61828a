"""The database as files: checks before SQLite opens it, and copies that are whole or absent."""

import glob
import logging
import os
import sqlite3
import sys
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from badugi.store.errors import HOW_TO_RESTORE, DamagedFile, StoreError

NAME = "badugi.sqlite3"
_SMALLEST_DATABASE = 512
_MAGIC = b"SQLite format 3\0"
_MODE_AT, _WITHOUT_LOG = 18, b"\1"  # in the file's header


def connect_to_read(path: Path) -> sqlite3.Connection:
    address = f"{path.absolute().as_uri()}?mode=ro"
    return sqlite3.connect(address, uri=True, check_same_thread=False)


def check_exists(folder: Path) -> None:
    if not (folder / NAME).exists():
        raise StoreError(f"there is no database in {folder}: name its folder with --data")


def check_before_opening(path: Path) -> None:
    """Guard against two things that SQLite does with no word.

    It takes an emptied file for a new one, so that raises `DamagedFile`. And it writes any log
    that it finds into the file, which would ruin a restored copy. A copy says in its header that
    it has no log, so one that lies beside it is another's, and is set aside.
    """
    if path.exists() and path.stat().st_size < _SMALLEST_DATABASE:
        raise DamagedFile(
            f"{path} has been emptied: put a backup in its place, or delete it to start afresh"
        )
    log = Path(f"{path}-wal")
    if _size(log) and (not path.exists() or _header(path)[_MODE_AT:] == _WITHOUT_LOG):
        aside = log.replace(f"{log}.stale")
        Path(f"{path}-shm").unlink(missing_ok=True)
        logging.getLogger(__name__).warning("The log of an earlier database is now %s.", aside)


def may_be_replaced(path: Path) -> bool:
    """Whether there is nothing here, or a database."""
    return not _size(path) or (path.is_file() and _header(path).startswith(_MAGIC))


def save_copy(path: Path, copy: Path) -> None:
    """Write all that is committed, the log included, to one file. Writers need not wait."""
    with whole_or_absent(copy) as partial, closing(connect_to_read(path)) as source:
        source.execute("VACUUM INTO ?", [str(partial)])


@contextmanager
def whole_or_absent(path: Path) -> Iterator[Path]:
    """Gives an empty file to make a database in. Checked and flushed, it becomes `path`."""
    _discard_partials(path)  # of an attempt that was killed
    descriptor, name = tempfile.mkstemp(".partial", f"{path.name}.", path.absolute().parent)
    os.close(descriptor)
    partial = Path(name)
    try:
        yield partial
        _check_whole(partial)
        _flush(partial, os.O_RDWR)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
        Path(f"{partial}-journal").unlink(missing_ok=True)
    if os.name == "posix":  # elsewhere a folder cannot be opened
        _flush(path.parent, os.O_RDONLY)


def _check_whole(copy: Path) -> None:
    with closing(connect_to_read(copy)) as connection:
        (verdict,) = connection.execute("PRAGMA integrity_check(1)").fetchone()
        if not connection.execute("PRAGMA user_version").fetchone()[0]:
            raise StoreError("there is nothing to copy: the database is not a card room's")
    if verdict != "ok":
        raise DamagedFile(f"the database is damaged ({verdict}): {HOW_TO_RESTORE}")


def _discard_partials(path: Path) -> None:
    for partial in path.parent.glob(f"{glob.escape(path.name)}.*.partial*"):
        partial.unlink(missing_ok=True)


def _size(path: Path) -> int:
    try:
        return path.stat().st_size
    except FileNotFoundError:
        return 0


def _header(path: Path) -> bytes:
    """Closing the file drops this process's locks on it, so ask before SQLite has it open."""
    with path.open("rb") as file:
        return file.read(_MODE_AT + 1)


def _flush(path: Path, mode: int) -> None:
    descriptor = os.open(path, mode)
    try:
        if sys.platform == "darwin":  # where fsync leaves the data in the drive's cache
            import fcntl

            fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
        else:
            os.fsync(descriptor)
    finally:
        os.close(descriptor)
