"""A club's games: making them now or when their time comes, calling them off, and listing them."""

import asyncio
import logging
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from pydantic import ValidationError

from badugi.errors import BadugiError
from badugi.room.clubs.dates import day_at
from badugi.room.clubs.plans import DAY, HOUR, Date, NewClubGame, Plan
from badugi.room.games import Game
from badugi.room.profiles.codes import new_id
from badugi.room.refusals import Refused
from badugi.room.room import Room
from badugi.room.timing import Alarm
from badugi.room.tournament_game import TournamentGame
from badugi.store import listings, plans
from badugi.store.clubs import Club
from badugi.store.database import Change
from badugi.store.listings import Listing

MAX_PLANS = 30
"""For each club: its repeats, and its single games with a time to come."""
MAX_UNFINISHED = 100
"""A club's games. Past this, none is made without a time."""
TABLE_ENDS_AFTER = 12 * HOUR
"""With nothing happening. Then a club's cash table ends, as soon as nobody is at it."""
_REMEMBERED_DAYS = 35  # so that a calendar does not lose a game as soon as it is played
_LOOKS_EVERY = 20  # seconds
_log = logging.getLogger("badugi")


class PlannedDate(NamedTuple):
    plan_id: str
    plan: Plan
    day: date
    start: int
    listing: Listing | None
    """Of its game, from when that is made until it is over."""

    @property
    def is_made(self) -> bool:
        return self.day in self.plan.made


class Planner:
    """A method that refuses raises `BadugiError`. The caller checks the role of whoever asks."""

    def __init__(self, room: Room) -> None:
        self._room, self._store = room, room.store
        self._changing, self._alarm = asyncio.Lock(), Alarm(room.clock, self.run)
        self._is_stopped = False

    async def run(self) -> None:
        """Do what is due, and go on doing so until `stop`."""
        try:
            await self.make_those_due()
            await self.end_deserted_tables()
        except BadugiError as error:
            _log.error("The clubs' games cannot be made just now: %s.", error)
        finally:
            self._alarm.set(None if self._is_stopped else _LOOKS_EVERY)

    async def stop(self) -> None:
        self._is_stopped = True
        async with self._changing:
            self._alarm.set(None)

    async def make_those_due(self) -> None:
        """A date that has passed is never made up for."""
        async with self._changing:
            for id, club, zone, data in plans.due(self._store, self._now()):
                if self._is_stopped:
                    return
                if plan := _read(data):
                    await self._advance(id, club, zone, plan)
                else:
                    _log.error("The plan %s is damaged, or of a later version.", id)
                    await self._write(plans.postponing(id, self._now() + DAY))

    async def end_deserted_tables(self) -> None:
        """So that a year's evenings do not pile up on the club's page."""
        async with self._changing:
            for id in listings.idle_club_tables(self._store, self._now() - TABLE_ENDS_AFTER):
                if not (self._is_stopped or id in self._room.awake):
                    with suppress(Refused):  # it is damaged
                        await self._room.change(id, _end)

    # What organisers do

    async def add(self, club: Club, visitor: str, new: NewClubGame) -> str | None:
        """The id of the game, unless it is planned for a time."""
        async with self._changing:
            now, zone = self._now(), club.time_zone
            if new.starts is None:
                if len(listings.of_club(self._store, club.id)) >= MAX_UNFINISHED:
                    raise Refused(f"this club has {MAX_UNFINISHED} unfinished games: end one first")
                return await self._room.hold(new.game(club.id, visitor, now))
            if sum(bool(it.coming(zone, now)) for it in self._plans(club).values()) >= MAX_PLANS:
                raise Refused(f"a club has at most {MAX_PLANS} repeats and games planned")
            await self._change(new_id(), club, Plan.of(new, new.starts, club, now))
            return None

    async def skip(self, club: Club, plan_id: str, day: date) -> None:
        """Leave one date out. If its game has been made, that is called off."""
        async with self._changing:
            plan = self._plan(club, plan_id)
            if day not in dict(plan.coming(club.time_zone, self._now())):
                raise Refused("this game is not to come on that day")
            if self._room.has_game(plan.game_id(day)):
                await self._room.change(plan.game_id(day), _call_off)
            plan.skipped.append(day)
            await self._change(plan_id, club, plan)

    async def stop_repeat(self, club: Club, plan_id: str) -> None:
        """A game that has been made stays, since people may have entered it."""
        async with self._changing:
            plan = self._plan(club, plan_id)
            plan.last = max(plan.made, default=date.min)
            await self._change(plan_id, club, plan)

    async def end_all(self, club: Club) -> None:
        """For a club that closes. Deals in play are finished."""
        async with self._changing:
            await self._write(*map(plans.deleting, self._plans(club)))
            for listing in listings.of_club(self._store, club.id):
                with suppress(Refused):  # it is damaged
                    await self._room.change(listing.id, _end)

    # What members see. These only read, so any thread may call them.

    def dates(self, club: Club, games: list[Listing]) -> list[PlannedDate]:
        """The recent and the next dates of each plan, in order. `games` are the club's listings."""
        by_id, found = {listing.id: listing for listing in games}, []
        for id, plan in self._plans(club).items():
            starts = plan.made | dict(plan.coming(club.time_zone, self._now()))
            found += [
                PlannedDate(id, plan, day, start, by_id.get(plan.game_id(day)))
                for day, start in starts.items()
                if day not in plan.skipped
            ]
        return sorted(found, key=lambda it: it.start)

    def _plans(self, club: Club) -> dict[str, Plan]:
        found = {it.id: _read(it.data) for it in plans.of_club(self._store, club.id)}
        return {id: plan for id, plan in found.items() if plan}

    def _plan(self, club: Club, id: str) -> Plan:
        if plan := self._plans(club).get(id):
            return plan
        raise Refused("this club has no such game planned")

    # Within the lock

    async def _change(self, id: str, club: Club, plan: Plan) -> None:
        """The plan is stored before its games are made, so that none is left without one."""
        await self._write(plans.saving(id, club.id, plan.model_dump_json(), due=0))
        await self._advance(id, club.id, club.time_zone, plan)

    async def _advance(self, id: str, club: str, zone: str, plan: Plan) -> None:
        """Do what is due, and note when there is more. Doing it twice does no harm."""
        now = self._now()
        try:
            times = await self._make_games(club, plan, plan.coming(zone, now), now)
        except BadugiError as error:  # such as a full server
            _log.error("The planned game %s will be tried again: %s.", id, error)
            await self._write(plans.postponing(id, now + 3 * _LOOKS_EVERY))
            return
        oldest = day_at(now - _REMEMBERED_DAYS * DAY, zone)
        plan.made = {day: start for day, start in plan.made.items() if day >= oldest}
        plan.skipped = [day for day in plan.skipped if day >= oldest]
        if times or plan.made:
            due = min(times, default=now + _REMEMBERED_DAYS * DAY)
            await self._write(plans.saving(id, club, plan.model_dump_json(), due))
        else:
            await self._write(plans.deleting(id))

    async def _make_games(self, club: str, plan: Plan, coming: list[Date], now: int) -> list[int]:
        """Gives the times at which the later ones are to be made."""
        later = []
        for day, start in coming:
            if plan.opening(start) > now:
                later.append(plan.opening(start))
            elif day not in plan.made:
                await self._room.hold(plan.game(club, start, now), plan.game_id(day))
                plan.made[day] = start
        return later

    async def _write(self, *changes: Change) -> None:
        await asyncio.wrap_future(self._store.write(changes))

    def _now(self) -> int:
        return int(self._room.clock.date())


def _read(data: bytes) -> Plan | None:
    try:
        return Plan.model_validate_json(data)
    except ValidationError:
        return None


def _end(game: Game) -> None:
    if not game.is_over:
        game.end()


def _call_off(game: Game) -> None:
    if isinstance(game, TournamentGame) and game.director.status == "running":
        raise Refused("that tournament has begun: end it on its own page")
    _end(game)
