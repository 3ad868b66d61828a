"""`badugi backup`: a copy of the card room's database."""

from pathlib import Path
from typing import Annotated

import typer

from badugi.cli._options import Json, print_json

app = typer.Typer()


@app.command()
def backup(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="Where to save the copy.")],
    data: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Your data folder unless given.")
    ] = None,
    salvage: Annotated[
        bool, typer.Option("--salvage", help="Save what can be read of a damaged database.")
    ] = False,
    as_json: Json = False,
) -> None:
    """Save all tables and deals in one file. It is safe while the room runs."""
    from badugi._machine import typed_path
    from badugi.store.backups import back_up
    from badugi.store.database import data_folder
    from badugi.words.grammar import count_of

    folder = typed_path(data) if data else data_folder()
    made = back_up(folder, typed_path(file), salvage=salvage)
    if as_json:
        print_json({"file": str(file), **made._asdict()})
        return
    print(f"Saved {count_of(made.tables, 'table')} and {count_of(made.deals, 'deal')} to {file}")
    print(f"To restore it, stop the room and copy it to {folder / 'badugi.sqlite3'}")
