"""Who is asking: a guest, who is whoever holds a cookie, or a profile on one of its devices.

A device has a second cookie, which goes first. So signing in leaves the guest's games where they
were, and no late answer to the guest can overwrite it.

A guest who makes a profile keeps their cookie, which from then on stands for a new guest. They may
need it still: for another room on the same host, or for a backup from before the profile.
"""

import re
import secrets
from collections.abc import AsyncIterator
from typing import Annotated

from fastapi import Depends, HTTPException
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from badugi.room.profiles.codes import TooManyTries, digest
from badugi.room.profiles.directory import Profiles
from badugi.room.room import Room
from badugi.store.profiles import Profile
from badugi.web.open_sockets import OpenSockets
from badugi.web.shell import signed_in_as

COOKIE, DEVICE_COOKIE = "badugi", "badugi_device"
_LIFETIME = 400 * 24 * 3600  # the longest that browsers allow; each page renews it
_GUESTS_OF_A_COOKIE = 10  # one that has made so many profiles is replaced


class Visitors:
    """Gives each browser a secret. Only its digest is stored, so a backup lets nobody in.

    The scope gets `visitor`, `profile` and `device`; `guest`, who this is when signed out; and
    `former_guest`, who that was until they made a profile, or "".
    A route signs the browser in by putting a cookie in the scope's `device_cookie`.
    """

    def __init__(self, app: ASGIApp, profiles: Profiles, sockets: OpenSockets) -> None:
        self._app, self._profiles, self._sockets = app, profiles, sockets

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or scope["path"].startswith(("/static/", "/healthz")):
            await self._app(scope, receive, send)
            return
        profiles, cookies = self._profiles, HTTPConnection(scope).cookies
        secret, guest, scope["former_guest"] = self._guest_with(cookies.get(COOKIE, ""))
        scope["device_cookie"] = cookies.get(DEVICE_COOKIE, "")
        device = profiles.device(scope["device_cookie"])
        if device:
            profiles.note_use(device)
        visitor = device.visitor if device else guest
        profile = profiles.of(visitor)
        scope.update(visitor=visitor, guest=guest, device=device, profile=profile)
        signed_in_as.set(profile.name if profile else "")

        def is_still_theirs() -> bool:
            if device:
                return profiles.device(scope["device_cookie"]) is not None
            return not profiles.has_claimed(guest)

        async def send_with_cookies(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                _set_cookie(headers, scope, COOKIE, secret)
                if profiles.device(scope["device_cookie"]):
                    _set_cookie(headers, scope, DEVICE_COOKIE, scope["device_cookie"])
                headers.setdefault("Cache-Control", "private, no-cache")
            await send(message)

        if scope["type"] == "http":
            await self._app(scope, receive, send_with_cookies)
        else:
            await self._sockets.serve(self._app, scope, receive, send, is_still_theirs)

    def _guest_with(self, secret: str) -> tuple[str, str, str]:
        """The cookie to keep, the guest for whom it stands, and the one before them."""
        if re.fullmatch(r"[\w-]{43}", secret, re.ASCII):
            former, guest = "", visitor_of(secret)
            for _ in range(_GUESTS_OF_A_COOKIE):
                if not self._profiles.has_claimed(guest):
                    return secret, guest, former
                former, guest = guest, visitor_of(secret + guest)
        secret = secrets.token_urlsafe(32)
        return secret, visitor_of(secret), ""


def _set_cookie(headers: MutableHeaders, scope: Scope, name: str, value: str) -> None:
    secure = "; Secure" if scope["scheme"] == "https" else ""
    cookie = f"{name}={value}; Max-Age={_LIFETIME}; Path=/; HttpOnly; SameSite=Lax"
    headers.append("Set-Cookie", cookie + secure)


def visitor_of(secret: str) -> str:
    """The id of the first guest who has this cookie."""
    return digest(secret)[:32]


def address_of(connection: HTTPConnection) -> str:
    return connection.client.host if connection.client else ""


async def _visitor(connection: HTTPConnection) -> str:
    return str(connection.scope["visitor"])


async def _my_profile(connection: HTTPConnection) -> Profile | None:
    profile: Profile | None = connection.scope["profile"]
    return profile


async def _signed_in(connection: HTTPConnection) -> Profile:
    if profile := await _my_profile(connection):
        return profile
    raise HTTPException(403, "this needs a profile: make one, or sign in")


async def _limited_tries(connection: HTTPConnection) -> AsyncIterator[None]:
    try:
        with connection.app.state.tries.attempt(address_of(connection)):
            yield
    except TooManyTries as error:
        raise HTTPException(429, str(error)) from None


async def _room(connection: HTTPConnection) -> Room:
    room: Room = connection.app.state.room
    return room


async def _profiles(connection: HTTPConnection) -> Profiles:
    profiles: Profiles = connection.app.state.profiles
    return profiles


async def _sockets(connection: HTTPConnection) -> OpenSockets:
    sockets: OpenSockets = connection.app.state.sockets
    return sockets


Visitor = Annotated[str, Depends(_visitor)]
"""The same on each of a profile's devices."""
MyProfile = Annotated[Profile | None, Depends(_my_profile)]
"""None for a guest."""
SignedIn = Annotated[Profile, Depends(_signed_in)]
"""Refuses a guest."""
LIMITED_TRIES = Depends(_limited_tries)
"""For the `dependencies` of each route that takes a link or a code, and may raise `NotValid`."""
TheRoom = Annotated[Room, Depends(_room)]
TheProfiles = Annotated[Profiles, Depends(_profiles)]
TheSockets = Annotated[OpenSockets, Depends(_sockets)]
