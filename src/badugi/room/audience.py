"""Everyone who is connected to one game: which table each is shown, and telling them its state.

A table's deadlines begin when it is told, so they are set here too.
"""

from collections import Counter
from collections.abc import Awaitable, Callable, Collection
from concurrent.futures import Executor
from functools import partial
from typing import NamedTuple

from badugi.room.bulletin import Bulletin
from badugi.room.calls import Calls, Summons
from badugi.room.connection import Connection, PageConnection, TableConnection
from badugi.room.deadlines import Deadline
from badugi.room.frames import Frame
from badugi.room.games import Game
from badugi.room.live_table import LiveTable
from badugi.room.table_play import TablePlay
from badugi.room.timing import Clock
from badugi.room.tournament_bulletin import PageBulletin, tournament_state
from badugi.room.tournament_frames import Terms, TournamentState
from badugi.room.tournament_game import TournamentGame

_UNWATCHED_SECONDS = 10  # before bots hurry, so that a reload does not cost a watcher the end


class Services(NamedTuple):
    """What the room lends to each of its games."""

    clock: Clock
    thinkers: Executor
    calls: Calls


class Audience:
    """`take_step` is given a table's number and its deadline, when that comes."""

    def __init__(
        self,
        game_id: str,
        services: Services,
        take_step: Callable[[int, Deadline], Awaitable[None]],
    ) -> None:
        self.tables: dict[int, LiveTable] = {}
        self.pages: set[PageConnection] = set()
        self._game_id, self._services, self._take_step = game_id, services, take_step
        self._at_tables: set[TableConnection] = set()
        self._online: Counter[str] = Counter()  # the visitors who are shown a table
        self._on_page: Counter[str] = Counter()
        self._watched_until = services.clock.now()
        self._terms: Terms | None = None

    @property
    def is_empty(self) -> bool:
        return not (self._at_tables or self.pages)

    def includes(self, visitor: str | None) -> bool:
        return visitor in self._online or visitor in self._on_page

    def add(self, connection: Connection) -> None:
        if isinstance(connection, TableConnection):
            self._at_tables.add(connection)
            self._online[connection.visitor] += 1
        elif isinstance(connection, PageConnection):
            self.pages.add(connection)
            self._on_page[connection.visitor] += 1

    def discard(self, connection: Connection) -> None:
        if isinstance(connection, TableConnection) and connection in self._at_tables:
            self._at_tables.remove(connection)
            count_down(self._online, connection.visitor)
            if connection.table in self.tables:
                self.tables[connection.table].readers.discard(connection)
            self._watched_until = self._services.clock.now()
        elif isinstance(connection, PageConnection) and connection in self.pages:
            self.pages.remove(connection)
            count_down(self._on_page, connection.visitor)

    def send_to_all(self, frame: Frame) -> None:
        for connection in (*self._at_tables, *self.pages):
            connection.send(frame)

    def lets_hurry(self, game: TournamentGame) -> bool:
        """Whether only bots are left, and either that was asked for or nobody can mind."""
        unwatched = 0 if self._at_tables else self._services.clock.now() - self._watched_until
        is_deserted = unwatched >= _UNWATCHED_SECONDS and not game.director.entries_open
        return (game.is_skipped or is_deserted) and game.only_bots_left

    def is_next(self, deadline: Deadline, game: Game, number: int) -> bool:
        """Whether a table's deadline still holds, after any changes that are yet to be told."""
        live, table = self.tables.get(number), game.tables.get(number)
        if not live or not table or game.is_halted or deadline != live.deadlines.next:
            return False
        live.deadlines.update(game, table, self._online, self._services.clock.now())
        if deadline != live.deadlines.next:
            live.set_alarm()
            live.outline = None  # a later change in this step may put the table back as it was
        return deadline == live.deadlines.next

    def close(self) -> None:
        """Stop every table's timer, and take back its calls."""
        for number in [*self.tables]:
            self._close_table(number)

    # Telling

    def tell(
        self,
        game: Game,
        readers: Collection[Connection],
        played: set[int],
        everything: bool,
        *,
        is_stalled: bool,
    ) -> None:
        """Tell these readers, and all at the tables that were `played`.

        With `everything`, also move readers to their tables, and tell any table that has changed.
        """
        everything = everything or not self.tables
        due = self._direct_readers(game) if everything else set()
        due |= self._at_tables.intersection(readers)
        state, is_halted = None, is_stalled or game.is_halted
        if isinstance(game, TournamentGame):
            is_hurried = self.lets_hurry(game)
            state = tournament_state(game, self._services.clock.date(), is_hurried, is_stalled)
            is_halted = is_halted or is_hurried
            self._tell_pages(game, state, readers)
        concerned = played | {reader.table for reader in due}
        for number in game.tables.keys() if everything else game.tables.keys() & concerned:
            live, table = self.tables[number], game.tables[number]
            outline = self._outline(game, table, state)
            if outline != live.outline:
                live.outline = outline
                self._set_deadlines(game, table, is_halted)
                self._tell_table(game, table, state, live.readers)
            else:
                self._tell_table(game, table, state, live.readers & due)

    def _set_deadlines(self, game: Game, table: TablePlay, is_halted: bool) -> None:
        live, (clock, _, calls) = self.tables[table.number], self._services
        if is_halted:
            live.deadlines.stop()
        else:
            live.deadlines.update(game, table, self._online, clock.now())
        live.set_alarm()
        calls.post(self._game_id, table.number, {} if is_halted else self._wanted_at(game, table))

    def _tell_table(
        self,
        game: Game,
        table: TablePlay,
        state: TournamentState | None,
        readers: Collection[TableConnection],
    ) -> None:
        if readers:
            live = self.tables[table.number]
            visitors = {reader.visitor for reader in live.readers}
            bulletin = Bulletin(game, table, state, self._online, visitors, live.countdown)
            for reader in readers:
                reader.send(bulletin.frame_for(reader))

    def _tell_pages(
        self, game: TournamentGame, state: TournamentState, readers: Collection[Connection]
    ) -> None:
        pages = {each for each in readers if isinstance(each, PageConnection)} & self.pages
        if pages:
            bulletin = PageBulletin(game, state, self._terms)
            self._terms = bulletin.terms
            for page in pages:
                page.send(bulletin.frame_for(page))

    def _outline(self, game: Game, table: TablePlay, state: TournamentState | None) -> object:
        """What sets a table's deadlines, or its readers must hear of at once. The rest can wait."""
        if state is None or not isinstance(game, TournamentGame):
            return object()  # equal to no other, so that a cash table is told of every change
        players = [
            (player, game.status_of(player), player.visitor in self._online)
            for player in table.willing
        ]
        return (
            [state[key] for key in ("status", "paused", "ending", "ticking", "hurried", "rematch")],
            (
                game.settings,
                game.host.player,
                game.host.has_locked,
                state["only_bots_left"],
                game.has_company,
            ),
            (table.turn, table.chat.latest, table.shows_result, set(table.ready), players),
            table.actor or (game.may_deal(table), state["players_left"]),
        )

    def _wanted_at(self, game: Game, table: TablePlay) -> dict[str, Summons]:
        wanted, actor = {}, table.actor
        if isinstance(game, TournamentGame):
            for player in filter(game.contends, table.willing):
                if player.visitor and (
                    game.is_absent(player) or player.visitor not in self._online
                ):
                    wanted[player.visitor] = Summons("chair", game.title)
        if actor and actor.visitor and not game.is_absent(actor):
            deadline = self.tables[table.number].deadlines.next
            wanted[actor.visitor] = Summons("turn", game.title, deadline.due if deadline else None)
        return wanted

    # Who is shown which table

    def _direct_readers(self, game: Game) -> set[TableConnection]:
        """Follow the game's tables and its players' moves. Gives the readers who are moved."""
        for number in self.tables.keys() - game.tables.keys():
            self._close_table(number)
        clock, thinkers, _ = self._services
        for number in game.tables.keys() - self.tables.keys():
            self.tables[number] = LiveTable(clock, thinkers, partial(self._take_step, number))
        moved = set()
        for reader in self._at_tables:
            number = _table_for(reader, game)
            if reader not in self.tables[number].readers:
                if reader.table in self.tables:
                    self.tables[reader.table].readers.discard(reader)
                self.tables[number].readers.add(reader)
                reader.table, reader.chat_told, reader.deal_told = number, 0, None
                moved.add(reader)
        return moved

    def _close_table(self, number: int) -> None:
        self.tables.pop(number).stop()
        self._services.calls.post(self._game_id, number, {})


def _table_for(reader: TableConnection, game: Game) -> int:
    """The one they asked for, or their own. One who is moved first sees how their deal ended."""
    player = game.roster.find(reader.visitor)
    own, shown = game.table_of(player), game.tables.get(reader.table or 0)
    if reader.wanted not in game.tables or (own and own.number == reader.wanted):
        reader.wanted = None
    if reader.wanted is not None:
        return reader.wanted
    if own and shown and shown is not own and shown.shows_result:
        is_dealt_in = own.actor is not None and own.has_dealt_to(player)
        if shown.has_dealt_to(player) and not is_dealt_in:
            return shown.number
    return (own or shown or game.tables[min(game.tables)]).number


def count_down(counter: Counter[str], key: str) -> None:
    """Take one from a count, and drop it at zero."""
    counter[key] -= 1
    if not counter[key]:
        del counter[key]
