"""The bomb's table, hands and manual, drawn for 80 columns. Nothing rests on colour."""

from rich.console import Console, Group, RenderableType
from rich.padding import Padding
from rich.table import Table
from rich.text import Text

from badugi.bomb import manual
from badugi.bomb.solution import Side, Solution
from badugi.bomb.tables import table
from badugi.cards import Cards
from badugi.ranking import evaluate, playing_cards
from badugi.terminal.style import WIDTH, card_text, cards_text

_TABLE_WIDTH = 42
_BESIDE_WIDTH = 33
_BRACKETS: dict[Side, tuple[str, str]] = {"left": ("[", "]"), "right": ("<", ">")}
_CHOOSE = {"left": "Choose LEFT", "right": "Choose RIGHT", "either": "Choose EITHER side"}


def table_text(console: Console, rule_seed: int, solution: Solution | None = None) -> Text:
    """The table. A solution's lines are bracketed, and the other cards dimmed."""
    hands = solution.hands if solution else {}
    marks = {cell: _BRACKETS[side] for side, line in hands.items() for cell in line.cells}
    text = Text("  " + "".join(f"{number:>3} " for number in range(1, 11)).rstrip(), no_wrap=True)
    text.stylize("dim")
    for row, cards in enumerate(table(rule_seed)):
        text.append(f"\n{row + 1:>2}", "dim")
        for column, card in enumerate(cards):
            before, after = marks.get((row, column), (" ", " "))
            cell = Text.assemble(before, card_text(console, card), after)
            if marks:
                cell.stylize("reverse" if (row, column) in marks else "not bold dim")
            text.append(cell)
    return text


def beside(console: Console, notes: RenderableType, table: Text) -> RenderableType:
    """Notes to the left of the table, or above it on a narrow screen."""
    if console.width < _BESIDE_WIDTH + _TABLE_WIDTH + 2:
        return Group(notes, "", table)
    grid = Table.grid()
    grid.add_column(width=_BESIDE_WIDTH + 2, vertical="bottom")  # the last to scroll away
    grid.add_column(width=_TABLE_WIDTH)
    grid.add_row(Padding(notes, (0, 2, 0, 0)), table)
    return grid


def hands_text(console: Console, solution: Solution, *, keyed: bool, routes: bool = False) -> Text:
    """Both hands in full, and what plays. `keyed` gives each the brackets of its line."""
    blocks = []
    for side, line in solution.hands.items():
        title = side.title().join(_BRACKETS[side]) if keyed else side.title()
        rows = [
            Text.assemble((f"{title:<8}", "bold"), cards_text(console, line.cards, line.plays)),
            Text(line.strength.name),
            *(Text(note, "dim") for note in manual.idle_notes(line.cards)),
        ]
        if routes:
            rows.append(Text(line.route, "dim"))
        blocks.append(Text("\n").join(rows))
    return Text("\n\n").join(blocks)


def print_solution(console: Console, solution: Solution) -> None:
    choose = (f" {_CHOOSE[solution.answer]} ", "bold reverse")
    console.print(Text.assemble(choose, f"  rule seed {solution.rule_seed}"))
    console.print(solution.reason, end="\n\n")
    hands = hands_text(console, solution, keyed=True, routes=True)
    console.print(beside(console, hands, table_text(console, solution.rule_seed, solution)))


def print_table(console: Console, rule_seed: int) -> None:
    console.print(f"The table of rule seed {rule_seed}", style="bold")
    console.print(table_text(console, rule_seed))


def print_manual(console: Console, rule_seed: int) -> None:
    width = min(console.width, WIDTH)
    steps = Table.grid(padding=(0, 1))
    for number, step in enumerate(manual.STEPS, start=1):
        steps.add_row(f"{number}.", step)
    console.print(f"Defusing Badugi, rule seed {rule_seed}", style="bold")
    console.print(Group(manual.INTRODUCTION, "", steps, ""), width=width)
    print_table(console, rule_seed)
    console.print("\nWhich hand is stronger? Cards in brackets do not play.", style="bold")
    for lesson in manual.PRIMER:
        title, text, (first, second) = lesson
        console.print(Text.assemble("\n", (f"{title}. ", "bold"), text), width=width)
        console.print(Text.assemble(" " * 8, _named(console, first)))
        console.print(Text.assemble(f"  {lesson.verb:<6}", _named(console, second)))
    console.print(f"\n{manual.CREDIT}", style="dim", width=width)


def _named(console: Console, hand: Cards) -> Text:
    return Text.assemble(cards_text(console, hand, playing_cards(hand)), f": {evaluate(hand)}")
