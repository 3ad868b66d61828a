"""Playing the bomb's module in the terminal."""

import math
import signal
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.text import Text

from badugi.bomb.practice import TO_DISARM, Module
from badugi.bomb.solution import SIDES, Side, Solution
from badugi.cards import Cards
from badugi.terminal.bomb import beside, hands_text, table_text
from badugi.terminal.style import card_text, has_unicode
from badugi.words.grammar import count_of

_TICK_SECONDS = 0.25
_REPLIES: dict[str, Side] = {word: side for side in SIDES for word in (side, side[0])}


def play(console: Console, module: Module, *, seconds: int | None, with_table: bool) -> None:
    """Play until the module is disarmed, the bomb goes off or the player leaves."""
    started = time.monotonic()
    deadline = None if seconds is None else started + seconds
    console.print(f"Choose the stronger hand {TO_DISARM} times to disarm the module.")
    if not with_table:
        console.print(f"The expert needs: badugi bomb manual --rule-seed {module.rule_seed}")

    def show(notes: Text, solution: Solution | None = None) -> None:
        table = table_text(console, module.rule_seed, solution)
        console.print()
        console.print(beside(console, notes, table) if with_table else notes)

    def reveal(solution: Solution, verdict: Text) -> None:
        show(hands_text(console, solution, keyed=with_table), solution)
        console.print(Text.assemble("\n", verdict, " ", solution.reason))

    try:
        while module.state == "armed":
            show(_face(console, module))
            side = _ask(console, deadline)
            correct, solution = module.choose(side)
            chip = f"Chip on the {side}: {'correct' if correct else 'STRIKE'}."
            reveal(solution, Text(chip, "bold green" if correct else "bold red"))
    except TimeoutError:
        console.print()
        reveal(module.time_out(), Text("Time is up.", "bold red"))
    except (EOFError, KeyboardInterrupt):
        console.print()

    ending = {"armed": "Still armed", "disarmed": "DISARMED", "exploded": "BOOM"}[module.state]
    console.print(
        f"\n{ending} after {_minutes(time.monotonic() - started)}, with {module.correct} of "
        f"{TO_DISARM} correct and {count_of(module.strikes, 'strike')}.",
        style="bold",
    )


def _face(console: Console, module: Module) -> Text:
    """What the defuser sees."""
    lit, unlit = "●○" if has_unicode(console) else "*."
    lights = " ".join(lit * module.correct + unlit * (TO_DISARM - module.correct))
    limit = f" of {module.strike_limit}" if module.strike_limit else ""
    rows = [Text(f"Rule seed {module.rule_seed}", "dim")]
    for side, shown in zip(SIDES, module.shown, strict=True):
        rows += _hand(console, side.upper(), shown)
    rows += [
        Text(),
        Text.assemble("Correct  ", (lights, "green"), f"  {module.correct} of {TO_DISARM}"),
        Text(f"Strikes  {module.strikes}{limit}", "red" if module.strikes else ""),
    ]
    return Text("\n").join(rows)


def _hand(console: Console, label: str, shown: Cards) -> list[Text]:
    unicode = has_unicode(console)
    top, wall, bottom, back = (
        ("╭──╮", "│", "╰──╯", "▒▒") if unicode else ("+--+", "|", "+--+", "##")
    )
    faces = [*(card_text(console, card) for card in shown), Text(back, "dim"), Text(back, "dim")]
    cards = Text(" ").join(Text.assemble(wall, face, wall) for face in faces)
    return [
        Text(" " * 8 + f" {top}" * len(faces)),
        Text.assemble((f"{label:<9}", "bold"), cards),
        Text(" " * 8 + f" {bottom}" * len(faces)),
    ]


def _ask(console: Console, deadline: float | None) -> Side:
    """The player's choice. Raises EOFError if they leave, and TimeoutError at the deadline."""

    def time_left() -> str:
        if deadline is None:
            return ""
        if (left := deadline - time.monotonic()) <= 0:
            raise TimeoutError
        return f"{_minutes(math.ceil(left)):>5}  "

    def tick() -> None:
        face = time_left()
        if console.is_terminal and not console.is_dumb_terminal:
            # Save the cursor and go back to it, so that a half-typed reply is undisturbed.
            print(f"\0337\r{face}\0338", end="", file=console.file, flush=True)

    while True:
        console.print(f"{time_left()}Left or right? (l, r, or q to quit) ", end="")
        with _ticking(tick if deadline else None):
            reply = input().strip().lower()
        if not sys.stdin.isatty():
            console.print()  # no echo has ended the line
        time_left()  # a reply that comes too late does not count
        if reply in _REPLIES:
            return _REPLIES[reply]
        if reply in ("q", "quit"):
            raise EOFError
        console.print("Type l for the left hand or r for the right. On a tie, either is correct.")


@contextmanager
def _ticking(tick: Callable[[], None] | None) -> Iterator[None]:
    """Interrupt a prompt with `tick`. Windows has no alarm: there, the reply stops the clock."""
    if tick is None or not hasattr(signal, "SIGALRM"):
        yield
        return
    before = signal.signal(signal.SIGALRM, lambda *_: tick())
    signal.setitimer(signal.ITIMER_REAL, _TICK_SECONDS, _TICK_SECONDS)
    try:
        yield
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)
        signal.signal(signal.SIGALRM, before)


def _minutes(seconds: float) -> str:
    return f"{int(seconds) // 60}:{int(seconds) % 60:02}"
