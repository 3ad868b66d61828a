"""Many deals as one file."""

import secrets
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from os import PathLike
from pathlib import Path
from typing import Literal, get_args

from badugi.errors import BadugiError
from badugi.history.phh_writer import to_phh
from badugi.history.record import Record
from badugi.history.stars_writer import to_stars

Format = Literal["phh", "stars"]


def export(records: Iterable[Record], *, to: Format) -> Iterator[str]:
    """The text of a `.phhs` or PokerStars file, a deal at a time."""
    if to not in get_args(Format):
        raise BadugiError(f"there is no format {to!r}: choose phh or stars")
    if to == "stars":
        return map(to_stars, records)
    return (f"[{number}]\n{to_phh(record)}\n" for number, record in enumerate(records, 1))


def export_plainly(records: Iterable[Record], *, to: Format) -> Iterator[str]:
    """As `export`, but a lone deal of PHH is a `.phh` file, with no table around it."""
    rest = iter(records)
    first = list(islice(rest, 2))
    if to == "phh" and len(first) == 1:
        return map(to_phh, first)
    return export(chain(first, rest), to=to)


def write(
    records: Iterable[Record], path: str | PathLike[str], *, to: Format | None = None
) -> None:
    """Save deals in the format `to`, or in the one that the name ends with: .phh, .phhs, .txt.

    A file that is there already is replaced only once the new one is whole.
    """
    path = Path(path)
    to = to or format_of(path)
    texts = export if path.suffix.lower() == ".phhs" else export_plainly
    try:
        in_place = path.exists() and not path.is_file()  # a pipe or a device
        target = path.resolve()
        draft = path if in_place else target.with_name(f".{secrets.token_hex(8)}.part")
        try:
            with draft.open("w", encoding="utf-8") as file:
                file.writelines(texts(records, to=to))
            if not in_place:
                draft.replace(target)
        finally:
            if not in_place:
                draft.unlink(missing_ok=True)
    except OSError as error:
        raise BadugiError(f"cannot write {path}: {error.strerror}") from None


def format_of(path: Path) -> Format:
    formats: dict[str, Format] = {".phh": "phh", ".phhs": "phh", ".txt": "stars"}
    if path.suffix.lower() not in formats:
        raise BadugiError(f"{path} names no format: end it with .phh, .phhs or .txt")
    return formats[path.suffix.lower()]
