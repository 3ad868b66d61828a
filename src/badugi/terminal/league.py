"""A league's ranking and its cross-table."""

from collections.abc import Sequence

from rich.console import Console
from rich.table import Table
from rich.text import Text

from badugi.arena import Score
from badugi.arena.league import League
from badugi.arena.standings import CrossTable, Standing, ranking
from badugi.terminal.match import game_text, is_too_short, margin_text, with_room_for_names
from badugi.terminal.style import make_console, printable
from badugi.words.grammar import count_of, listed

_LONGEST_HEAD = 7
"""With a longer name among the bots, the cross-table goes by their places."""


def print_league(league: League) -> None:
    console, table = make_console(), league.cross_table()
    counts = [league.deals_of(pair) for pair in league.matches]
    fewest = "" if min(counts) == max(counts) else f"{min(counts):,} to "
    each = f"{fewest}{count_of(max(counts), 'deal')} a pair"
    console.print(f"{game_text(league.rules, league.stack)}, {each}, seed {league.settings.seed}")
    if league.deals_left:
        stopped = f"Stopped with {count_of(league.deals_left, 'deal')} to play"
        console.print(f"{stopped}: the same command goes on.", style="yellow")
    standings = ranking(table)
    console.print("", _ranking_table(console, standings), "", sep="\n")
    _print_cross_table(console, table, [standing.name for standing in standings])

    less_luck = ", less the luck of the draws" if league.settings.adjust else ""
    console.print(f"Each row's big blinds per 100 from each column{less_luck}.", style="dim")
    console.print("Margins are at 95%. A result in brackets is not significant.", style="dim")
    if any(
        is_too_short(match, deals, [table[match.bots[0]][match.bots[1]]])
        for match, deals in zip(league.matches.values(), counts, strict=True)
        if deals
    ):
        console.print(
            "Some margins may be too narrow: rare large pots need more deals.", style="yellow"
        )
    if league.changed:
        console.print(printable(f"New code, so new games: {listed(league.changed)}."))
    if league.note:
        console.print(league.note)
    played = count_of(league.played, "new deal")
    console.print(printable(f"Played {played}. The league's file is {league.file.path}."))


def _ranking_table(console: Console, standings: Sequence[Standing]) -> Table:
    table = Table(box=None, padding=(0, 0, 0, 2), header_style="dim")
    table.add_column(justify="right", style="dim", no_wrap=True)
    table.add_column("Bot", overflow="fold")
    for head in ("Mean big blinds per 100", "Margin", "Beats", "Loses to"):
        table.add_column(head, justify="right", no_wrap=True)
    for place, it in enumerate(standings, 1):
        rate, margin = Text(f"{it.bb_per_100:+,.1f}", "bold"), margin_text(console, it.margin)
        table.add_row(str(place), printable(it.name), rate, margin, str(it.beats), str(it.loses_to))
    return with_room_for_names(console, table)


def _print_cross_table(console: Console, table: CrossTable, names: Sequence[str]) -> None:
    """In as many blocks of columns as the screen's width asks for."""
    places = [str(place) for place in range(1, len(names) + 1)]
    heads = names if max(map(len, names)) <= _LONGEST_HEAD else places
    cells = [[_cell(console, table[row].get(column)) for column in names] for row in names]
    lines = [line for row in cells for cell in row for line in cell.plain.splitlines()]
    width = max(map(len, [*heads, *lines]))
    fit = max(1, (console.width - max(map(len, heads)) - 2) // (width + 1))
    for first in range(0, len(names), fit):
        block = Table(box=None, padding=(0, 0, 0, 1), header_style="dim")
        block.add_column(style="dim")
        for head in heads[first : first + fit]:
            block.add_column(head, justify="right", width=width)
        for head, row in zip(heads, cells, strict=True):
            block.add_row(f" {head}", *row[first : first + fit])
        console.print(block, "", sep="\n")


def _cell(console: Console, score: Score | None) -> Text:
    if score is None:
        return Text()
    rate = Text(f"{score.bb_per_100:+,.1f}", "green" if score.bb_per_100 > 0 else "red")
    if not score.significant:
        rate = Text(f"({rate.plain})")
    return Text.assemble(rate, "\n", (margin_text(console, score.margin), "dim"))
