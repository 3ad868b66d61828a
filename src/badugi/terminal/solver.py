"""The solver's charts and its training, drawn for 80 columns. Nothing rests on colour."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager

from rich.columns import Columns
from rich.console import Console
from rich.progress import BarColumn, MofNCompleteColumn, Progress, TimeRemainingColumn
from rich.table import Table
from rich.text import Text

from badugi.cards import RANKS
from badugi.solver.chart_types import Chart, HandGroup, NamedGroup
from badugi.solver.strategy import Exploitability
from badugi.words.positions import position_names

_MARKS = {
    "fold": ("F", "white on #3d6db5"),
    "check": ("C", "black on #6cc48f"),
    "call": ("C", "black on #6cc48f"),
    "bet": ("B", "white on #c9433d"),
    "raise": ("R", "white on #c9433d"),
    "pat": ("P", "white on #c9433d"),
    "draw1": ("1", "black on #6cc48f"),
    "draw2": ("2", "white on #3d6db5"),
    "draw3": ("3", "white on #8a63c7"),
}
_MIXED = 0.15  # a second action is shown from this chance up
_GRIDS = {4: "Badugis", 3: "Three cards", 2: "Two cards (-: one card)"}


def _percent(share: float | None) -> str:
    if share is None or share < 0.0005:
        return "-"
    return f"{share:.0%}" if share >= 0.0995 else f"{share:.1%}"


def _cell(actions: list[str], cell: HandGroup) -> Text:
    if cell["mix"] is None:
        return Text(". ", "dim")
    likeliest_first = sorted(zip(cell["mix"], actions, strict=True), reverse=True)
    (_, first), (chance, second) = likeliest_first[:2]
    mark, style = _MARKS[second]
    other = (mark.lower(), style) if chance >= _MIXED else (" ", _MARKS[first][1])
    return Text.assemble(_MARKS[first], other)


def _grid(chart: Chart, size: int) -> Text:
    """A row for each top card, and a column for each second card."""
    seconds = ["", *RANKS[:-1]] if size == 2 else list(RANKS[size - 2 : -1])
    text = Text.assemble((_GRIDS[size], "bold"), "\n")
    for top in RANKS[0 if size == 2 else size - 1 :]:
        keys = [f"{size if second else 1}:{top}{second}" for second in seconds]
        cells = [_cell(chart["actions"], chart["cells"][k]) for k in keys if k in chart["cells"]]
        text.append(Text(" ").join([Text(top, "dim"), *cells])).append("\n")
    return text.append("  " + "  ".join(second or "-" for second in seconds) + "\n", "dim")


def _table(chart: Chart, title: str, groups: list[NamedGroup]) -> Table:
    table = Table(box=None, pad_edge=False, padding=(0, 1))
    table.add_column(title)
    for heading in (*position_names(2), *chart["labels"]):
        table.add_column(heading, justify="right", no_wrap=True)
    for group in groups:
        mix: Sequence[float | None] = group["mix"] or [None] * len(chart["actions"])
        table.add_row(group["name"], *map(_percent, [*group["shares"], *mix]))
    return table


def _print_heading(console: Console, chart: Chart) -> None:
    console.print(Text.assemble((chart["heading"], "bold"), f". Pot {chart['pot']:g} big blinds."))
    if chart["steps"]:
        console.print(f"After {' '.join(chart['line'])}", style="dim")
    for note in chart["notes"]:
        console.print(note, style="yellow")
    console.print()


def print_chart(console: Console, chart: Chart) -> None:
    """The grids, and both ranges by class of hand."""
    _print_heading(console, chart)
    if chart["all"]["mix"]:
        key = Text("Rows: top card\nColumns: second card\n\n", "dim")
        for action, label in zip(chart["actions"], chart["labels"], strict=True):
            mark, style = _MARKS[action]
            key = Text.assemble(key, (f"{mark} ", style), f" {label}\n")
        key.append(f"\nA second mark: that too, at\nleast {_MIXED:.0%} of the time\n", "dim")
        key.append("A dot: not in the range", "dim")
        console.print(Columns([_grid(chart, 4), _grid(chart, 3)], padding=(0, 5)))
        console.print(Columns([_grid(chart, 2), key], padding=(0, 4)))
    everything: HandGroup = chart["all"]
    kinds = [*chart["kinds"], NamedGroup(name="All", **everything)]
    console.print(_table(chart, "Ranges and mix, in the model", kinds))


def print_hand(console: Console, chart: Chart, hand: NamedGroup) -> None:
    """One strength's mix and values, or once the deal is over its share of each range."""
    _print_heading(console, chart)
    table = Table(hand["name"], box=None, pad_edge=False)
    for heading in ("How often", "Value, big blinds"):
        table.add_column(heading, justify="right")
    for action, label in enumerate(chart["labels"]):
        value = f"{hand['values'][action]:+.2f}" if hand["values"] else "-"
        table.add_row(label, _percent(hand["mix"][action] if hand["mix"] else None), value)
    if chart["seat"] is None:
        table = _table(chart, "Share of the range", [hand])
    console.print(table)
    if chart["seat"] is not None and not hand["mix"]:
        console.print("The solver does not come here with this hand.")
    console.print("In the model. Folding is worth 0.", style="dim")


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
