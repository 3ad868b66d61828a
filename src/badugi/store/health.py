"""Whether the database works, and what it takes up."""

import sqlite3
from concurrent.futures import Future

from badugi.store import migrations
from badugi.store.database import Store


def try_out(store: Store) -> Future[int]:
    """Read the file, and write to it what it holds already. Fails with `StoreError` if it cannot."""

    def read_and_write(connection: sqlite3.Connection) -> int:
        # A reader opens the file by its name. The writer would never see that it is gone.
        list(store.read("SELECT id FROM tables LIMIT 1"))
        connection.execute(f"PRAGMA user_version = {migrations.version_of(connection)}")
        return 0

    return store.write([read_and_write])
