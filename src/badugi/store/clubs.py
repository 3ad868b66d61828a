"""Clubs and their members. A rule that two requests could race for is in the statement itself."""

from typing import NamedTuple

from badugi.store.database import Change, StoreReader


class Club(NamedTuple):
    id: str
    name: str
    time_zone: str


class Membership(NamedTuple):
    club: Club
    visitor: str
    is_organiser: bool


class Member(NamedTuple):
    id: str
    """Of the profile."""
    name: str
    is_organiser: bool
    joined: int


class Details(NamedTuple):
    members: int
    has_invitation: bool
    has_feed: bool
    """Of the member who asks."""


_HAS_OTHER_ORGANISER = """EXISTS (
    SELECT 1 FROM club_members AS other JOIN profiles USING (visitor)
    WHERE other.club = club_members.club AND other.visitor != club_members.visitor
        AND other.is_organiser AND NOT is_barred
)"""
_MAY_STEP_DOWN = f"(NOT is_organiser OR {_HAS_OTHER_ORGANISER})"

ERASE_MEMBER = (
    f"""
    UPDATE club_members SET is_organiser = 1 WHERE (club, visitor) IN (
        SELECT club, (
            SELECT visitor FROM club_members AS heir JOIN profiles USING (visitor)
            WHERE heir.club = club_members.club AND visitor != :visitor
            ORDER BY is_barred, joined LIMIT 1
        )
        FROM club_members WHERE visitor = :visitor AND NOT {_MAY_STEP_DOWN}
    )
    """,
    """
    DELETE FROM clubs WHERE id IN (SELECT club FROM club_members WHERE visitor = :visitor)
        AND NOT EXISTS (SELECT 1 FROM club_members WHERE club = id AND visitor != :visitor)
    """,
    "DELETE FROM club_members WHERE visitor = :visitor",
)
"""For a deleted profile. The earliest member follows a last organiser, and an empty club closes."""


# Reading


def count(store: StoreReader) -> int:
    ((clubs,),) = store.read("SELECT count(*) FROM clubs")
    return int(clubs)


def find(store: StoreReader, id: str) -> Club | None:
    return _club(store, "id", id)


def inviting(store: StoreReader, digest: str) -> Club | None:
    """The club whose invitation this is."""
    return _club(store, "invitation", digest)


def membership(store: StoreReader, club: str, visitor: str) -> Membership | None:
    return next(iter(_memberships(store, "club = ? AND visitor = ?", club, visitor)), None)


def with_feed(store: StoreReader, digest: str) -> Membership | None:
    return next(iter(_memberships(store, "feed = ?", digest)), None)


def of_member(store: StoreReader, visitor: str) -> list[Membership]:
    """A visitor's clubs, by name."""
    return _memberships(store, "visitor = ? ORDER BY name COLLATE NOCASE", visitor)


def organisers(store: StoreReader, club: str) -> list[str]:
    return [it.visitor for it in _memberships(store, "club = ? AND is_organiser", club)]


def members(store: StoreReader, club: str) -> list[Member]:
    """The organisers first, and then by name."""
    sql = """
        SELECT id, name, is_organiser, joined FROM club_members JOIN profiles USING (visitor)
        WHERE club = ? ORDER BY is_organiser DESC, name COLLATE NOCASE
    """
    rows = store.read(sql, [club])
    return [Member(id, name, bool(organises), joined) for id, name, organises, joined in rows]


def details(store: StoreReader, club: str, visitor: str) -> Details:
    sql = """
        SELECT (SELECT count(*) FROM club_members WHERE club = ?1),
            (SELECT invitation NOT NULL FROM clubs WHERE id = ?1),
            (SELECT feed NOT NULL FROM club_members WHERE club = ?1 AND visitor = ?2)
    """
    ((size, has_invitation, has_feed),) = store.read(sql, [club, visitor])
    return Details(size, bool(has_invitation), bool(has_feed))


def _club(store: StoreReader, column: str, value: str) -> Club | None:
    rows = [*store.read(f"SELECT id, name, time_zone FROM clubs WHERE {column} = ?", [value])]
    return Club(*rows[0]) if rows else None


def _memberships(store: StoreReader, condition: str, *values: str) -> list[Membership]:
    sql = f"""
        SELECT id, name, time_zone, visitor, is_organiser FROM club_members JOIN clubs ON id = club
        WHERE {condition}
    """
    rows = store.read(sql, values)
    return [Membership(Club(*club), visitor, bool(organises)) for *club, visitor, organises in rows]


# Changing


def adding(club: Club) -> Change:
    return "INSERT INTO clubs VALUES (?, ?, ?, NULL)", club


def editing(club: Club) -> Change:
    return "UPDATE clubs SET name = ?2, time_zone = ?3 WHERE id = ?1", club


def closing(club: str) -> Change:
    """Its members, plans and seasons go with it."""
    return "DELETE FROM clubs WHERE id = ?", [club]


def setting_invitation(club: str, digest: str | None) -> Change:
    return "UPDATE clubs SET invitation = ? WHERE id = ?", [digest, club]


def setting_feed(club: str, visitor: str, digest: str | None) -> Change:
    return "UPDATE club_members SET feed = ? WHERE club = ? AND visitor = ?", [
        digest,
        club,
        visitor,
    ]


def joining(club: str, visitor: str, time: int, *, is_organiser: bool = False) -> Change:
    """It changes nothing if the profile has been deleted meanwhile."""
    sql = """
        INSERT INTO club_members SELECT ?, visitor, ?, ?, NULL FROM profiles
        WHERE visitor = ? AND NOT is_deleted
    """
    return sql, [club, is_organiser, time, visitor]


def setting_role(club: str, visitor: str, is_organiser: bool) -> Change:
    """It changes nothing if the club would have no organiser."""
    sql = f"""
        UPDATE club_members SET is_organiser = ?3
        WHERE club = ?1 AND visitor = ?2 AND (?3 OR {_MAY_STEP_DOWN})
    """
    return sql, [club, visitor, is_organiser]


def leaving(club: str, visitor: str) -> Change:
    """It changes nothing if the club would have no organiser."""
    sql = f"DELETE FROM club_members WHERE club = ? AND visitor = ? AND {_MAY_STEP_DOWN}"
    return sql, [club, visitor]
