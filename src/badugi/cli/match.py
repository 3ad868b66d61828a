"""`badugi match`: find out which bot is better."""

import logging
from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from badugi.cli._options import INTERRUPTED, Json, LimitOption, Seed, print_json
from badugi.errors import BadugiError
from badugi.game.rules import Rules, check_players, whole_number

if TYPE_CHECKING:
    from badugi.arena import Match, Result

app = typer.Typer()


@app.command()
def match(
    bots: Annotated[
        list[str],
        typer.Argument(
            metavar="BOT BOT...",
            help="Two to eight of random, caller, book, expert, master, solver, maniac, snower, "
            "or your own as module:Class or run:COMMAND.",
            show_default=False,
        ),
    ],
    limit: LimitOption = "fixed",
    deals: Annotated[int, typer.Option(help="Rounded up to whole rotations.")] = 10_000,
    players: Annotated[
        int | None, typer.Option(help="Fill a table of this size with the last bot.")
    ] = None,
    stack: Annotated[int, typer.Option(help="Big blinds, at the start of every deal.")] = 100,
    seed: Seed = None,
    workers: Annotated[
        int | None, typer.Option(help="Processes to play in.", show_default="one a core")
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Play on this Dask cluster.")
    ] = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE.phhs", help="Keep every deal, in a new file.")
    ] = None,
    timeout: Annotated[float, typer.Option(help="Seconds that a bot has for a decision.")] = 10,
    json: Json = False,
) -> None:
    """Play bots against each other on the same cards, and say who is better."""
    from badugi.arena import Match
    from badugi.terminal.match import progress

    if players is not None:
        check_players(players)
        if players < len(bots):
            raise BadugiError(f"{len(bots)} bots do not fit a table of {players} players")
        bots += bots[-1:] * (players - len(bots))
    rules = Rules(limit=limit)
    chips = whole_number(stack, "the stack", 1) * rules.big_blind
    contest = Match(bots, rules=rules, deals=deals, stack=chips, seed=seed, timeout=timeout)

    latest = None
    logging.disable()  # Dask logs pages of tracebacks where one line of ours will do
    try:
        results = contest.results(workers=workers, scheduler=scheduler, save=save)
        with closing(results), progress(contest) as show:
            for latest in results:
                show(latest)
    except KeyboardInterrupt:
        raise typer.Exit(INTERRUPTED) from None
    finally:  # whatever stopped the match, the deals that were played still count
        logging.disable(logging.NOTSET)
        if latest:
            _report(contest, latest, json)


def _report(contest: "Match", result: "Result", json: bool) -> None:
    from badugi.terminal.match import print_result

    if json:
        setting = {"limit": contest.rules.limit, "seed": contest.seed, "note": contest.note}
        print_json({**asdict(result), **setting, "complete": result.deals == contest.deals})
    else:
        print_result(contest, result)
