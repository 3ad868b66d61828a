"""`badugi backup`: a copy of the card room's database."""

from pathlib import Path
from typing import Annotated

import typer

from badugi.cli._options import Data, Json, folder_of, print_json
from badugi.errors import BadugiError

app = typer.Typer()


@app.command()
def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Where to save the copy.")],
    data: Data = None,
    salvage: Annotated[
        bool, typer.Option("--salvage", help="Save what can be read of a damaged database.")
    ] = False,
    keep: Annotated[
        int | None,
        typer.Option(min=1, metavar="N", help="FILE is a folder of dated copies: keep N."),
    ] = None,
    as_json: Json = False,
) -> None:
    """Save all tables and deals in one file. It is safe while the room runs."""
    from badugi._machine import typed_path
    from badugi.store.backups import back_up, back_up_in_rotation
    from badugi.words.grammar import count_of

    folder = folder_of(data)
    if keep is None:
        made = back_up(folder, typed_path(file), salvage=salvage)
    elif salvage:
        raise BadugiError("--salvage saves one file, and replaces no backups: leave out --keep")
    else:
        file, made = back_up_in_rotation(folder, typed_path(file), keep)
    if as_json:
        print_json({"file": str(file), **made._asdict()})
        return
    print(f"Saved {count_of(made.tables, 'table')} and {count_of(made.deals, 'deal')} to {file}")
    print(f"To restore it, stop the room and copy it to {folder / 'badugi.sqlite3'}")
