"""Requests take turns, so that a table's message never waits behind a crowd of them."""

import asyncio
from contextlib import ExitStack

from starlette.types import ASGIApp, Receive, Scope, Send


class Turnstile:
    """Lets in one request at a time, and WebSockets at once.

    An action needs several rounds of the event loop, and a round gives a step to every request
    that is under way. The next comes in when one is answered, or has had its `turn_seconds`: by
    then it is waiting for a worker or the network, and costs the loop nothing.
    """

    def __init__(self, app: ASGIApp, turn_seconds: float = 0.01) -> None:
        self._app, self._turn_seconds, self._turn = app, turn_seconds, asyncio.Lock()

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        with ExitStack() as turn:
            if scope["type"] == "http":
                await self._turn.acquire()
                turn.callback(self._turn.release)
                timer = asyncio.get_running_loop().call_later(self._turn_seconds, turn.close)
                turn.callback(timer.cancel)
            await self._app(scope, receive, send)
