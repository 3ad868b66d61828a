"""What readers are told of a tournament. None of it comes from a deal, so it holds no card."""

from functools import lru_cache
from itertools import islice

from badugi.room.connection import PageConnection
from badugi.room.players import Player
from badugi.room.tournament_frames import (
    EntrantRow,
    EntrantRows,
    LevelState,
    PageReader,
    ReadersPart,
    TableRow,
    TableRows,
    Terms,
    TournamentFrame,
    TournamentState,
)
from badugi.room.tournament_game import TournamentGame
from badugi.room.tournament_table import key_of, player_with
from badugi.tournament.director import Director
from badugi.tournament.prizes import icm
from badugi.tournament.schedule import Schedule
from badugi.tournament.standings import Standing
from badugi.words.tournaments import stakes_name

ENTRANTS_A_PAGE, TABLES_A_PAGE = 20, 8
_icm = lru_cache(256)(icm)  # asked again at each action of a deal


def tournament_state(
    game: TournamentGame, date: float, is_hurried: bool, is_stalled: bool
) -> TournamentState:
    director, clock = game.director, game.director.clock
    return {
        "title": game.title,
        "status": director.status,
        "paused": director.paused,
        "ending": director.is_ending,
        "starts_in": None if game.starts_at is None else max(0, game.starts_at - date),
        "level": level_state(clock.schedule, clock.number),
        "next_level": level_state(clock.schedule, clock.number + 1),
        "on_break": clock.on_break,
        "break_follows": bool(clock.level.break_seconds) and not clock.on_break,
        "countdown": clock.left,
        "unit": "seconds" if clock.counts_seconds else "deals",
        "ticking": game.is_ticking and clock.counts_seconds and not is_stalled,
        "entries": len(director.entries),
        "players_left": director.players_left,
        "average_stack": director.average_stack,
        "paid_places": len(director.prizes),
        "entries_open": director.entries_open,
        "hand_for_hand": director.hand_for_hand,
        "only_bots_left": game.only_bots_left,
        "may_hint": game.may_hint,
        "hurried": is_hurried,
        "rematch": game.rematch,
    }


def as_told_to(
    player: Player | None, game: TournamentGame, state: TournamentState
) -> TournamentState:
    """A rematch is a private game, so its id is kept from those who only watch."""
    return {**state, "rematch": None} if game.rematch and not game.may_rematch(player) else state


def readers_part(game: TournamentGame, player: Player | None) -> ReadersPart:
    standing = game.director.standing_of(key_of(player, game.roster)) if player else None
    return {
        "entry": entrant_row(game, standing) if standing else None,
        "cannot_enter": game.why_not_enter(player),
    }


def entrant_row(game: TournamentGame, standing: Standing) -> EntrantRow:
    player = player_with(standing.player, game.roster)
    is_seated = standing.table is not None
    return {
        "id": game.roster.id_of(player),
        "name": player.name,
        "level": player.level,
        "guest_bot": player.is_guest_bot,
        "rank": standing.rank,
        "stack": standing.stack,
        "table": standing.table,
        "place": standing.place,
        "prize": standing.prize,
        "equity": _equity(game.director, standing) if is_seated else None,
        "absent": is_seated and game.is_absent(player),
        "removed": standing.removed,
    }


def _equity(director: Director, standing: Standing) -> float | None:
    """Only at the last table, once nobody can enter."""
    if director.entries_open or len(director.tables) != 1:
        return None
    left = director.standings()[: director.players_left]
    return _icm(tuple(each.stack for each in left), director.prizes)[left.index(standing)]


def level_state(schedule: Schedule, number: int) -> LevelState:
    rules = schedule.rules(number)
    return {
        "number": number,
        "name": stakes_name(rules),
        "small_blind": rules.small_blind,
        "big_blind": rules.big_blind,
        "ante": rules.ante,
    }


class PageBulletin:
    """The page's frames of one moment. What readers share is worked out once.

    `terms` stays the very object that is passed in, unless they have changed.
    """

    def __init__(self, game: TournamentGame, state: TournamentState, terms: Terms | None) -> None:
        self._game, self._state = game, state
        now = _terms(game)
        self.terms = terms if terms is not None and terms == now else now
        self._entrants: dict[int, EntrantRows] = {}  # by the index of the first row
        self._tables: dict[int, TableRows] = {}

    def frame_for(self, reader: PageConnection) -> TournamentFrame:
        game, player = self._game, self._game.roster.find(reader.visitor)
        terms = None if reader.terms_told is self.terms else self.terms
        reader.terms_told = self.terms
        return {
            "type": "tournament",
            "tournament": as_told_to(player, game, self._state),
            "terms": terms,
            "you": _reader(game, player) if player else None,
            "may_host": reader.may_host(game),
            **readers_part(game, player),
            "entrants": self._entrant_rows(reader.first_entrant),
            "tables": self._table_rows(reader.first_table),
        }

    def _entrant_rows(self, wanted: int) -> EntrantRows:
        standings = self._game.director.standings()
        start = _within(wanted, len(standings), ENTRANTS_A_PAGE)
        if start not in self._entrants:
            shown = standings[start : start + ENTRANTS_A_PAGE]
            rows = [entrant_row(self._game, standing) for standing in shown]
            self._entrants[start] = {"start": start, "total": len(standings), "rows": rows}
        return self._entrants[start]

    def _table_rows(self, wanted: int) -> TableRows:
        tables = self._game.director.tables
        start = _within(wanted, len(tables), TABLES_A_PAGE)
        if start not in self._tables:
            rows = []
            for table in islice(tables.values(), start, start + TABLES_A_PAGE):
                stacks = [entrant.stack for entrant in table.entrants.values()]
                least, most = min(stacks, default=0), max(stacks, default=0)
                rows.append(
                    TableRow(number=table.number, players=len(stacks), shortest=least, biggest=most)
                )
            self._tables[start] = {"start": start, "total": len(tables), "rows": rows}
        return self._tables[start]


def _within(start: int, total: int, a_page: int) -> int:
    """A start that lies past the end of a list gives its last page."""
    return start if start < total else max(0, total - 1) // a_page * a_page


def _reader(game: TournamentGame, player: Player) -> PageReader:
    return {
        "id": game.roster.id_of(player),
        "name": player.name,
        "is_host": player is game.host.player,
        "removed_by": game.host.removed_by.get(player),
    }


def _terms(game: TournamentGame) -> Terms:
    plan = game.director.plan
    numbers = range(1, len(plan.schedule.levels) + 1)
    return {
        "plan": plan.to_data(),
        "level_names": [stakes_name(plan.schedule.rules(number)) for number in numbers],
        "prizes": list(game.director.prizes),
        "start": game.start_when,
        "began": game.began,
        "clock": game.settings.clock,
        "fast": game.settings.fast,
        "host": game.host.player.name,
        "locked": game.host.has_locked,
        "listed": game.settings.listed,
        "guest_bots": game.settings.guest_bots,
        "closed": game.is_closed,
        "club": game.club,
        "members_only": game.members_of is not None,
    }
