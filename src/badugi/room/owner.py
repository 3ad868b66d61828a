"""The site as its owner runs it: who owns it, and who is let in."""

import asyncio
from collections.abc import Iterable
from typing import Literal

from badugi.room.profiles.codes import NotValid, OneTimeLinks, new_id
from badugi.room.profiles.directory import Profiles
from badugi.room.refusals import CLOSED_SITE, Refused
from badugi.room.timing import Clock
from badugi.store import site as stored
from badugi.store.database import Store
from badugi.store.profiles import Profile

Offer = Literal["owner", "invitation"]
"""What a link to `/welcome` gives: the site, or a way into it."""
Staying = Literal["invited", "members", "profiles"]
"""Who stays when the site closes: the invited alone, clubs' members too, or every profile."""

DAY = 24 * 3600
OWNER_LINK_SECONDS, INVITATION_SECONDS, RESCUE_SECONDS = DAY, 7 * DAY, DAY
MAX_INVITATIONS = 500
"""That are unused."""
BARRED = "the owner of this card room has barred your profile"
_EXPECTED_SECONDS, _MAX_EXPECTED = 3600, 1000


async def owner_link(store: Store, clock: Clock) -> str:
    """A path that makes a profile the owner. The one before it stops working.

    Any process may make one, beside a running server or not.
    """
    secret = await OneTimeLinks(store, clock, "owner").make("site", OWNER_LINK_SECONDS)
    return f"/welcome#{secret}"


class Site:
    """Use it on the event loop. A method that refuses raises `Refused`, and changes nothing."""

    def __init__(self, store: Store, clock: Clock, profiles: Profiles) -> None:
        self._store, self._clock, self._profiles = store, clock, profiles
        self._claims = OneTimeLinks(store, clock, "owner")
        self._invitations = OneTimeLinks(store, clock, "invitation")
        self._expected: dict[str, float] = {}  # until when, by visitor, the earliest first
        self.is_closed = stored.is_closed(store)

    @property
    def owner(self) -> Profile | None:
        return next((profile for profile in self._profiles if profile.is_owner), None)

    # Who is let in

    def refusal(self, visitor: str) -> str | None:
        """Why the visitor is kept out, or None if they are let in."""
        profile = self._profiles.of(visitor)
        if profile and profile.is_owner:
            return None
        if profile and profile.is_barred:
            return BARRED
        return CLOSED_SITE if self.is_closed and not (profile and profile.is_invited) else None

    def expect(self, visitor: str) -> None:
        """This guest has shown a good link, and so may make a profile though the site is closed."""
        self._expected.pop(visitor, None)
        self._expected[visitor] = self._clock.date() + _EXPECTED_SECONDS
        if len(self._expected) > _MAX_EXPECTED:
            del self._expected[next(iter(self._expected))]

    def expects(self, visitor: str) -> bool:
        return self._expected.get(visitor, 0) > self._clock.date()

    def check_may_invite(self, organisers: Iterable[str]) -> None:
        """A club's link opens a closed site only while one of its organisers is let in."""
        if self.is_closed and all(map(self.refusal, organisers)):
            raise NotValid

    async def note_joined_club(self, visitor: str) -> None:
        if self.is_closed:
            await self._profiles.invite([visitor])

    # Links

    def offer_of(self, secret: str) -> Offer:
        """Look, without using the link up. Raises `NotValid`."""
        try:
            self._claims.subject_of(secret)
        except NotValid:
            self._invitations.subject_of(secret)
            return "invitation"
        return "owner"

    async def accept(self, secret: str, profile: Profile) -> Offer:
        """Use a link up. An earlier owner stays as an invited person."""
        offer = self.offer_of(secret)
        if offer == "owner":
            await self._claims.use(secret)
            await self._profiles.mark(
                profile.visitor, is_owner=True, is_barred=False, is_invited=True
            )
            for other in self._profiles:
                if other.is_owner and other.visitor != profile.visitor:
                    await self._profiles.mark(other.visitor, is_owner=False)
        elif profile.is_barred:
            raise Refused(BARRED)
        elif not profile.is_invited:  # or it is left for the one it was meant for
            await self._invitations.use(secret)
            await self._profiles.invite([profile.visitor])
        return offer

    @property
    def unused_invitations(self) -> int:
        return self._invitations.unused

    async def invitation(self) -> str:
        """A path that lets one person in."""
        if self.unused_invitations >= MAX_INVITATIONS:
            raise Refused(f"{MAX_INVITATIONS} invitations are unused: withdraw them to make more")
        return f"/welcome#{await self._invitations.make(new_id(), INVITATION_SECONDS)}"

    async def withdraw_invitations(self) -> None:
        await self._invitations.withdraw_all()
        self._expected.clear()

    # The owner's decisions. After each, the caller cuts off those who are no longer let in.

    def who_stays(self, staying: Staying) -> list[str]:
        members = stored.club_members(self._store) if staying == "members" else ()
        return [
            it.visitor
            for it in self._profiles
            if not it.is_barred
            if it.is_invited or it.visitor in members or staying == "profiles"
        ]

    async def close(self, staying: Staying) -> None:
        await self._profiles.invite(self.who_stays(staying))
        await self._set_closed(True)

    async def open(self) -> None:
        await self._set_closed(False)

    async def judge(
        self, profile: Profile, is_barred: bool | None, is_invited: bool | None
    ) -> None:
        """Set those that are given."""
        if profile.is_owner:
            raise Refused("you are the owner, and cannot shut yourself out")
        await self._profiles.mark(profile.visitor, is_barred=is_barred, is_invited=is_invited)

    async def _set_closed(self, is_closed: bool) -> None:
        await asyncio.wrap_future(stored.set_closed(self._store, is_closed))
        self.is_closed = is_closed
