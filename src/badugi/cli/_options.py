"""What several commands share."""

import json
from typing import Annotated

import typer

from badugi.game.rules import LIMITS, Limit

Json = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]
Seed = Annotated[int | None, typer.Option(help="Repeat the same run.", show_default=False)]
LimitOption = Annotated[
    Limit, typer.Option(metavar="LIMIT", help=f"The betting: {', '.join(LIMITS)}.")
]


def print_json(report: dict[str, object]) -> None:
    print(json.dumps(report))
