"""What `match` and `league` share."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Annotated

import typer

from badugi.cli._options import INTERRUPTED

BOT_NAMES = (
    "random, caller, book, expert, master, solver, maniac, snower, "
    "or your own as module:Class or run:COMMAND."
)
Stack = Annotated[int, typer.Option(help="Big blinds, at the start of every deal.")]
Workers = Annotated[
    int | None, typer.Option(help="Processes to play in.", show_default="one a core")
]
Scheduler = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster.")
]
Timeout = Annotated[float, typer.Option(help="Seconds that a bot has for a decision.")]
Adjust = Annotated[bool, typer.Option(help="Also give the result less the luck of the draws.")]


@contextmanager
def playing() -> Iterator[None]:
    """Turn Ctrl-C into its exit code, and silence Dask, which logs pages where a line will do."""
    logging.disable()
    try:
        yield
    except KeyboardInterrupt:
        raise typer.Exit(INTERRUPTED) from None
    finally:
        logging.disable(logging.NOTSET)
