"""`badugi match`: find out which bot is better."""

from contextlib import closing
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from badugi.cli._match_options import (
    BOT_NAMES,
    Adjust,
    Scheduler,
    Stack,
    Timeout,
    Workers,
    playing,
)
from badugi.cli._options import Json, LimitOption, Seed, print_json
from badugi.errors import BadugiError
from badugi.game.rules import Rules, check_players

if TYPE_CHECKING:
    from badugi.arena import Match, Result

app = typer.Typer()


@app.command()
def match(
    bots: Annotated[
        list[str],
        typer.Argument(
            metavar="BOT BOT...", help=f"Two to eight of {BOT_NAMES}", show_default=False
        ),
    ],
    limit: LimitOption = "fixed",
    deals: Annotated[int, typer.Option(help="Rounded up to whole rotations.")] = 10_000,
    players: Annotated[
        int | None, typer.Option(help="Fill a table of this size with the last bot.")
    ] = None,
    stack: Stack = 100,
    seed: Seed = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    save: Annotated[
        Path | None, typer.Option(metavar="FILE.phhs", help="Keep every deal, in a new file.")
    ] = None,
    timeout: Timeout = 10,
    adjust: Adjust = True,
    json: Json = False,
) -> None:
    """Play bots against each other on the same cards, and say who is better."""
    from badugi.arena import Match
    from badugi.arena.rotations import chips_of
    from badugi.terminal.match import progress

    if players is not None:
        check_players(players)
        if players < len(bots):
            raise BadugiError(f"{len(bots)} bots do not fit a table of {players} players")
        bots += bots[-1:] * (players - len(bots))
    rules = Rules(limit=limit)
    chips = chips_of(stack, rules)
    contest = Match(
        bots, rules=rules, deals=deals, stack=chips, seed=seed, timeout=timeout, adjust=adjust
    )

    latest = None
    try:
        results = contest.results(workers=workers, scheduler=scheduler, save=save)
        with playing(), closing(results), progress(contest) as show:
            for latest in results:
                show(latest)
    finally:  # whatever stopped the match, the deals that were played still count
        if latest:
            _report(contest, latest, json)


def _report(contest: "Match", result: "Result", json: bool) -> None:
    from badugi.terminal.match import print_result

    if json:
        setting = {"limit": contest.rules.limit, "seed": contest.seed, "note": contest.note}
        print_json({**asdict(result), **setting, "complete": result.deals == contest.deals})
    else:
        print_result(contest, result)
