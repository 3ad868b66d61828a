"""Every profile and device, in memory. A change is on the disk before it is seen here."""

import asyncio
import re
import secrets
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace

from badugi.room.players import MAX_NAME
from badugi.room.profiles.codes import NotValid, OneTimeLinks, digest, new_id
from badugi.room.profiles.names import is_reserved, looks
from badugi.room.refusals import Refused
from badugi.room.text import tidy
from badugi.room.timing import Clock
from badugi.store import belongings, links
from badugi.store import profiles as stored
from badugi.store.database import Change, Store
from badugi.store.profiles import NEUTRAL_NAME, NEVER, Device, Profile

MAX_PROFILES = 20_000
NEW_PROFILES_A_MINUTE, NEW_PROFILES_AT_ONCE = 2, 300
"""From one address, which a whole club may share."""
MAX_DEVICES = 10
"""For each profile. One more signs out the one that was used longest ago."""
LINK_SECONDS = 600
_SEEN_WITHIN = 3600  # seconds: a device's visits are not stored more often
_LONGEST_SOUGHT = 5 * MAX_NAME  # the looks of a long text would hold up every table
_CODE_GROUPS, _GROUP_LENGTH = 5, 4  # 99 bits, so a plain digest of it is safe


class Profiles:
    """Use it on the event loop. A method that refuses raises `Refused`, and changes nothing."""

    def __init__(self, store: Store, clock: Clock) -> None:
        self._store, self._clock, self._changing = store, clock, asyncio.Lock()
        self._links = OneTimeLinks(store, clock, "sign in")
        self._by_visitor: dict[str, Profile] = {}  # the deleted too
        self._by_id: dict[str, Profile] = {}
        self._by_look: dict[str, Profile] = {}
        self._by_recovery: dict[str, Profile] = {}
        self._devices: dict[str, Device] = {}  # by digest
        self._digests: defaultdict[str, list[str]] = defaultdict(list)  # of each visitor's devices
        for profile in stored.all_profiles(store):
            self._remember(profile)
        for device in stored.all_devices(store):
            self._remember_device(device)

    # Finding

    def __iter__(self) -> Iterator[Profile]:
        return iter([*self._by_id.values()])

    def __len__(self) -> int:
        return len(self._by_id)

    def of(self, visitor: str) -> Profile | None:
        """None for a guest, or for a profile that was deleted."""
        profile = self._by_visitor.get(visitor)
        return None if profile is None or profile.is_deleted else profile

    def with_id(self, id: str) -> Profile | None:
        return self._by_id.get(id)

    def named(self, name: str) -> Profile | None:
        """The one whose name is this, or looks like it."""
        if len(name) > _LONGEST_SOUGHT:
            return None
        return next(filter(None, map(self._by_look.get, sorted(looks(name)))), None)

    def has_claimed(self, visitor: str) -> bool:
        """Whether a profile has this id, or ever had. No guest's cookie opens it then."""
        return visitor in self._by_visitor

    def device(self, cookie: str) -> Device | None:
        """The device that is signed in with this cookie."""
        return self._devices.get(digest(cookie))

    def devices_of(self, visitor: str) -> list[Device]:
        """The oldest first."""
        return [self._devices[it] for it in self._digests.get(visitor, ())]

    # Making and changing

    def note_use(self, device: Device) -> None:
        if self._now() - device.seen >= _SEEN_WITHIN:
            device = self._devices[device.digest] = replace(device, seen=self._now())
            self._store.write([stored.seeing(device)])  # it is not worth waiting for

    async def create(
        self, visitor: str, name: str, label: str = "", former: str = ""
    ) -> tuple[Profile, str, str]:
        """Make a guest a profile. Gives it, its first device's cookie, and its recovery code.

        `former` is whom the same browser last made a profile. If that has never been used, the
        answer was lost on its way, with the only keys to it. So it is given again, with new ones.
        """
        async with self._changing:
            if self.has_claimed(visitor):
                raise Refused("you have a profile already")
            unused = self.devices_of(former)
            if [it.seen for it in unused] == [NEVER]:
                profile = self._existing(former)
            elif len(self) < MAX_PROFILES:
                profile, unused = Profile(visitor, new_id(), name, self._now()), []
            else:
                raise Refused(f"this server is full: it holds {MAX_PROFILES:,} profiles")
            name, code = self._checked_name(name, profile.visitor), _new_recovery_code()
            profile = replace(profile, name=name, recovery_digest=_recovery_digest(code))
            device, cookie = self._new_device(profile.visitor, label)
            await self._commit(profile, added=replace(device, seen=NEVER), removed=unused)
            return profile, cookie, code

    async def rename(self, visitor: str, name: str) -> Profile:
        async with self._changing:
            name = self._checked_name(name, visitor)
            return await self._commit(replace(self._existing(visitor), name=name))

    async def mark(
        self,
        visitor: str,
        *,
        is_owner: bool | None = None,
        is_barred: bool | None = None,
        is_invited: bool | None = None,
    ) -> Profile:
        """Set those that are given."""
        async with self._changing:
            old = self._existing(visitor)
            new = replace(
                old,
                is_owner=old.is_owner if is_owner is None else is_owner,
                is_barred=old.is_barred if is_barred is None else is_barred,
                is_invited=old.is_invited if is_invited is None else is_invited,
            )
            return await self._commit(new)

    async def invite(self, visitors: Sequence[str]) -> None:
        """Mark any number as invited, in one write. Guests among them are passed over."""
        async with self._changing:
            found = filter(None, map(self.of, visitors))
            invited = [replace(it, is_invited=True) for it in found if not it.is_invited]
            await asyncio.wrap_future(self._store.write([*map(stored.saving, invited)]))
            for profile in invited:
                self._remember(profile)

    async def renew_recovery_code(self, visitor: str) -> str:
        """The old one stops working."""
        async with self._changing:
            code = _new_recovery_code()
            profile = replace(self._existing(visitor), recovery_digest=_recovery_digest(code))
            await self._commit(profile)
            return code

    async def delete(self, visitor: str) -> None:
        """Erase what it has, and sign out every device. The id stays, under the neutral name."""
        async with self._changing:
            old = self._existing(visitor)
            gone = Profile(visitor, old.id, NEUTRAL_NAME, old.created, is_deleted=True)
            await self._commit(gone, belongings.erasing(visitor), removed=self.devices_of(visitor))

    # Signing in and out

    async def sign_in_link(self, visitor: str, seconds: int = LINK_SECONDS) -> str:
        """A path that signs one device in. The profile's earlier link stops working."""
        return f"/sign-in#{await self._links.make(self._existing(visitor).visitor, seconds)}"

    def offered_by(self, secret: str) -> Profile:
        """Whose link this is. It is not used up."""
        if profile := self.of(self._links.subject_of(secret)):
            return profile
        raise NotValid

    async def sign_in_by_link(self, secret: str, label: str) -> tuple[Profile, str]:
        """The profile, and the new device's cookie."""
        async with self._changing:
            profile = self.offered_by(secret)
            return profile, await self._add_device(profile, label, links.using(digest(secret)))

    async def recover(self, code: str, label: str) -> tuple[Profile, str, str]:
        """The profile, the new device's cookie, and the code that replaces this one."""
        async with self._changing:
            profile = self._by_recovery.get(_recovery_digest(code))
            if profile is None:
                raise NotValid
            code = _new_recovery_code()
            profile = replace(profile, recovery_digest=_recovery_digest(code))
            return profile, await self._add_device(profile, label), code

    async def sign_out(self, visitor: str, device_id: str | None = None) -> None:
        """That device or, given None, all. A link that one of them made stops working too."""
        async with self._changing:
            devices = [it for it in self.devices_of(visitor) if device_id in (None, it.id)]
            if device_id is not None and not devices:
                raise Refused("that device is not signed in")
            await self._commit(self._existing(visitor), removed=devices)

    # Within the lock

    def _existing(self, visitor: str) -> Profile:
        if profile := self.of(visitor):
            return profile
        raise Refused("there is no such profile")

    def _checked_name(self, typed: str, visitor: str) -> str:
        name = tidy(typed, "a name", MAX_NAME)
        if is_reserved(name):
            raise Refused(f"the name {name} is kept for a bot or for the site: choose another")
        holders = filter(None, map(self._by_look.get, looks(name)))
        if any(holder.visitor != visitor for holder in holders):
            raise Refused(f"the name {name} is taken, or looks like one that is: choose another")
        return name

    def _new_device(self, visitor: str, label: str) -> tuple[Device, str]:
        cookie, now = secrets.token_urlsafe(32), self._now()
        return Device(digest(cookie), new_id(), visitor, label, now, now), cookie

    async def _add_device(self, profile: Profile, label: str, *also: Change) -> str:
        """Lost devices never keep their owner out: at the limit, the least used makes way."""
        device, cookie = self._new_device(profile.visitor, label)
        by_use = sorted(self.devices_of(profile.visitor), key=lambda it: it.seen)
        await self._commit(profile, *also, added=device, removed=by_use[: 1 - MAX_DEVICES])
        return cookie

    async def _commit(
        self,
        profile: Profile,
        *also: Change,
        added: Device | None = None,
        removed: Sequence[Device] = (),
    ) -> Profile:
        changes = [stored.saving(profile), *map(stored.removing, removed), *also]
        if added:
            changes.append(stored.adding(added))
        if removed or profile.is_deleted:
            changes.append(links.withdrawing(profile.visitor))
        await asyncio.wrap_future(self._store.write(changes))
        self._remember(profile)
        for device in removed:
            del self._devices[device.digest]
            self._digests[device.visitor].remove(device.digest)
        if added:
            self._remember_device(added)
        return profile

    def _remember_device(self, device: Device) -> None:
        self._devices[device.digest] = device
        self._digests[device.visitor].append(device.digest)

    def _remember(self, profile: Profile) -> None:
        if old := self.of(profile.visitor):
            self._by_recovery.pop(old.recovery_digest or "", None)
            for look in looks(old.name):
                self._by_look.pop(look, None)
        self._by_visitor[profile.visitor] = profile
        if profile.is_deleted:
            self._by_id.pop(profile.id, None)
            return
        self._by_id[profile.id] = profile
        self._by_look |= dict.fromkeys(looks(profile.name), profile)
        if profile.recovery_digest:
            self._by_recovery[profile.recovery_digest] = profile

    def _now(self) -> int:
        return int(self._clock.date())


def _new_recovery_code() -> str:
    return "-".join(new_id(_GROUP_LENGTH) for _ in range(_CODE_GROUPS)).upper()


def _recovery_digest(typed: str) -> str:
    """Letter case, spaces and dashes do not matter."""
    return digest(re.sub(r"[\W_]", "", typed).lower())
