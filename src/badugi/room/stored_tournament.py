"""A tournament as plain data, and back. Stored tournaments depend on these keys.

It comes in named parts, so that an action rewrites only its own table and the clock. To change
the keys, raise `VERSION` and add an upgrade from the version before.
"""

from collections.abc import Iterable, Mapping
from typing import Any

from badugi.errors import TournamentError
from badugi.room.chat import Chat
from badugi.room.host import Host
from badugi.room.ledger import LedgerLine
from badugi.room.players import MAX_PLAYERS, Player, Roster
from badugi.room.refusals import Refused
from badugi.room.settings import Settings
from badugi.room.stored_form import (
    Stored,
    refusing_damage,
    restored_access,
    restored_player,
    resumed_deal,
    stored_access,
    stored_deal,
    stored_identity,
)
from badugi.room.table_play import TablePlay
from badugi.room.tournament_game import TournamentGame
from badugi.store.tournaments import MAIN_PART
from badugi.tournament import stored_form as stored_director

VERSION = 2
Parts = dict[str, Any]


def to_parts(game: TournamentGame) -> Parts:
    parts: Parts = {
        MAIN_PART: _main_part(game),
        "director": {"state": stored_director.to_state(game.director), "seconds": game.seconds},
    }
    for table in game.tables.values():
        parts[f"chat {table.number}"] = table.chat.lines
    return parts | play_parts(game, game.tables.values())


def play_parts(game: TournamentGame, tables: Iterable[TablePlay]) -> Parts:
    """Those that change while these tables' deals go on."""
    parts: Parts = {"seconds": game.seconds}
    for table in tables:
        current = table.current
        deal = stored_deal(current, game.roster) | {"level": current.level} if current else None
        parts[f"table {table.number}"] = {"deal": deal}
    return parts


def _main_part(game: TournamentGame) -> Stored:
    return {
        "version": VERSION,
        "settings": vars(game.settings).copy(),
        **stored_access(game),
        "started": game.director.status != "registering",
        "start_when": game.start_when,
        "minutes": game.minutes,
        "began": game.began,
        "skipped": game.is_skipped,
        "rematch": game.rematch,
        "host": game.roster.id_of(game.host.player),
        "locked": game.host.has_locked,
        "tables": list(game.tables),
        "players": [_stored_player(game, player) for player in game.roster],
    }


def _stored_player(game: TournamentGame, player: Player) -> Stored:
    line = game.lines[player]
    return {
        **stored_identity(player, game.host),
        "absent": game.absent.get(player),
        "bought": line.bought,
        "cashed": line.cashed,
    }


@refusing_damage("tournament")
def from_parts(parts: Mapping[str, Any]) -> TournamentGame:
    """Raises `Refused` if they are damaged, or of a later version. A chat may be missing."""
    main = parts[MAIN_PART]
    if main["version"] > VERSION:
        raise Refused("this tournament was stored by a newer version of Badugi: upgrade to open it")
    try:
        director = stored_director.from_state(parts["director"]["state"])
    except TournamentError as error:
        raise Refused(str(error)) from error
    roster = Roster(director.plan.max_entrants + MAX_PLAYERS)
    for stored in main["players"]:
        roster.add(restored_player(stored))
    game = TournamentGame(
        settings=Settings.model_validate(main["settings"]),
        roster=roster,
        host=Host(roster.with_id(main["host"]), main["locked"]),
        director=director,
        start_when=main["start_when"],
        minutes=main["minutes"],
        began=main["began"],
        seconds=parts["director"]["seconds"],
        is_skipped=main["skipped"],
        rematch=main["rematch"],
        **restored_access(main),
    )
    for player, stored in zip(roster, main["players"], strict=True):
        game.lines[player] = LedgerLine(stored["bought"], stored["cashed"])
        if stored["removed_by"]:
            game.host.removed_by[player] = stored["removed_by"]
        if stored["absent"]:
            game.absent[player] = stored["absent"]
    game.tables.clear()
    for number in main["tables"]:
        table = game.open_table(number)
        table.chat = Chat(tuple(parts.get(f"chat {number}") or ()))
        if deal := parts[f"table {number}"]["deal"]:
            table.current = resumed_deal(deal, roster)
            table.current.level = deal["level"]
    game.close_tables()
    game.pass_time(parts["seconds"] - game.seconds)
    return game
