"""The server's lock on a folder of data. Whoever migrates the database holds it too."""

import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from badugi.store.errors import StoreError, code_of, explaining


@contextmanager
def server_lock(folder: Path, address: str | None, advice: str) -> Iterator[None]:
    """Hold the lock, as the server at `address` or as no server. It ends with the process.

    If it is taken, raises a `StoreError` that tells by whom, and gives the advice.
    """
    note = folder / "server.address"
    with explaining(f"write to {folder}"):
        lock = sqlite3.connect(folder / "server.lock", timeout=0, isolation_level=None)
    with closing(lock):
        with explaining(f"write to {folder}"):
            if not take_lock(lock):
                if not note.exists():
                    raise StoreError(f"another Badugi is busy with {folder}: try again shortly")
                running = f"a card room is already running at {note.read_text()}"
                raise StoreError(f"{running} on the data in {folder}: {advice}")
            if address is None:
                note.unlink(missing_ok=True)
            else:
                note.write_text(address)
        yield


def take_lock(lock: sqlite3.Connection) -> bool:
    """Begin a transaction that keeps all others out. False if another has done so."""
    try:
        lock.execute("PRAGMA journal_mode = OFF")
        lock.execute("BEGIN EXCLUSIVE")
    except sqlite3.OperationalError as error:
        if code_of(error) == sqlite3.SQLITE_BUSY:
            return False
        raise
    return True
