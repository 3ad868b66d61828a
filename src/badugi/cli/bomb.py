"""`badugi bomb`: the Keep Talking and Nobody Explodes module."""

import re
from pathlib import Path
from typing import Annotated

import typer

from badugi.bomb import Module
from badugi.bomb import solve as solve_module
from badugi.bomb.practice import MAX_SECONDS
from badugi.bomb.reports import table_report
from badugi.bomb.spoken_cards import NAMED_SIDE, hear_round
from badugi.bomb.tables import FACE_UP, USUAL_RULE_SEED, check_rule_seed
from badugi.cards import format_cards
from badugi.cli._options import Json, Seed, print_json
from badugi.errors import BadugiError, CardError
from badugi.words.hands import card_texts

app = typer.Typer(name="bomb", help="Solve or play the Keep Talking and Nobody Explodes module.")

RuleSeed = Annotated[
    int, typer.Option(metavar="N", callback=check_rule_seed, help="The bomb's rule seed.")
]


@app.command()
def solve(
    cards: Annotated[
        list[str],
        typer.Argument(
            metavar="LEFT RIGHT",
            help="Each hand's face-up cards, in the order shown: 6dQh 8s7h, "
            'or "six of diamonds, queen of hearts" and so on.',
        ),
    ],
    rule_seed: RuleSeed = USUAL_RULE_SEED,
    json: Json = False,
) -> None:
    """Find the hidden cards, and the side to choose."""
    solution = solve_module(*_pairs(cards), rule_seed=rule_seed)
    if json:
        hands = solution.hands.items()
        print_json(
            {
                **{side: card_texts(line.cards) for side, line in hands},
                "answer": solution.answer,
                "reason": solution.reason,
                "rule_seed": rule_seed,
                "names": {side: line.strength.name for side, line in hands},
                "plays": {side: card_texts(line.plays) for side, line in hands},
                "cells": {side: line.cells for side, line in hands},
            }
        )
        return
    from badugi.terminal.bomb import print_solution
    from badugi.terminal.style import make_console

    print_solution(make_console(), solution)


@app.command()
def table(rule_seed: RuleSeed = USUAL_RULE_SEED, json: Json = False) -> None:
    """Print the table of a rule seed."""
    if json:
        print_json(table_report(rule_seed))
        return
    from badugi.terminal.bomb import print_table
    from badugi.terminal.style import make_console

    print_table(make_console(), rule_seed)


@app.command()
def play(
    rule_seed: RuleSeed = USUAL_RULE_SEED,
    timer: Annotated[
        int | None,
        typer.Option(metavar="SECONDS", min=1, max=MAX_SECONDS, help="Explode after this long."),
    ] = None,
    strikes: Annotated[
        int | None, typer.Option(metavar="N", help="Explode on this many strikes.")
    ] = None,
    defuser: Annotated[
        bool, typer.Option("--defuser", help="Hide the table: an expert has the manual.")
    ] = False,
    seed: Seed = None,
    json: Json = False,
) -> None:
    """Play the module, alone or with an expert."""
    from badugi.terminal import bomb_play
    from badugi.terminal.style import make_console

    module = Module(rule_seed=rule_seed, seed=seed, strike_limit=strikes)
    bomb_play.play(make_console(stderr=json), module, seconds=timer, with_table=not defuser)
    if json:
        score = {"state": module.state, "correct": module.correct, "strikes": module.strikes}
        print_json({**score, **table_report(rule_seed)})


@app.command()
def manual(
    rule_seed: RuleSeed = USUAL_RULE_SEED,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="Save it as an HTML page to print.")
    ] = None,
) -> None:
    """Show the expert's manual, or save it for printing."""
    if out:
        from badugi.web.pages.bomb import manual_file

        _save(out, manual_file(rule_seed))
        return
    from badugi.terminal.bomb import print_manual
    from badugi.terminal.style import make_console

    print_manual(make_console(), rule_seed)


@app.command()
def offline(
    rule_seed: RuleSeed = USUAL_RULE_SEED,
    out: Annotated[
        Path | None, typer.Option(metavar="FILE", help="By default, badugi-solver-N.html.")
    ] = None,
) -> None:
    """Save the solver as one HTML file that needs no network."""
    from badugi.web.pages.bomb import answers_json, solver_file, solver_file_name

    _save(out or Path(solver_file_name(rule_seed)), solver_file(rule_seed, answers_json(rule_seed)))


def _pairs(arguments: list[str]) -> tuple[str, str]:
    """Two arguments are the two hands. Any other number is four cards, however they are split."""
    text = " ".join(arguments)
    if len(arguments) == 2 and not re.search(NAMED_SIDE, text.lower()):
        return arguments[0], arguments[1]
    cards = hear_round(text)
    if len(cards) != 2 * FACE_UP:
        raise CardError(
            f"the module shows 4 cards, not {len(cards)}: give the left two, then the right two"
        )
    return format_cards(cards[:FACE_UP]), format_cards(cards[FACE_UP:])


def _save(path: Path, page: str) -> None:
    if path.suffix.lower() not in (".html", ".htm"):
        raise BadugiError(f"{path} must end in .html: for a PDF, print that page from a browser")
    try:
        path.write_text(page, encoding="utf-8")
    except OSError as error:
        raise BadugiError(f"cannot write {path}: {error.strerror}") from None
    print(f"Saved {path}")
