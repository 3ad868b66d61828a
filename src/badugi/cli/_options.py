"""What several commands share."""

import json
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from badugi.errors import BadugiError
from badugi.game.rules import LIMITS, Limit

if TYPE_CHECKING:
    from badugi.history import Record, Skip

INTERRUPTED = 130
"""The exit code after Ctrl-C."""
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
Seed = Annotated[int | None, typer.Option(help="Repeat the same run.", show_default=False)]
Files = Annotated[
    list[Path] | None,
    typer.Argument(
        metavar="FILE...", help="PokerStars or PHH files, folders, or - for standard input."
    ),
]
Data = Annotated[Path | None, typer.Option(metavar="DIR", help="Your data folder unless given.")]
Played = Annotated[bool, typer.Option("--played", help="Your deals from `badugi play`.")]
LimitOption = Annotated[
    Limit, typer.Option(metavar="LIMIT", help=f"The betting: {', '.join(LIMITS)}.")
]


def print_json(report: Mapping[str, object]) -> None:
    print(json.dumps(report))


def folder_of(data: Path | None) -> Path:
    from badugi._machine import typed_path
    from badugi.store.database import data_folder

    return typed_path(data) if data else data_folder()


def join_prizes(arguments: Sequence[str]) -> list[str]:
    """In `--prizes 50 30 20` every number belongs to the option, though it takes a single word."""
    joined: list[str] = []
    for word in arguments:
        if joined[-2:-1] == ["--prizes"] and word[:1].isdigit():
            joined[-1] += f" {word}"
        else:
            joined.append(word)
    return joined


@contextmanager
def telling_how_to_repeat() -> Iterator[None]:
    """If a bot's program fails in the block, keep what it was asked in a file, and say so."""
    import shlex
    from tempfile import NamedTemporaryFile

    from badugi.bots.playing import ProgramError

    try:
        yield
    except ProgramError as error:
        if not error.requests:
            raise
        try:
            with NamedTemporaryFile(prefix="badugi-", suffix=".jsonl", delete=False) as file:
                file.write(error.requests)
        except OSError:
            raise error from None
        again = f"{error.command} < {shlex.quote(file.name)}"
        raise BadugiError(f"{error}. To repeat it: {again}") from None


def records_from(files: Sequence[Path], played: bool) -> Iterator["Record | Skip"]:
    """The deals in these files and folders, where - is standard input, or those played here."""
    from badugi.history import Skip, read
    from badugi.store import deals
    from badugi.store.database import Store, data_folder

    if bool(files) == played:
        raise BadugiError("give files of hand histories, or --played for your own deals")
    if files:
        yield from read(
            *[sys.stdin.buffer if str(file) == "-" else file for file in files], name="-"
        )
        return
    with Store(data_folder()) as store:
        if not deals.places(store, deals.TERMINAL, deals.Filter(), 1):
            raise BadugiError("no deal has been played here yet: try `badugi play`")
        for number, found in enumerate(deals.owned_by(store, deals.TERMINAL), 1):
            if isinstance(found, deals.Damaged):
                reason = f"deal {number} is left out: {found.reason}"
                yield Skip(str(store.path), number, "unreadable", reason)
            else:
                yield found
