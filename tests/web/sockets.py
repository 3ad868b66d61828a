"""A player on a real WebSocket."""

import json
from itertools import count
from urllib.request import ProxyHandler, Request, build_opener

from websockets.asyncio.client import connect

from badugi.web.visitors import COOKIE


def cookie(name):
    return {"Cookie": f"{COOKIE}={name:_<43}"}


def new_table(url, host, kind="tables", **fields):
    body = json.dumps({"name": host, **fields}).encode()
    request = Request(
        f"{url}/api/{kind}", body, {"Content-Type": "application/json", **cookie(host)}
    )
    with build_opener(ProxyHandler({})).open(request) as response:
        return json.load(response)["id"]


class Player:
    """`texts` is everything that it has been sent, and `state` the latest state.

    With the `kind` "tournaments" it is on a tournament's page, whose frames are its states.
    """

    @classmethod
    async def connect(cls, url, table_id, name, kind="tables"):
        self = cls()
        self.name, self.texts, self.ids = name, [], count(1)
        address = f"{url.replace('http', 'ws')}/api/{kind}/{table_id}/socket"
        self.socket = await connect(address, additional_headers=cookie(name), proxy=None)
        await self.receive()
        return self

    async def receive(self):
        self.texts.append(await self.socket.recv())
        frame = json.loads(self.texts[-1])
        if frame["type"] in ("state", "tournament"):
            self.state = frame
        return frame

    async def ask(self, type, **fields):
        """The server's answer."""
        id = next(self.ids)
        await self.socket.send(json.dumps({"type": type, "id": id, **fields}))
        while (frame := await self.receive()).get("id") != id:
            pass
        return frame

    @property
    def has_turn(self):
        own = self.state["own"]
        return bool(own) and self.state["deal"]["actor"] == own["seat"]
