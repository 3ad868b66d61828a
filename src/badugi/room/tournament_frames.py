"""What frames say of a tournament, at its tables and on its page. See `docs/protocol.md`."""

from typing import Literal

from typing_extensions import TypedDict

from badugi.tournament.director import TournamentStatus
from badugi.tournament.plan import PlanData

TableWait = Literal["paused", "break", "last_table", "hand_for_hand", "alone"]
Start = Literal["host", "full"] | int
"""When the host says, when the field is full, or at so many seconds since 1970."""


class LevelState(TypedDict):
    number: int
    name: str
    """Such as "100/200", which in fixed limit are the bets."""
    small_blind: int
    big_blind: int
    ante: int


class TournamentState(TypedDict):
    """What is the same for every reader."""

    title: str
    status: TournamentStatus
    paused: bool
    ending: bool
    """The host has ended it, and the last deals are being played."""
    starts_in: float | None
    """Seconds, while it waits for a set time."""
    level: LevelState
    """During a break, the level before it."""
    next_level: LevelState
    on_break: bool
    break_follows: bool
    countdown: float
    """What is left of the level or the break, in `unit`."""
    unit: Literal["seconds", "deals"]
    ticking: bool
    """Whether `countdown` goes down by one each second."""
    entries: int
    players_left: int
    average_stack: int
    paid_places: int
    entries_open: bool
    hand_for_hand: bool
    only_bots_left: bool
    """Then `skip` goes to the result."""
    may_hint: bool
    """Whether at most one person is left, who may then ask for hints."""
    hurried: bool
    """The bots are playing it out at full speed."""
    rematch: str | None
    """The id of the tournament that follows this one, once somebody has asked for it."""


class EntrantRow(TypedDict):
    """One entry. A player who re-enters has several."""

    id: int
    """The player's, as at a table."""
    name: str
    level: str | None
    """A built-in bot's level, or None."""
    guest_bot: bool
    rank: int
    """Where they stand now."""
    stack: int
    table: int | None
    """None before the start, and once they are out."""
    place: int | None
    """None until it is settled."""
    prize: float | None
    equity: float | None
    """What the stack is worth in prizes, at the last table."""
    absent: bool
    removed: bool


class ReadersPart(TypedDict):
    entry: EntrantRow | None
    """The reader's latest."""
    cannot_enter: str | None
    """Why `register` would be refused now, or None if the reader may enter, or enter again."""


class TournamentAtTable(TournamentState, ReadersPart):
    table: int
    """The number of the table that this frame shows."""
    tables: int
    waits_for: TableWait | None
    """Why this table does not deal."""


class Terms(TypedDict):
    """What seldom changes."""

    plan: PlanData
    level_names: list[str]
    prizes: list[float]
    """For the field as it is now, the winner's first."""
    start: Start
    began: int | None
    """In seconds since 1970."""
    clock: int | None
    fast: bool
    host: str
    locked: bool
    listed: bool
    guest_bots: bool
    closed: bool
    club: str | None
    members_only: bool


class PageReader(TypedDict):
    id: int
    name: str
    is_host: bool
    removed_by: str | None


class TableRow(TypedDict):
    number: int
    players: int
    shortest: int
    biggest: int


class EntrantRows(TypedDict):
    """A page of the standings. `start` is the index of its first row."""

    start: int
    total: int
    rows: list[EntrantRow]


class TableRows(TypedDict):
    start: int
    total: int
    rows: list[TableRow]


class TournamentFrame(ReadersPart):
    """The tournament's page. Its size does not grow with the field."""

    type: Literal["tournament"]
    tournament: TournamentState
    terms: Terms | None
    """None while they are as this connection was last told."""
    you: PageReader | None
    may_host: bool
    """Whether the reader is the host, or an organiser of the game's club."""
    entrants: EntrantRows
    tables: TableRows
