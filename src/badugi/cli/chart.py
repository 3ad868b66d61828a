"""`badugi chart`: the analysis board in the terminal."""

from typing import TYPE_CHECKING, Annotated

import typer

from badugi.cli._options import Json, LimitOption, print_json
from badugi.errors import BadugiError

if TYPE_CHECKING:
    from badugi.board.address import BoardAddress
    from badugi.board.reports import BoardSpot

app = typer.Typer()
_POSITION = "POSITION"


@app.command()
def chart(
    line: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[LINE]",
            help="The actions so far, as in: fold raise 2.5 call. "
            "Or a preset: open, raised, reraised, defend, break, snow.",
            show_default=False,
        ),
    ] = None,
    players: Annotated[int, typer.Option(metavar="N", help="From 2 to 8.")] = 6,
    limit: LimitOption = "fixed",
    stack: Annotated[
        str,
        typer.Option(
            metavar="BB",
            help="In big blinds: one for all, or 40,25,60 for each from the button's left.",
        ),
    ] = "100",
    ante: Annotated[str, typer.Option(metavar="BB", help="In big blinds.")] = "0",
    seat: Annotated[
        str | None, typer.Option(metavar=_POSITION, help="Whose preset: cutoff, or CO.")
    ] = None,
    against: Annotated[
        str | None, typer.Option(metavar=_POSITION, help="Who has raised, in a preset.")
    ] = None,
    hand: Annotated[
        str | None,
        typer.Option(help="Show one hand's mix and values: As2h7d7c, or the ranks that play, 72A."),
    ] = None,
    solve: Annotated[
        bool, typer.Option("--solve", help="Solve the rest of a fixed-limit pot with two left.")
    ] = False,
    ranges: Annotated[
        list[str] | None,
        typer.Option(
            "--range",
            metavar="RANGE",
            help="Solve from this range, as in badugi:J or 'played !tri'. The first is for the "
            "seat that draws first, and a second for the other.",
        ),
    ] = None,
    json: Json = False,
) -> None:
    """Show what each hand does at any table, after any line, and everyone's range."""
    from badugi.board.address import BoardAddress
    from badugi.board.analysis import analyse
    from badugi.solver.lines import parse_line

    words = _line(" ".join(line or []), players, seat, against)
    if len(ranges := ranges or []) > 2:
        raise BadugiError(f"two players are left, so give at most two ranges, not {len(ranges)}")
    first_range, second_range, *_ = [*ranges, "", ""]
    address = BoardAddress(
        players=players,
        limit=limit,
        stacks=stack,
        ante=ante,
        line=words,
        hand=hand or "",
        solve=len(parse_line(words)) if solve or ranges else None,
        first_range=first_range,
        second_range=second_range,
    )
    if address.solve is not None:
        _solve(address)
    spot = analyse(address)
    if json:
        print_json(spot)
    else:
        _print(spot)


def _line(text: str, players: int, seat: str | None, against: str | None) -> str:
    """The line that was typed, or that of the preset which was named."""
    from badugi.board.presets import TITLES, find_preset, seat_named
    from badugi.game.rules import check_players

    kind = text.lower() or ("open" if seat else "")
    if kind not in TITLES:
        if seat or against:
            raise BadugiError(f"--seat and --against go with a preset: {', '.join(TITLES)}")
        return text
    check_players(players)
    seats = (None if name is None else seat_named(name, players) for name in (seat, against))
    return " ".join(find_preset(players, kind, *seats)["line"])


def _solve(address: "BoardAddress") -> None:
    """Show the progress. The solution stays for `analyse` to find."""
    from badugi.board.line import follow_line
    from badugi.board.solving import solving_of
    from badugi.terminal.style import make_console

    with make_console(stderr=True).status("Solving", spinner="line") as status:
        solving = solving_of(address, follow_line(address))
        while not (progress := solving.advance(solving.subgame.iterations))["done"]:
            status.update(
                f"{progress['iterations']} iterations: "
                f"exploitable by {progress['share_of_pot']:.2%} of the pot"
            )


def _print(spot: "BoardSpot") -> None:
    from badugi.terminal.chart import print_chart, print_hand
    from badugi.terminal.style import make_console

    seats = {at: seat["short"] for at, seat in enumerate(spot["seats"]) if seat["live"]}
    if hand := spot["hand"]:
        [strength] = [it for it in spot["hands"][hand["cell"]] if it["place"] == hand["place"]]
        print_hand(make_console(), spot, seats, strength, spot["method"])
    else:
        print_chart(make_console(), spot, seats, spot["method"])
