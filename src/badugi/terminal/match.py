"""A match's progress and its result."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn
from rich.table import Table
from rich.text import Text

from badugi.arena import Match, Result, Score
from badugi.arena.results import FEWEST_ROTATIONS
from badugi.history.record import distinct
from badugi.terminal.style import has_unicode, make_console
from badugi.words.games import LIMIT_NAMES
from badugi.words.grammar import count_of


@contextmanager
def progress(match: Match) -> Iterator[Callable[[Result], None]]:
    """A bar on standard error, with the first bot's score so far. Only a terminal gets it."""
    console = make_console(stderr=True)
    bar = Progress(
        BarColumn(bar_width=20),
        TextColumn("{task.completed:,} of {task.total:,}"),
        TimeRemainingColumn(compact=True),
        TextColumn("{task.description}", markup=False),
        console=console,
        transient=True,
        refresh_per_second=4,
        disable=not console.is_terminal,
    )
    task = bar.add_task("", total=match.deals)

    def show(result: Result) -> None:
        first = result.bots[0]
        score = f"{first.name} {first.bb_per_100:+,.1f} {_margin(console, first)}"
        bar.update(task, completed=result.deals, description=score)

    with bar:
        yield show


def print_result(match: Match, result: Result) -> None:
    console = make_console()
    played = count_of(match.deals, "deal")
    stack = count_of(match.stack // match.rules.big_blind, "big blind")
    console.print(f"{LIMIT_NAMES[match.rules.limit]}, {stack}, {played}, seed {match.seed}")
    if result.deals < match.deals:
        console.print(f"Stopped after {count_of(result.deals, 'deal')}", style="yellow")
    console.print()

    table = Table(box=None, padding=(0, 0, 0, 2), header_style="dim")
    table.add_column("Bot", overflow="fold")
    table.add_column("Big blinds per 100", justify="right", no_wrap=True)
    table.add_column("95% margin", justify="right", no_wrap=True)
    table.add_column(no_wrap=True)
    names = distinct(match.bots)
    for name, score in zip(names, result.bots, strict=True):
        verdict, style = ("wins", "green") if score.bb_per_100 > 0 else ("loses", "red")
        if not score.significant:
            verdict, style = "not significant", "dim"
        rate = Text(f"{score.bb_per_100:+,.1f}", "bold")
        table.add_row(name, rate, _margin(console, score), Text(verdict, style))
    console.print(table)
    console.print()
    console.print(_conclusion(result, names))
    if match.note:
        console.print(match.note)


def _margin(console: Console, score: Score) -> str:
    sign = "±" if has_unicode(console) else "+/-"
    return "unknown" if score.margin is None else f"{sign} {score.margin:,.1f}"


def _conclusion(result: Result, names: tuple[str, ...]) -> str:
    first, fewest = result.bots[0], FEWEST_ROTATIONS * len(names)
    if result.deals < fewest or first.margin is None:
        return f"The result is not significant: under {fewest} deals, no margin can be trusted."
    if first.significant:
        if len(names) == 2:
            winner, loser = names if first.bb_per_100 > 0 else names[::-1]
            return f"{winner} beats {loser}, and the result is significant."
        verb = "wins" if first.bb_per_100 > 0 else "loses"
        return f"{names[0]} {verb} at this table, and the result is significant."
    whose = "The result" if len(names) == 2 else f"The result of {names[0]}"
    if not first.margin:
        return f"{whose} is not significant: every rotation came out level."
    return (
        f"{whose} is not significant: it could be luck.\n"
        "Four times as many deals would halve the margin."
    )
