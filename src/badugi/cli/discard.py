from typing import Annotated

import typer

from badugi.cards import HAND_SIZE, as_cards
from badugi.cli._cards import as_hands
from badugi.cli._odds_options import RANGES, Dead, Draws, Keep, Pat, Samples, Threads
from badugi.cli._options import Json, Seed, print_json
from badugi.errors import CardError

app = typer.Typer()


@app.command(epilog=RANGES)
def discard(
    words: Annotated[list[str], typer.Argument(metavar="HAND", help="Your four cards.")],
    vs: Annotated[
        list[str] | None,
        typer.Option(metavar="HAND_OR_RANGE...", help="The opponents. By default, one: any."),
    ] = None,
    draws: Draws = 3,
    dead: Dead = None,
    pat: Pat = None,
    keep: Keep = None,
    samples: Samples = None,
    seed: Seed = None,
    threads: Threads = None,
    json: Json = False,
) -> None:
    """What to throw: the sensible ways to draw, ranked by equity."""
    from badugi.odds.query import parse_query
    from badugi.odds.reports import discard_report
    from badugi.terminal.odds import show_discards, working

    hand, others = _split(words) if vs else (" ".join(words), [])
    query = parse_query(
        [hand, *(vs or ["any"]), *as_hands(others)], draws, " ".join(dead or ()), pat, keep
    )
    with working() as progress:
        report = discard_report(
            query, samples=samples, seed=seed, threads=threads, progress=progress
        )
    if json:
        print_json(report)
    else:
        show_discards(report)


def _split(words: list[str]) -> tuple[str, list[str]]:
    """An option takes one value, so in `As 2h 3d Js --vs any tri` the tri comes with the hand."""
    hand, *rest = words
    try:
        while rest and len(as_cards(f"{hand} {rest[0]}")) <= HAND_SIZE:
            hand += f" {rest.pop(0)}"
    except CardError:
        pass  # a range, or a slip that reading the hand will name
    return hand, rest
