"""`badugi icm`."""

import re
from typing import Annotated

import typer

from badugi.cli._options import Json, print_json
from badugi.errors import BadugiError
from badugi.tournament import prizes as prize_model

app = typer.Typer()
_NUMBER = re.compile(r"([0-9]{1,18}|[0-9]{1,3}(,[0-9]{3}){1,5})(\.[0-9]+)?")


@app.command()
def icm(
    stacks: Annotated[
        list[str],
        typer.Argument(
            metavar="STACK...", help=f"The chips of up to {prize_model.ICM_PLAYERS} players."
        ),
    ],
    prizes: Annotated[str, typer.Option(help="From first place down, as in 50 30 20.")],
    as_json: Json = False,
) -> None:
    """What each stack is worth in a tournament's prizes."""
    chips = [_stack(word) for word in stacks]
    words = prizes.split() if " " in prizes.strip() else prizes.split(",")
    paid = [_number(word, "a prize") for word in words]
    equities = prize_model.icm(chips, paid)
    if as_json:
        print_json({"stacks": chips, "prizes": paid, "equities": equities})
        return
    print(f"{'Stack':>13} {'Of chips':>9} {'Equity':>13} {'Of prizes':>10}")
    for stack, equity in zip(chips, equities, strict=True):
        of_chips, of_prizes = stack / sum(chips), equity / sum(equities)
        print(f"{stack:>13,} {of_chips:>9.1%} {equity:>13,.2f} {of_prizes:>10.1%}")


def _stack(word: str) -> int:
    chips = _number(word, "a stack")
    if not isinstance(chips, int):
        raise BadugiError(f"a stack must be a whole number of chips, not {word!r}")
    return chips


def _number(word: str, what: str) -> float:
    if not _NUMBER.fullmatch(digits := word.strip(",%")):
        raise BadugiError(f"{what} must be a number above 0, such as 5000, not {word!r}")
    return float(digits.replace(",", "")) if "." in digits else int(digits.replace(",", ""))
