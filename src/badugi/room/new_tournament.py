"""What a host asks for, and the tournament that is made of it."""

import secrets
from collections.abc import Iterable
from itertools import cycle, islice
from typing import Annotated, Literal

from pydantic import Field

from badugi._strict import Strict
from badugi.bots.levels import MIXED_LEVELS
from badugi.game.rules import Limit
from badugi.room.host import Host
from badugi.room.messages import Level
from badugi.room.players import MAX_PLAYERS, Player, Roster
from badugi.room.refusals import Refused
from badugi.room.settings import Seats, Settings, Title, TurnSeconds
from badugi.room.tournament_frames import Start
from badugi.room.tournament_game import TournamentGame
from badugi.tournament.director import Director
from badugi.tournament.plan import MOST_ENTRANTS, TournamentPlan
from badugi.tournament.schedule import Schedule, ScheduleData
from badugi.tournament.suggestions import sit_and_go, suggest_schedule

_FURTHEST_START = 366 * 24 * 3600
_SHARE_OPEN_TO_ENTRY = 1 / 3  # of the levels, unless the host says


class NewSitAndGo(Strict):
    name: str
    limit: Limit = "fixed"
    seats: Seats = 6
    fast: bool = False

    def game(self, visitor: str) -> TournamentGame:
        """The visitor against bots of mixed levels, begun."""
        settings = Settings(title="Sit-and-go", fast=self.fast)
        game = _hosted(visitor, self.name, sit_and_go(self.limit, self.seats), settings)
        game.register(visitor, self.name)
        game.add_bots(islice(cycle(MIXED_LEVELS), self.seats - 1))
        game.start()
        return game


class ScheduleWanted(Strict):
    entrants: int
    """The most that there may be."""
    seats: Seats = 6
    limit: Limit = "fixed"
    minutes: int = 60

    def suggestion(self) -> Schedule:
        return suggest_schedule(self.entrants, self.seats, self.limit, self.minutes)


class NewTournament(ScheduleWanted):
    name: str
    """The host's."""
    title: Title = ""
    schedule: ScheduleData | None = None
    """In place of the one that `limit` and `minutes` suggest."""
    start: Literal["now"] | Start = "host"
    plays: bool = True
    """Whether the host is an entrant."""
    bots: Annotated[int, Field(ge=0, le=MOST_ENTRANTS)] = 0
    bot_level: Level | None = None
    """None for mixed levels."""
    late_entry: bool = False
    reentries: int = 0
    entries_close_after: int | None = None
    prizes: list[float] | None = None
    clock: TurnSeconds = None
    fast: bool = False
    listed: bool = False
    guest_bots: bool = False

    def game(self, visitor: str | None, date: float) -> TournamentGame:
        """Raises `BadugiError` for one that cannot work. `date` is now, in seconds since 1970.

        Without a visitor the host is only a name, and does not play.
        """
        plan, plays = self._plan(), self.plays and visitor is not None
        if isinstance(self.start, int) and self.start <= date:
            raise Refused("that start is in the past: choose a later time")
        if isinstance(self.start, int) and self.start > date + _FURTHEST_START:
            raise Refused("a tournament may start at most a year from now")
        if self.bots + plays > self.entrants:
            who = f"you and {self.bots}" if plays else self.bots
            raise Refused(f"{who} bots are more than the {self.entrants} entrants that it takes")
        settings = Settings(
            title=self.title, fast=self.fast, listed=self.listed, guest_bots=self.guest_bots
        )
        game = _hosted(visitor, self.name, plan, settings)
        game.configure(game.settings.model_copy(update={"clock": self.clock}))
        if self.schedule is None and not self.late_entry:
            game.minutes = self.minutes
        if visitor and plays:
            game.register(visitor, self.name)
        levels = [self.bot_level] if self.bot_level else MIXED_LEVELS
        game.add_bots(islice(cycle(levels), self.bots))
        if self.start == "now":
            game.start()
        else:
            game.start_when = self.start
        return game

    def _plan(self) -> TournamentPlan:
        schedule = Schedule.from_data(self.schedule) if self.schedule else self.suggestion()
        closes = self.entries_close_after
        if closes is None:
            closes = max(1, round(_SHARE_OPEN_TO_ENTRY * len(schedule.levels)))
        return TournamentPlan(
            schedule,
            self.seats,
            None if self.prizes is None else tuple(self.prizes),
            max_entrants=self.entrants,
            late_entry=self.late_entry,
            reentries=self.reentries,
            entries_close_after=closes if self.late_entry or self.reentries else 0,
        )


def rematch_of(old: TournamentGame, visitor: str) -> TournamentGame:
    """The same plan and bots, with this visitor as its host. If they played alone it has begun.

    It is not listed, and is no club's game, but it stays for the same members.
    """
    player = old.roster.find(visitor)
    old.host.check_not_removed(player)
    if player is None or not old.may_rematch(player):
        raise Refused("only an entrant or the host may ask for a rematch")
    old.check_is_open()
    if player.is_guest_bot:
        raise Refused("a bot cannot ask for a rematch, since it cannot be the host")
    if not (old.is_over or old.only_bots_left):
        raise Refused("a rematch waits until no person is left in this tournament")
    settings = old.settings.model_copy(update={"listed": False})
    game = _hosted(visitor, player.name, old.director.plan, settings)
    game.members_of = old.members_of
    if old.entrant(player):
        game.register(visitor, player.name)
    game.add_bots(_levels_of_bots(old))
    game.start_when = "full"
    if not old.has_company and len(game.director.entries) >= game.director.plan.min_entrants:
        game.start()
    return game


def _levels_of_bots(game: TournamentGame) -> Iterable[str]:
    return [player.level for player in game.roster if player.level and game.entrant(player)]


def _hosted(
    visitor: str | None, name: str, plan: TournamentPlan, settings: Settings
) -> TournamentGame:
    """A new tournament, whose host has joined it but not yet registered."""
    roster = Roster(plan.max_entrants + MAX_PLAYERS)
    host = Host(roster.add(Player(roster.checked_name(name, None), visitor)))
    director = Director(plan, secrets.randbits(64))
    return TournamentGame(settings=settings, roster=roster, host=host, director=director)
