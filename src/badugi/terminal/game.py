"""A game at the terminal: deal after deal, until the player leaves."""

import sys
import time
from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, field
from itertools import count
from random import Random

from rich.console import Console
from rich.text import Text

from badugi.bots.playing import Bot, take_turn, tell_result
from badugi.errors import BadugiError
from badugi.game.deal import Deal
from badugi.game.rules import Rules
from badugi.game.table import Table
from badugi.game.view import View
from badugi.terminal import prompts
from badugi.terminal.table import WIDTH, TableDrawing
from badugi.words.games import game_name
from badugi.words.grammar import capital, listed
from badugi.words.narrator import narrate, verdicts


@dataclass
class Player:
    name: str
    bot: Bot | None
    """None for the person at the keyboard, who takes chair 0."""
    net: int = 0


@dataclass
class Game:
    """On a terminal the screen is drawn afresh for each action. In a pipe it is a running log."""

    console: Console
    rules: Rules
    stack: int
    players: Sequence[Player]
    seed: int | None = None
    pause: float = 0.7
    """The seconds that a bot seems to think."""
    log: list[Text] = field(default_factory=list)
    deals: int = 0

    def __post_init__(self) -> None:
        self._table = Table(self.rules, dict.fromkeys(range(len(self.players)), self.stack))
        self._watching = self.players[0].bot is not None
        console = self.console
        self._redraws = console.is_terminal and not console.is_dumb_terminal and not console.quiet

    def play(self, deals: int | None, keep: Callable[[View, list[str]], None]) -> None:
        """`keep` is given the person's view of each deal that ends, and the names by seat."""
        seeds = Random(self.seed)
        screen = self.console.screen(hide_cursor=False) if self._redraws else nullcontext()
        with screen, suppress(EOFError, KeyboardInterrupt):
            for number in count(1) if deals is None else range(1, deals + 1):
                deal = self._table.start(None if self.seed is None else seeds.getrandbits(64))
                self._play_deal(deal, number)
                if not self._watching:
                    keep(self._view(deal), self._names)
                self._end_deal(deal, is_last=number == deals)

    def _play_deal(self, deal: Deal, number: int) -> None:
        self._seated = [self.players[chair] for chair in self._table.chairs]
        self._names = [player.name for player in self._seated]
        self._bottom = self._table.chairs.index(0)
        self._title = f"Deal {number}: {game_name(self.rules)}"
        self._told = 0
        if not self._redraws:
            self._say(f"\n{self._title}", "bold")
        while deal.actor is not None:
            view = self._catch_up(deal)
            if bot := self._seated[deal.actor].bot:
                if self._redraws:
                    self._draw(deal)
                    is_out = not self._watching and not view.live[self._bottom]
                    time.sleep(self.pause / 4 if is_out else self.pause)
                take_turn(deal, bot)
            else:
                self._ask_for_action(deal, view)

    def _end_deal(self, deal: Deal, is_last: bool) -> None:
        view = self._catch_up(deal)
        self.deals += 1
        for chair, net in self._table.finish().items():
            self.players[chair].net += net
        for seat, player in enumerate(self._seated):
            if player.bot:
                tell_result(deal, seat, player.bot)
        broke = [chair for chair, stack in self._table.stacks.items() if not (stack or is_last)]
        for chair in broke:
            self._table.add_chips(chair, self.stack)
        if broke:
            self._say(f"New chips for {listed([self.players[at].name for at in broke])}", "dim")
        for sentence in verdicts(view, self._names):
            self._say(sentence, "bold green")

        if self._watching or (is_last and not self._redraws):
            self._draw(deal)
            time.sleep(5 * self.pause if self._redraws else 0)
        else:
            result = f"This deal {deal.payoffs[self._bottom]:+,}, in all {self.players[0].net:+,}\n"
            self._ask(
                deal, Text(result) + prompts.menu([("Enter", "leave" if is_last else "next deal")])
            )
        self.log.clear()

    def _ask_for_action(self, deal: Deal, view: View) -> None:
        complaint = None
        while True:
            answer = self._ask(deal, prompts.offer(self.console, view), complaint)
            try:
                deal.apply(prompts.understand(answer, view))
                return
            except BadugiError as error:
                complaint = capital(f"{error}.")

    def _ask(self, deal: Deal, question: Text, complaint: str | None = None) -> str:
        while True:
            if self._redraws or not complaint:
                self._draw(deal, lines_below=4 if complaint else 3)
            if complaint:
                self.console.print(Text(complaint, "bold red"))
            self.console.print(question)
            answer = self._read("> ")
            if answer not in ("?", "h", "help", "rules"):
                return answer
            self.console.clear()
            self.console.print(prompts.RULES)
            if self._redraws:
                self._read("Press Enter to go back. ")

    def _read(self, prompt: str) -> str:
        answer = self.console.input(prompt)
        if not sys.stdin.isatty():
            self.console.print(answer)  # nothing else echoes it
        answer = answer.strip().lower()
        if answer in ("q", "quit", "exit"):
            raise EOFError
        return answer

    def _view(self, deal: Deal) -> View:
        return deal.view(None if self._watching else self._bottom)

    def _catch_up(self, deal: Deal) -> View:
        view = self._view(deal)
        for event in view.events[self._told :]:
            for line in narrate(event, self._names):
                self._say(line)
        self._told = len(view.events)
        return view

    def _say(self, line: str, style: str = "") -> None:
        if self._redraws:
            self.log += Text(line, style).wrap(self.console, min(WIDTH, self.console.width))
        elif not self.console.quiet:
            self.console.print(Text(line, style))

    def _draw(self, deal: Deal, lines_below: int = 3) -> None:
        if self.console.quiet:
            return
        view = self._view(deal)
        hands = view.shown
        if self._watching:
            hands = {seat: deal.view(seat).hand for seat in range(len(self.players))}
        panel = TableDrawing(self.console, view, self._names, hands).panel(
            self._bottom, self._title
        )
        with self.console:  # one write, so nothing flickers
            if self._redraws:
                self.console.clear()
            self.console.print(panel)
            if self._redraws:
                room = self.console.height - len(self.console.render_lines(panel)) - lines_below
                for line in self.log[-max(2, min(room, 10)) :]:
                    self.console.print(line)
