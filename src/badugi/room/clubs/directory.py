"""Every club: making and closing one, its invitation, and who belongs to it."""

import asyncio

from badugi.room.clubs.dates import checked_zone
from badugi.room.clubs.planner import Planner
from badugi.room.profiles.codes import NotValid, digest, new_id, new_secret
from badugi.room.refusals import Refused
from badugi.room.room import Room
from badugi.room.text import tidy
from badugi.store import clubs as stored
from badugi.store import plans
from badugi.store.clubs import Club, Membership
from badugi.store.database import Change

MAX_CLUBS = 2000
NEW_CLUBS_A_MINUTE, NEW_CLUBS_AT_ONCE = 1, 30
"""From one address."""
MAX_OWN_CLUBS = 20
"""That one profile belongs to."""
MAX_MEMBERS = 5000
MAX_CLUB_NAME = 40


class Clubs:
    """Use it on the event loop. A method that refuses raises `Refused`, and changes nothing.

    The caller checks the role of whoever asks.
    """

    def __init__(self, room: Room) -> None:
        self._room, self._store, self.planner = room, room.store, Planner(room)
        self._counting = asyncio.Lock()  # so that no two pass a limit together
        room.admits_to_club, room.organises_club = self._is_member, self._is_organiser

    # A club

    async def create(self, visitor: str, name: str, time_zone: str) -> Club:
        """The visitor, who has a profile, is its organiser."""
        club = _checked(new_id(), name, time_zone)
        async with self._counting:
            if stored.count(self._store) >= MAX_CLUBS:
                raise Refused(f"this server is full: it holds {MAX_CLUBS:,} clubs")
            self._check_may_join_another(visitor)
            founding = stored.joining(club.id, visitor, self._now(), is_organiser=True)
            await self._write(stored.adding(club), founding)
        return club

    async def edit(self, id: str, name: str, time_zone: str) -> None:
        """Repeats keep their hour, on the new zone's clocks."""
        await self._write(stored.editing(_checked(id, name, time_zone)), plans.all_falling_due(id))

    async def close(self, club: Club) -> None:
        """End its games, and delete it with its members and seasons."""
        await self.planner.end_all(club)
        await self._write(stored.closing(club.id))
        await self._room.recheck_access(club=club.id)

    # The invitation

    async def renew_invitation(self, id: str) -> str:
        """A path by which anyone may join. The one before it stops working."""
        secret = new_secret()
        await self._write(stored.setting_invitation(id, digest(secret)))
        return f"/join#{secret}"

    async def withdraw_invitation(self, id: str) -> None:
        await self._write(stored.setting_invitation(id, None))

    def invited_to(self, secret: str) -> Club:
        """Raises `NotValid`."""
        if club := stored.inviting(self._store, digest(secret)):
            return club
        raise NotValid

    async def join(self, secret: str, visitor: str) -> Club:
        """One who is a member already stays as they are."""
        async with self._counting:
            club = self.invited_to(secret)
            if not self._is_member(club.id, visitor):
                if stored.details(self._store, club.id, visitor).members >= MAX_MEMBERS:
                    raise Refused(f"this club is full: it takes {MAX_MEMBERS:,} members")
                self._check_may_join_another(visitor)
                await self._write(stored.joining(club.id, visitor, self._now()))
            return club

    # Members

    async def set_role(self, id: str, visitor: str, *, is_organiser: bool) -> None:
        await self._change_member(id, visitor, stored.setting_role(id, visitor, is_organiser))

    async def remove(self, id: str, visitor: str) -> None:
        """They lose their feed, and their chairs in games for members. Their results stay."""
        await self._change_member(id, visitor, stored.leaving(id, visitor))

    async def renew_feed(self, member: Membership) -> str:
        """The path of the member's own calendar feed. The one before it stops working."""
        secret = new_secret()
        await self._write(stored.setting_feed(member.club.id, member.visitor, digest(secret)))
        return f"/calendar/{secret}.ics"

    def subscriber(self, secret: str) -> Membership:
        """Whose feed this is. Raises `NotValid`."""
        if member := stored.with_feed(self._store, digest(secret)):
            return member
        raise NotValid

    async def _change_member(self, id: str, visitor: str, change: Change) -> None:
        if await self._write(change):
            await self._room.recheck_access(visitor)
        elif self._is_member(id, visitor):
            raise Refused("a club needs an organiser: make another member one first")
        else:
            raise Refused("that player is not a member of this club")

    def _is_member(self, id: str, visitor: str) -> bool:
        return stored.membership(self._store, id, visitor) is not None

    def _is_organiser(self, id: str, visitor: str) -> bool:
        member = stored.membership(self._store, id, visitor)
        return member is not None and member.is_organiser

    def _check_may_join_another(self, visitor: str) -> None:
        if len(stored.of_member(self._store, visitor)) >= MAX_OWN_CLUBS:
            raise Refused(f"a profile is in {MAX_OWN_CLUBS} clubs at most: leave one first")

    async def _write(self, *changes: Change) -> int:
        return await asyncio.wrap_future(self._store.write(changes))

    def _now(self) -> int:
        return int(self._room.clock.date())


def _checked(id: str, name: str, time_zone: str) -> Club:
    return Club(id, tidy(name, "a club's name", MAX_CLUB_NAME), checked_zone(time_zone))
