"""The part of a state frame that tells of the table and its players. It holds no card."""

from collections.abc import Collection, Container, Iterable, Set

from badugi.room.frames import PlayerState, TableState
from badugi.room.games import Game
from badugi.room.players import Player
from badugi.room.seating import PlayerStatus
from badugi.room.table_game import TableGame
from badugi.room.table_play import TablePlay
from badugi.room.tournament_game import TournamentGame
from badugi.words.games import game_name


def table_state(
    game: Game, table: TablePlay, online: Container[str], readers: Set[str]
) -> TableState:
    """`readers` holds the visitors who are shown this table, and `online` those shown any."""
    chairs, settings = table.chairs, game.settings
    listed: Iterable[Player] = game.roster
    if isinstance(game, TableGame):
        started, ended, waiting_list = game.started, game.ended, game.waiting_list
        ring = game.seating.chairs(settings.seats)
        blinds_in = 60 * settings.blinds_every or None
    else:
        director, waiting_list = game.director, []
        started, ended = director.status != "registering", game.is_over or director.is_ending
        ring = _ring(settings.seats, chairs.values())
        blinds_in = round(director.clock.left) if director.clock.counts_seconds else None
        listed = listed if game.has_one_table else _concerned(game, table, chairs)
    return {
        "name": game_name(
            table.current.deal.rules if table.current and table.actor else settings.rules
        ),
        "settings": settings,
        "host": game.roster.id_of(game.host.player),
        "needs_host": game.needs_host,
        "started": started,
        "paused": game.paused,
        "locked": game.host.has_locked,
        "ended": ended,
        "closed": game.is_closed,
        "club": game.club,
        "members_only": game.members_of is not None,
        "blinds_in": blinds_in,
        "watching": len(readers - {player.visitor for player in chairs}),
        "chairs": ring,
        "players": [player_state(game, table, each, chairs.get(each), online) for each in listed],
        "waiting_list": [game.roster.id_of(player) for player in waiting_list],
    }


def player_state(
    game: Game, table: TablePlay, player: Player, chair: int | None, online: Container[str]
) -> PlayerState:
    line, stack = game.line_of(player), game.stack_of(player)
    status: PlayerStatus = "unseated" if chair is None else game.status_of(player)
    return {
        "id": game.roster.id_of(player),
        "name": player.name,
        "level": player.level,
        "guest_bot": player.is_guest_bot,
        "online": player.is_bot or player.visitor in online,
        "chair": chair,
        "status": status,
        "out": status in ("sitting_out", "away", "waiting"),
        "away": status == "away",
        "leaving": status == "leaving",
        "owes_blind": isinstance(game, TableGame) and chair in game.seating.table.owes_blind,
        "removed_by": game.host.removed_by.get(player),
        "ready": player in table.ready,
        "bought": line.bought,
        "cashed": line.cashed,
        "stack": stack,
        "net": line.net(stack),
        "pending": line.pending,
    }


def _ring(seats: int, taken: Collection[int]) -> list[int]:
    """One that began as a table with rising blinds may have players in the higher chairs."""
    free = [chair for chair in range(seats) if chair not in taken]
    return sorted([*taken, *free][:seats])


def _concerned(game: TournamentGame, table: TablePlay, seated: Iterable[Player]) -> list[Player]:
    """Those who sit here or were in the last deal, and the host."""
    dealt_in = table.current.players if table.current else []
    return sorted({*seated, *dealt_in, game.host.player}, key=game.roster.id_of)
