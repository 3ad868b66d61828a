"""What each browser is sent. Cards come from its own seat's view, and from nowhere else."""

import asyncio
from collections.abc import Collection
from dataclasses import dataclass, field
from typing import Any

from badugi.game.codec import to_data
from badugi.game.view import View
from badugi.room import scene, timing
from badugi.room.game import Game, Played
from badugi.store.encoding import to_json
from badugi.words.games import game_name

Data = dict[str, Any]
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
    phase_told: tuple[int, bool] = (0, False)
    own: str = "null"
    """What only its seat can see, as last encoded."""
    options: str = "null"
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


def _table(game: Game, online: Collection[str]) -> Data:
    players = ledger(game)
    for line, player in zip(players, game.players, strict=True):
        line["chair"], line["level"], line["pending"] = player.chair, player.level, player.pending
        line["online"] = player.visitor is None or player.visitor in online
        line["out"], line["leaving"] = player.chair in game.table.sitting_out, player.leaving
        line["away"], line["ready"] = player.away, player.id in game.ready
        flagged = [line[key] for key in ("leaving", "away", "out")]
        statuses = zip(("leaving", "away", "sitting_out"), flagged, strict=True)
        usual = "unseated" if player.chair is None else "playing"
        line["status"] = next((status for status, holds in statuses if holds), usual)
    minutes = game.settings.blinds_every
    return {
        "name": game_name(game.table.rules),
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


class Bulletin:
    """The state frames of one moment. What is the same for several clients is encoded once."""

    def __init__(self, game: Game, online: Collection[str], seconds_left: float | None) -> None:
        self._game, deal = game, None
        self._public_logs: dict[int, str] = {}
        if played := game.played:
            self._view = played.deal.view(None)
            deal = dict(scene.scene(self._view, played.names))
            deal |= {"number": played.number, "turn": game.turn, "players": played.players}
            deal["chairs"] = game.table.chairs
        timer = None if seconds_left is None else {"left": seconds_left, "of": timing.wait(game)}
        public = {"protocol": PROTOCOL, "table": _table(game, online), "deal": deal, "timer": timer}
        self._opening = to_json({"type": "state", **public}).removesuffix("}")

    def frame_for(self, client: Client) -> str:
        """The public part, with this client's own cards and the lines that it has not yet had."""
        game, you, log, chat = self._game, "null", 'null,"events":null', "[]"
        if player := game.find(client.visitor):
            you = to_json({"id": player.id, "move_code": game.move_codes.get(player.id)})
        if game.played:
            log = self._catch_up(client, game.played, game.seat_of(player))
        if game.chat and (latest := game.chat[-1]["number"]) != client.chat_told:
            chat = to_json([line for line in game.chat if line["number"] > client.chat_told])
            client.chat_told = latest
        own = f'{client.own},"options":{client.options}'
        return f'{self._opening},"you":{you},"own":{own},"log":{log},"chat":{chat}}}'

    def _catch_up(self, client: Client, played: Played, seat: int | None) -> str:
        """Bring `client.own` up to date, and give its log."""
        view, phase = self._view, (self._view.round, self._view.drawing)
        start = client.events_told if client.told == (played.number, seat) else 0
        is_bystander = start and phase == client.phase_told and view.actor not in (seat, None)
        client.told, client.events_told = (played.number, seat), len(view.events)
        client.phase_told = phase
        # Most actions are somebody else's, and look to this seat just as they do to a spectator.
        if is_bystander and all(getattr(e, "seat", seat) != seat for e in view.events[start:]):
            if start not in self._public_logs:
                self._public_logs[start] = _log(view, played, start)
            return self._public_logs[start]
        view = played.deal.view(seat)
        client.own = to_json(None if seat is None else scene.own_seat(view))
        client.options = to_json(view.options and to_data(view.options))
        return _log(view, played, start)


def _log(view: View, played: Played, start: int) -> str:
    log = to_json({"afresh": not start, "lines": scene.log_lines(view, played.names, start)})
    events = to_json({"start": start, "list": [to_data(event) for event in view.events[start:]]})
    return f'{log},"events":{events}'
