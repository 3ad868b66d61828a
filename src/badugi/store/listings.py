"""A row for each unfinished game that is listed or is a club's, so that a list opens no game."""

from collections.abc import Iterable
from typing import Literal, NamedTuple

from badugi.store.database import Change, StoreReader
from badugi.store.encoding import to_json

GameKind = Literal["table", "tournament"]
GameStatus = Literal["waiting", "running", "paused"]


class Listing(NamedTuple):
    """Times are in seconds since 1970."""

    id: str
    club: str | None
    is_listed: bool
    members_only: bool
    kind: GameKind
    title: str
    stakes: str
    host: str
    status: GameStatus
    starts_at: int | None
    starts_when_full: bool
    seats: int
    """The most players that it takes."""
    players: int
    bots: int
    """Among the players, be they built-in or guests."""
    guest_bots: bool
    is_open: bool
    """Whether a newcomer could play now."""
    active: int
    """About when it last changed with somebody there, or else its start, if that is to come."""


def change(id: str, listing: Listing | None) -> Change:
    """To be written in one step with its game. None takes the game's row away.

    An `active` of 0 leaves the stored one.
    """
    if listing is None:
        return "DELETE FROM listings WHERE id = ?", [id]
    active = "coalesce(nullif(?, 0), (SELECT active FROM listings WHERE id = ?1), 0)"
    return f"REPLACE INTO listings VALUES ({'?, ' * (len(listing) - 1)}{active})", listing


def listed(store: StoreReader, active_since: int, awake: Iterable[str], most: int) -> list[Listing]:
    """Those that are awake, or have been active since then. Set times come last, soonest first."""
    sql = """
        SELECT * FROM listings
        WHERE is_listed AND active >= ? OR is_listed AND id IN (SELECT value FROM json_each(?))
        ORDER BY starts_at, is_open DESC, players - bots DESC, id LIMIT ?
    """
    return [_read(row) for row in store.read(sql, [active_since, to_json([*awake]), most])]


def of_club(store: StoreReader, club: str) -> list[Listing]:
    """Those with no set time first, the latest active first. Then the others, soonest first."""
    sql = "SELECT * FROM listings WHERE club = ? ORDER BY starts_at, active DESC, id"
    return [_read(row) for row in store.read(sql, [club])]


def idle_club_tables(store: StoreReader, since: int) -> list[str]:
    """The ids of those that have begun, are not paused, and have not been active since then."""
    sql = """
        SELECT id FROM listings
        WHERE club NOT NULL AND kind = 'table' AND status = 'running' AND active < ?
    """
    return [id for (id,) in store.read(sql, [since])]


def _read(row: Iterable[object]) -> Listing:
    columns = zip(Listing.__annotations__.values(), row, strict=True)
    return Listing._make(bool(value) if kind is bool else value for kind, value in columns)
