"""A table with rising blinds is a tournament from its first deal on."""

import secrets
from dataclasses import replace

from badugi.game.betting import big_blind_seat
from badugi.room.current_deal import CurrentDeal
from badugi.room.games import Game
from badugi.room.ledger import LedgerLine
from badugi.room.table_game import TableGame
from badugi.room.table_play import FIRST_TABLE
from badugi.room.tournament_game import TournamentGame
from badugi.room.tournament_table import key_of
from badugi.tournament.director import Director
from badugi.tournament.plan import TournamentPlan
from badugi.tournament.standings import Entrant
from badugi.tournament.suggestions import rising_from


def as_played(game: Game, level_seconds: float = 0) -> Game:
    """The tournament that the game has become, or else the game itself.

    A deal in play goes on. Those who have chips are its entrants, with the stacks that they have,
    and the orders for more that were waiting are dropped.
    """
    if not isinstance(game, TableGame) or not game.settings.blinds_every or game.ended:
        return game
    entrants = [player for player in game.seated if game.stack_of(player)]
    if game.current is None or len(entrants) < 2:
        return game
    tournament = TournamentGame(
        settings=game.settings,
        roster=game.roster,
        host=game.host,
        club=game.club,
        members_of=game.members_of,
        director=_director(game, game.current),
        began=game.current.time,
    )
    table = tournament.tables[FIRST_TABLE]
    table.chat, table.current = game.chat, replace(game.current, level=1)
    for player in game.roster:
        line, status = game.line_of(player), game.status_of(player)
        tournament.lines[player] = LedgerLine(line.bought, line.cashed)
        if player in entrants and status not in ("playing", "waiting"):
            tournament.absent[player] = "away" if status == "away" else "sitting_out"
    tournament.pass_time(min(level_seconds, 60 * game.settings.blinds_every))
    for player in game.host.removed_by.keys() & entrants:
        tournament.follow(tournament.director.remove(key_of(player, game.roster)))
    if game.paused and tournament.is_ticking:
        tournament.pause()
    return tournament


def _director(game: TableGame, current: CurrentDeal) -> Director:
    """Latecomers may take the free chairs during the first level."""
    settings = game.settings
    stack = max(settings.stack, settings.big_blind)
    schedule = rising_from(settings.rules, stack, 60 * settings.blinds_every)
    entrants = [
        Entrant(key_of(player, game.roster), game.stack_of(player), chair=chair)
        for player, chair in game.chairs.items()
        if game.stack_of(player)
    ]
    has_free_chair = len(entrants) < settings.seats
    plan = TournamentPlan(
        schedule,
        settings.seats,
        max_entrants=settings.seats,
        late_entry=has_free_chair,
        entries_close_after=1 if has_free_chair else 0,
    )
    director = Director(plan, secrets.randbits(64))
    big_blind = current.chairs[big_blind_seat(len(current.chairs))]
    in_play = () if current.deal.over else current.chairs
    director.take_over_table(entrants, big_blind, current.number, in_play)
    return director
