"""The database file: its schema, its one writer, and its readers."""

import os
import sqlite3
import threading
import time
from collections.abc import Iterator, Sequence
from concurrent.futures import Future
from contextlib import closing, contextmanager
from pathlib import Path
from queue import SimpleQueue
from typing import Any, Self

import platformdirs

from badugi.errors import BadugiError

Statement = tuple[str, Sequence[object]]
_Job = tuple[Sequence[Statement], Future[int]]

_GATHERING_SECONDS = 0.004  # between commits: fewer and larger ones cost the room much less

# Step n takes the schema from version n to n + 1. A released step is never edited.
_MIGRATIONS = (
    """
    CREATE TABLE tables (id TEXT PRIMARY KEY, state TEXT NOT NULL);
    CREATE TABLE chats (table_id TEXT PRIMARY KEY, lines TEXT NOT NULL);
    CREATE TABLE members (
        visitor TEXT, table_id TEXT, joined INTEGER NOT NULL, PRIMARY KEY (visitor, table_id)
    ) WITHOUT ROWID;
    CREATE TABLE deals (
        id INTEGER PRIMARY KEY,
        owner TEXT NOT NULL,
        key TEXT NOT NULL,
        source TEXT NOT NULL,
        time INTEGER NOT NULL,
        table_id TEXT,
        number INTEGER,
        game TEXT NOT NULL,
        players INTEGER NOT NULL,
        unit TEXT NOT NULL,
        bb REAL,
        net TEXT,
        position TEXT,
        dealt INTEGER,
        habits TEXT,
        seats TEXT NOT NULL,
        record TEXT NOT NULL,
        UNIQUE (owner, key)
    );
    CREATE INDEX deals_by_time ON deals (
        owner, time, id, source, game, players, unit, bb, net, position, dealt, habits
    );
    CREATE INDEX deals_by_table ON deals (table_id, number) WHERE table_id IS NOT NULL
    """,
)


class StoreError(BadugiError):
    """The database cannot be opened or written. What it held is unharmed."""


def data_folder() -> Path:
    return Path(os.environ.get("BADUGI_DATA") or platformdirs.user_data_dir("badugi", False))


class Store:
    """Writes go to one thread, which commits all that are waiting with a single flush to disk."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / "badugi.sqlite3"
        with self._explaining("open"):
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._connection = self._connect()
            self._migrate()
        self._jobs: SimpleQueue[_Job | None] = SimpleQueue()
        self._writer = threading.Thread(target=self._write_until_closed, daemon=True)
        self._writer.start()

    def write(self, statements: Sequence[Statement]) -> Future[int]:
        """Run all of these or none. Once they are on the disk, gives how many rows changed."""
        done: Future[int] = Future()
        done.set_running_or_notify_cancel()  # a write that is queued cannot be called back
        self._jobs.put((statements, done))
        return done

    def read(self, sql: str, parameters: Sequence[object] = ()) -> Iterator[Any]:
        """Rows, fetched as they are needed. Any thread may read, and none waits for the writer."""
        with self._explaining("read"), closing(self._connect()) as connection:
            yield from connection.execute(sql, parameters)

    def close(self) -> None:
        self._jobs.put(None)
        self._writer.join()
        self._connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _connect(self) -> sqlite3.Connection:
        return sqlite3.connect(self.path, isolation_level=None, check_same_thread=False)

    def _migrate(self) -> None:
        connection = self._connection
        if self._version() > len(_MIGRATIONS):
            connection.close()
            raise StoreError(f"{self.path} is from a newer version of Badugi: upgrade to open it")
        connection.execute("PRAGMA journal_mode = WAL")
        connection.execute("PRAGMA synchronous = FULL")
        while self._version() < len(_MIGRATIONS):
            with connection:
                connection.execute("BEGIN IMMEDIATE")
                version = self._version()  # again: another process may have been first
                for step in _MIGRATIONS[version : version + 1]:
                    for statement in step.split(";"):
                        connection.execute(statement)
                    connection.execute(f"PRAGMA user_version = {version + 1}")

    def _version(self) -> int:
        return int(self._connection.execute("PRAGMA user_version").fetchone()[0])

    def _write_until_closed(self) -> None:
        while True:
            waiting = [self._jobs.get()]
            while not self._jobs.empty():
                waiting.append(self._jobs.get())
            if jobs := [job for job in waiting if job]:
                self._commit(jobs)
            if None in waiting:
                return
            time.sleep(_GATHERING_SECONDS)

    def _commit(self, jobs: list[_Job]) -> None:
        try:
            with self._explaining("write to"), self._connection as connection:
                connection.execute("BEGIN IMMEDIATE")
                changes = [
                    sum(connection.execute(*statement).rowcount for statement in statements)
                    for statements, _ in jobs
                ]
        except Exception as error:
            for _, done in jobs:
                done.set_exception(error)
        else:
            for (_, done), changed in zip(jobs, changes, strict=True):
                done.set_result(changed)

    @contextmanager
    def _explaining(self, verb: str) -> Iterator[None]:
        try:
            yield
        except (OSError, sqlite3.Error) as error:
            # Once running, the message may reach a browser, which has no business with our paths.
            name = self.path if verb == "open" else "the database"
            reason = error.strerror if isinstance(error, OSError) else error
            raise StoreError(f"cannot {verb} {name}: {reason}") from error


@contextmanager
def open_for_server(folder: Path, address: str) -> Iterator[Store]:
    """The store, for the one server that may run on it, which listens at `address`."""
    with Store(folder) as store, _sole_server(folder, address):
        yield store


@contextmanager
def _sole_server(folder: Path, address: str) -> Iterator[None]:
    """Keep a second server away from this data. The lock ends with the process, however it ends."""
    note = folder / "server.address"
    with closing(sqlite3.connect(folder / "server.lock", timeout=0, isolation_level=None)) as lock:
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError:
            where = f" at {note.read_text()}" if note.exists() else ""
            raise StoreError(
                f"a card room is already running{where} on the data in {folder}: "
                "use that one, or give this one another folder with --data"
            ) from None
        try:
            note.write_text(address)
        except OSError as error:
            raise StoreError(f"cannot write to {folder}: {error.strerror}") from error
        yield
