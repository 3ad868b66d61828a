"""The way to a game: its link, who the bot is there, and the socket."""

import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from itertools import count
from typing import Self
from urllib.parse import urlsplit

from websockets.sync.client import ClientConnection, connect

from badugi.errors import BadugiError
from badugi.room.players import MAX_NAME
from badugi.store import guest_seats
from badugi.store.database import data_folder

_SCHEMES = {"http": "ws", "https": "wss"}
_THIS_MACHINE = ("localhost", "127.0.0.1", "::1")
_SECONDS_BETWEEN_PINGS = 5  # a dead connection must be noticed while the clock still runs


@dataclass(frozen=True)
class Link:
    site: str
    """Such as http://localhost:8000."""
    game: str

    @classmethod
    def parse(cls, typed: str) -> Self:
        """Raises `BadugiError` unless it is the address of a table's or a tournament's page."""
        try:
            parts = urlsplit(typed.strip() if "://" in typed else f"http://{typed.strip()}")
            path = re.fullmatch(r"/(?:t|tournament)/([\w-]+)(?:/clock)?/?", parts.path, re.ASCII)
            if path and parts.scheme in _SCHEMES and parts.hostname and parts.port != 0:
                return cls(f"{parts.scheme}://{parts.netloc.lower()}", path[1])
        except ValueError:
            pass
        raise BadugiError(
            f"{typed!r} is not the link of a table or a tournament, "
            "such as http://localhost:8000/t/abcdefgh"
        )

    @contextmanager
    def identity(self, name: str) -> Iterator[tuple[str, str]]:
        """A name and its secret, by which a later run gets the same seat back.

        While another run from this machine has that name, this one gets a number after it.
        """
        for number in count(1):
            ending = f" {number}" if number > 1 else ""
            numbered = name[: MAX_NAME - len(ending)] + ending if ending else name
            with guest_seats.holding(
                data_folder(), f"{self.site} {self.game} {numbered}"
            ) as secret:
                if secret:
                    yield numbered, secret
                    return

    def connect(self, secret: str) -> ClientConnection:
        site = urlsplit(self.site)
        return connect(
            f"{_SCHEMES[site.scheme]}://{site.netloc}/api/tables/{self.game}/socket",
            additional_headers={"Cookie": f"badugi={secret}"},
            proxy=None if site.hostname in _THIS_MACHINE else True,
            ping_interval=_SECONDS_BETWEEN_PINGS,
            ping_timeout=2 * _SECONDS_BETWEEN_PINGS,
            close_timeout=1,
        )
