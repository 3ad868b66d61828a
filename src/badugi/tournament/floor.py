"""A tournament's tables: who sits where, and keeping them even."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from random import Random

from badugi.game.rules import Rules
from badugi.game.table import first_after
from badugi.tournament.news import LastTable, News, Seated, TableBroke
from badugi.tournament.standings import Entrant


@dataclass(frozen=True, slots=True)
class Lineup:
    """Who plays a deal, and for what: `Deal(lineup.rules, lineup.stacks)`. Tuples run by seat."""

    table: int
    number: int
    """Counts the deals of all tables together, from 1."""
    level: int
    rules: Rules
    players: tuple[str, ...]
    chairs: tuple[int, ...]
    stacks: tuple[int, ...]


@dataclass(slots=True, eq=False)
class TournamentTable:
    number: int
    big_blind: int
    """The chair that posted it last or, before the first deal, one drawn at random."""
    entrants: dict[int, Entrant] = field(default_factory=dict)
    """By chair."""
    lineup: Lineup | None = None
    """Of the deal in play."""

    @property
    def next_big_blind(self) -> int:
        return first_after(self.big_blind, self.entrants)


class Floor:
    """Nobody is moved from a table while it has a deal in play."""

    def __init__(self, table_size: int, seed: int) -> None:
        self.table_size, self.seed = table_size, seed
        self.tables: dict[int, TournamentTable] = {}
        """By number, from 1. A number is never used again."""
        self.tables_opened = 0
        self.draws = 0
        """How often luck has been called on. With the seed, it decides all luck to come."""
        self.players = 0

    @property
    def is_playing(self) -> bool:
        return any(table.lineup for table in self.tables.values())

    @property
    def needs_last_table(self) -> bool:
        return len(self.tables) > 1 and self.players <= self.table_size

    def seat_all(self, entrants: Sequence[Entrant]) -> list[News]:
        """Open as few tables as will hold them, and draw for chairs."""
        luck = self._luck()
        for _ in range(0, len(entrants), self.table_size):
            self._open_table(luck)
        return self._draw_chairs(entrants, luck)

    def seat_late(self, entrant: Entrant) -> list[News]:
        luck = self._luck()
        if self.players == self.table_size * len(self.tables):
            self._open_table(luck)
        return self._draw_chairs([entrant], luck)

    def balance(self) -> list[News]:
        """Break tables and move players, as far as the deals in play allow."""
        if self.needs_last_table:
            return [] if self.is_playing else self._draw_last_table()
        news: list[News] = []
        while self.players <= self.table_size * (len(self.tables) - 1) and (idle := self._idle()):
            entrants = self._close(min(reversed(idle), key=_count), news)
            news += self._draw_chairs(entrants, self._luck())
        while idle := self._idle():
            fuller, shorter = max(idle, key=_count), min(self.tables.values(), key=_count)
            if _count(fuller) - _count(shorter) < 2:
                break
            chair = first_after(shorter.big_blind, self._free_chairs(shorter))
            news.append(self.sit(self.stand(fuller, fuller.next_big_blind), shorter, chair))
        return news

    def sit(self, entrant: Entrant, table: TournamentTable, chair: int) -> Seated:
        news = Seated(entrant.player, table.number, chair, entrant.table)
        table.entrants[chair], entrant.table, entrant.chair = entrant, table.number, chair
        self.players += 1
        return news

    def stand(self, table: TournamentTable, chair: int) -> Entrant:
        """Free a chair. Its entrant still names the table, until seated at another."""
        self.players -= 1
        return table.entrants.pop(chair)

    def _luck(self) -> Random:
        self.draws += 1
        return Random(f"{self.seed}/{self.draws}")

    def _idle(self) -> list[TournamentTable]:
        return [table for table in self.tables.values() if not table.lineup]

    def _free_chairs(self, table: TournamentTable) -> list[int]:
        return [chair for chair in range(self.table_size) if chair not in table.entrants]

    def _open_table(self, luck: Random) -> None:
        self.tables_opened += 1
        number = self.tables_opened
        self.tables[number] = TournamentTable(number, luck.randrange(self.table_size))

    def _close(self, table: TournamentTable, news: list[News]) -> list[Entrant]:
        """Take a table away, add that to the news, and give those who sat there."""
        news.append(TableBroke(table.number))
        return self._stand_all(self.tables.pop(table.number))

    def _stand_all(self, table: TournamentTable) -> list[Entrant]:
        return [self.stand(table, chair) for chair in sorted(table.entrants)]

    def _draw_last_table(self) -> list[News]:
        last, *others = self.tables.values()
        news: list[News] = [LastTable(last.number)]
        entrants, luck = self._stand_all(last), self._luck()
        for table in others:
            entrants += self._close(table, news)
        last.big_blind = luck.randrange(self.table_size)
        return news + self._draw_chairs(entrants, luck)

    def _draw_chairs(self, entrants: Iterable[Entrant], luck: Random) -> list[News]:
        """Each takes a random chair at one of the shortest tables, so none must move again."""
        waiting = list(entrants)
        luck.shuffle(waiting)
        news: list[News] = []
        while waiting:
            fewest = min(map(_count, self.tables.values()))
            shortest = [table for table in self.tables.values() if _count(table) == fewest]
            for table in luck.sample(shortest, min(len(shortest), len(waiting))):
                news.append(self.sit(waiting.pop(), table, luck.choice(self._free_chairs(table))))
        return news


def _count(table: TournamentTable) -> int:
    return len(table.entrants)
