"""On a bot author's machine: the cookie of each seat that `badugi seat` has taken in some room."""

import secrets
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from hashlib import sha256
from pathlib import Path

from badugi.store.errors import explaining
from badugi.store.lock import take_lock

_VERSION = 1


@contextmanager
def holding(folder: Path, seat: str) -> Iterator[str | None]:
    """The seat's secret, which is the same each time, or None while another process holds it."""
    path = folder / "seats" / sha256(seat.encode(errors="replace")).hexdigest()[:32]
    keeping = f"keep the bot's seat in {path}"
    with explaining(keeping):
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        file = sqlite3.connect(path, timeout=0, isolation_level=None)
    with closing(file):
        with explaining(keeping):
            secret = _secret_in(file) if take_lock(file) else None
        yield secret


def _secret_in(file: sqlite3.Connection) -> str:
    file.execute("PRAGMA locking_mode = EXCLUSIVE")  # so that the lock outlasts the commit
    if not file.execute("PRAGMA user_version").fetchone()[0]:
        file.execute("CREATE TABLE seat AS SELECT ? AS secret", [secrets.token_urlsafe(32)])
        file.execute(f"PRAGMA user_version = {_VERSION}")
    file.execute("COMMIT")
    return str(file.execute("SELECT secret FROM seat").fetchone()[0])
