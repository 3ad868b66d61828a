"""The drawn table: 80 columns by 16 lines at the most."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from rich import box
from rich.console import Console
from rich.panel import Panel
from rich.table import Table as Grid
from rich.text import Text

from badugi.cards import Cards
from badugi.game.view import View
from badugi.ranking import evaluate, playing_cards
from badugi.terminal.style import WIDTH, card_text, cards_text, has_unicode
from badugi.words.games import draws_so_far, stage

_NAME_WIDTH = 12
_POT_CELL = 4
# The cells of a 3 x 3 grid that 2 to 8 players take, clockwise from the bottom.
_CELLS = {
    2: (7, 1),
    3: (7, 0, 2),
    4: (7, 3, 1, 5),
    5: (7, 3, 0, 2, 5),
    6: (7, 3, 0, 1, 2, 5),
    7: (7, 6, 3, 0, 2, 5, 8),
    8: (7, 6, 3, 0, 1, 2, 5, 8),
}


@dataclass
class TableDrawing:
    """One view of a deal. `names` go by seat."""

    console: Console
    view: View
    names: Sequence[str]
    hands: Mapping[int, Cards]
    """Those that are face up."""

    def panel(self, bottom_seat: int, title: str, footer: str = "") -> Panel:
        """The table in a frame, turned so that `bottom_seat` is at the bottom."""
        players = len(self.names)
        cells = [Text()] * 9
        cells[_POT_CELL] = self._middle()
        for step, cell in enumerate(_CELLS[players]):
            seat = (bottom_seat + step) % players
            cells[cell] = self._own_seat(seat) if seat == self.view.seat else self._seat(seat)

        grid = Grid.grid(expand=True, padding=(0, 0, 1, 0), collapse_padding=False)
        for share in (4, 5, 4):
            grid.add_column(ratio=share, justify="center", no_wrap=True, overflow="crop")
        for row in range(3):
            grid.add_row(*cells[3 * row : 3 * row + 3])
        width = min(WIDTH, self.console.width)
        above, below = Text(title), Text(footer) or None
        return Panel(
            grid, box.ROUNDED, title=above, subtitle=below, border_style="green", width=width
        )

    def _middle(self) -> Text:
        view = self.view
        pots = [pot.chips for pot in view.pots]
        sides = f"main {pots[0]:,}, side {sum(pots[1:]):,}" if pots[1:] else ""
        total = sum(pots) if view.over else view.pot
        lines = [Text.assemble((f"Pot {total:,}", "bold yellow")), Text(stage(view))]
        return Text("\n").join([*lines, Text.assemble((sides, "dim"))])

    def _seat(self, seat: int) -> Text:
        view = self.view
        if not view.live[seat]:
            return Text("\n").join([self._name(seat), self._status(seat), Text()])
        if hand := self.hands.get(seat):
            cards = cards_text(self.console, hand, playing_cards(hand))
        else:
            cards = Text.assemble(("▒ ▒ ▒ ▒" if has_unicode(self.console) else "# # # #", "blue"))
        return Text("\n").join([self._name(seat), cards, self._status(seat)])

    def _own_seat(self, seat: int) -> Text:
        view = self.view
        plays = playing_cards(view.hand) if view.live[seat] else ()
        frame = "╭─╮│╰╯┄┆" if has_unicode(self.console) else "+-+|++.:"
        left, line, right, side, low_left, low_right, idle_line, idle_side = list(frame)
        top, middle, bottom = Text(), Text(), Text()
        for position, card in enumerate(view.hand, start=1):
            if card in plays:
                across, down, style = line, side, ""
            else:
                across, down, style = idle_line, idle_side, "dim"
            key = str(position) if view.options and view.drawing else across
            top.append(f"{left}{across * 4}{right}", style)
            middle.append(
                Text.assemble(f"{down} ", card_text(self.console, card), f" {down}", style=style)
            )
            bottom.append(f"{low_left}{across}{key}{across * 2}{low_right}", style)
        return Text("\n").join([top, middle, bottom, self._name(seat), self._status(seat)])

    def _name(self, seat: int) -> Text:
        view = self.view
        style = "bold" if view.live[seat] else "dim"
        text = Text.assemble((self.names[seat][:_NAME_WIDTH], style), f" {view.stacks[seat]:,}")
        if seat == len(self.names) - 1:
            text.append(" (D)", "bold yellow")
        if seat == view.actor:
            return Text.assemble(("> ", "bold cyan"), text, (" <", "bold cyan"))
        return text

    def _status(self, seat: int) -> Text:
        view = self.view
        if not view.live[seat]:
            return Text.assemble(("folded", "dim"))
        won = sum(win.chips for win in view.wins if win.seat == seat)
        parts = []
        if won:
            parts.append((f"wins {won:,}", "bold green"))
        elif view.bets[seat]:
            word = "bet" if view.stacks[seat] else "all-in"
            parts.append((f"{word} {view.bets[seat]:,}", "yellow"))
        elif not view.stacks[seat] and not view.over:
            parts.append(("all-in", "yellow"))
        if seat in view.shown and not won:
            parts.append((evaluate(view.shown[seat]).name, ""))
        elif view.draws[seat] and seat not in view.shown:
            parts.append((f"[{draws_so_far(view.draws[seat])}]", "cyan"))
        return Text(" ").join(Text.assemble(part) for part in parts)
