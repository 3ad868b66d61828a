"""Keeping out barred profiles and, from a closed site, all who are not invited."""

import re
from typing import Annotated

from fastapi import Depends, HTTPException, WebSocket
from starlette.requests import HTTPConnection
from starlette.responses import JSONResponse, Response
from starlette.types import ASGIApp, Receive, Scope, Send

from badugi.room.owner import BARRED, Site
from badugi.room.refusals import Refused
from badugi.store.profiles import Profile
from badugi.web import sockets
from badugi.web.shell import page
from badugi.web.visitors import MyProfile

_FOR_ALL = (
    r"GET /static/.*", r"(GET|HEAD) /healthz", r"GET /calendar/[^/]+",
    # The ways in
    r"GET /(sign-in|welcome|join)", r"POST /api/(sign-in|welcome|join)/look",
    r"POST /api/(sign-in|recover|welcome)",
    # Nobody is kept from their own data, or from leaving
    r"GET /me", r"GET /api/profile(/export)?", r"POST /api/profile/(sign-out|delete)",
)  # fmt: skip
_IS_FOR_ALL = re.compile("|".join(_FOR_ALL)).fullmatch
_FOR_THE_EXPECTED = ("POST /api/profile", "POST /api/join")


class Gate:
    """Every route is behind it unless it is listed here, so a new one starts out closed."""

    def __init__(self, app: ASGIApp, site: Site) -> None:
        self._app, self._site = app, site

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        reason = None if scope["type"] == "lifespan" else self._refusal(scope)
        if reason is None:
            await self._app(scope, receive, send)
        elif scope["type"] == "websocket":
            async with sockets.accepted(WebSocket(scope, receive, send)):
                raise Refused(reason)
        else:
            await _turn_away(scope["path"], reason)(scope, receive, send)

    def _refusal(self, scope: Scope) -> str | None:
        request, visitor = f"{scope.get('method')} {scope['path']}", scope.get("visitor", "")
        reason = self._site.refusal(visitor)
        if reason is None or _IS_FOR_ALL(request):
            return None
        is_coming_in = request in _FOR_THE_EXPECTED and self._site.expects(visitor)
        return None if is_coming_in and reason != BARRED else reason


def _turn_away(path: str, reason: str) -> Response:
    if path.startswith("/api/"):
        return JSONResponse({"error": reason}, 403)
    if reason == BARRED:
        return page("owner/barred", "Barred", status=403)
    return page("owner/closed", "By invitation", status=403)


async def _site(connection: HTTPConnection) -> Site:
    site: Site = connection.app.state.site
    return site


async def _owner(profile: MyProfile) -> Profile:
    if profile and profile.is_owner:
        return profile
    raise HTTPException(403, "this is for the owner of the card room")


TheSite = Annotated[Site, Depends(_site)]
OWNER_ONLY = Depends(_owner)
"""For the `dependencies` of a route, or of a router."""
