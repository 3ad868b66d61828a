"""Whether the database works, and what it takes up."""

import shutil
import sqlite3
from concurrent.futures import Future

from typing_extensions import TypedDict

from badugi.store import backups, files, migrations
from badugi.store.database import Store, StoreReader
from badugi.store.errors import explaining

_IMPORTERS_LISTED = 5
_COUNTS = """
    SELECT
        (SELECT count(*) FROM deals),
        (SELECT count(*) FROM tables),
        (SELECT count(*) FROM tournaments),
        (SELECT count(*) FROM profiles WHERE NOT is_deleted),
        (SELECT count(*) FROM clubs)
"""


class Holdings(TypedDict):
    database_bytes: int
    """With its log."""
    other_bytes: int
    """The other files in its folder, such as the copy from before an upgrade."""
    free_bytes: int
    disk_bytes: int
    backed_up: int | None
    deals: int
    """Each person's copy counts."""
    tables: int
    tournaments: int
    profiles: int
    clubs: int


def try_out(store: Store) -> Future[int]:
    """Read the file, and write to it what it holds already. If not, fails with `StoreError`."""

    def read_and_write(connection: sqlite3.Connection) -> int:
        # A reader opens the file by its name. The writer would never see that it is gone.
        list(store.read("SELECT id FROM tables LIMIT 1"))
        connection.execute(f"PRAGMA user_version = {migrations.version_of(connection)}")
        return 0

    return store.write([read_and_write])


def holdings(store: StoreReader) -> Holdings:
    folder = store.path.parent
    ((deals, tables, tournaments, profiles, clubs),) = store.read(_COUNTS)
    with explaining("measure the data folder"):
        sizes = {file.name: file.stat().st_size for file in folder.iterdir() if file.is_file()}
        disk, backed_up = shutil.disk_usage(folder), backups.last_made(folder)
    own = sum(sizes.get(files.NAME + ending, 0) for ending in ("", "-wal", "-shm"))
    return {
        "database_bytes": own,
        "other_bytes": sum(sizes.values()) - own,
        "free_bytes": disk.free,
        "disk_bytes": disk.total,
        "backed_up": backed_up,
        "deals": deals,
        "tables": tables,
        "tournaments": tournaments,
        "profiles": profiles,
        "clubs": clubs,
    }


def largest_importers(store: StoreReader) -> list[tuple[str, int]]:
    """The visitors who use most of their quota, each with the bytes that they use."""
    sql = "SELECT owner, bytes FROM brought WHERE bytes > 0 ORDER BY bytes DESC LIMIT ?"
    return list(store.read(sql, [_IMPORTERS_LISTED]))
