"""The results of the room's games, as changes to be stored with them."""

import secrets
from functools import partial

from badugi.room.players import Player
from badugi.room.results.points import points_by_place
from badugi.room.results.rating import Finisher, rerate
from badugi.room.table_game import TableGame
from badugi.room.tournament_game import TournamentGame
from badugi.room.tournament_table import player_with
from badugi.store import results
from badugi.store.database import Change
from badugi.store.results import Heading, Line


def of_cash_deal(id: str, game: TableGame) -> list[Change]:
    """What each person won in the deal that has ended, in its own big blinds."""
    if (current := game.current) is None:
        return []
    big_blind = current.deal.rules.big_blind
    lines = [
        Line(game.roster.id_of(player), player.visitor, player.name, chips / big_blind)
        for player, chips in zip(current.players, current.deal.payoffs, strict=True)
        if player.visitor and _is_person(player)
    ]
    heading = Heading(id, "cash", game.club, game.title, current.time)
    return results.adding_deal(heading, current.number, lines) if lines else []


def of_tournament(id: str, game: TournamentGame) -> list[Change]:
    """The places of a finished tournament, as its page has them, unless no deal was played.

    A person who entered again has one line, for their last entry. Only the first write counts.
    """
    director = game.director
    if director.status != "finished" or not director.deals:
        return []
    standings = director.standings()
    points = points_by_place((each.rank for each in standings), len(standings))
    places = {each.player: each.rank for each in reversed(standings)}
    lines = [
        # One whose profile was deleted in mid-game keeps their place, as nobody.
        Line(int(key), player.visitor or secrets.token_hex(16), player.name, points[place], place)
        for key, place in places.items()
        if _is_person(player := player_with(key, game.roster))
    ]
    heading = Heading(id, "tournament", game.club, game.title, game.began or 0, len(standings))
    rating = partial(rerate, _rated_finishers(game))
    return [results.adding_tournament(heading, lines, rating)] if lines else []


def _is_person(player: Player) -> bool:
    return not (player.is_bot or player.is_guest_bot)


def _rated_finishers(game: TournamentGame) -> list[Finisher]:
    """Each player's first entry, the best first. Guest bots and those removed are left out.

    Nobody is rated if the host has decided it, by giving chips or removing a bot. Ending it early
    spares only those who are still in.
    """
    director = game.director
    if director.extra_chips:
        return []
    first_entries = {each.player: each for each in director.standings()}
    removed = {entrant.player for entrant in director.entries if entrant.removed}
    finishers = []
    for first in sorted(first_entries.values(), key=lambda each: each.rank):
        key, place, player = first.player, first.rank, player_with(first.player, game.roster)
        if player.is_bot and key in removed:
            return []
        if player.is_bot:
            finishers.append(Finisher(place, level=player.level))
        elif player.visitor and not (player.is_guest_bot or key in removed):
            is_out = director.entries[first.entry].out_in is not None
            is_rated = is_out or director.players_left == 1
            finishers.append(Finisher(place, player.visitor, is_rated=is_rated))
    return finishers
