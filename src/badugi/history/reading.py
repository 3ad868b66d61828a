"""From files, folders and pasted text to records, a deal at a time."""

import io
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import replace
from os import PathLike
from pathlib import Path
from typing import IO, Any

from badugi.errors import BadugiError
from badugi.history.phh_fields import Fields
from badugi.history.phh_reader import PhhReplay
from badugi.history.record import Record, as_number
from badugi.history.skips import Refused, Skip
from badugi.history.splitting import Passage, check_size, split
from badugi.history.stars_reader import StarsReplay
from badugi.history.stars_text import transcribe

Source = str | PathLike[str] | bytes | IO[bytes]

_SUFFIXES = (".txt", ".phh", ".phhs")
_EXPECTED = "expected PokerStars text ('PokerStars Hand #...') or PHH ('variant = \"FB\"')"


def read(*sources: Source, name: str = "text") -> Iterator[Record | Skip]:
    """Every deal in some paths, folders, bytes or binary files, in order and in flat memory.

    A deal that comes again is skipped. `name` is what a skip calls a source that has no path.
    A path that does not exist is an error, raised before anything is read.
    """
    for source in sources:
        if isinstance(source, (str, PathLike)):
            _check_exists(source)
    return _read_all(sources, name)


def read_text(text: str, *, name: str = "text") -> Iterator[Record | Skip]:
    """Every deal in pasted text."""
    return read(text.encode(errors="replace"), name=name)


def _check_exists(path: str | PathLike[str]) -> None:
    try:
        Path(path).stat()
    except (OSError, ValueError) as error:
        if "\n" in str(path):
            raise BadugiError("this is text, not a path: give it to read_text") from None
        raise BadugiError(f"cannot read {path}: {getattr(error, 'strerror', error)}") from None


def _read_all(sources: Iterable[Source], name: str) -> Iterator[Record | Skip]:
    with closing(_Reader()) as reader:
        for source in sources:
            if isinstance(source, (str, PathLike)):
                yield from reader.read_path(Path(source))
            else:
                stream = io.BytesIO(source) if isinstance(source, bytes) else source
                yield from reader.read_stream(stream, name)


class _Reader:
    """Reads file after file, and remembers the deals that it has met."""

    def __init__(self) -> None:
        # A nameless database spills to disk, where a set of keys would grow without end.
        self._met = sqlite3.connect("", check_same_thread=False)
        self._met.execute("CREATE TABLE met (key PRIMARY KEY, file, title) WITHOUT ROWID")
        self._files = 0

    def close(self) -> None:
        self._met.close()

    def read_path(self, path: Path) -> Iterator[Record | Skip]:
        files = [path]
        if path.is_dir():
            found = (file for file in path.rglob("*") if file.suffix.lower() in _SUFFIXES)
            files = sorted(file for file in found if file.name[0] != "." and file.is_file())
            if not files:
                yield Skip(str(path), 1, "no-deals", "the folder has no .txt, .phh or .phhs file")
        for file in files:
            try:
                check_size(file.stat().st_size)
                with file.open("rb") as stream:
                    yield from self.read_stream(stream, str(file))
            except Refused as error:
                yield Skip(str(file), 1, error.code, str(error))
            except OSError as error:
                yield Skip(str(file), 1, "unreadable", f"the file cannot be read: {error.strerror}")

    def read_stream(self, stream: IO[bytes], name: str) -> Iterator[Record | Skip]:
        self._files += 1
        line = 0
        try:
            for passages in split(stream):
                yield from self._read_passages(passages, name)
                line = passages[-1].line if passages else line
        except Refused as error:
            yield Skip(name, line or 1, error.code, str(error))
        else:
            if not line:
                yield Skip(name, 1, "no-deals", f"no deal found: {_EXPECTED}")

    def _read_passages(self, passages: list[Passage], name: str) -> list[Record | Skip]:
        """Each stage runs over all the deals before the next: the processor's caches then hold
        its code, and reading takes a fifth less time."""
        stages: tuple[Callable[[Any, Passage], Any], ...] = (
            lambda _, at: (transcribe if at.is_stars else Fields)(at.text(), at.line),
            lambda parsed, at: (StarsReplay if at.is_stars else PhhReplay)(parsed),
            lambda replay, _: replay.record(),
            lambda record, at: self._meet(record, at.title),
        )
        items: list[Any] = [None] * len(passages)
        for stage in stages:
            for nth, passage in enumerate(passages):
                try:
                    if not isinstance(items[nth], Skip):
                        items[nth] = stage(items[nth], passage)
                except BadugiError as error:
                    code = error.code if isinstance(error, Refused) else "illegal"
                    items[nth] = Skip(name, passage.line, code, str(error))
        return items

    def _meet(self, record: Record, title: str) -> Record:
        row = record.key, self._files, title
        if self._met.execute("INSERT OR IGNORE INTO met VALUES (?, ?, ?)", row).rowcount:
            return record
        # Two short deals with no number can look the same. Two tables of one file are two deals.
        twin = self._met.execute("SELECT 1 FROM met WHERE key = ? AND file = ? AND title != ?", row)
        if title and twin.fetchone() and record.id == replace(record, id="").id:
            return self._meet(replace(record, id=as_number(f"{record.id} {title}")), title)
        raise Refused("duplicate", "this deal has been read already")
