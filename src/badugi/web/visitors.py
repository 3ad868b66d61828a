"""Who is asking. There are no accounts: a visitor is whoever holds a cookie."""

import re
import secrets
from hashlib import sha256
from typing import Annotated

from fastapi import Depends
from starlette.datastructures import MutableHeaders
from starlette.requests import HTTPConnection
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from badugi.room.room import Room

COOKIE = "badugi"
_LIFETIME = 400 * 24 * 3600  # the longest that browsers allow; each page renews it


class Visitors:
    """Gives each browser a secret. Only its digest is stored, so a backup lets nobody in."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "lifespan" or scope["path"].startswith("/static/"):
            await self._app(scope, receive, send)
            return
        secret = HTTPConnection(scope).cookies.get(COOKIE, "")
        if not re.fullmatch(r"[\w-]{43}", secret, re.ASCII):
            secret = secrets.token_urlsafe(32)
        scope["visitor"] = visitor_of(secret)

        async def send_with_cookie(message: Message) -> None:
            if message["type"] == "http.response.start":
                secure = "; Secure" if scope["scheme"] == "https" else ""
                cookie = f"{COOKIE}={secret}; Max-Age={_LIFETIME}; Path=/; HttpOnly; SameSite=Lax"
                headers = MutableHeaders(scope=message)
                headers.append("Set-Cookie", cookie + secure)
                headers.setdefault("Cache-Control", "private, no-cache")
            await send(message)

        await self._app(scope, receive, send_with_cookie if scope["type"] == "http" else send)


def visitor_of(secret: str) -> str:
    return sha256(secret.encode()).hexdigest()[:32]


async def _visitor(connection: HTTPConnection) -> str:
    return str(connection.scope["visitor"])


async def _room(connection: HTTPConnection) -> Room:
    room: Room = connection.app.state.room
    return room


Visitor = Annotated[str, Depends(_visitor)]
TheRoom = Annotated[Room, Depends(_room)]
