"""A game as plain data, and back. Stored tables depend on these keys."""

from collections.abc import Iterator
from datetime import UTC, datetime
from hashlib import sha256
from typing import Any

from badugi.game.codec import from_rows, to_rows
from badugi.game.replaying import resume
from badugi.game.table import Table
from badugi.history.record import Record
from badugi.room.game import Game, Played
from badugi.room.players import Player, Refused
from badugi.room.settings import Settings
from badugi.store.deals import SPECTATORS

VERSION = 1
_PLAIN = ("host", "started", "paused", "locked", "ended", "level_seconds")


def to_state(game: Game) -> dict[str, Any]:
    """The stub is not kept: what nobody has seen can as well be shuffled again."""
    played, table = game.played, game.table
    return {
        "version": VERSION,
        **{name: getattr(game, name) for name in _PLAIN},
        "settings": game.settings.model_dump(),
        "players": [vars(player).copy() for player in game.players],
        "stacks": list(table.stacks.items()),
        "sitting_out": sorted(table.sitting_out),
        "chairs": table.chairs,
        "played": played and _played(played),
    }


def _played(played: Played) -> dict[str, Any]:
    played.encoded = played.encoded + to_rows(played.deal.events[len(played.encoded) :])
    plain = {name: getattr(played, name) for name in ("number", "players", "names", "time")}
    return {**plain, "deal": played.encoded}


def from_state(state: dict[str, Any], chat: list[dict[str, Any]]) -> Game:
    if state["version"] > VERSION:
        raise Refused("this table was stored by a newer version of Badugi: upgrade to open it")
    settings = Settings.model_construct(**state["settings"])
    table = Table(settings.rules, dict(state["stacks"]))
    table.sitting_out, table.chairs = set(state["sitting_out"]), tuple(state["chairs"])
    players = [Player(**player) for player in state["players"]]
    game = Game(settings, table, players, chat=chat, **{name: state[name] for name in _PLAIN})
    if played := state["played"]:
        deal = resume(from_rows(played["deal"]))
        game.played = Played(**{**played, "deal": deal})
        table.deal = None if deal.over else deal
    return game


def records(game: Game, played: Played, table_id: str) -> Iterator[tuple[str, Record]]:
    """An ended deal as each person in it saw it, and as spectators did, with its owner."""
    # A digest, since the table's id is the invitation to it, and records get passed around.
    digest = sha256(table_id.encode()).digest()
    viewers = {game.players[id].visitor: seat for seat, id in enumerate(played.players)}
    for owner, seat in {**viewers, SPECTATORS: None}.items():
        if owner is not None:
            yield (
                owner,
                Record(
                    played.deal.view(seat).events,
                    played.names,
                    id=f"{int.from_bytes(digest[:4]) + 1}{played.number:07}",
                    time=datetime.fromtimestamp(played.time, UTC),
                    table=f"Room {digest[:3].hex()}",
                    chairs=game.table.chairs,
                ),
            )
