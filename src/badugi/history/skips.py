"""Why a deal was left out."""

from dataclasses import dataclass
from typing import Literal

from badugi.errors import BadugiError

SkipCode = Literal[
    "other-game", "cancelled", "unfinished", "malformed", "illegal", "mismatch", "unsupported",
    "duplicate", "too-large", "no-deals", "unreadable",
]  # fmt: skip


@dataclass(frozen=True, slots=True)
class Skip:
    """A deal, or a whole file, that was not read."""

    file: str
    line: int
    """Where the deal begins, from 1."""
    code: SkipCode
    reason: str

    def __str__(self) -> str:
        return f"{self.file}, line {self.line}: {self.reason}"


class SkipError(BadugiError):
    """Raised inside a reader. `read` catches it, and gives a `Skip` in the deal's place."""

    def __init__(self, code: SkipCode, reason: str) -> None:
        super().__init__(reason)
        self.code = code


def code_of(error: BadugiError) -> SkipCode:
    """Any error but a reader's own comes from the referee."""
    return error.code if isinstance(error, SkipError) else "illegal"
