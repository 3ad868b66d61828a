from typing import Annotated

import typer

from badugi.cli._odds_options import Dead, Draws, Pat
from badugi.cli._options import Json, print_json

app = typer.Typer()


@app.command()
def odds(
    hand: Annotated[
        list[str],
        typer.Argument(metavar="HAND", help="Four cards, those that you keep, or their ranks."),
    ],
    draws: Draws = 3,
    dead: Dead = None,
    pat: Pat = None,
    json: Json = False,
) -> None:
    """How often a hand gets there: its outs, its exact chances, and the pot odds that it needs."""
    from badugi.odds import draw_odds
    from badugi.odds.reports import odds_report
    from badugi.terminal.odds import show_odds, working

    with working() as progress:
        found = draw_odds(
            " ".join(hand), draws=draws, dead=" ".join(dead or ()), pat=pat, progress=progress
        )
    report = odds_report(found)
    if json:
        print_json(report)
    else:
        show_odds(report)
