"""The frames that the room sends, as types. `docs/protocol.md` explains them."""

from collections.abc import Sequence
from typing import Literal

from typing_extensions import TypeAliasType, TypedDict

from badugi.game.codec import EventData, OptionsData
from badugi.room.chat import ChatLine
from badugi.room.scene import LogLine, OwnSeat, Scene
from badugi.room.seating import PlayerStatus
from badugi.room.settings import Settings
from badugi.room.tournament_frames import TournamentAtTable, TournamentFrame

PROTOCOL = 1
CallReason = Literal["turn", "chair"]


class PlayerState(TypedDict):
    """One who has joined the table: who they are, their place, and their line of the ledger."""

    id: int
    name: str
    level: str | None
    """A built-in bot's level, or None."""
    guest_bot: bool
    online: bool
    chair: int | None
    status: PlayerStatus
    out: bool
    away: bool
    leaving: bool
    """`out`, `away` and `leaving` all follow from `status`."""
    owes_blind: bool
    """Posts a live big blind when next dealt in."""
    removed_by: str | None
    """The name of the host who removed this person."""
    ready: bool
    """Has asked for the next deal."""
    bought: int
    cashed: int
    stack: int
    """As it stood after the last deal that ended."""
    net: int
    pending: int
    """Chips that the host adds to the stack, or takes from it, when this deal ends."""


class TableState(TypedDict):
    name: str
    settings: Settings
    host: int
    needs_host: bool
    """Whether a seated player may take over, once the host has been gone a minute."""
    started: bool
    paused: bool
    locked: bool
    ended: bool
    closed: bool
    """The server's owner has ended it for good."""
    club: str | None
    members_only: bool
    blinds_in: int | None
    """Seconds of play until the blinds rise, or None if they never do."""
    watching: int
    chairs: list[int]
    """Clockwise."""
    players: list[PlayerState]
    """By id. A tournament of several tables lists only this table's, the host and the reader."""
    waiting_list: list[int]
    """The ids of those who wait for a chair, the earliest first."""


class DealState(Scene):
    number: int
    turn: str
    """Names this moment of play. An `act` message must repeat it."""
    players: Sequence[int]
    """Ids by seat."""
    chairs: Sequence[int]
    """By seat."""


class Countdown(TypedDict):
    """The seconds until the table moves on by itself."""

    left: float
    of: float


class You(TypedDict):
    id: int
    move_code: str | None


class NewLines(TypedDict):
    afresh: bool
    """Whether these replace the lines that came before."""
    lines: list[LogLine]


class NewEvents(TypedDict):
    """This deal's events as the reader's seat saw them, from the index `start` on."""

    start: int
    list: list[EventData]


class StateFrame(TypedDict):
    """The whole table, except that `log`, `events` and `chat` hold only what is new."""

    type: Literal["state"]
    protocol: int
    table: TableState
    deal: DealState | None
    timer: Countdown | None
    you: You | None
    may_host: bool
    """Whether the reader is the host, or an organiser of the game's club."""
    own: OwnSeat | None
    options: OptionsData | None
    log: NewLines | None
    events: NewEvents | None
    chat: list[ChatLine]
    tournament: TournamentAtTable | None


class DoneFrame(TypedDict):
    type: Literal["done"]
    id: int


class RefusedFrame(TypedDict):
    type: Literal["refused"]
    id: int | None
    reason: str


class ClosedFrame(TypedDict):
    type: Literal["closed"]
    reason: str


class PongFrame(TypedDict):
    type: Literal["pong"]


class TableCall(TypedDict):
    """A table wants the reader: for their turn, or since a tournament deals to their chair."""

    id: str
    title: str
    reason: CallReason
    left: float | None
    """The seconds on their clock, if one runs."""


class CallsFrame(TypedDict):
    type: Literal["calls"]
    calls: list[TableCall]


Frame = TypeAliasType(
    "Frame",
    StateFrame | TournamentFrame | CallsFrame | DoneFrame | RefusedFrame | ClosedFrame | PongFrame,
)
