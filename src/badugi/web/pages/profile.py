"""One's own profile: making it, its devices, signing in and out, and its data.

Every secret comes by POST, so none is in an address, and no GET uses one up.
"""

from typing import Annotated

from fastapi import APIRouter, Body, Depends, HTTPException, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse, StreamingResponse
from typing_extensions import TypedDict

from badugi.room.profiles.devices import label_of
from badugi.room.profiles.directory import LINK_SECONDS
from badugi.store import belongings
from badugi.store.profiles import Device, Profile
from badugi.web import personal_data
from badugi.web.club_roles import TheClubs
from badugi.web.gate import TheSite
from badugi.web.shell import page
from badugi.web.visitors import (
    LIMITED_TRIES,
    MyProfile,
    SignedIn,
    TheProfiles,
    TheRoom,
    TheSockets,
    Visitor,
    address_of,
)

router = APIRouter()
Text = Annotated[str, Body(embed=True)]


class PublicProfile(TypedDict):
    id: str
    name: str


class ProfileWithCode(PublicProfile):
    recovery_code: str
    """It is never told again."""


class OwnDevice(TypedDict):
    id: str
    label: str
    added: int
    seen: int
    """To the hour, or 0 for never."""
    is_this: bool


class GuestHoldings(TypedDict):
    deals: int
    games: int
    drills: int


class OwnProfile(TypedDict):
    profile: PublicProfile | None
    is_owner: bool
    shut_out: str | None
    """Why the rest of the site refuses this visitor, if it does."""
    devices: list[OwnDevice]
    guest: GuestHoldings
    """What this browser has outside any profile."""


class DeviceLink(TypedDict):
    path: str
    minutes: int


class _Browser:
    """The one that asks, as a device."""

    def __init__(self, request: Request, profiles: TheProfiles, sockets: TheSockets) -> None:
        self._scope, self._profiles, self._sockets = request.scope, profiles, sockets
        self.label = label_of(request.headers.get("user-agent", ""))
        self.guest: str = request.scope["guest"]
        self.former_guest: str = request.scope["former_guest"]
        self.device: Device | None = request.scope["device"]

    def is_(self, device: Device) -> bool:
        return self.device is not None and self.device.id == device.id

    async def sign_in(self, profile: Profile, cookie: str) -> None:
        """In place of whoever it was. Its sockets open again, as the profile's."""
        old = self._profiles.device(self._scope["device_cookie"])
        self._scope["device_cookie"] = cookie
        if old:
            await self._profiles.sign_out(old.visitor, old.id)
            self._sockets.recheck(old.visitor)
        self._sockets.recheck(profile.visitor)  # a device may have made way for this one
        self._sockets.cut_off(self.guest)


Browser = Annotated[_Browser, Depends()]


def _public(profile: Profile) -> PublicProfile:
    return {"id": profile.id, "name": profile.name}


@router.get("/me")
def own_page(me: MyProfile) -> HTMLResponse:
    return page("profile/me", "Your profile" if me else "Keep your games")


@router.get("/sign-in")
def sign_in_page() -> HTMLResponse:
    return page("profile/sign-in", "Sign in")


@router.get("/api/profile")
async def own_profile(
    me: MyProfile, browser: Browser, profiles: TheProfiles, room: TheRoom, site: TheSite
) -> OwnProfile:
    held = await run_in_threadpool(belongings.holdings, room.store, browser.guest)
    devices = [
        OwnDevice(id=it.id, label=it.label, added=it.added, seen=it.seen, is_this=browser.is_(it))
        for it in (profiles.devices_of(me.visitor) if me else ())
    ]
    return {
        "profile": _public(me) if me else None,
        "is_owner": bool(me and me.is_owner),
        "shut_out": site.refusal(me.visitor if me else browser.guest),
        "devices": devices,
        "guest": {"deals": held.deals, "games": held.games, "drills": held.drills},
    }


# Getting in


@router.post("/api/profile")
async def keep_my_games(
    name: Text, request: Request, visitor: Visitor, browser: Browser, profiles: TheProfiles
) -> ProfileWithCode:
    if not request.app.state.new_profiles(address_of(request)).take():
        raise HTTPException(429, "too many new profiles: wait a minute")
    profile, cookie, code = await profiles.create(
        visitor, name, browser.label, browser.former_guest
    )
    await browser.sign_in(profile, cookie)
    return {**_public(profile), "recovery_code": code}


@router.post("/api/sign-in/look", dependencies=[LIMITED_TRIES])
async def whose_link(secret: Text, profiles: TheProfiles) -> PublicProfile:
    return _public(profiles.offered_by(secret))


@router.post("/api/sign-in", dependencies=[LIMITED_TRIES])
async def sign_in(secret: Text, browser: Browser, profiles: TheProfiles) -> PublicProfile:
    profile, cookie = await profiles.sign_in_by_link(secret, browser.label)
    await browser.sign_in(profile, cookie)
    return _public(profile)


@router.post("/api/recover", dependencies=[LIMITED_TRIES])
async def recover(code: Text, browser: Browser, profiles: TheProfiles) -> ProfileWithCode:
    profile, cookie, new_code = await profiles.recover(code, browser.label)
    await browser.sign_in(profile, cookie)
    return {**_public(profile), "recovery_code": new_code}


# Once in


@router.post("/api/profile/name")
async def rename(name: Text, me: SignedIn, profiles: TheProfiles) -> PublicProfile:
    return _public(await profiles.rename(me.visitor, name))


@router.post("/api/profile/link")
async def link_for_a_device(me: SignedIn, profiles: TheProfiles) -> DeviceLink:
    return {"path": await profiles.sign_in_link(me.visitor), "minutes": LINK_SECONDS // 60}


@router.post("/api/profile/recovery-code")
async def renew_recovery_code(me: SignedIn, profiles: TheProfiles) -> ProfileWithCode:
    return {**_public(me), "recovery_code": await profiles.renew_recovery_code(me.visitor)}


@router.post("/api/profile/sign-out")
async def sign_out(
    me: SignedIn,
    request: Request,
    profiles: TheProfiles,
    sockets: TheSockets,
    device: Annotated[str | None, Body(embed=True)] = None,
) -> None:
    """The device with this id, or else the one that asks."""
    await profiles.sign_out(me.visitor, request.scope["device"].id if device is None else device)
    sockets.recheck(me.visitor)


@router.post("/api/profile/merge")
async def merge(me: SignedIn, browser: Browser, room: TheRoom) -> None:
    """Add what this browser has as a guest."""
    await personal_data.merge(room, browser.guest, me.visitor)


@router.get("/api/profile/export")
async def export(me: SignedIn, profiles: TheProfiles, room: TheRoom) -> StreamingResponse:
    pieces = personal_data.export(room.store, me, profiles.devices_of(me.visitor))
    headers = {"Content-Disposition": 'attachment; filename="badugi-profile.json"'}
    return StreamingResponse(pieces, headers=headers, media_type="application/json")


@router.post("/api/profile/delete")
async def delete(
    name: Text,
    me: SignedIn,
    profiles: TheProfiles,
    clubs: TheClubs,
    room: TheRoom,
    sockets: TheSockets,
) -> None:
    """The name is typed out, to show that it is meant."""
    if me.is_owner:
        raise HTTPException(400, "you are the owner: first hand the site on, with `badugi owner`")
    holder = profiles.named(name)
    if holder is None or holder.id != me.id:
        raise HTTPException(400, f"to delete this profile, type its name: {me.name}")
    await personal_data.delete(room, profiles, clubs, me.visitor)
    sockets.cut_off(me.visitor)
