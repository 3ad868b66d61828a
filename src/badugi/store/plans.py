"""The games that clubs have planned for a time, each plan stored whole."""

from collections.abc import Sequence
from typing import NamedTuple

from badugi.store.database import Change, StoreReader


class StoredPlan(NamedTuple):
    id: str
    club: str
    time_zone: str
    """The club's."""
    data: bytes


def of_club(store: StoreReader, club: str) -> list[StoredPlan]:
    """The oldest first."""
    return _plans(store, "club = ? ORDER BY club_plans.rowid", [club])


def due(store: StoreReader, time: int) -> list[StoredPlan]:
    return _plans(store, "due <= ? ORDER BY due", [time])


def _plans(store: StoreReader, condition: str, values: Sequence[object]) -> list[StoredPlan]:
    sql = f"""
        SELECT club_plans.id, club, time_zone, CAST(data AS BLOB)
        FROM club_plans JOIN clubs ON clubs.id = club WHERE {condition}
    """
    return [StoredPlan(*row) for row in store.read(sql, values)]


def saving(id: str, club: str, data: str, due: int) -> Change:
    """`due` is when it next needs attention. Nothing changes if the club has closed."""
    sql = """
        INSERT INTO club_plans SELECT ?1, id, ?4, ?3 FROM clubs WHERE id = ?2
        ON CONFLICT (id) DO UPDATE SET data = ?3, due = ?4
    """
    return sql, [id, club, data, due]


def postponing(id: str, due: int) -> Change:
    return "UPDATE club_plans SET due = ? WHERE id = ?", [due, id]


def all_falling_due(club: str) -> Change:
    return "UPDATE club_plans SET due = 0 WHERE club = ?", [club]


def deleting(id: str) -> Change:
    return "DELETE FROM club_plans WHERE id = ?", [id]
