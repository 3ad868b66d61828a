"""`badugi play`."""

from contextlib import closing
from itertools import cycle
from typing import Annotated

import typer

from badugi.bots import load
from badugi.bots.levels import DEFAULT_LEVEL, LEVELS, NAMES, load_level
from badugi.cli._options import Json, LimitOption, Seed, print_json
from badugi.errors import BadugiError
from badugi.game.rules import Rules, check_players, whole_number
from badugi.words.grammar import count_of
from badugi.words.narrator import YOU

app = typer.Typer()
_PAUSE_SECONDS, _FAST_PAUSE_SECONDS = 0.7, 0.1
_DEALS_TO_WATCH = 10
_LEVELS = "; ".join(f"{name}: {level.description}" for name, level in LEVELS.items())


@app.command()
def play(
    players: Annotated[int, typer.Option(help="How many sit at the table, 2 to 8.")] = 4,
    limit: LimitOption = "fixed",
    level: Annotated[str, typer.Option(help=f"How well the bots play. {_LEVELS}.")] = DEFAULT_LEVEL,
    bot: Annotated[
        list[str] | None,
        typer.Option(help="A bot by name, or module:Class, in place of a level. May be repeated."),
    ] = None,
    deals: Annotated[
        int | None, typer.Option(help="Stop after this many; with --watch, 10 unless given.")
    ] = None,
    small_blind: Annotated[
        int | None, typer.Option(help="Half the big blind unless given.")
    ] = None,
    big_blind: int = 2,
    ante: int = 0,
    stack: Annotated[int | None, typer.Option(help="100 big blinds unless given.")] = None,
    seed: Seed = None,
    watch: Annotated[bool, typer.Option("--watch", help="Seat only bots.")] = False,
    fast: Annotated[bool, typer.Option("--fast", help="Bots act at once.")] = False,
    as_json: Json = False,
) -> None:
    """Play against bots in the terminal."""
    from badugi.terminal.keeper import Keeper
    from badugi.terminal.session import TerminalPlayer, TerminalSession
    from badugi.terminal.style import make_console

    check_players(players)
    small_blind = max(1, big_blind // 2) if small_blind is None else small_blind
    rules = Rules(limit=limit, small_blind=small_blind, big_blind=big_blind, ante=ante)
    stack = whole_number(100 * big_blind if stack is None else stack, "a stack", 1)
    if deals is not None:
        whole_number(deals, "the number of deals", 1)

    seated = [] if watch else [TerminalPlayer(YOU, None)]
    if bot and len(bot) > players - len(seated):
        raise BadugiError(f"{len(bot)} bots need --players {len(bot) + len(seated)} or more")
    for chair, name in zip(range(len(seated), players), cycle(bot or [None])):
        bot_seed = None if seed is None else 8 * seed + chair
        if name is None:
            seated.append(TerminalPlayer(NAMES[chair - 1], load_level(level, bot_seed)))
        else:
            class_name = name.rpartition(":")[2]
            seated.append(TerminalPlayer(f"{class_name[:10]} {chair}", load(name, bot_seed)))

    console = make_console(stderr=as_json)
    console.quiet = as_json and watch
    pause = _FAST_PAUSE_SECONDS if fast else _PAUSE_SECONDS
    session = TerminalSession(console, rules, stack, seated, seed=seed, pause=pause)
    if bot and "solver" in bot:
        from badugi.bots.solver import misfit

        if note := misfit(rules, players):
            make_console(stderr=True).print(note)
            session.note(note, "yellow")  # the game covers the screen
    keeper = Keeper()
    with closing(keeper):
        session.play(_DEALS_TO_WATCH if watch and deals is None else deals, keeper.keep)
    if keeper.trouble:
        make_console(stderr=True).print(f"Not all of these deals were kept: {keeper.trouble}")

    if as_json:
        print_json({"deals": session.deals_ended, "net": [player.net for player in seated]})
        return
    console.print(f"\nAfter {count_of(session.deals_ended, 'deal')}:", style="bold")
    for player in sorted(seated, key=lambda player: -player.net):
        result = f"{player.net:>+8,} chips {player.net / big_blind:>+9,.1f} big blinds"
        console.print(f"  {player.name:<12} {result}", style=None if player.bot else "bold")
    if session.deals_ended and not watch and not keeper.trouble:
        console.print("`badugi review --played` goes over your deals.", style="dim")
