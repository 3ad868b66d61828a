"""A strategy's chart, drawn for 80 columns. Nothing rests on colour."""

from collections.abc import Mapping, Sequence

from rich.columns import Columns
from rich.console import Console
from rich.table import Table
from rich.text import Text

from badugi.cards import RANKS
from badugi.solver.chart_types import HandGroup, NamedGroup, TurnChart

Mark = tuple[str, str]
"""An action's letter in a grid, and its style."""

_RED, _GREEN, _BLUE = "white on #c9433d", "black on #6cc48f", "white on #3d6db5"
_PURPLE = "white on #8a63c7"
_MARKS = {
    "fold": ("F", _BLUE),
    "check": ("C", _GREEN),
    "call": ("C", _GREEN),
    "bet": ("B", _RED),
    "raise": ("R", _RED),
    "pat": ("P", _RED),
    "draw1": ("1", _GREEN),
    "draw2": ("2", _BLUE),
    "draw3": ("3", _PURPLE),
}
_LARGER_RAISES = (("L", "white on #a8327a"), ("X", _PURPLE))
_MIXED = 0.15  # a second action is shown from this chance up
_GRIDS = {4: "Badugis", 3: "Three cards", 2: "Two cards (-: one card)"}
_COLUMNS_IN_ONE_TABLE = 6


def print_chart(console: Console, chart: TurnChart, seats: Mapping[int, str], method: str) -> None:
    """The grids, and by class of hand the mix and the ranges of these seats, which are named.

    `method` says where the figures come from.
    """
    _print_heading(console, chart)
    if chart["all"]["mix"]:
        marks = _marks(chart["actions"])
        key = Text("Rows: top card\nColumns: second card\n\n", "dim")
        for (mark, style), label in zip(marks, chart["labels"], strict=True):
            key = Text.assemble(key, (f"{mark} ", style), f" {label}\n")
        key.append(f"\nA second mark: that too, at\nleast {_MIXED:.0%} of the time\n", "dim")
        key.append("A dot: not in the range", "dim")
        badugis, three, two = (_grid(chart, marks, size) for size in _GRIDS)
        console.print(Columns([badugis, three], padding=(0, 5)))
        console.print(Columns([two, key], padding=(0, 4)))
    everything: HandGroup = chart["all"]
    kinds = [*chart["kinds"], NamedGroup(name="All", **everything)]
    if len(seats) + len(chart["labels"]) <= _COLUMNS_IN_ONE_TABLE or not chart["labels"]:
        console.print(_table("Ranges and mix", kinds, seats, chart["labels"]))
    else:
        console.print(_table("The mix", kinds, {}, chart["labels"]), "")
        console.print(_table("Ranges", chart["kinds"], seats, []))
    console.print(f"\n{method}", style="dim")


def print_hand(
    console: Console, chart: TurnChart, seats: Mapping[int, str], hand: NamedGroup, method: str
) -> None:
    """One strength's mix and values, or once the deal is over its share of each range."""
    _print_heading(console, chart)
    table = Table(hand["name"], box=None, pad_edge=False)
    for heading in ("How often", "Value, big blinds"):
        table.add_column(heading, justify="right")
    for action, label in enumerate(chart["labels"]):
        value = hand["values"][action] if hand["values"] else None
        chance = hand["mix"][action] if hand["mix"] else None
        table.add_row(label, _percent(chance), "-" if value is None else f"{value:+.2f}")
    if chart["seat"] is None:
        table = _table("Share of the range", [hand], seats, [])
    console.print(table)
    if chart["seat"] is not None and not hand["mix"]:
        console.print("The strategy does not come here with this hand.")
    console.print(f"\n{method} Folding is worth 0.", style="dim")


def _print_heading(console: Console, chart: TurnChart) -> None:
    console.print(Text.assemble((chart["heading"], "bold"), f". Pot {chart['pot']:g} big blinds."))
    if chart["line"]:
        console.print(f"After {' '.join(chart['line'])}", style="dim")
    for note in chart["notes"]:
        console.print(note, style="yellow")
    console.print()


def _marks(actions: Sequence[str]) -> list[Mark]:
    """Several bets or raises come from the smallest up, and each gets a mark of its own."""
    sized = [action for action in actions if action not in _MARKS]
    larger = dict(zip(sized[1:], _LARGER_RAISES, strict=False))
    return [larger.get(it) or _MARKS.get(it) or _MARKS[it.rstrip("0123456789.")] for it in actions]


def _percent(share: float | None) -> str:
    if share is None or share < 0.0005:
        return "-"
    return f"{share:.0%}" if share >= 0.0995 else f"{share:.1%}"


def _cell(marks: Sequence[Mark], cell: HandGroup) -> Text:
    if cell["mix"] is None:
        return Text(". ", "dim")
    (_, first), (chance, (mark, style)) = sorted(zip(cell["mix"], marks, strict=True))[:-3:-1]
    return Text.assemble(first, (mark.lower(), style) if chance >= _MIXED else (" ", first[1]))


def _grid(chart: TurnChart, marks: Sequence[Mark], size: int) -> Text:
    """A row for each top card, and a column for each second card."""
    seconds = ["", *RANKS[:-1]] if size == 2 else list(RANKS[size - 2 : -1])
    text = Text.assemble((_GRIDS[size], "bold"), "\n")
    for top in RANKS[0 if size == 2 else size - 1 :]:
        keys = [f"{size if second else 1}:{top}{second}" for second in seconds]
        cells = [_cell(marks, chart["cells"][key]) for key in keys if key in chart["cells"]]
        text.append(Text(" ").join([Text(top, "dim"), *cells])).append("\n")
    return text.append("  " + "  ".join(second or "-" for second in seconds) + "\n", "dim")


def _table(
    title: str, groups: Sequence[NamedGroup], seats: Mapping[int, str], labels: Sequence[str]
) -> Table:
    table = Table(box=None, pad_edge=False, padding=(0, 1))
    table.add_column(title, no_wrap=True)
    for heading in (*seats.values(), *labels):
        table.add_column(heading, justify="right")
    for group in groups:
        mix: Sequence[float | None] = group["mix"] or [None] * len(labels)
        shares = [group["shares"][seat] for seat in seats]
        table.add_row(group["name"], *map(_percent, [*shares, *mix[: len(labels)]]))
    return table
