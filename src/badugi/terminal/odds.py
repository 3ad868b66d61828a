"""Draw odds, equities and discards in the terminal."""

import sys
import time
from collections.abc import Callable, Container, Iterator, Sequence
from contextlib import contextmanager
from itertools import compress

from rich.console import Console
from rich.progress import Progress
from rich.table import Table
from rich.text import Text

from badugi.cards import HAND_SIZE, RANKS, parse_cards
from badugi.odds.first_use import on_compile
from badugi.odds.report_types import ContenderReport, DiscardReport, DrawReport, EquityReport
from badugi.terminal.style import cards_text, has_unicode, make_console
from badugi.words.games import DRAW_NAMES
from badugi.words.grammar import capital, count_of
from badugi.words.hand_classes import CHART_BANDS, SIZE_NAMES

_COLOURS = ("cyan", "magenta", "yellow", "green", "blue", "red", "bright_cyan", "bright_magenta")


@contextmanager
def working() -> Iterator[Callable[[float], None]]:
    """Tell of a long wait, on standard error: a bar in a terminal, or else a line at times."""
    console = make_console(stderr=True)
    bar = Progress(console=console, transient=True, redirect_stdout=False)
    task, due = bar.add_task("Working (Ctrl-C stops)", total=1), 0.0

    def progress(done: float) -> None:
        nonlocal due
        bar.update(task, completed=done)
        due = due or time.monotonic() + (0.5 if console.is_terminal else 3)
        if time.monotonic() > due:
            due += 5
            if console.is_terminal:
                bar.start()
            elif done < 1:
                console.print(f"{done:.0%} done")

    def compiling() -> None:
        print("Compiling for this machine. This happens once, in a few seconds.", file=sys.stderr)

    try:
        with on_compile(compiling):
            yield progress
    finally:
        if bar.live.is_started:
            bar.stop()


def show_odds(report: DrawReport) -> None:
    console, outs = make_console(), report["outs"]
    need = HAND_SIZE - len(report["kept"])
    plan = f"draw {need}" if need else "stand pat"
    console.print(Text.assemble(_hand(console, report["kept"], report["discard"]), f": {plan}"))
    if need:
        what = "" if len(report["kept"]) == 3 else " that add a playing card"
        head = f"{count_of(len(outs), 'out')}{what}, of {report['unseen']} unseen cards"
        console.print(Text.assemble(head, ": " if outs else "", _hand(console, outs)))

    chances = report["hit_by_draw"]
    names = list(DRAW_NAMES.values())[-len(chances) :]
    table = _table("By the", *(name.lower() for name in names))
    table.add_row(capital(report["target"]), *(f"{chance:.3%}" for chance in chances), style="bold")
    if need:
        prices = ("never" if odds is None else f"{odds:.2f} to 1" for odds in report["pot_odds"])
        table.add_row("Pot odds for a call", *prices)
    table.add_row()
    above = (0.0,) * len(chances)
    for rung, row in zip(report["rungs"], zip(*report["or_better"], strict=True), strict=True):
        if row != above and above[0] < 0.9995:
            kind = SIZE_NAMES[rung["size"]]
            table.add_row(f"{kind}, {rung['top']} or better", *(f"{chance:.3%}" for chance in row))
        above = row
    console.print("", table, "", sep="\n")
    if need:
        note = f"The pot odds suppose that {report['target']} wins, and no more betting."
        console.print(note, style="dim")
    console.print(f"Exact. Policy: {report['policy']}", style="dim")


def show_equity(report: EquityReport) -> None:
    console, hands = make_console(), report["hands"]
    digits = 3 if report["exact"] else 2
    table = _table("", "Hand", "Equity", "", "Wins", "Ties", left={0, 1, 3})
    for seat, hand in enumerate(hands):
        share = report["equity"][seat]
        table.add_row(
            Text(str(seat + 1), _COLOURS[seat]),
            _player(console, hand),
            Text(f"{share:.{digits}%}", "bold"),
            _bar(console, share, 18, _COLOURS[seat]),
            f"{report['wins'][seat]:.2%}",
            f"{report['ties'][seat]:.2%}",
        )
    console.print(table, "", _finishes(console, report), "", sep="\n")
    for tip in report["tips"]:
        name, rank = hands[tip["hand"]]["name"], tip["keep"]
        console.print(
            f"Tip: {name} has about {tip['equity']:.0%} if it throws cards above {rank} early. "
            f"Try --keep {rank} for everyone, or {name}@keep={rank} for it alone."
        )
    _footnotes(console, report, report["samples"])


def _finishes(console: Console, report: EquityReport) -> Table:
    """Where each hand ends up: a column of bars for each."""
    seats = range(len(report["hands"]))
    room = (console.width - max(len(band.name) for band in CHART_BANDS) - 1) // len(seats) - 6
    width = min(room, 20) if room > 2 else 0
    table = _table("Ends with", *(f"{seat + 1:>3}" for seat in seats), left=set(range(9)))
    table.padding = (0, 0, 0, 1)
    for band in CHART_BANDS:
        heads = {(strength.size, RANKS[strength.ranks[0]]) for strength in band.strengths}
        is_in_band = [(rung["size"], rung["top"]) in heads for rung in report["rungs"]]
        shares = [sum(compress(finishes, is_in_band)) for finishes in report["finishes"]]
        if max(shares) >= 0.005:
            cells = (
                Text.assemble(
                    f"{share:4.0%} " if share else " " * 5, _bar(console, share, width, colour)
                )
                for share, colour in zip(shares, _COLOURS, strict=False)
            )
            table.add_row(band.name, *cells)
    return table


def show_discards(report: DiscardReport) -> None:
    console, (hand, *others) = make_console(), report["hands"]
    against = Text(", ").join(_player(console, other) for other in others)
    console.print(Text.assemble(_hand(console, hand["cards"]), " against ", against, "\n"))
    table = _table("Throw", "Keep", "Equity", "", "", left={0, 1, 3, 4})
    for at, choice in enumerate(report["choices"]):
        close = "within the margin" if choice["margin"] else "as good"
        table.add_row(
            _hand(console, choice["discard"]) or "stand pat",
            _hand(console, choice["kept"]) or "nothing",
            Text(f"{choice['equity']:.2%}", "bold"),
            _bar(console, choice["equity"], 18, "default" if at else "green"),
            close if choice["close"] else "" if at else "best",
        )
    console.print(table, "", sep="\n")
    _footnotes(console, report)


def _footnotes(console: Console, report: EquityReport | DiscardReport, samples: int = 0) -> None:
    dead = f" Dead: {' '.join(report['dead'])}." if report["dead"] else ""
    deals = f" from {count_of(samples, 'deal')}" if samples else ""
    margin = f"{100 * report['margin']:.{2 if report['margin'] > 1e-4 else 4}f}"
    how = "Exact" if report["exact"] else f"Sampled{deals}; the 95% margin is {margin}%"
    console.print(f"{how}. {count_of(report['draws'], 'draw')} to come.{dead}", style="dim")
    console.print(f"Policy: {report['policy']}", style="dim")


def _table(*headings: str, left: Container[int] = (0,)) -> Table:
    table = Table(box=None, header_style="dim", pad_edge=False)
    for at, heading in enumerate(headings):
        table.add_column(heading, justify="left" if at in left else "right", overflow="fold")
    return table


def _hand(console: Console, kept: Sequence[str], thrown: Sequence[str] = ()) -> Text:
    return cards_text(console, parse_cards([*kept, *thrown]), parse_cards(kept))


def _player(console: Console, hand: ContenderReport) -> Text:
    if hand["combinations"] is not None:
        return Text.assemble(hand["name"], (f" ({count_of(hand['combinations'], 'hand')})", "dim"))
    return _hand(
        console, hand["kept"], [card for card in hand["cards"] if card not in hand["kept"]]
    )


def _bar(console: Console, share: float, width: int, colour: str) -> Text:
    if not has_unicode(console):
        return Text(("#" * round(share * width)).ljust(width), colour)
    whole, eighths = divmod(round(share * width * 8), 8)
    return Text(("█" * whole + " ▏▎▍▌▋▊▉"[eighths].strip()).ljust(width), colour)
