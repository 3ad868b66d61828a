"""`badugi serve`, and `badugi` with no command."""

from typing import Annotated

import typer

from badugi.cli._options import Data, folder_of

app = typer.Typer()


@app.command()
def serve(
    host: Annotated[
        str, typer.Option(help="Where to listen: 0.0.0.0 lets the network join.")
    ] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 takes any free port.")] = 4321,
    data: Data = None,
    invite_at: Annotated[
        str | None,
        typer.Option(metavar="ADDRESS", help="Let the network join at this address of yours."),
    ] = None,
    public_url: Annotated[
        str | None, typer.Option(metavar="URL", help="The address behind a proxy or tunnel.")
    ] = None,
    trusted_proxy: Annotated[
        list[str] | None,
        typer.Option(metavar="ADDRESS", help="A proxy on another machine, or its network."),
    ] = None,
    open_browser: Annotated[bool, typer.Option("--open", help="Open it in the browser.")] = False,
) -> None:
    """Run the card room, with the odds, the solver, the coach and the bomb module."""
    import threading
    import webbrowser

    from badugi.web.server import open_server

    folder = folder_of(data)
    with open_server(
        folder, host, port, invite_at=invite_at, public_url=public_url, proxies=trusted_proxy or ()
    ) as server:
        claim = server.offer_ownership()
        print(f"The card room is open at {server.url}")
        if shared := server.network.friends_url():
            print(f"Friends can join at {shared}")
        print(f"Games are kept in {folder}. Ctrl-C closes the room.", flush=True)
        if claim:
            print(f"Only if you run it for others: become its owner at {claim}", flush=True)
        if open_browser:  # in a thread, since opening some browsers waits until they close
            threading.Thread(target=webbrowser.open, args=[server.url], daemon=True).start()
        server.run_until_stopped()
