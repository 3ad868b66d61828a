"""The state frames of one moment. A reader's cards come from their seat's view and nowhere else."""

from collections.abc import Container, Set

from badugi.game.codec import to_data
from badugi.game.view import View
from badugi.room import scene
from badugi.room.connection import DealTold, TableConnection
from badugi.room.current_deal import CurrentDeal
from badugi.room.frames import PROTOCOL, Countdown, DealState, NewEvents, NewLines, StateFrame
from badugi.room.games import Game
from badugi.room.players import Player, Roster
from badugi.room.table_play import TablePlay
from badugi.room.table_state import player_state, table_state
from badugi.room.tournament_bulletin import as_told_to, readers_part
from badugi.room.tournament_frames import TournamentState
from badugi.room.tournament_game import TournamentGame

_News = tuple[NewLines, NewEvents]


class Bulletin:
    """What is the same for all of a table's readers is worked out once.

    `readers` holds their visitors, and `online` those at all the game's tables.
    """

    def __init__(
        self,
        game: Game,
        table: TablePlay,
        tournament: TournamentState | None,
        online: Container[str],
        readers: Set[str],
        timer: Countdown | None,
    ) -> None:
        self._game, self._table, self._tournament, self._online = game, table, tournament, online
        self._deal = _DealBulletin(table.current) if table.current else None
        self._public: StateFrame = {
            "type": "state",
            "protocol": PROTOCOL,
            "table": table_state(game, table, online, readers),
            "deal": self._deal.state(table.turn, game.roster) if self._deal else None,
            "timer": timer,
            "you": None,
            "may_host": False,
            "own": None,
            "options": None,
            "log": None,
            "events": None,
            "chat": [],
            "tournament": None,
        }

    def frame_for(self, reader: TableConnection) -> StateFrame:
        """The public part, the reader's own, and what is new to them, which is noted as told."""
        game, chat, frame = self._game, self._table.chat, self._public.copy()
        frame["may_host"] = reader.may_host(game)
        if player := game.roster.find(reader.visitor):
            frame["you"] = {"id": game.roster.id_of(player), "move_code": player.move_code}
        if self._deal:
            told, news = self._deal.catch_up(player, reader.deal_told)
            frame["own"], frame["options"] = told.own, told.options
            frame["log"], frame["events"] = news
            reader.deal_told = told
        frame["chat"] = chat.since(reader.chat_told)
        reader.chat_told = chat.latest
        if isinstance(game, TournamentGame):
            self._add_tournament(frame, game, player)
        return frame

    def _add_tournament(
        self, frame: StateFrame, game: TournamentGame, player: Player | None
    ) -> None:
        if self._tournament:
            frame["tournament"] = {
                **as_told_to(player, game, self._tournament),
                **readers_part(game, player),
                "table": self._table.number,
                "tables": len(game.director.tables),
                "waits_for": game.waits_for(self._table),
            }
        listed = frame["table"]["players"]
        if player and game.roster.id_of(player) not in [each["id"] for each in listed]:
            own = player_state(game, self._table, player, None, self._online)
            players = sorted([*listed, own], key=lambda each: each["id"])
            frame["table"] = {**frame["table"], "players": players}


class _DealBulletin:
    """Most actions are somebody else's, and look to a seat just as they do to a spectator.

    So a seat gets its own view only when it needs one. As measured, that saves 8% an action.
    """

    def __init__(self, current: CurrentDeal) -> None:
        self._current = current
        self._public_view = current.deal.view(None)
        self._public_news: dict[int, _News] = {}  # by the index of the first event

    def state(self, turn: str, roster: Roster) -> DealState:
        current = self._current
        return {
            **scene.scene(self._public_view, current.names),
            "number": current.number,
            "turn": turn,
            "players": [roster.id_of(player) for player in current.players],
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
