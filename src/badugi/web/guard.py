"""What every request must pass, and every answer carries."""

import ipaddress
import socket
from urllib.parse import urlsplit

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

MAX_BODY = 64 * 1024
UPLOADS = "/api/upload/"  # routes under here stream their body, and set a limit of their own
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
    "connect-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
)


class Guard:
    """Refuses other sites' pages and large bodies, and sends a strict content security policy."""

    def __init__(self, app: ASGIApp, public_url: str | None) -> None:
        self._app = app
        self._public = urlsplit(public_url.lower() if public_url else "")
        machine = socket.gethostname().lower()
        self._names = {"localhost", machine, f"{machine}.local", self._public.hostname} - {None}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_policy(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers["Content-Security-Policy"] = _POLICY
                headers["X-Content-Type-Options"] = "nosniff"
                headers["Referrer-Policy"] = "same-origin"
                headers.setdefault("Cache-Control", "no-cache")
            await send(message)

        refusal = None if scope["type"] == "lifespan" else self._refusal(scope)
        if refusal is None:
            await self._app(scope, receive, send_with_policy if scope["type"] == "http" else send)
        elif scope["type"] == "websocket":
            await send({"type": "websocket.close", "code": 1008})
        else:
            status, reason = refusal
            await JSONResponse({"error": reason}, status)(scope, receive, send_with_policy)

    def _refusal(self, scope: Scope) -> tuple[int, str] | None:
        headers = Headers(scope=scope)
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        if not self._is_ours(host):
            return (
                400,
                "this server does not go by that name: start it with --public-url to add one",
            )
        own_origins = {f"http://{host}", f"https://{host}", self._public.geturl()}
        if origin is not None and origin.lower() not in own_origins:
            return 403, "requests from another site are refused"
        if not scope["path"].startswith(UPLOADS):
            length = headers.get("content-length", "0")
            if "transfer-encoding" in headers or not length.isdecimal() or int(length) > MAX_BODY:
                return 413, f"a request must state its length, which is at most {MAX_BODY} bytes"
        return None

    def _is_ours(self, host: str) -> bool:
        """Any number is safe. A name may be a stranger's, pointed at us to read our answers."""
        try:
            name = urlsplit(f"//{host}").hostname
            return name in self._names or ipaddress.ip_address(name or "") is not None
        except ValueError:
            return False
