"""Joining a WebSocket to one of the room's connections."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager, suppress
from functools import partial

from fastapi import WebSocket
from starlette import status
from starlette.websockets import WebSocketDisconnect

from badugi.errors import BadugiError
from badugi.room.connection import Connection, encode
from badugi.room.live import LiveGame
from badugi.room.room import MAX_MESSAGE

Receiver = Callable[[str | bytes], Awaitable[None]]


async def serve_game(
    socket: WebSocket, visit: AbstractAsyncContextManager[tuple[LiveGame, Connection]]
) -> None:
    async with accepted(socket), visit as (live, connection):
        await exchange(socket, connection, partial(live.receive, connection))


@asynccontextmanager
async def accepted(socket: WebSocket) -> AsyncIterator[None]:
    """A `BadugiError` within it closes the socket, after a frame that says why."""
    await socket.accept()
    with suppress(WebSocketDisconnect):
        try:
            yield
        except BadugiError as error:
            await socket.send_text(encode({"type": "closed", "reason": str(error)}))
            await socket.close(status.WS_1008_POLICY_VIOLATION)


async def exchange(socket: WebSocket, connection: Connection, receive: Receiver) -> None:
    """Send the connection's frames and pass on its messages, until the other side goes."""
    sender = asyncio.create_task(_send_frames(socket, connection))
    try:
        while (message := await socket.receive())["type"] == "websocket.receive":
            text = message.get("text") or message.get("bytes") or ""
            if len(text) > MAX_MESSAGE:
                raise BadugiError(f"a message is at most {MAX_MESSAGE:,} characters")
            if text == "ping":
                connection.send({"type": "pong"})
            else:
                await receive(text)
    finally:
        sender.cancel()


async def _send_frames(socket: WebSocket, connection: Connection) -> None:
    with suppress(WebSocketDisconnect, RuntimeError):  # the other side has gone
        while (frame := await connection.outbox.get()) is not None:
            await socket.send_text(frame)
        if connection.is_cut_off:
            await socket.close(status.WS_1008_POLICY_VIOLATION)
        else:
            await socket.close(status.WS_1013_TRY_AGAIN_LATER, "too far behind")
