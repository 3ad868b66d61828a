"""Playing a tournament out once only bots are left, and nobody wants to watch them."""

from collections.abc import Sequence
from functools import cache
from itertools import islice

from badugi.bots import Bot
from badugi.bots.levels import load_level
from badugi.room.stand_in import default_action
from badugi.room.tournament_game import TournamentGame
from badugi.tournament.fast_forward import fast_forward
from badugi.tournament.floor import Lineup
from badugi.tournament.suggestions import SECONDS_PER_DEAL

_DEALS_A_STEP = 4  # all other games wait meanwhile
_DEALS_A_LEVEL = 10  # at the most, or levels of a day each would keep the server busy for hours
_QUICK_LEVEL = "medium"


@cache
def _quick_bot() -> Bot:
    """It plays for all of them, since it needs only microseconds, and remembers nothing."""
    return load_level(_QUICK_LEVEL)


def play_on(game: TournamentGame, date: int) -> None:
    """Play a few deals to their end, and no more than there are tables."""

    def play(lineup: Lineup) -> Sequence[int]:
        table = game.tables[lineup.table]
        deal = table.current.deal if table.current and table.actor else table.deal_to(lineup, date)
        while (actor := table.actor) is not None:
            view = deal.view(deal.actor)
            deal.apply(default_action(view) if game.is_absent(actor) else _quick_bot().act(view))
        return deal.stacks

    clock = game.director.clock
    clock.left = min(clock.left, _DEALS_A_LEVEL * (SECONDS_PER_DEAL if clock.counts_seconds else 1))
    steps = min(_DEALS_A_STEP, len(game.director.tables))
    for news in islice(fast_forward(game.director, play), steps):
        game.follow(news)
    for table in game.tables.values():
        table.shows_result = False
