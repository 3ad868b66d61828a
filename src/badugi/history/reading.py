"""From files, folders and pasted text to records, a deal at a time."""

import codecs
import io
import math
import re
import sqlite3
from collections.abc import Callable, Iterable, Iterator
from contextlib import closing
from dataclasses import dataclass, field
from os import PathLike
from pathlib import Path
from typing import IO

from badugi.errors import BadugiError
from badugi.history.phh_reader import read_phh
from badugi.history.record import Record
from badugi.history.skips import Refused, Skip
from badugi.history.stars_reader import read_stars
from badugi.history.stars_text import HEADER, LONGEST_LINE, TABLE

Source = str | PathLike[str] | bytes | IO[bytes]

MAX_FILE = 4 * 2**30
"""Bytes: about two million deals."""
_MAX_DEAL = 100_000  # characters; a long deal has 5,000
_MAX_PREAMBLE = 2**22  # a file with no deal by then is taken to have none
_SUFFIXES = (".txt", ".phh", ".phhs")
_EXPECTED = "expected PokerStars text ('PokerStars Hand #...') or PHH ('variant = \"FB\"')"

_PHH_TABLE = re.compile(r"""\[\s*([^\W_][\w-]*|"[^"]*"|'[^']*')\s*\]\s*(#.*)?""")
_PHH_FIELD = re.compile(r"""["']?(\w{1,64})["']?\s*=""")
_PHH_START = re.compile(r"""variant ?= ?["'][\w/]+["']""")
_NOT_UTF8 = re.compile("[\udc80-\udcff]")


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
    # A nameless database spills to disk, where a set of keys would grow without end.
    with closing(sqlite3.connect("", check_same_thread=False)) as seen:
        seen.execute("CREATE TABLE keys (key TEXT PRIMARY KEY) WITHOUT ROWID")

        def is_new(record: Record) -> bool:
            return seen.execute("INSERT OR IGNORE INTO keys VALUES (?)", [record.key]).rowcount > 0

        for source in sources:
            if isinstance(source, (str, PathLike)):
                yield from _read_path(Path(source), is_new)
            else:
                stream = io.BytesIO(source) if isinstance(source, bytes) else source
                yield from _read_stream(stream, name, is_new)


def _read_path(path: Path, is_new: Callable[[Record], bool]) -> Iterator[Record | Skip]:
    files = [path]
    if path.is_dir():
        found = (file for file in path.rglob("*") if file.suffix.lower() in _SUFFIXES)
        files = sorted(file for file in found if not file.name.startswith(".") and file.is_file())
        if not files:
            yield Skip(str(path), 1, "no-deals", "the folder has no .txt, .phh or .phhs file")
    for file in files:
        try:
            if file.stat().st_size > MAX_FILE:
                yield Skip(str(file), 1, "too-large", _too_large())
                continue
            with file.open("rb") as stream:
                yield from _read_stream(stream, str(file), is_new)
        except OSError as error:
            yield Skip(str(file), 1, "unreadable", f"the file cannot be read: {error.strerror}")


def _too_large() -> str:
    return f"a file may hold up to {MAX_FILE / 2**30:g} GiB: split this one"


def _read_stream(
    stream: IO[bytes], name: str, is_new: Callable[[Record], bool]
) -> Iterator[Record | Skip]:
    line = 0
    try:
        for deal in _split(_lines(stream)):
            line = deal.line
            try:
                record = deal.read()
            except BadugiError as error:
                code = error.code if isinstance(error, Refused) else "illegal"
                yield Skip(name, line, code, str(error))
                continue
            again = Skip(name, line, "duplicate", "this deal has been read already")
            yield record if is_new(record) else again
    except Refused as error:
        yield Skip(name, line or 1, error.code, str(error))
    else:
        if not line:
            yield Skip(name, 1, "no-deals", f"no deal found: {_EXPECTED}")


def _lines(stream: IO[bytes]) -> Iterator[tuple[int, str]]:
    """Numbered lines, or pieces of those that are too long, however the text was saved."""
    data = stream.read(2**16)
    decoder = io.IncrementalNewlineDecoder(_decoder(data), translate=True)
    number, size, rest = 1, 0, ""
    while data:
        if (size := size + len(data)) > MAX_FILE:
            raise Refused("too-large", _too_large())
        *lines, rest = (rest + decoder.decode(data)).split("\n")
        for line in lines:
            yield number, line if line.isascii() else _mended(line)
            number += 1
        if len(rest) > _MAX_DEAL:
            yield number, rest
            rest = ""
        data = stream.read(2**16)
    yield number, _mended(rest + decoder.decode(b"", final=True))


def _decoder(start: bytes) -> codecs.IncrementalDecoder:
    even, odd = start[:200:2].count(0), start[1:200:2].count(0)
    if start.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        wide = "utf-32-le" if start[0] else "utf-32-be"
    elif start.startswith(codecs.BOM_UTF16_LE) or odd > 50:
        wide = "utf-16-le"
    elif start.startswith(codecs.BOM_UTF16_BE) or even > 50:
        wide = "utf-16-be"
    else:
        return codecs.getincrementaldecoder("utf-8")("surrogateescape")
    return codecs.getincrementaldecoder(wide)("replace")


def _mended(line: str) -> str:
    """Files get pasted together, so each line may have its own encoding, and its own BOM."""
    if _NOT_UTF8.search(line):
        line = line.encode(errors="surrogateescape").decode("cp1252", errors="replace")
    return line.lstrip("\ufeff")


@dataclass(slots=True)
class _Deal:
    """The text of one deal, as it is gathered."""

    line: int
    is_phh: bool
    lines: list[str] = field(default_factory=list)
    size: int = 0
    fields: set[str] = field(default_factory=set)
    complete: bool = False
    """PokerStars: the summary has begun. PHH: so has a table within the deal."""

    def add(self, line: str) -> None:
        self.size += len(line) + 1
        if self.size <= _MAX_DEAL:
            self.lines.append(line)

    def read(self) -> Record:
        if self.size > _MAX_DEAL and "*** SUMMARY ***" not in map(str.strip, self.lines):
            raise Refused("too-large", f"a deal may take up to {_MAX_DEAL:,} characters")
        text = "\n".join(self.lines).rstrip("\x00\x1a \n")
        if not self.is_phh or re.search(r"(?m)^\w+\xa0=", text):  # copied from a web page
            text = text.replace("\xa0", " ")
        return read_phh(text, self.line) if self.is_phh else read_stars(text, self.line)

    @property
    def is_real(self) -> bool:
        """Any file of settings has lines like PHH's."""
        return not self.is_phh or not self.fields.isdisjoint(
            ("variant", "antes", "starting_stacks")
        )


def _split(lines: Iterable[tuple[int, str]]) -> Iterator[_Deal]:
    """Find where each deal begins, so that a broken one costs no other."""
    deal = _Deal(1, is_phh=True)
    patience: float = _MAX_PREAMBLE
    for number, line in lines:
        text = line.strip()[:LONGEST_LINE].replace("\xa0", " ")
        begun = None
        if "#" in text and (header := _stars_header(text, deal)):
            deal.add(text[: header.start()])
            line, begun = line.strip()[header.start() :], _Deal(number, is_phh=False)
        elif not deal.is_phh and not deal.complete and not _PHH_START.fullmatch(text):
            deal.complete = text == "*** SUMMARY ***"
        elif text.startswith("Table '") and TABLE.match(text):  # its first line is lost
            begun = _Deal(number, is_phh=False)
        elif text.startswith("```"):  # the fence around code in a message
            begun = _Deal(number, is_phh=True)
        elif text.startswith("["):
            if _PHH_TABLE.fullmatch(text):
                begun = _Deal(number, is_phh=True)
            elif text[1:2] == "_" or "." in text:
                deal.complete = True
        elif "=" in text and (key := _PHH_FIELD.match(text)):
            repeated = key[1] in deal.fields and (not deal.complete or key[1] == "variant")
            if not deal.is_phh or repeated or not (deal.fields or _is_titled(deal)):
                begun = _Deal(number, is_phh=True)
            (begun or deal).fields.add(key[1])

        if begun:
            if deal.is_real:
                patience = math.inf
                yield deal
            deal = begun
        deal.add(line)
        if (patience := patience - len(line) - 1) < 0 and not deal.is_real:
            raise Refused("no-deals", f"no deal found by line {number:,}: {_EXPECTED}")
    if deal.is_real:
        yield deal


def _stars_header(text: str, deal: _Deal) -> re.Match[str] | None:
    """A file that broke off in mid-line may have had the next pasted onto it."""
    header = HEADER.search(text)
    if header and header.start() and (deal.fields or ' said, "' in text or text[0] == "#"):
        return None
    return header


def _is_titled(deal: _Deal) -> bool:
    return bool(deal.lines and _PHH_TABLE.fullmatch(deal.lines[0].strip()))
