"""The progress of `badugi master train`."""

from collections.abc import Iterator, Mapping

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from badugi.master.model import Family

_NAMES: dict[Family, str] = {"fixed": "Fixed limit", "big-bet": "Other limits"}


def show_training(
    console: Console, reports: Iterator[Mapping[Family, int]], totals: Mapping[Family, int]
) -> None:
    """Run a training to its end: with a bar for each family or, in a pipe, a line each tenth."""
    first, total = next(reports), sum(totals.values())
    if any(first.values()):
        console.print(f"Resuming after {sum(first.values()):,} of {total:,} steps.")
    columns = ("{task.description}", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    is_drawn, tenths = console.is_terminal, 0
    with Progress(
        *columns, console=console, disable=not is_drawn, speed_estimate_period=600
    ) as bars:
        tasks = {
            it: bars.add_task(_NAMES[it], total=totals[it], completed=first[it]) for it in first
        }
        for report in reports:
            for family, steps in report.items():
                bars.update(tasks[family], completed=steps)
            before, tenths = tenths, 10 * sum(report.values()) // total
            if tenths > before and not is_drawn:
                console.print(f"{10 * tenths}% trained")
