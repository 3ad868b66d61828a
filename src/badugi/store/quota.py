"""How much visitors may bring in by import and by hand. Deals that they play here are free."""

import shutil
import sqlite3
from functools import partial
from pathlib import Path

from badugi.store.database import Change, Store
from badugi.store.errors import StoreError

EACH_VISITOR = 2**30
WHOLE_DATABASE = 8 * 2**30
"""Anyone can become a new visitor by dropping a cookie, so there is a bound on them all."""
SPARE_DISK = 2**28
"""What is always left for the live tables."""

_DATABASE_SIZE = """
    SELECT (page_count - freelist_count) * page_size
    FROM pragma_page_count, pragma_freelist_count, pragma_page_size
"""


class OverQuota(StoreError):
    """No more deals are taken, from this visitor or from anyone."""


def check(store: Store, owner: str) -> Change:
    """Write this last, with the owner's new deals: it fails the write if they are too much."""
    return partial(_check, store.path.parent, owner)


def has_room(folder: Path, size: int) -> bool:
    """Whether so many more bytes leave the live tables their part of the disk."""
    return shutil.disk_usage(folder).free >= size + SPARE_DISK


def check_own_size(size: float) -> None:
    """Raises `OverQuota` if one visitor may not bring in so many bytes."""
    if size > EACH_VISITOR:
        quota = f"your imported and entered deals may take up {EACH_VISITOR / 2**30:g} GiB"
        raise OverQuota(f"{quota}: delete some to make room")


def _check(folder: Path, owner: str, connection: sqlite3.Connection) -> int:
    sql = "SELECT total(bytes) FROM brought WHERE owner = ?"
    check_own_size(connection.execute(sql, [owner]).fetchone()[0])
    if connection.execute(_DATABASE_SIZE).fetchone()[0] > WHOLE_DATABASE:
        limit = f"{WHOLE_DATABASE / 2**30:g} GiB"
        raise OverQuota(f"this card room holds {limit}, and takes in no more deals")
    if not has_room(folder, 0):
        raise OverQuota("the server's disk has no room for more deals")
    return 0
