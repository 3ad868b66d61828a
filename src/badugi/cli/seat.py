"""`badugi seat`: let a bot on this machine play in a card room."""

import signal
import sys
from contextlib import ExitStack, redirect_stdout
from typing import Annotated

import typer

from badugi.cli._options import INTERRUPTED, Json, print_json, telling_how_to_repeat
from badugi.game.rules import whole_number
from badugi.words.grammar import count_of

app = typer.Typer()


@app.command()
def seat(
    bot: Annotated[
        str, typer.Argument(metavar="BOT", help="A bot, named as for match.", show_default=False)
    ],
    link: Annotated[
        str,
        typer.Argument(
            metavar="LINK",
            help="Of a table or a tournament that allows guest bots.",
            show_default=False,
        ),
    ],
    name: Annotated[
        str | None, typer.Option(help="What it is called there.", show_default="the bot's own")
    ] = None,
    deals: Annotated[int | None, typer.Option(help="Leave after this many.")] = None,
    seed: Annotated[int | None, typer.Option(help="For the bot.", show_default=False)] = None,
    timeout: Annotated[
        float, typer.Option(help="Seconds after which a silent run:COMMAND has failed.")
    ] = 60,
    json: Json = False,
) -> None:
    """Seat a bot from this machine at a table or in a tournament. Ctrl-C makes it leave."""
    from badugi.bots.loading import close_all, load, short_name
    from badugi.room.players import MAX_NAME
    from badugi.terminal.guest_bot.link import Link
    from badugi.terminal.guest_bot.visit import Visit
    from badugi.terminal.style import printable

    game, news = Link.parse(link), sys.stderr if json else sys.stdout
    if deals is not None:
        whole_number(deals, "the number of deals", 1)

    def tell(line: str) -> None:
        print(printable(line), file=news, flush=True)

    with ExitStack() as stack:
        before = signal.signal(signal.SIGTERM, signal.default_int_handler)
        stack.callback(signal.signal, signal.SIGTERM, before)
        wanted = short_name(bot)[:MAX_NAME] if name is None else name
        visit = Visit(game, *stack.enter_context(game.identity(wanted)), tell, deals)
        played = visit.seat
        try:
            with telling_how_to_repeat(), redirect_stdout(sys.stderr):  # a bot may print
                player = load(bot, seed, timeout=timeout)
                stack.callback(close_all, [player])
                visit.play(player)
        except KeyboardInterrupt:
            raise typer.Exit(INTERRUPTED) from None
        finally:  # whatever stopped it, the deals that were played still count
            if json and played.has_joined:
                keys = ("name", "deals", "net", "place")
                print_json({key: getattr(played, key) for key in keys})
            elif played.deals:
                tell(f"In all: {played.net:+,} in {count_of(played.deals, 'deal')}.")
