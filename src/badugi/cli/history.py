"""`badugi history`: check, sum up and convert hand histories."""

import json
import shutil
import sys
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import asdict
from pathlib import Path
from tempfile import TemporaryFile
from typing import IO, TYPE_CHECKING, Annotated, Literal

import typer

from badugi.cli._options import Files, Json, Played, records_from
from badugi.errors import BadugiError

if TYPE_CHECKING:
    from badugi.history import Record, Skip

app = typer.Typer()
_USUAL_MOST_EXAMPLES = 20  # skips of one kind that are printed
_MOST_EXAMPLES = {"other-game": 3, "duplicate": 3}


@app.command()
def history(
    files: Files = None,
    played: Played = False,
    to: Annotated[
        Literal["phh", "stars"] | None, typer.Option(help="Convert the deals to this format.")
    ] = None,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save the converted deals here.")
    ] = None,
    player: Annotated[
        str | None, typer.Option(metavar="NAME", help="Whose statistics to show in full.")
    ] = None,
    as_json: Json = False,
) -> None:
    """Check hand histories, show their statistics, or convert them."""
    from badugi.history import statistics, write
    from badugi.history.names import spelled_as
    from badugi.history.writing import export_plainly

    if to and as_json and not out:
        raise BadugiError("--to and --json would both print: add --out FILE")
    files = files or []
    found = records_from(files, played)
    if out and out.is_file() and any(out.resolve().is_relative_to(f.resolve()) for f in files):
        raise BadugiError(f"{out} is being read: give --out another name")

    # The lists for --json wait on disk, since a year of play need not fit in memory.
    with TemporaryFile("w+") as deals, TemporaryFile("w+") as skipped:
        census = _Census(deals, skipped) if as_json else _Census()
        records = census.records(found, needed=bool(to or out))
        players = {}
        if out:
            write(records, out, to=to)
        elif to:
            sys.stdout.buffer.writelines(text.encode() for text in export_plainly(records, to=to))
        else:
            players = statistics(records)
            if player is not None:
                if (name := spelled_as(player, players)) is None:
                    raise BadugiError(f"nobody called {player!r} plays in these deals")
                players = {name: players[name]}

        if as_json:
            for opening, items in (('{"deals": [', deals), ('], "skipped": [', skipped)):
                print(opening, end="")
                items.seek(0)
                shutil.copyfileobj(items, sys.stdout)
            print(f'], "players": {json.dumps([stats.as_json() for stats in players.values()])}}}')
            return

    from badugi.terminal.history import print_reading, print_statistics
    from badugi.terminal.style import make_console

    console = make_console(stderr=bool(to and not out))
    print_reading(console, census.deals, census.codes, census.examples, saved_to=out)
    print_statistics(console, list(players.values()))


class _Census:
    """Counts deals and skips as they pass, and lists them as JSON if given files for that."""

    def __init__(self, deals: IO[str] | None = None, skipped: IO[str] | None = None) -> None:
        self._deals, self._skipped = deals, skipped
        self.deals = 0
        self.codes = Counter[str]()
        self.examples: list[Skip] = []

    def records(self, found: Iterable["Record | Skip"], needed: bool) -> Iterator["Record"]:
        """Pass the records on. If there is none, raise `BadugiError` when some are `needed`, or
        when nothing that was read looked like a history."""
        from badugi.history import Skip

        for item in found:
            if isinstance(item, Skip):
                if self._skipped:
                    _add_to_list(self._skipped, asdict(item), is_first=not self.codes)
                self.codes[item.code] += 1
                if self.codes[item.code] <= _MOST_EXAMPLES.get(item.code, _USUAL_MOST_EXAMPLES):
                    self.examples.append(item)
                continue
            if self._deals:
                nets = zip(item.names, item.nets, strict=True)
                deal = {
                    "id": item.id,
                    "net": {name: f"{net:f}" if net else "0" for name, net in nets},
                }
                _add_to_list(self._deals, deal, is_first=not self.deals)
            self.deals += 1
            yield item
        if not self.deals:
            first = self.examples[0]
            if self.codes.keys() <= {"no-deals", "unreadable"}:
                raise BadugiError(f"{first.file}: {first.reason}")
            if needed:
                raise BadugiError(f"there is no deal to convert: {first}")


def _add_to_list(file: IO[str], item: object, *, is_first: bool) -> None:
    file.write(json.dumps(item) if is_first else f", {json.dumps(item)}")
