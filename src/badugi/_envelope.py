"""The envelope of strategies and checkpoints: a title line, a line of JSON, a body, a checksum."""

import hashlib
import json
import os
import re
import tempfile
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any, BinaryIO

from badugi.errors import BadugiError

_CHECKSUM = hashlib.sha256().digest_size
_LONGEST_TITLE = 64
_LONGEST_HEADER = 1 << 20


class StrategyError(BadugiError):
    """A strategy or a checkpoint that cannot be read or written."""


def check_writable(path: Path) -> None:
    """Raise `StrategyError` unless a file can be written at this path."""
    try:
        if path.is_dir():
            raise StrategyError(f"cannot write {path}: it is a folder")
        tempfile.TemporaryFile(dir=path.parent).close()
    except OSError as error:
        raise StrategyError(f"cannot write {path}: {error.strerror}") from None


@dataclass(frozen=True)
class Envelope:
    """One kind of file. Every failure to read or write it is a `StrategyError`."""

    kind: str
    """One word, for the title line and for messages."""
    version: int
    """The one that is written, and the newest that can be read."""
    command: str
    """What makes such files, for messages."""

    def write(self, path: Path, header: dict[str, Any], body: Iterable[bytes | memoryview]) -> None:
        """Whatever happens, `path` holds either all of the old file or all of the new."""
        draft, checksum = path.with_name(path.name + ".part"), hashlib.sha256()
        head = f"badugi {self.kind} {self.version}\n{json.dumps(header, separators=(',', ':'))}\n"
        try:
            with draft.open("wb") as file:
                for piece in (head.encode(), *body):
                    checksum.update(piece)
                    file.write(piece)
                file.write(checksum.digest())
                file.flush()
                os.fsync(file.fileno())
            draft.replace(path)
        except OSError as error:
            raise StrategyError(f"cannot write the {self.kind} {path}: {error.strerror}") from None
        finally:
            with suppress(OSError):
                draft.unlink()

    @contextmanager
    def reading(self, path: Path) -> Iterator["EnvelopeReader"]:
        """Open a file. A KeyError, TypeError or ValueError in the block counts as a bad header."""
        try:
            with path.open("rb") as file:
                reader = EnvelopeReader(self, file, path)
                try:
                    yield reader
                except StrategyError:
                    raise
                except (KeyError, TypeError, ValueError):
                    raise reader.damaged("its header makes no sense") from None
        except OSError as error:
            raise StrategyError(f"cannot read the {self.kind} {path}: {error.strerror}") from None


class EnvelopeReader:
    """Read `header`, then the body with `fill`, and trust neither until `verify` has passed."""

    def __init__(self, envelope: Envelope, file: BinaryIO, path: Path) -> None:
        self._file, self._path, self._kind = file, path, envelope.kind
        title = file.readline(_LONGEST_TITLE)
        match = re.fullmatch(rb"badugi (\w+) (\d+)\n", title)
        if match is None or match[1].decode() != self._kind:
            found = f": it is a {match[1].decode()}" if match else ""
            raise StrategyError(f"{path} is not a {self._kind} from `{envelope.command}`{found}")
        if int(match[2]) > envelope.version:
            raise StrategyError(
                f"{path} is a {self._kind} of version {int(match[2])}, "
                f"and this release reads version {envelope.version}: upgrade badugi"
            )
        line = file.readline(_LONGEST_HEADER)
        self._checksum = hashlib.sha256(title + line)
        self.size = os.fstat(file.fileno()).st_size - file.tell() - _CHECKSUM
        """Of the body, in bytes."""
        try:
            self.header: dict[str, Any] = json.loads(line)
        except (ValueError, RecursionError):
            raise self.damaged("its header cannot be read") from None

    def expect(self, size: int) -> None:
        """Refuse the file unless its body has this many bytes."""
        if self.size < size:
            raise StrategyError(
                f"the {self._kind} {self._path} is cut off: {size - self.size:,} bytes are missing"
            )
        if self.size > size:
            raise self.damaged("it is longer than its header says")

    def fill(self, buffer: memoryview) -> None:
        """Read the next bytes of the body into a buffer."""
        self._file.readinto(buffer)  # type: ignore[attr-defined]
        self._checksum.update(buffer)

    def verify(self) -> None:
        """Once the whole body has been read, refuse the file unless its checksum is right."""
        if self._file.read() != self._checksum.digest():
            raise self.damaged("its checksum is wrong")

    def damaged(self, why: str) -> StrategyError:
        return StrategyError(f"the {self._kind} {self._path} is damaged: {why}")
