"""`badugi owner`: a link that makes a profile the owner of the card room."""

import typer

from badugi.cli._options import Data, Json, folder_of, print_json

app = typer.Typer()


@app.command()
def owner(data: Data = None, as_json: Json = False) -> None:
    """Print a link that makes a profile the card room's owner. The room may be running or not."""
    import asyncio

    from badugi.room.owner import owner_link
    from badugi.room.timing import Clock
    from badugi.store import files, site
    from badugi.store.database import Store

    folder = folder_of(data)
    files.check_exists(folder)
    with Store(folder) as store:
        address = site.address(store) or "http://127.0.0.1:4321"
        link = address + asyncio.run(owner_link(store, Clock()))
    if as_json:
        print_json({"link": link})
        return
    print(f"To become the owner, open this link while the room runs:\n\n    {link}\n")
    print("It works once, within a day, and takes the place of any earlier link or owner.")
