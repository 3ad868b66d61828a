"""The database file: its one writer, and its readers."""

import os
import sqlite3
import threading
import time
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import Any, Self

import platformdirs

from badugi.store import files, migrations
from badugi.store.errors import StoreError as StoreError
from badugi.store.errors import code_of, explaining
from badugi.store.lock import server_lock

Change = tuple[str, Sequence[object]] | Callable[[sqlite3.Connection], int]
"""For `Store.write`: a statement, or a function that runs several and tells how much it changed.

Only this package makes them. To others they are tokens, to be written together.
"""
_Job = tuple[Sequence[Change], Future[int]]

_GATHERING_SECONDS = 0.004  # between commits: fewer and larger ones cost the room much less
_QUIET_SECONDS = 2
_TRIES_TO_START_LOG = 100
_SETTINGS = (
    "synchronous = FULL",
    "fullfsync = ON",  # on macOS, where a plain flush stops at the drive's cache
    "foreign_keys = ON",
)
_UPGRADE_ADVICE = ". It is unchanged. An upgrade needs up to three times its size in free space"


def data_folder() -> Path:
    return Path(os.environ.get("BADUGI_DATA") or platformdirs.user_data_dir("badugi", False))


class StoreReader:
    """A database that a `Store` has open, for reading only. Any thread or process may have one."""

    def __init__(self, path: Path) -> None:
        self.path = path

    def read(self, sql: str, parameters: Sequence[object] = ()) -> Iterator[Any]:
        """For this package's operations: rows, as they are needed. None waits for the writer."""
        with (
            explaining("read the database"),  # with no path, since a browser may be told
            closing(files.connect_to_read(self.path)) as connection,
        ):
            yield from connection.execute(sql, parameters)

    def read_named(self, sql: str, parameters: Mapping[str, object]) -> list[dict[str, Any]]:
        """The same, all at once, with names for the parameters and the columns."""
        with explaining("read the database"), closing(files.connect_to_read(self.path)) as reader:
            reader.row_factory = sqlite3.Row
            return [dict(row) for row in reader.execute(sql, parameters)]


class Store(StoreReader):
    """Writes go to one thread, which commits all that are waiting with a single flush to disk."""

    def __init__(self, folder: Path, *, has_lock: bool = False) -> None:
        """Open or create the database. An older one is migrated, under the server's lock.

        Raises `StoreError` if it is damaged or newer, or is older and has a server running on it.
        """
        super().__init__(folder / files.NAME)
        with explaining(f"open {self.path}"), ExitStack() as on_failure:
            _make(folder)
            files.check_before_opening(self.path)
            if not self.path.exists():
                on_failure.callback(_remove_if_empty, self.path)  # or it would pass for emptied
            self._connection = sqlite3.connect(
                self.path, isolation_level=None, check_same_thread=False
            )
            on_failure.callback(self._connection.close)
            self._prepare(has_lock)
            on_failure.pop_all()
        self._jobs: SimpleQueue[_Job | None] = SimpleQueue()
        self._writer = threading.Thread(target=self._write_until_closed, daemon=True)
        self._writer.start()

    def write(self, changes: Sequence[Change]) -> Future[int]:
        """Make all of these or none. Once they are on the disk, gives how many rows changed."""
        done: Future[int] = Future()
        done.set_running_or_notify_cancel()  # a write that is queued cannot be called back
        self._jobs.put((changes, done))
        return done

    def close(self) -> None:
        """Finish the writes that wait, and leave everything in the one file.

        If no other process has it open, the file is also marked as having no log, so that a copy
        of it is safe from the log of a later crash.
        """
        self._jobs.put(None)
        self._writer.join()
        self._try("wal_checkpoint(TRUNCATE)")
        self._try("journal_mode = DELETE")
        self._connection.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def _prepare(self, has_lock: bool) -> None:
        version = migrations.version_of(self._connection)
        if version > migrations.LATEST:
            raise StoreError(f"{self.path} is from a newer version of Badugi: upgrade to open it")
        with ExitStack() as stack:
            if 0 < version < migrations.LATEST:
                if not has_lock:
                    advice = "it is an older version, so stop it, and this one can upgrade the data"
                    stack.enter_context(server_lock(self.path.parent, None, advice))
                stack.enter_context(explaining(f"upgrade {self.path}", _UPGRADE_ADVICE))
            for setting in _SETTINGS:
                self._connection.execute(f"PRAGMA {setting}")
            self._start_log()
            if version < migrations.LATEST:
                migrations.migrate(self._connection, self.path)

    def _start_log(self) -> None:
        """SQLite does not wait its turn here, if another process is opening the file too."""
        for tries_left in reversed(range(_TRIES_TO_START_LOG)):
            try:
                self._connection.execute("PRAGMA journal_mode = WAL")
                # Only a read opens the log. Until then, another store's `close` could end it.
                migrations.version_of(self._connection)
                return
            except sqlite3.OperationalError as error:
                if not tries_left or code_of(error) != sqlite3.SQLITE_BUSY:
                    raise
                time.sleep(_GATHERING_SECONDS)

    def _try(self, pragma: str) -> None:
        """For tidying, which a reader or a full disk may prevent. The log is as safe meanwhile."""
        with suppress(sqlite3.Error):
            self._connection.execute(f"PRAGMA {pragma}").fetchall()

    def _next_job(self) -> _Job | None:
        """A quiet moment brings the file up to date, in case it is copied alone after a crash."""
        try:
            return self._jobs.get(timeout=_QUIET_SECONDS)
        except Empty:
            self._try("wal_checkpoint(PASSIVE)")
            return self._jobs.get()

    def _write_until_closed(self) -> None:
        while True:
            waiting = [self._next_job()]
            while not self._jobs.empty():
                waiting.append(self._jobs.get())
            if jobs := [job for job in waiting if job]:
                self._commit(jobs)
            if None in waiting:
                return
            time.sleep(_GATHERING_SECONDS)

    def _commit(self, jobs: list[_Job]) -> None:
        try:
            with explaining("write to the database"), self._connection as connection:
                connection.execute("BEGIN IMMEDIATE")
                counts = [apply(changes, connection) for changes, _ in jobs]
        except Exception as error:
            if len(jobs) > 1 and code_of(error.__cause__) != sqlite3.SQLITE_BUSY:
                for job in jobs:  # one by one, so that only those at fault fail
                    self._commit([job])
            else:
                for _, done in jobs:
                    done.set_exception(error)
        else:
            for (_, done), count in zip(jobs, counts, strict=True):
                done.set_result(count)


def apply(changes: Sequence[Change], connection: sqlite3.Connection) -> int:
    """For this package: make changes within a transaction. Gives how many rows changed."""
    return sum(
        change(connection) if callable(change) else connection.execute(*change).rowcount
        for change in changes
    )


@contextmanager
def open_for_server(folder: Path, address: str) -> Iterator[Store]:
    """The store, for the one server that may run on it, which listens at `address`.

    Beside another server it raises `StoreError`, before it has touched the database.
    """
    with explaining(f"open {folder}"):
        _make(folder)
    advice = "use that one, or give this one another folder with --data"
    with server_lock(folder, address, advice), Store(folder, has_lock=True) as store:
        yield store


def _remove_if_empty(path: Path) -> None:
    if path.exists() and not path.stat().st_size:
        path.unlink()


def _make(folder: Path) -> None:
    folder.mkdir(mode=0o700, parents=True, exist_ok=True)
