"""A match's progress and its result."""

from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn
from rich.table import Table
from rich.text import Text

from badugi.arena import Match, Result, Score
from badugi.arena.results import FEWEST_ROTATIONS
from badugi.bots.loading import short_name
from badugi.game.rules import Rules
from badugi.history.record import distinct
from badugi.terminal.style import has_unicode, make_console, printable
from badugi.words.games import LIMIT_NAMES
from badugi.words.grammar import count_of

_LONGEST_NAME_BY_THE_BAR = 14
_FEWEST_STACKS_IN_A_MARGIN = 3
"""The rule of three: a pot that a match never saw may yet come three times in one as long."""


@contextmanager
def progress_bar(deals: int) -> Iterator[Callable[[int, str], None]]:
    """A bar on standard error, if that is a terminal. Tell it the deals so far, and a remark."""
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
    task = bar.add_task("", total=deals)
    with bar:
        yield lambda played, remark: bar.update(task, completed=played, description=remark)


@contextmanager
def progress(match: Match) -> Iterator[Callable[[Result], None]]:
    """A bar with the first bot's score so far."""
    console = make_console(stderr=True)
    name = printable(short_name(match.bots[0]))[:_LONGEST_NAME_BY_THE_BAR]

    def show(result: Result) -> None:
        first = _judged(result)[0]
        margin = margin_text(console, first.margin)
        tell(result.deals, f"{name} {first.bb_per_100:+,.1f} {margin}")

    with progress_bar(match.deals) as tell:
        yield show


def game_text(rules: Rules, stack: int) -> str:
    return f"{LIMIT_NAMES[rules.limit]}, {count_of(stack // rules.big_blind, 'big blind')}"


def print_result(match: Match, result: Result) -> None:
    console = make_console()
    played = count_of(match.deals, "deal")
    console.print(f"{game_text(match.rules, match.stack)}, {played}, seed {match.seed}")
    if result.deals < match.deals:
        console.print(f"Stopped after {count_of(result.deals, 'deal')}", style="yellow")
    console.print()

    table = Table(box=None, padding=(0, 0, 0, 2), header_style="dim")
    table.add_column("Bot", overflow="fold")
    kinds = {"Big blinds per 100": result.bots}
    if result.adjusted:
        kinds["Less luck"] = result.adjusted
    for kind in kinds:
        table.add_column(kind, justify="right", no_wrap=True)
        table.add_column("Margin", justify="right", no_wrap=True)
    table.add_column(no_wrap=True)
    names = distinct(match.bots)
    for name, *scores in zip(names, *kinds.values(), strict=True):
        cells: list[Text | str] = []
        for score in scores:
            rate = Text(f"{score.bb_per_100:+,.1f}", "bold" if score is scores[-1] else "")
            cells += rate, margin_text(console, score.margin)
        table.add_row(printable(name), *cells, _verdict(scores[-1]))
    console.print(with_room_for_names(console, table))
    console.print()
    console.print(_conclusion(result, names))
    if is_too_short(match, result.deals, _judged(result)):
        console.print(
            "The margin may be too narrow: rare large pots need more deals.", style="yellow"
        )
    less_luck = " Verdicts go by the result less the luck of the draws." if result.adjusted else ""
    console.print(f"Margins are at 95%.{less_luck}", style="dim")
    if match.note:
        console.print(match.note)


def with_room_for_names(console: Console, table: Table) -> Table:
    """If the table is too wide, its longest heading takes two lines before any name does."""
    unbounded = console.options.update_width(console.width + 1)
    if console.measure(table, options=unbounded).maximum > console.width:
        for column in table.columns:
            column.header = str(column.header).replace(" per ", "\nper ")
    return table


def is_too_short(match: Match, deals: int, scores: Iterable[Score]) -> bool:
    """Whether so many deals may have missed the rare pots for whole stacks that decide the mean."""
    one_stack = 100 * match.stack / match.rules.big_blind / deals  # what it adds to a score
    return match.rules.limit != "fixed" and any(
        score.margin and score.margin < _FEWEST_STACKS_IN_A_MARGIN * one_stack for score in scores
    )


def _judged(result: Result) -> tuple[Score, ...]:
    """The scores that verdicts go by. Picking the narrower afterwards would favour luck."""
    return result.adjusted or result.bots


def _verdict(score: Score) -> Text:
    if not score.significant:
        return Text("not significant", "dim")
    return Text("wins", "green") if score.bb_per_100 > 0 else Text("loses", "red")


def margin_text(console: Console, margin: float | None) -> str:
    sign = "±" if has_unicode(console) else "+/-"
    return "unknown" if margin is None else f"{sign} {margin:,.1f}"


def _conclusion(result: Result, names: tuple[str, ...]) -> str:
    first, fewest = _judged(result)[0], FEWEST_ROTATIONS * len(names)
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
