"""A game at the terminal: deal after deal, until the player leaves."""

import sys
import time
from collections.abc import Callable, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass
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
from badugi.terminal.style import WIDTH
from badugi.terminal.table_drawing import TableDrawing
from badugi.words.games import game_name
from badugi.words.grammar import capital, listed
from badugi.words.narrator import narrate, verdicts

_OWN_CHAIR = 0
_PROMPT_LINES = 3
_LEAST_LOG_LINES, _MOST_LOG_LINES = 2, 10
_PAUSES_TO_READ_A_RESULT = 5
_HURRY_ONCE_FOLDED = 4
"""Bots act this many times as fast when the person has folded."""


@dataclass
class TerminalPlayer:
    name: str
    bot: Bot | None
    """None for the person at the keyboard."""
    net: int = 0


@dataclass
class _DealOnScreen:
    deal: Deal
    title: str
    players: list[TerminalPlayer]
    """By seat."""
    bottom_seat: int
    viewer: int | None
    """The person's seat, or None when they only watch."""
    events_told: int = 0

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]

    def view(self) -> View:
        return self.deal.view(self.viewer)


class TerminalSession:
    """On a terminal the screen is drawn afresh for each action. In a pipe it is a running log.

    `players` go by chair. The first is the person, or a bot too if the person only watches.
    A bot seems to think for `pause` seconds. `seed` repeats the same deals.
    """

    def __init__(
        self,
        console: Console,
        rules: Rules,
        stack: int,
        players: Sequence[TerminalPlayer],
        *,
        seed: int | None,
        pause: float,
    ) -> None:
        self.deals_ended = 0
        self._console = console
        self._stack = stack
        self._players = players
        self._pause = pause
        self._seeds = None if seed is None else Random(seed)
        self._table = Table(rules, dict.fromkeys(range(len(players)), stack))
        self._watching = players[_OWN_CHAIR].bot is not None
        self._redraws = console.is_terminal and not console.is_dumb_terminal and not console.quiet
        self._log: list[Text] = []

    def play(self, deals: int | None, keep: Callable[[View, list[str]], None]) -> None:
        """Play that many deals, or without end, unless the person leaves first.

        `keep` is given the person's view of each deal that ends, and the names by seat.
        """
        screen = self._console.screen(hide_cursor=False) if self._redraws else nullcontext()
        with screen, suppress(EOFError, KeyboardInterrupt):
            for number in count(1) if deals is None else range(1, deals + 1):
                current = self._start_deal(number)
                self._play_deal(current)
                if not self._watching:
                    keep(current.view(), current.names)
                self._end_deal(current, is_last=number == deals)

    def note(self, line: str, style: str = "") -> None:
        """Show a line under the drawn table until the deal ends. In a pipe this does nothing."""
        if self._redraws:
            self._log += Text(line, style).wrap(self._console, min(WIDTH, self._console.width))

    def _start_deal(self, number: int) -> _DealOnScreen:
        deal = self._table.start(self._seeds.getrandbits(64) if self._seeds else None)
        own_seat = self._table.chairs.index(_OWN_CHAIR)
        title = f"Deal {number}: {game_name(self._table.rules)}"
        if not self._redraws:
            self._say(f"\n{title}", "bold")
        players = [self._players[chair] for chair in self._table.chairs]
        return _DealOnScreen(deal, title, players, own_seat, None if self._watching else own_seat)

    def _play_deal(self, current: _DealOnScreen) -> None:
        deal = current.deal
        while deal.actor is not None:
            view = self._tell_new_events(current)
            if bot := current.players[deal.actor].bot:
                if self._redraws:
                    self._draw(current)
                    has_folded = not self._watching and not view.live[view.own_seat]
                    time.sleep(self._pause / _HURRY_ONCE_FOLDED if has_folded else self._pause)
                take_turn(deal, bot)
            else:
                self._ask_for_action(current, view)

    def _end_deal(self, current: _DealOnScreen, is_last: bool) -> None:
        view = self._tell_new_events(current)
        self.deals_ended += 1
        for chair, net in self._table.finish().items():
            self._players[chair].net += net
        for seat, player in enumerate(current.players):
            if player.bot:
                tell_result(current.deal, seat, player.bot)
        if not is_last:
            self._refill_empty_stacks()
        for sentence in verdicts(view, current.names):
            self._say(sentence, "bold green")

        if self._watching or (is_last and not self._redraws):
            self._draw(current)
            if self._redraws:
                time.sleep(_PAUSES_TO_READ_A_RESULT * self._pause)
        else:
            payoff, net = current.deal.payoffs[view.own_seat], self._players[_OWN_CHAIR].net
            keys = prompts.menu([("Enter", "leave" if is_last else "next deal")])
            self._ask(current, Text(f"This deal {payoff:+,}, in all {net:+,}\n") + keys)
        self._log.clear()

    def _refill_empty_stacks(self) -> None:
        broke = [chair for chair, stack in self._table.stacks.items() if not stack]
        for chair in broke:
            self._table.add_chips(chair, self._stack)
        if broke:
            names = [self._players[chair].name for chair in broke]
            self._say(f"New chips for {listed(names)}", "dim")

    def _ask_for_action(self, current: _DealOnScreen, view: View) -> None:
        complaint = None
        while True:
            answer = self._ask(current, prompts.offer(self._console, view), complaint)
            try:
                current.deal.apply(prompts.understand(answer, view))
                return
            except BadugiError as error:
                complaint = capital(f"{error}.")

    def _ask(self, current: _DealOnScreen, question: Text, complaint: str | None = None) -> str:
        """The person's answer. If they ask for the rules, show those and ask again."""
        console = self._console
        while True:
            if self._redraws or not complaint:
                self._draw(current, lines_below=_PROMPT_LINES + 1 if complaint else _PROMPT_LINES)
            if complaint:
                console.print(Text(complaint, "bold red"))
            console.print(question)
            answer = self._read("> ")
            if answer not in prompts.HELP_WORDS:
                return answer
            console.clear()
            console.print(prompts.RULES)
            if self._redraws:
                self._read("Press Enter to go back. ")

    def _read(self, prompt: str) -> str:
        """A typed line, in lower case. Raises `EOFError` if the person leaves."""
        answer = self._console.input(prompt)
        if not sys.stdin.isatty():
            self._console.print(answer)  # nothing else echoes it
        answer = answer.strip().lower()
        if answer in prompts.QUIT_WORDS:
            raise EOFError
        return answer

    def _tell_new_events(self, current: _DealOnScreen) -> View:
        """Narrate what has happened since the last call, and return the view as it stands."""
        view = current.view()
        for event in view.events[current.events_told :]:
            for line in narrate(event, current.names):
                self._say(line)
        current.events_told = len(view.events)
        return view

    def _say(self, line: str, style: str = "") -> None:
        if self._redraws:
            self.note(line, style)
        elif not self._console.quiet:
            self._console.print(Text(line, style))

    def _draw(self, current: _DealOnScreen, lines_below: int = _PROMPT_LINES) -> None:
        console = self._console
        if console.quiet:
            return
        view = current.view()
        face_up = view.shown
        if self._watching:
            face_up = {seat: current.deal.view(seat).hand for seat in range(len(current.players))}
        drawing = TableDrawing(console, view, current.names, face_up)
        panel = drawing.panel(current.bottom_seat, current.title)
        if not self._redraws:
            console.print(panel)
            return
        room = console.height - len(console.render_lines(panel)) - lines_below
        log_lines = max(_LEAST_LOG_LINES, min(room, _MOST_LOG_LINES))
        with console:  # one write, so nothing flickers
            console.clear()
            console.print(panel)
            for line in self._log[-log_lines:]:
                console.print(line)
