"""The play at one table of a tournament. The director says who is dealt in, and for what."""

from collections.abc import Callable
from dataclasses import dataclass

from badugi.game.deal import Deal
from badugi.room.current_deal import CurrentDeal
from badugi.room.players import Player, Roster
from badugi.room.table_play import TablePlay
from badugi.tournament.director import Director
from badugi.tournament.floor import Lineup
from badugi.tournament.news import News


def key_of(player: Player, roster: Roster) -> str:
    """What the director knows a player by."""
    return str(roster.id_of(player))


def player_with(key: str, roster: Roster) -> Player:
    return roster.with_id(int(key))


@dataclass(kw_only=True, eq=False)
class TournamentTablePlay(TablePlay):
    """It outlasts the director's table by the time that it takes to show its last result."""

    director: Director
    roster: Roster
    follow: Callable[[list[News]], None]
    """Is given the news that comes of each deal."""

    @property
    def is_open(self) -> bool:
        return self.number in self.director.tables

    @property
    def chairs(self) -> dict[Player, int]:
        entrants = self.director.tables[self.number].entrants if self.is_open else {}
        return {player_with(each.player, self.roster): chair for chair, each in entrants.items()}

    @property
    def willing(self) -> list[Player]:
        return list(self.chairs)

    def deal(self, time: int) -> None:
        lineup = self.director.tables[self.number].lineup
        self.deal_to(lineup or self.director.start_deal(self.number), time)

    def deal_to(self, lineup: Lineup, time: int) -> Deal:
        players = [player_with(key, self.roster) for key in lineup.players]
        deal, names = Deal(lineup.rules, lineup.stacks), [player.name for player in players]
        self.current = CurrentDeal(
            lineup.number, deal, players, names, lineup.chairs, time, lineup.level
        )
        self.shows_result = False
        self.ready.clear()
        return deal

    def _finish_deal(self, deal: Deal) -> None:
        self.shows_result = True
        self.follow(self.director.end_deal(self.number, deal.stacks))
