"""The state frames of one moment. A reader's cards come from their seat's view and nowhere else."""

from collections.abc import Collection

from badugi.game.codec import to_data
from badugi.game.view import View
from badugi.room import scene
from badugi.room.connection import Connection, DealTold
from badugi.room.current_deal import CurrentDeal
from badugi.room.frames import (
    PROTOCOL,
    Countdown,
    DealState,
    NewEvents,
    NewLines,
    PlayerState,
    StateFrame,
    TableState,
)
from badugi.room.players import Player
from badugi.room.seating import PlayerStatus
from badugi.room.table_game import TableGame

_News = tuple[NewLines, NewEvents]


class Bulletin:
    """What is the same for all readers is worked out once. `online` holds their visitors."""

    def __init__(self, game: TableGame, online: Collection[str], timer: Countdown | None) -> None:
        self._game = game
        self._deal = _DealBulletin(game.current) if game.current else None
        self._public: StateFrame = {
            "type": "state",
            "protocol": PROTOCOL,
            "table": _table_state(game, online),
            "deal": self._deal.state(game) if self._deal else None,
            "timer": timer,
            "you": None,
            "own": None,
            "options": None,
            "log": None,
            "events": None,
            "chat": [],
        }

    def frame_for(self, reader: Connection) -> StateFrame:
        """The public part, the reader's own, and what is new to them, which is noted as told."""
        game, frame = self._game, self._public.copy()
        if player := game.roster.find(reader.visitor):
            frame["you"] = {"id": game.roster.id_of(player), "move_code": player.move_code}
        if self._deal:
            told, news = self._deal.catch_up(player, reader.deal_told)
            frame["own"], frame["options"] = told.own, told.options
            frame["log"], frame["events"] = news
            reader.deal_told = told
        frame["chat"] = game.chat.since(reader.chat_told)
        reader.chat_told = game.chat.latest
        return frame


class _DealBulletin:
    """Most actions are somebody else's, and look to a seat just as they do to a spectator.

    So a seat gets its own view only when it needs one. As measured, that saves 8% an action.
    """

    def __init__(self, current: CurrentDeal) -> None:
        self._current = current
        self._public_view = current.deal.view(None)
        self._public_news: dict[int, _News] = {}  # by the index of the first event

    def state(self, game: TableGame) -> DealState:
        current = self._current
        return {
            **scene.scene(self._public_view, current.names),
            "number": current.number,
            "turn": game.turn,
            "players": [game.roster.id_of(player) for player in current.players],
            "chairs": current.chairs,
        }

    def catch_up(self, player: Player | None, told: DealTold | None) -> tuple[DealTold, _News]:
        """What a reader knows of the deal now, and what has happened since they were `told`."""
        current, public = self._current, self._public_view
        seat, phase = current.seat_of(player), (public.round, public.drawing)
        if told is None or (told.number, told.seat) != (current.number, seat):
            told = DealTold(current.number, seat)
        news = self._shared_news(told.events)
        if seat is not None:
            is_concerned = self._concerns(seat, told.events)
            if is_concerned or seat == public.actor or phase != told.phase:
                view = current.deal.view(seat)
                told.own = scene.own_seat(view)
                told.options = to_data(view.options) if view.options else None
                news = self._news(view, told.events) if is_concerned else news
        told.events, told.phase = len(public.events), phase
        return told, news

    def _concerns(self, seat: int, start: int) -> bool:
        """Whether the events from `start` on may hold this seat's cards, or speak of it."""
        if start == 0 or self._public_view.over:
            return True
        return seat in [getattr(event, "seat", seat) for event in self._public_view.events[start:]]

    def _shared_news(self, start: int) -> _News:
        if start not in self._public_news:
            self._public_news[start] = self._news(self._public_view, start)
        return self._public_news[start]

    def _news(self, view: View, start: int) -> _News:
        lines = scene.log_lines(view, self._current.names, start)
        events = [to_data(event) for event in view.events[start:]]
        return {"afresh": start == 0, "lines": lines}, {"start": start, "list": events}


def _table_state(game: TableGame, online: Collection[str]) -> TableState:
    return {
        "name": game.name,
        "settings": game.settings,
        "host": game.roster.id_of(game.host.player),
        "started": game.started,
        "paused": game.paused,
        "locked": game.host.has_locked,
        "ended": game.ended,
        "blinds_in": game.format.blinds_in,
        "watching": len(set(online) - {player.visitor for player in game.seating.places}),
        "chairs": game.seating.chairs(game.settings.seats),
        "players": [_player_state(game, player, online) for player in game.roster],
    }


def _player_state(game: TableGame, player: Player, online: Collection[str]) -> PlayerState:
    table, line = game.seating.table, game.ledger.lines[player]
    place = game.seating.places.get(player)
    status: PlayerStatus = place.status if place else "unseated"
    return {
        "id": game.roster.id_of(player),
        "name": player.name,
        "level": player.level,
        "online": player.is_bot or player.visitor in online,
        "chair": place.chair if place else None,
        "status": status,
        "out": status in ("sitting_out", "away", "waiting"),
        "away": status == "away",
        "leaving": status == "leaving",
        "owes_blind": place is not None and place.chair in table.owes_blind,
        "removed_by": game.host.removed_by.get(player),
        "ready": player in game.ready,
        "bought": line.bought,
        "cashed": line.cashed,
        "stack": table.stacks[place.chair] if place else 0,
        "net": game.ledger.net_of(player),
        "pending": line.pending,
    }
