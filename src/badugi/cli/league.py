"""`badugi league`: rank many bots."""

import secrets
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from badugi.cli._match_options import BOT_NAMES, Adjust, Scheduler, Stack, Timeout, Workers, playing
from badugi.cli._options import Json, LimitOption, print_json

if TYPE_CHECKING:
    from badugi.arena.league import League

app = typer.Typer()


@app.command()
def league(
    bots: Annotated[
        list[str],
        typer.Argument(
            metavar="BOT BOT...", help=f"Two or more of {BOT_NAMES}", show_default=False
        ),
    ],
    limit: LimitOption = "fixed",
    deals: Annotated[int, typer.Option(help="For each pair, counting those in the file.")] = 2_000,
    stack: Stack = 100,
    seed: Annotated[
        int | None, typer.Option(help="Repeat the same league.", show_default="the file's")
    ] = None,
    file: Annotated[
        Path | None, typer.Option(help="Where the games are kept.", show_default="LIMIT.league")
    ] = None,
    again: Annotated[
        list[str] | None, typer.Option(metavar="BOT", help="Forget this bot's games, and replay.")
    ] = None,
    workers: Workers = None,
    scheduler: Scheduler = None,
    timeout: Timeout = 10,
    adjust: Adjust = True,
    json: Json = False,
) -> None:
    """Play every pair of bots heads-up, and rank them. It goes on from where it stopped."""
    from badugi._machine import typed_path
    from badugi.arena.league import League
    from badugi.arena.league_file import LeagueFile, Settings
    from badugi.terminal.league import print_league
    from badugi.terminal.match import progress_bar

    kept = LeagueFile(typed_path(file or f"{limit}.league"))
    if seed is None:
        seed = kept.settings.seed if kept.settings else secrets.randbelow(10**9)
    settings = Settings(limit, stack, seed, adjust)
    contest = League(bots, settings, kept, deals=deals, timeout=timeout, again=again or ())
    try:
        with playing(), progress_bar(contest.deals_left) as show:
            contest.play(workers=workers, scheduler=scheduler, progress=lambda n: show(n, ""))
    finally:  # whatever stopped the league, the deals that were played still count
        if contest.played or not contest.deals_left:
            if json:
                print_json(_report(contest))
            else:
                print_league(contest)


def _report(contest: "League") -> dict[str, object]:
    from badugi.arena import Result
    from badugi.arena.standings import ranking

    plain, judged = contest.cross_table(plain=True), contest.cross_table()
    pairs = []
    for pair, match in contest.matches.items():
        if deals := contest.deals_of(pair):
            first, second = match.bots
            bots, adjusted = ((it[first][second], it[second][first]) for it in (plain, judged))
            result = Result(deals, bots, adjusted if match.adjust else None)
            pairs.append({**asdict(result), "seed": match.seed})
    return {
        "ranking": [asdict(standing) for standing in ranking(judged)],
        "pairs": pairs,
        **asdict(contest.settings),
        "file": str(contest.file.path),
        "played": contest.played,
        "changed": contest.changed,
        "complete": not contest.deals_left,
        "note": contest.note,
    }
