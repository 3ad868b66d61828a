"""Telling a deal that has been read already from a new one."""

import sqlite3
from dataclasses import replace

from badugi.history.record import Record, as_number
from badugi.history.skips import SkipError


class SeenDeals:
    """The keys of the deals read so far, in a database, since a set would grow without end.

    With no `path` it vanishes when closed. With one, another process can go on from there.
    """

    def __init__(self, path: str = "") -> None:
        self._database = sqlite3.connect(path, check_same_thread=False)
        self._database.executescript(
            """
            PRAGMA journal_mode = OFF;
            PRAGMA synchronous = OFF;
            CREATE TABLE IF NOT EXISTS seen (key PRIMARY KEY, file, title) WITHOUT ROWID
            """
        )
        self._is_kept = bool(path)
        self._file = 0

    def start_next_file(self) -> None:
        self._file += 1

    def admit(self, record: Record, title: str) -> Record:
        """Note a deal and give it back, or raise `SkipError` if it has been seen.

        `title` is that of its table in a `.phhs` file. Two short deals with no number can look
        the same, but two tables of one file are two deals: the second gets an id of its own.
        """
        row = record.key, self._file, title
        if self._database.execute("INSERT OR IGNORE INTO seen VALUES (?, ?, ?)", row).rowcount:
            return record
        twins = "SELECT 1 FROM seen WHERE key = ? AND file = ? AND title != ?"
        if title and self._database.execute(twins, row).fetchone() and not _is_numbered(record):
            return self.admit(replace(record, id=as_number(f"{record.id} {title}")), title)
        raise SkipError("duplicate", "this deal has been read already")

    def close(self) -> None:
        if self._is_kept:
            self._database.commit()
        self._database.close()


def _is_numbered(record: Record) -> bool:
    """Whether its id came from the file, and was not made from the deal itself."""
    return record.id != replace(record, id="").id
