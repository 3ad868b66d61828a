"""What `badugi history` prints."""

from collections import Counter
from collections.abc import Sequence
from math import ceil
from pathlib import Path

from rich.console import Console
from rich.table import Table
from rich.text import Text

from badugi.history import PlayerStats, Skip
from badugi.history.stats import Rate, Winnings
from badugi.terminal.style import has_unicode, printable
from badugi.words.games import DRAW_NAMES
from badugi.words.grammar import count_of

_MOST_OTHERS = 10
_GRAPH_WIDTH, _GRAPH_HEIGHT = 60, 7


def print_reading(
    console: Console, deals: int, codes: Counter[str], skips: Sequence[Skip], saved_to: Path | None
) -> None:
    done = f"Saved {count_of(deals, 'deal')} to {saved_to}" if saved_to else ""
    console.print(printable(done or f"Read {count_of(deals, 'deal')}") + ".", soft_wrap=True)
    if codes:
        kinds = ", ".join(f"{count:,} {code}" for code, count in codes.most_common())
        console.print(f"Skipped {codes.total():,}: {kinds}.", style="yellow")
        for skip in skips:
            console.print(f"  {printable(str(skip))}", soft_wrap=True)
        if more := codes.total() - len(skips):
            console.print(f"  and {more:,} more, which --json lists", style="dim")


def print_statistics(console: Console, players: Sequence[PlayerStats]) -> None:
    """The first player in full, and the busiest of the rest in a line each."""
    if not players:
        return
    first, *others = players
    result = first.result
    margin = (
        f" {'±' if has_unicode(console) else '+/-'} {result.margin:,.0f}" if result.margin else ""
    )
    console.print()
    console.print(
        Text.assemble(
            (printable(first.name), "bold"),
            ": ",
            _signed(result.bb),
            f" big blinds in {count_of(result.deals, 'deal')}, ",
            f"{result.bb_per_100:+,.0f}{margin} per 100",
        )
    )
    for unit, (net, deals) in first.money.items():
        console.print(f"{net:+,f} {printable(unit)} in {count_of(deals, 'deal')}", style="dim")
    parts: list[Text | Table] = [_graph(console, first)] if result.deals > 1 else []
    parts += _habits(first), _positions(first), _draws(first)
    for part in parts + ([_others(others[:_MOST_OTHERS])] if others else []):
        console.print()
        console.print(part)
    if others:
        more = f"{len(others) - _MOST_OTHERS:,} more. " if others[_MOST_OTHERS:] else ""
        console.print(f"{more}See anyone in full with --player NAME.", style="dim")


def _graph(console: Console, stats: PlayerStats) -> Text:
    """The running total, as bars from the line of zero."""
    curve = stats.curve
    width = min(_GRAPH_WIDTH, console.width - 16, 4 * len(curve))
    ends = [ceil(column * len(curve) / width) for column in range(1, width + 1)]
    totals = [curve[end - 1].bb for end in ends]
    low, high = min(0, *totals), max(0, *totals)
    step = (high - low) / (_GRAPH_HEIGHT - 1) or 1
    bar, axis = "█─" if has_unicode(console) else "#-"
    top, bottom = round(high / step), round(low / step)
    labels = {top: f"{high:+,.1f}", bottom: f"{low:+,.1f}", 0: "0"}
    heights = [round(total / step) for total in totals]
    graph = Text()
    for row in range(top, bottom - 1, -1):
        graph.append(f"{labels.get(row, ''):>9} ", "dim")
        if row > 0:
            graph.append("".join(bar if height >= row else " " for height in heights), "green")
        elif row < 0:
            graph.append("".join(bar if height <= row else " " for height in heights), "red")
        else:
            graph.append(axis * width, "dim")
        graph.append("\n")
    return graph.append(f"{'':>9} big blinds, deal by deal", "dim")


def _habits(stats: PlayerStats) -> Table:
    table = _table("How often", "", "")
    for words, rate in (
        ("Enters the pot", stats.entered),
        ("Raises before the draw", stats.raised),
        ("Goes from draw to showdown", stats.reached_showdown),
        ("Wins at showdown", stats.won_showdown),
        ("Snows, of known pat hands", stats.snowed),
    ):
        table.add_row(words, _percent(rate), Text(f"{rate.count:,} of {rate.chances:,}", "dim"))
    return table


def _positions(stats: PlayerStats) -> Table:
    table = _table("Position", "Deals", "Big blinds", "Per 100")
    for name, result in stats.by_position.items():
        table.add_row(name.capitalize(), *_results(result), f"{result.bb_per_100:+,.0f}")
    return table


def _draws(stats: PlayerStats) -> Table:
    table = _table("Cards drawn", "Draws", "Pat", "1", "2", "3", "4")
    for name, counts in zip(DRAW_NAMES.values(), stats.drawn, strict=True):
        draws = sum(counts)
        table.add_row(name, f"{draws:,}", *(_percent(Rate(count, draws)) for count in counts))
    return table


def _others(players: Sequence[PlayerStats]) -> Table:
    table = _table("Others", "Deals", "Big blinds", "Enters", "Raises", "Wins showdown")
    for stats in players:
        name = Text(printable(stats.name))
        name.truncate(16)
        rates = (stats.entered, stats.raised, stats.won_showdown)
        cells = (Text.assemble(_percent(r), (f" of {r.chances:,}", "dim")) for r in rates)
        table.add_row(name, *_results(stats.result), *cells)
    return table


def _table(first: str, *headings: str) -> Table:
    table = Table(box=None, pad_edge=False, header_style="bold")
    table.add_column(first, overflow="fold")
    for heading in headings:
        table.add_column(heading, justify="right", overflow="fold")
    return table


def _results(result: Winnings) -> tuple[str, Text]:
    return f"{result.deals:,}", _signed(result.bb)


def _signed(bb: float) -> Text:
    return Text(f"{bb:+,.1f}", "green" if bb > 0 else "red") if round(bb, 1) else Text("0.0")


def _percent(rate: Rate) -> str:
    return "-" if rate.share is None else f"{rate.share:.0%}"
