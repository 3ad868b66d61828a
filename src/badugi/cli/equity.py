from typing import Annotated

import typer

from badugi.cli._cards import as_hands
from badugi.cli._odds_options import RANGES, Dead, Draws, Keep, Pat, Samples, Threads
from badugi.cli._options import Json, Seed, print_json

app = typer.Typer()


@app.command(epilog=RANGES)
def equity(
    hands: Annotated[
        list[str],
        typer.Argument(
            metavar="HAND_OR_RANGE...",
            help="2 to 8, in the order of the draw. A hand may be only the cards kept: As2h3d.",
        ),
    ],
    draws: Draws = 3,
    dead: Dead = None,
    pat: Pat = None,
    keep: Keep = None,
    samples: Samples = None,
    seed: Seed = None,
    threads: Threads = None,
    json: Json = False,
) -> None:
    """How hands or ranges stand against each other, over the draws to come."""
    from badugi.odds.query import parse_query
    from badugi.odds.reports import equity_report
    from badugi.terminal.odds import show_equity, working

    if len(joined := as_hands(hands)) > 1:  # otherwise each is a player who keeps one card
        hands = joined
    query = parse_query(hands, draws, " ".join(dead or ()), pat, keep)
    with working() as progress:
        report = equity_report(
            query, samples=samples, seed=seed, threads=threads, progress=progress
        )
    if json:
        print_json(report)
    else:
        show_equity(report)
