"""The store's failures, in words for whoever runs it."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager

from badugi.errors import BadugiError


class StoreError(BadugiError):
    """The database cannot be opened or written. What it held is unharmed."""


@contextmanager
def explaining(attempt: str, advice: str = "") -> Iterator[None]:
    """Turn a failure of the disk or of SQLite into a `StoreError`: "cannot <attempt>: <cause>"."""
    try:
        yield
    except (OSError, sqlite3.Error) as error:
        cause = error.strerror if isinstance(error, OSError) else error
        raise StoreError(f"cannot {attempt}: {cause}{advice}") from error
