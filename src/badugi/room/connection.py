"""One connection to a table: what waits to be sent on it, and what it has been told."""

import asyncio
from dataclasses import dataclass, field

import orjson

from badugi.game.codec import OptionsData
from badugi.room.frames import Frame
from badugi.room.scene import OwnSeat
from badugi.room.timing import Allowance

MAX_BACKLOG = 100


def encode(frame: Frame) -> str:
    """With pydantic's encoder in place of this one, an action takes a tenth more time."""
    return orjson.dumps(frame, default=vars).decode()  # `vars` is for the settings, a flat model


@dataclass
class DealTold:
    """How far a connection has followed a deal, and from which seat."""

    number: int
    seat: int | None
    events: int = 0
    phase: tuple[int, bool] | None = None
    """The round, and whether its draw had begun."""
    own: OwnSeat | None = None
    options: OptionsData | None = None


@dataclass(eq=False)
class Connection:
    visitor: str
    allowance: Allowance
    outbox: asyncio.Queue[str | None] = field(default_factory=asyncio.Queue)
    """Its frames, and None when it is to be closed."""
    last_message_id: int = -1
    deal_told: DealTold | None = None
    chat_told: int = 0
    """The number of the last line of chat that it was sent."""

    def send(self, frame: Frame) -> None:
        """Never waits. One who has fallen far behind is cut off, and gets all afresh on return."""
        backlog = self.outbox.qsize()
        if backlog < MAX_BACKLOG:
            self.outbox.put_nowait(encode(frame))
        elif backlog == MAX_BACKLOG:
            self.outbox.put_nowait(None)
