"""Requests take turns, so that a table's message never waits behind a crowd of them."""

import asyncio
from contextlib import ExitStack

from starlette.types import ASGIApp, Message, Receive, Scope, Send


class Turnstile:
    """Lets in one request at a time, and WebSockets at once.

    An action needs several rounds of the event loop, and a round gives a step to every request
    that is under way. The next comes in when one is answered, or has had its `turn_seconds`: by
    then it is waiting for a worker or the network, and costs the loop nothing. One that has to
    wait for its body gives way at once, or many stalled uploads would add up to a long wait.
    """

    def __init__(self, app: ASGIApp, turn_seconds: float = 0.01) -> None:
        self._app, self._turn_seconds, self._turn = app, turn_seconds, asyncio.Lock()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            await self._app(scope, receive, send)
            return
        loop, turn = asyncio.get_running_loop(), ExitStack()

        async def receive_or_give_way() -> Message:
            giving_way = loop.call_soon(turn.close)  # it runs only if `receive` has to wait
            message = await receive()
            giving_way.cancel()
            return message

        await self._turn.acquire()
        with turn:
            turn.callback(self._turn.release)
            turn.callback(loop.call_later(self._turn_seconds, turn.close).cancel)
            has_body = scope["method"] != "GET"  # a file listens for a hang-up while it is sent
            await self._app(scope, receive_or_give_way if has_body else receive, send)
