"""From files, folders and pasted text to records, a deal at a time."""

import io
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from os import PathLike
from pathlib import Path
from typing import IO, Any

from badugi.errors import BadugiError
from badugi.history.duplicates import SeenDeals
from badugi.history.formats import FORMATS, SUFFIXES
from badugi.history.record import Record
from badugi.history.skips import Skip, SkipError, code_of
from badugi.history.splitting import Passage, Splitter, check_size

Readable = str | PathLike[str] | bytes | IO[bytes]
BLOCK = 2**16
"""Bytes to read at once: some dozens of deals."""

_EXPECTED = "expected PokerStars text ('PokerStars Hand #...') or PHH ('variant = \"FB\"')"


def read(*sources: Readable, name: str = "text") -> Iterator[Record | Skip]:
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


def _read_all(sources: Iterable[Readable], name: str) -> Iterator[Record | Skip]:
    with closing(SeenDeals()) as seen:
        for source in sources:
            if isinstance(source, (str, PathLike)):
                yield from _read_path(Path(source), seen)
            else:
                stream = io.BytesIO(source) if isinstance(source, bytes) else source
                yield from _read_stream(stream, name, seen)


def _read_path(path: Path, seen: SeenDeals) -> Iterator[Record | Skip]:
    files = [path]
    if path.is_dir():
        found = (file for file in path.rglob("*") if file.suffix.lower() in SUFFIXES)
        files = sorted(file for file in found if file.name[0] != "." and file.is_file())
        if not files:
            yield Skip(str(path), 1, "no-deals", "the folder has no .txt, .phh or .phhs file")
    for file in files:
        try:
            check_size(file.stat().st_size)
            with file.open("rb") as stream:
                yield from _read_stream(stream, str(file), seen)
        except SkipError as error:
            yield Skip(str(file), 1, error.code, str(error))
        except OSError as error:
            yield Skip(str(file), 1, "unreadable", f"the file cannot be read: {error.strerror}")


def _read_stream(stream: IO[bytes], name: str, seen: SeenDeals) -> Iterator[Record | Skip]:
    seen.start_next_file()
    reader = FileReader(name)
    while not reader.is_done:
        yield from reader.feed(stream.read(BLOCK), seen)


class FileReader:
    """Reads one file a block at a time. It pickles, so another process can go on from there."""

    def __init__(self, name: str) -> None:
        self.is_done = False
        self._name = name
        self._splitter = Splitter()
        self._last_line = 0  # where the latest deal began

    def feed(self, data: bytes, seen: SeenDeals) -> list[Record | Skip]:
        """The deals that end in this block. An empty one ends the file.

        A `Skip` comes last if the file has no deal, or is too large.
        """
        try:
            passages = self._splitter.feed(data)
        except SkipError as error:
            self.is_done = True
            return [Skip(self._name, self._last_line or 1, error.code, str(error))]
        self.is_done = self._splitter.is_done
        if passages:
            self._last_line = passages[-1].line
        elif self.is_done and not self._last_line:
            return [Skip(self._name, 1, "no-deals", f"no deal found: {_EXPECTED}")]
        return _read_passages(passages, self._name, seen)


def _read_passages(passages: list[Passage], name: str, seen: SeenDeals) -> list[Record | Skip]:
    """A record or a skip for each passage of the file `name`."""
    # Each stage runs over all the deals before the next: the processor's caches then hold its
    # code, and reading takes a fifth less time.
    stages: tuple[Callable[[Any, Passage], Any], ...] = (
        lambda _, passage: FORMATS[passage.format].parse(passage.text(), passage.line),
        lambda parsed, passage: FORMATS[passage.format].replay(parsed),
        lambda record, passage: seen.admit(record, passage.title),
    )
    items: list[Any] = [None] * len(passages)
    for stage in stages:
        for at, passage in enumerate(passages):
            if isinstance(items[at], Skip):
                continue
            try:
                items[at] = stage(items[at], passage)
            except BadugiError as error:
                items[at] = Skip(name, passage.line, code_of(error), str(error))
    return items
