"""The store's failures, in words for whoever runs it."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from badugi.errors import BadugiError

HOW_TO_RESTORE = (
    "stop the room, and put a backup in its place as badugi.sqlite3, or else save what is left of"
    " it with `badugi backup --salvage FILE` and put that there"
)
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
_PRIMARY_CODE = 0xFF  # of SQLite's extended result code


class StoreError(BadugiError):
    """The database cannot be opened, read or written. The attempt has changed nothing."""


class DamagedFile(StoreError):
    """A part of the database file is missing or overwritten."""


@contextmanager
def explaining(attempt: str, advice: str = "") -> Iterator[None]:
    """Turn a failure of the disk or of SQLite into a `StoreError`: "cannot <attempt>: <cause>"."""
    try:
        yield
    except OSError as error:
        raise StoreError(f"cannot {attempt}: {error.strerror}{advice}") from error
    except sqlite3.Error as error:
        code = code_of(error)
        if code in _DAMAGE:
            cause = "damaged, or not a database" if code == sqlite3.SQLITE_NOTADB else "damaged"
            raise DamagedFile(f"cannot {attempt}: it is {cause}: {HOW_TO_RESTORE}") from error
        if code == sqlite3.SQLITE_IOERR:  # SQLite names a full disk only in some places
            advice = f": the disk may be full. Free some space, and try again{advice}"
        raise StoreError(f"cannot {attempt}: {error}{advice}") from error


def code_of(error: BaseException | None) -> int:
    """SQLite's primary result code, or 0 for an error of another kind."""
    return getattr(error, "sqlite_errorcode", 0) & _PRIMARY_CODE
