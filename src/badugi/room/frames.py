"""What each browser is sent. Cards come from its own seat's view, and from nowhere else."""

import asyncio
from collections.abc import Collection
from dataclasses import dataclass, field

from badugi import words
from badugi.room import scene, timing
from badugi.room.game import Game
from badugi.room.scene import Data
from badugi.store.encoding import to_json

PROTOCOL = 1
MAX_BACKLOG = 100


@dataclass(eq=False)
class Client:
    """One connection. `outbox` holds its frames, and None when it is to be closed."""

    visitor: str
    allowance: timing.Allowance
    outbox: asyncio.Queue[str | None] = field(default_factory=asyncio.Queue)
    last_id: int = -1
    told: tuple[int, int | None] = (0, None)
    """The deal, and the seat in it, whose log this client is following."""
    events_told: int = 0
    chat_told: int = 0

    def send(self, frame: str) -> None:
        """Never waits. One who has fallen far behind is cut off, and gets all afresh on return."""
        backlog = self.outbox.qsize()
        if backlog <= MAX_BACKLOG:
            self.outbox.put_nowait(frame if backlog < MAX_BACKLOG else None)


def ledger(game: Game) -> list[Data]:
    """A line for everyone who has joined. The nets sum to zero."""
    return [
        {
            "id": player.id,
            "name": player.name,
            "bought": player.bought,
            "cashed": player.cashed,
            "stack": (stack := game.stack_of(player)),
            "net": stack + player.cashed - player.bought,
        }
        for player in game.players
    ]


def public_part(game: Game, online: Collection[str], seconds_left: float | None) -> str:
    """The start of a state frame, which is the same for all and so is encoded once."""
    players = ledger(game)
    for line, player in zip(players, game.players, strict=True):
        line["chair"], line["level"], line["pending"] = player.chair, player.level, player.pending
        line["online"] = player.visitor is None or player.visitor in online
        line["out"], line["leaving"] = player.chair in game.table.sitting_out, player.leaving
        line["away"], line["ready"] = player.away, player.id in game.ready
    minutes = game.settings.blinds_every
    table = {
        "name": words.game_name(game.table.rules),
        "settings": game.settings.model_dump(),
        "host": game.host,
        "started": game.started,
        "paused": game.paused,
        "locked": game.locked,
        "ended": game.ended,
        "blinds_in": max(0, round(60 * minutes - game.level_seconds)) if minutes else None,
        "watching": len(set(online) - {player.visitor for player in game.seated}),
        "chairs": game.chairs,
        "players": players,
    }
    timer = None if seconds_left is None else {"left": seconds_left, "of": timing.wait(game)}
    deal = None
    if played := game.played:
        deal = scene.scene(played.deal.view(None), played.names)
        deal |= {"number": played.number, "turn": game.turn, "players": played.players}
        deal["chairs"] = game.table.chairs
    frame = {"type": "state", "protocol": PROTOCOL, "table": table, "deal": deal, "timer": timer}
    return to_json(frame)


def state_frame(game: Game, public: str, client: Client) -> str:
    """The public part, with this client's own cards and the lines that it has not yet had."""
    player = game.find(client.visitor)
    you = {"id": player.id, "move_code": game.move_codes.get(player.id)} if player else None
    own, log = None, None
    if played := game.played:
        seat = game.seat_of(player)
        view = played.deal.view(seat)
        own = None if seat is None else scene.own(view)
        start = client.events_told if client.told == (played.number, seat) else 0
        log = {"afresh": not start, "lines": scene.log(view, played.names, start)}
        client.told, client.events_told = (played.number, seat), len(view.events)
    chat = []
    if game.chat and (latest := game.chat[-1]["number"]) != client.chat_told:
        chat = [line for line in game.chat if line["number"] > client.chat_told]
        client.chat_told = latest
    return public[:-1] + "," + to_json({"you": you, "own": own, "log": log, "chat": chat})[1:]
