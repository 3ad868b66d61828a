"""The table of file formats. Reading, writing and the site know a format only through it."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, Literal

from badugi.errors import BadugiError
from badugi.history.phh_parser import PhhFields
from badugi.history.phh_reader import replay_phh
from badugi.history.phh_writer import to_phh
from badugi.history.record import Record
from badugi.history.stars_parser import transcribe
from badugi.history.stars_reader import replay_stars
from badugi.history.stars_writer import to_stars

FormatName = Literal["phh", "stars"]


@dataclass(frozen=True, kw_only=True)
class FileFormat:
    suffix_for_one: str
    suffix_for_many: str
    parse: Callable[[str, int], Any]
    """Takes apart one deal's text, given the number of its first line. May raise `SkipError`."""
    replay: Callable[[Any], Record]
    """Plays what `parse` gave through the referee. May raise any `BadugiError`."""
    write: Callable[[Record], str]
    """One deal, as a file of its own."""
    entry: str = "{text}"
    """How that text stands in a file of many deals, where it has a `number`."""

    def write_entry(self, record: Record, number: int) -> str:
        return self.entry.format(text=self.write(record), number=number)


FORMATS: dict[FormatName, FileFormat] = {
    "phh": FileFormat(
        suffix_for_one=".phh",
        suffix_for_many=".phhs",
        parse=PhhFields,
        replay=replay_phh,
        write=to_phh,
        entry="[{number}]\n{text}\n",
    ),
    "stars": FileFormat(
        suffix_for_one=".txt",
        suffix_for_many=".txt",
        parse=transcribe,
        replay=replay_stars,
        write=to_stars,
    ),
}
SUFFIXES = {
    suffix: name
    for name, format in FORMATS.items()
    for suffix in (format.suffix_for_one, format.suffix_for_many)
}


def format_named(name: FormatName) -> FileFormat:
    """Raises `BadugiError` for a name that is not in the table."""
    if name not in FORMATS:
        raise BadugiError(f"there is no format {name!r}: choose {' or '.join(FORMATS)}")
    return FORMATS[name]


def format_of(path: Path) -> FormatName:
    """The format that a file's name ends with. Raises `BadugiError` if there is none."""
    if path.suffix.lower() not in SUFFIXES:
        raise BadugiError(f"{path} names no format: end it with .phh, .phhs or .txt")
    return SUFFIXES[path.suffix.lower()]
