"""Every open WebSocket, so that one can be cut off when its holder loses the right to it."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass

from starlette import status
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_CODE = status.WS_1012_SERVICE_RESTART  # a page connects again, as whoever it is now


@dataclass(eq=False)
class _Socket:
    receive_raw: Receive
    send_raw: Send
    is_still_theirs: Callable[[], bool]
    closing: asyncio.Task[None] | None = None

    async def receive(self) -> Message:
        message = None if self.closing else await self.receive_raw()
        if message is None or self.closing:
            return {"type": "websocket.disconnect", "code": _CODE}
        return message

    async def send(self, message: Message) -> None:
        if not self.closing:
            await self.send_raw(message)

    def cut(self) -> None:
        """Nothing passes from now on, however long the other side takes to hear of it."""
        self.closing = self.closing or asyncio.create_task(self._close())

    async def _close(self) -> None:
        with suppress(OSError, RuntimeError):  # it was closed already
            await self.send_raw({"type": "websocket.close", "code": _CODE})


class OpenSockets:
    """Use it on the event loop."""

    def __init__(self) -> None:
        self._by_visitor: dict[str, set[_Socket]] = {}

    @property
    def visitors(self) -> list[str]:
        """Those who have one open."""
        return [*self._by_visitor]

    def cut_off(self, visitor: str) -> None:
        """All of the visitor's, on every device."""
        for socket in self._by_visitor.get(visitor, ()):
            socket.cut()

    def recheck(self, visitor: str) -> None:
        """Cut off those of the visitor's whose cookies no longer stand for them."""
        for socket in self._by_visitor.get(visitor, ()):
            if not socket.is_still_theirs():
                socket.cut()

    async def serve(
        self,
        app: ASGIApp,
        scope: Scope,
        receive: Receive,
        send: Send,
        is_still_theirs: Callable[[], bool],
    ) -> None:
        visitor, socket = scope["visitor"], _Socket(receive, send, is_still_theirs)
        self._by_visitor.setdefault(visitor, set()).add(socket)
        try:
            await app(scope, socket.receive, socket.send)
        finally:
            self._by_visitor[visitor].remove(socket)
            if not self._by_visitor[visitor]:
                del self._by_visitor[visitor]
            if socket.closing:
                await socket.closing
