"""The `badugi` command. One file a command: each parses, calls and prints.

A command imports what is slow to load inside its function, so that the others start quickly.
"""

import sys
from importlib import import_module
from typing import Annotated, NoReturn

import typer

import badugi
from badugi.cli import serve
from badugi.cli._cards import join_option_values
from badugi.cli._options import join_prizes
from badugi.errors import BadugiError

_COMMANDS = (
    "serve", "play", "rank", "odds", "equity", "discard", "icm", "review", "history", "chart",
    "solver", "master", "match", "league", "exploit", "bot", "seat", "bomb", "backup", "owner",
)  # fmt: skip


def _build(arguments: list[str]) -> typer.Typer:
    app = typer.Typer(
        add_completion=False,
        context_settings={"help_option_names": ["-h", "--help"]},
        help="Badugi, the four-card lowball poker. With no command, opens the card room.",
    )
    app.callback(invoke_without_command=True)(_root)
    for name in [name for name in _COMMANDS if name in arguments[:1]] or _COMMANDS:
        app.add_typer(import_module(f"{__name__}.{name}").app)
    return app


def _root(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Print the version.")] = False,
) -> None:
    if version:
        print(f"badugi {badugi.__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        serve.serve(open_browser=True)


def main(arguments: list[str] | None = None) -> NoReturn:
    """Run a command. Bad input is one line on standard error, and exit code 2."""
    arguments = join_prizes(join_option_values(sys.argv[1:] if arguments is None else arguments))
    for stream in (sys.stdin, sys.stdout):
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="replace")  # a name or card that the terminal cannot encode
    try:
        code = _build(arguments)(arguments, prog_name="badugi", standalone_mode=False)
    except (BadugiError, typer.TyperException) as error:
        message = str(error) if isinstance(error, BadugiError) else error.format_message()
        message = " ".join(message.replace("Value error, ", "").split())
        print(f"badugi: {message}", file=sys.stderr)
        code = 2
    sys.exit(code if isinstance(code, int) else 0)
