"""A cash game at the terminal: deal after deal, until the player leaves."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import count
from random import Random

from rich.console import Console
from rich.text import Text

from badugi.game.rules import Rules
from badugi.game.table import Table
from badugi.terminal import prompts
from badugi.terminal.keeper import Keeper
from badugi.terminal.table_screen import DealOnScreen, TableScreen, TerminalPlayer
from badugi.words.games import game_name
from badugi.words.grammar import count_of, listed

_OWN_CHAIR = 0


class TerminalSession:
    """`players` go by chair. The first is the person, or a bot too if the person only watches.

    `seed` repeats the same deals.
    """

    def __init__(
        self,
        screen: TableScreen,
        rules: Rules,
        stack: int,
        players: Sequence[TerminalPlayer],
        *,
        seed: int | None,
    ) -> None:
        self._deals_ended = 0
        self._screen = screen
        self._stack = stack
        self._players = players
        self._seeds = None if seed is None else Random(seed)
        self._table = Table(rules, dict.fromkeys(range(len(players)), stack))
        self._watching = players[_OWN_CHAIR].bot is not None

    def play(self, deals: int | None, keeper: Keeper) -> None:
        """Play that many deals, or without end, unless the person leaves first."""
        with self._screen.opened(), suppress(EOFError, KeyboardInterrupt):
            for number in count(1) if deals is None else range(1, deals + 1):
                current = self._start_deal(number)
                self._screen.play(current)
                if not self._watching:
                    keeper.keep(current.view(), current.names)
                self._end_deal(current, is_last=number == deals)

    def report(self) -> dict[str, object]:
        return {"deals": self._deals_ended, "net": [player.net for player in self._players]}

    def print_result(self, console: Console) -> None:
        console.print(f"\nAfter {count_of(self._deals_ended, 'deal')}:", style="bold")
        big_blind = self._table.rules.big_blind
        for player in sorted(self._players, key=lambda player: -player.net):
            result = f"{player.net:>+8,} chips {player.net / big_blind:>+9,.1f} big blinds"
            console.print(f"  {player.name:<12} {result}", style=None if player.bot else "bold")

    def _start_deal(self, number: int) -> DealOnScreen:
        deal = self._table.start(self._seeds.getrandbits(64) if self._seeds else None)
        own_seat = self._table.chairs.index(_OWN_CHAIR)
        title = f"Deal {number}: {game_name(self._table.rules)}"
        players = [self._players[chair] for chair in self._table.chairs]
        return DealOnScreen(deal, title, players, own_seat, None if self._watching else own_seat)

    def _end_deal(self, current: DealOnScreen, is_last: bool) -> None:
        self._deals_ended += 1
        nets = self._table.finish()
        for chair, net in nets.items():
            self._players[chair].net += net
        if not is_last:
            self._refill_empty_stacks()
        question = None
        if not self._watching and (self._screen.redraws or not is_last):
            payoff, net = nets[_OWN_CHAIR], self._players[_OWN_CHAIR].net
            keys = prompts.menu([("Enter", "leave" if is_last else "next deal")])
            question = Text(f"This deal {payoff:+,}, in all {net:+,}\n") + keys
        self._screen.show_result(current, question)

    def _refill_empty_stacks(self) -> None:
        broke = [chair for chair, stack in self._table.stacks.items() if not stack]
        for chair in broke:
            self._table.add_chips(chair, self._stack)
        if broke:
            names = [self._players[chair].name for chair in broke]
            self._screen.say(f"New chips for {listed(names)}", "dim")
