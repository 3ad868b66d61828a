"""One connection to the room: what waits to be sent on it, and what it has been told."""

import asyncio
from dataclasses import dataclass, field

import orjson

from badugi.game.codec import OptionsData
from badugi.room.frames import Frame
from badugi.room.hosted_game import HostedGame
from badugi.room.scene import OwnSeat
from badugi.room.timing import Allowance
from badugi.room.tournament_frames import Terms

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
    is_organiser: bool = False
    """Of the club whose game this is."""
    is_cut_off: bool = False
    new_tables: Allowance | None = None
    """That of its address, which pays for the tables that its bots fill."""

    def send(self, frame: Frame) -> None:
        """Never waits. One who has fallen far behind is cut off, and gets all afresh on return."""
        if self.is_cut_off:
            return
        backlog = self.outbox.qsize()
        if backlog < MAX_BACKLOG:
            self.outbox.put_nowait(encode(frame))
        elif backlog == MAX_BACKLOG:
            self.outbox.put_nowait(None)

    def cut_off(self, reason: str) -> None:
        """Tell it why, and close it. Meanwhile it is told nothing more, and not obeyed."""
        self.send({"type": "closed", "reason": reason})
        self.is_cut_off = True
        self.outbox.put_nowait(None)

    def may_host(self, game: HostedGame) -> bool:
        return self.is_organiser or self.visitor == game.host.player.visitor


@dataclass(eq=False)
class TableConnection(Connection):
    """It shows one table at a time, and follows its visitor from table to table."""

    wanted: int | None = None
    """A table to show in place of the visitor's own, while that table lasts."""
    table: int | None = None
    deal_told: DealTold | None = None
    chat_told: int = 0
    """The number of the last line of chat that it was sent."""


@dataclass(eq=False)
class PageConnection(Connection):
    """It shows a tournament's page, with its lists from these indexes on."""

    first_entrant: int = 0
    first_table: int = 0
    terms_told: Terms | None = None
