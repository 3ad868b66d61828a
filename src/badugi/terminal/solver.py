"""The solver's training and its figures, drawn for 80 columns."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn

from badugi.solver.strategy import Exploitability


def exploitability_text(figures: Exploitability) -> str:
    return (
        f"{figures.mbb_per_deal:.1f} mbb a deal in the model "
        f"(button {figures.button:+.1f}, big blind {figures.big_blind:+.1f})"
    )


def duration(seconds: float) -> str:
    if seconds < 90:
        return "a minute" if seconds > 30 else "a few seconds"
    return f"{seconds / 60:.0f} minutes" if seconds < 5400 else f"{seconds / 3600:.1f} hours"


@contextmanager
def training_progress(
    console: Console, done: int, total: int
) -> Iterator[Callable[[int, Exploitability | None], None]]:
    columns = ("Training", BarColumn(), MofNCompleteColumn(), TimeRemainingColumn())
    with Progress(
        *columns,
        console=console,
        transient=True,
        disable=not console.is_terminal,
        speed_estimate_period=300,
    ) as progress:
        task = progress.add_task("", total=total, completed=done)

        def report(done: int, figures: Exploitability | None) -> None:
            progress.update(task, completed=done)
            if figures:
                console.print(f"Iteration {done:>4}: {exploitability_text(figures)}")

        yield report
