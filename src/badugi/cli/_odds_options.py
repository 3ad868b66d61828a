"""What `odds`, `equity` and `discard` share."""

from typing import Annotated

import typer

RANGES = (
    "Ranges: any, badugi:J (jack or better), badugi:9-J, tri:7, two:5, A23 (those ranks play), "
    "20% (the best), hit:tri:7 (drew to tri:7 and hit). Join them with commas, and take one out "
    "with ! or 'except'. End a hand or range in @pat=9 or @keep=8 to give it a policy of its own."
)

Draws = Annotated[int, typer.Option(metavar="N", help="How many draws are to come.")]
Dead = Annotated[
    list[str] | None,
    typer.Option(metavar="CARDS", help="Cards that are thrown or folded.", show_default=False),
]
Pat = Annotated[
    str | None,
    typer.Option(
        metavar="RANK", help="Stand on badugis this good, and throw the top card of worse ones."
    ),
]
Keep = Annotated[
    str | None,
    typer.Option(metavar="RANK", help="Before the last draw, also throw cards above this rank."),
]
Samples = Annotated[
    int | None,
    typer.Option(
        metavar="N",
        help="Sample this many deals, up to 10,000,000,000. "
        "Without it: exact where that is quick, or else to within 0.1%.",
    ),
]
Threads = Annotated[int | None, typer.Option(metavar="N", help="By default, one for each core.")]
