"""Many deals as one file."""

import secrets
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from os import PathLike
from pathlib import Path

from badugi.errors import BadugiError
from badugi.history.formats import FORMATS, FormatName, format_named, format_of
from badugi.history.record import Record


def export(records: Iterable[Record], *, to: FormatName) -> Iterator[str]:
    """The text of a `.phhs` or PokerStars file, a deal at a time.

    Raises `BadugiError` at once if there is no such format.
    """
    format = format_named(to)
    return (format.write_entry(record, number) for number, record in enumerate(records, 1))


def export_plainly(records: Iterable[Record], *, to: FormatName) -> Iterator[str]:
    """As `export`, but a lone deal of PHH is a `.phh` file, with no table around it."""
    rest = iter(records)
    first = list(islice(rest, 2))
    if len(first) == 1:
        return map(format_named(to).write, first)
    return export(chain(first, rest), to=to)


def write(
    records: Iterable[Record], path: str | PathLike[str], *, to: FormatName | None = None
) -> None:
    """Save deals in the format `to`, or in the one that the name ends with: .phh, .phhs, .txt.

    A file that is there already is replaced only once the new one is whole. Raises `BadugiError`
    if the format is not known or the file cannot be written.
    """
    path = Path(path)
    to = to or format_of(path)
    is_named_for_many = path.suffix.lower() == FORMATS["phh"].suffix_for_many
    texts = export(records, to=to) if is_named_for_many else export_plainly(records, to=to)
    try:
        if path.exists() and not path.is_file():  # a pipe or a device
            _write_texts(texts, path)
        else:
            _replace_whole(texts, path.resolve())
    except OSError as error:
        raise BadugiError(f"cannot write {path}: {error.strerror}") from None


def _replace_whole(texts: Iterable[str], path: Path) -> None:
    draft = path.with_name(f".{secrets.token_hex(8)}.part")
    try:
        _write_texts(texts, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def _write_texts(texts: Iterable[str], path: Path) -> None:
    with path.open("w", encoding="utf-8") as file:
        file.writelines(texts)
