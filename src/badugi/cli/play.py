"""`badugi play`."""

from collections.abc import Sequence
from contextlib import closing
from itertools import cycle, islice
from typing import TYPE_CHECKING, Annotated

import typer

from badugi.bots.levels import DEFAULT_LEVEL, LEVELS, MIXED_LEVELS, NAMES, bot_names, load_level
from badugi.bots.loading import MOST_PROGRAMS, close_all, is_program, load, short_name
from badugi.cli._options import Json, LimitOption, Seed, print_json, telling_how_to_repeat
from badugi.errors import BadugiError
from badugi.game.rules import Rules, check_players, whole_number
from badugi.words.narrator import YOU

if TYPE_CHECKING:
    from badugi.terminal.table_screen import TerminalPlayer

app = typer.Typer()
_AT_A_CASH_TABLE, _AT_A_TOURNAMENT_TABLE = 4, 6
_PAUSE_SECONDS, _FAST_PAUSE_SECONDS = 0.7, 0.1
_DEALS_TO_WATCH = 10
_LEVELS = "; ".join(f"{name}: {level.description}" for name, level in LEVELS.items())


@app.command()
def play(
    players: Annotated[
        int | None, typer.Option(help="How many sit at a table, 2 to 8: 4, or 6 in a tournament.")
    ] = None,
    limit: LimitOption = "fixed",
    level: Annotated[
        str | None,
        typer.Option(
            help=f"How well the bots play: {DEFAULT_LEVEL}, or mixed in a tournament. {_LEVELS}."
        ),
    ] = None,
    bot: Annotated[
        list[str] | None,
        typer.Option(help="A bot, named as for match, in place of a level. May be repeated."),
    ] = None,
    deals: Annotated[
        int | None,
        typer.Option(help="Stop after this many; watching a cash game, 10 unless given."),
    ] = None,
    small_blind: Annotated[
        int | None, typer.Option(help="Half the big blind unless given.")
    ] = None,
    big_blind: int = 2,
    ante: int = 0,
    stack: Annotated[int | None, typer.Option(help="100 big blinds unless given.")] = None,
    tournament: Annotated[
        bool, typer.Option("--tournament", help="Play until one has all the chips.")
    ] = False,
    entrants: Annotated[
        int | None, typer.Option(help="In a tournament, 2 to 500. One full table unless given.")
    ] = None,
    minutes: Annotated[
        int | None, typer.Option(help="About how long a tournament lasts: 12 at one table.")
    ] = None,
    seed: Seed = None,
    watch: Annotated[bool, typer.Option("--watch", help="Seat only bots.")] = False,
    fast: Annotated[bool, typer.Option("--fast", help="Bots act at once.")] = False,
    as_json: Json = False,
) -> None:
    """Play against bots in the terminal: a cash game, or a tournament."""
    from badugi.terminal.keeper import Keeper
    from badugi.terminal.session import TerminalSession
    from badugi.terminal.style import make_console
    from badugi.terminal.table_screen import TableScreen
    from badugi.terminal.tournament import TerminalTournament, plan_for

    if players is None:
        players = _AT_A_TOURNAMENT_TABLE if tournament else _AT_A_CASH_TABLE
    check_players(players)
    if deals is not None:
        whole_number(deals, "the number of deals", 1)
    console = make_console(stderr=as_json)
    console.quiet = as_json and watch
    screen = TableScreen(console, _FAST_PAUSE_SECONDS if fast else _PAUSE_SECONDS, open_cards=watch)

    game: TerminalSession | TerminalTournament
    if tournament:
        if (small_blind, big_blind, ante, stack) != (None, 2, 0, None):
            raise BadugiError("a tournament's schedule sets its blinds and stack: try --minutes")
        entrants = players if entrants is None else entrants
        plan = plan_for(entrants, players, limit, minutes)
        rules, levels = plan.schedule.rules(1), [level] if level else MIXED_LEVELS
        seated = _players(entrants, "--entrants", bot, levels, watch, seed)
        game = TerminalTournament(screen, plan, seated, seed=seed)
    else:
        if (entrants, minutes) != (None, None):
            raise BadugiError("--entrants and --minutes are for a tournament: add --tournament")
        small_blind = max(1, big_blind // 2) if small_blind is None else small_blind
        rules = Rules(limit=limit, small_blind=small_blind, big_blind=big_blind, ante=ante)
        stack = whole_number(100 * big_blind if stack is None else stack, "a stack", 1)
        levels = [DEFAULT_LEVEL if level is None else level]
        seated = _players(players, "--players", bot, levels, watch, seed)
        game = TerminalSession(screen, rules, stack, seated, seed=seed)
        deals = _DEALS_TO_WATCH if watch and deals is None else deals

    if bot and "solver" in bot:
        from badugi.bots.solver import misfit

        if note := misfit(rules, players):
            make_console(stderr=True).print(note)
            screen.note(note, "yellow")  # the game covers the screen
    keeper = Keeper()
    with telling_how_to_repeat(), closing(keeper):
        game.play(deals, keeper)
    close_all(player.bot for player in seated if player.bot)
    if keeper.trouble:
        make_console(stderr=True).print(f"Not all of these deals were kept: {keeper.trouble}")
    if as_json:
        print_json(game.report())
        return
    game.print_result(console)
    if keeper.has_kept and not keeper.trouble:
        console.print("`badugi review --played` goes over your deals.", style="dim")


def _players(
    count: int,
    flag: str,
    bots: Sequence[str] | None,
    levels: Sequence[str],
    watch: bool,
    seed: int | None,
) -> list["TerminalPlayer"]:
    """The person, unless they only watch, and then the named bots, or else the levels, in turn."""
    from badugi.terminal.table_screen import TerminalPlayer

    players = [] if watch else [TerminalPlayer(YOU, None)]
    if bots and len(bots) > count - len(players):
        raise BadugiError(f"{len(bots)} bots need {flag} {len(bots) + len(players)} or more")
    if sum(map(is_program, islice(cycle(bots or ()), count - len(players)))) > MOST_PROGRAMS:
        raise BadugiError(f"at most {MOST_PROGRAMS} run:COMMAND bots play at once: lower {flag}")
    # A bot in the person's place takes the last name, so the others are called as ever.
    names = list(islice(bot_names(), max(count, len(NAMES))))
    for at, kind in zip(range(len(players), count), cycle(bots or levels)):
        bot_seed = None if seed is None else 8 * seed + at
        if bots:
            players.append(TerminalPlayer(f"{short_name(kind)[:10]} {at}", load(kind, bot_seed)))
        else:
            players.append(TerminalPlayer(names[at - 1], load_level(kind, bot_seed)))
    return players
