"""Deals on the terminal: drawing them, telling them, and asking the person what to do."""

import sys
import time
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass

from rich.console import Console
from rich.text import Text

from badugi.bots.playing import Bot, take_turn, tell_result
from badugi.errors import BadugiError
from badugi.game.deal import Deal
from badugi.game.view import View
from badugi.terminal import prompts
from badugi.terminal.style import WIDTH
from badugi.terminal.table_drawing import TableDrawing
from badugi.words.grammar import capital
from badugi.words.narrator import narrate, verdicts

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
class DealOnScreen:
    deal: Deal
    title: str
    players: list[TerminalPlayer]
    """By seat."""
    bottom_seat: int
    viewer: int | None
    """The person's seat, or None when they only watch."""
    footer: str = ""
    events_told: int = 0

    @property
    def names(self) -> list[str]:
        return [player.name for player in self.players]

    def view(self) -> View:
        return self.deal.view(self.viewer)


class TableScreen:
    """On a terminal the screen is drawn afresh for each action. In a pipe it is a running log.

    A bot seems to think for `pause` seconds. With `open_cards` every hand is face up.
    """

    def __init__(self, console: Console, pause: float, *, open_cards: bool) -> None:
        self.open_cards = open_cards
        self.redraws = console.is_terminal and not console.is_dumb_terminal and not console.quiet
        self._console = console
        self._pause = pause
        self._log: list[Text] = []

    def opened(self) -> AbstractContextManager[object]:
        """Covers the terminal, and puts back what was there."""
        return self._console.screen(hide_cursor=False) if self.redraws else nullcontext()

    def play(self, current: DealOnScreen) -> None:
        """Play a deal to its end. Raises `EOFError` if the person leaves."""
        deal = current.deal
        if not self.redraws:
            self.say(f"\n{current.title}", "bold")
        while deal.actor is not None:
            view = self._tell_new_events(current)
            if bot := current.players[deal.actor].bot:
                if self.redraws:
                    self._draw(current)
                    has_folded = view.seat is not None and not view.live[view.seat]
                    time.sleep(self._pause / _HURRY_ONCE_FOLDED if has_folded else self._pause)
                take_turn(deal, bot)
            else:
                self._ask_for_action(current, view)
        for sentence in verdicts(self._tell_new_events(current), current.names):
            self.say(sentence, "bold green")
        for seat, player in enumerate(current.players):
            if player.bot:
                tell_result(deal, seat, player.bot)

    def show_result(self, current: DealOnScreen, question: Text | None) -> str:
        """Leave an ended deal up until the question is answered or, with none, for a moment."""
        answer = ""
        if question:
            answer = self._ask(current, question)
        else:
            self._draw(current)
            if self.redraws:
                time.sleep(_PAUSES_TO_READ_A_RESULT * self._pause)
        self._log.clear()
        return answer

    def note(self, line: str, style: str = "") -> None:
        """Show a line under the drawn table until the deal ends. In a pipe this does nothing."""
        if self.redraws:
            self._log += Text(line, style).wrap(self._console, min(WIDTH, self._console.width))

    def say(self, line: str, style: str = "") -> None:
        if self.redraws:
            self.note(line, style)
        elif not self._console.quiet:
            self._console.print(Text(line, style))

    def _ask_for_action(self, current: DealOnScreen, view: View) -> None:
        complaint = None
        while True:
            answer = self._ask(current, prompts.offer(self._console, view), complaint)
            try:
                current.deal.apply(prompts.understand(answer, view))
                return
            except BadugiError as error:
                complaint = capital(f"{error}.")

    def _ask(self, current: DealOnScreen, question: Text, complaint: str | None = None) -> str:
        """The person's answer. If they ask for the rules, show those and ask again."""
        console = self._console
        while True:
            if self.redraws or not complaint:
                self._draw(current, lines_below=_PROMPT_LINES + 1 if complaint else _PROMPT_LINES)
            if complaint:
                console.print(Text(complaint, "bold red"))
            console.print(question)
            answer = self._read("> ")
            if answer not in prompts.HELP_WORDS:
                return answer
            console.clear()
            console.print(prompts.RULES)
            if self.redraws:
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

    def _tell_new_events(self, current: DealOnScreen) -> View:
        """Narrate what has happened since the last call, and return the view as it stands."""
        view = current.view()
        for event in view.events[current.events_told :]:
            for line in narrate(event, current.names):
                self.say(line)
        current.events_told = len(view.events)
        return view

    def _draw(self, current: DealOnScreen, lines_below: int = _PROMPT_LINES) -> None:
        console = self._console
        if console.quiet:
            return
        view = current.view()
        face_up = view.shown
        if self.open_cards:
            face_up = {seat: current.deal.view(seat).hand for seat in range(len(current.players))}
        drawing = TableDrawing(console, view, current.names, face_up)
        panel = drawing.panel(current.bottom_seat, current.title, current.footer)
        if not self.redraws:
            console.print(panel)
            return
        room = console.height - len(console.render_lines(panel)) - lines_below
        log_lines = max(_LEAST_LOG_LINES, min(room, _MOST_LOG_LINES))
        with console:  # one write, so nothing flickers
            console.clear()
            console.print(panel)
            for line in self._log[-log_lines:]:
                console.print(line)
