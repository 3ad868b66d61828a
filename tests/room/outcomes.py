"""Tournaments that end as a test says, with no cards dealt."""

from badugi.room.new_tournament import NewTournament
from badugi.room.tournament_table import player_with
from tests.room.harness import DATE, levels


def begun(visitors, date=DATE, **fields):
    """A tournament of these people, by name. The first is its host."""
    fields = {"entrants": 8, "seats": 8, "schedule": levels(2, 4), **fields}
    host = next(iter(visitors))
    game = NewTournament(name=host, plays=False, **fields).game(visitors[host], date)
    for name, visitor in visitors.items():
        game.register(visitor, name)
    game.start()
    game.start_if_due(date)
    return game


def put_out(game, *names):
    """One deal at the only table, in which these lose all to the shortest of the others."""
    lineup = game.director.start_deal(1)
    stacks = list(lineup.stacks)
    seated = [player_with(key, game.roster).name for key in lineup.players]
    others = [seat for seat, name in enumerate(seated) if name not in names]
    taker = min(others, key=lambda seat: (stacks[seat], seated[seat]))
    for seat in map(seated.index, names):
        stacks[taker], stacks[seat] = stacks[taker] + stacks[seat], 0
    game.follow(game.director.end_deal(1, stacks))


def finished(visitors, date=DATE, **fields):
    """The people finish in the order given, and ahead of any bots."""
    game = begun(visitors, date, **fields)
    order = [*visitors, *(player.name for player in game.roster if player.is_bot)]
    for name in reversed(order[1:]):
        put_out(game, name)
    return game
