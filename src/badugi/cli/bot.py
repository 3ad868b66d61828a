"""`badugi bot`: put a bot behind the bot protocol."""

import json
from contextlib import suppress
from typing import Annotated

import typer

from badugi._machine import take_standard_streams
from badugi.errors import BadugiError

app = typer.Typer()


@app.command()
def bot(
    name: Annotated[
        str | None,
        typer.Argument(metavar="BOT", help="A bot, named as for match.", show_default=False),
    ] = None,
    schema: Annotated[
        bool, typer.Option("--schema", help="Print the protocol's JSON Schema instead.")
    ] = False,
) -> None:
    """Answer the bot protocol's requests, from standard input, as a bot would."""
    from badugi.bots import answering, protocol

    if schema:
        print(json.dumps(protocol.schema(), indent=2))
        return
    if name is None:
        raise BadugiError("give a bot, such as book or my_bot:MyBot, or --schema")
    requests, output = take_standard_streams()
    with suppress(BrokenPipeError), requests, output:
        for answer in answering.answers(name, requests):
            output.write(answer)
            output.flush()
