"""Each visitor's rating. `room/results/rating.py` says how it moves."""

import sqlite3
from collections.abc import Collection, Mapping
from typing import NamedTuple

from badugi.store.database import StoreReader
from badugi.store.encoding import to_json

_LESS_SURE = """
    SELECT visitor FROM ratings WHERE visitor IN (:guest, :visitor)
    ORDER BY deviation, visitor = :guest LIMIT 1 OFFSET 1
"""
MERGE = (
    f"UPDATE result_lines SET rating = NULL, rating_change = NULL WHERE person = ({_LESS_SURE})",
    f"DELETE FROM ratings WHERE visitor = ({_LESS_SURE})",
    "UPDATE ratings SET visitor = :visitor WHERE visitor = :guest",
)
"""For `belongings`. Of two ratings, the surer stays, with its history."""


class Rating(NamedTuple):
    mean: float
    deviation: float


def rating_of(store: StoreReader, visitor: str) -> Rating | None:
    """None before their first rated tournament."""
    rows = store.read("SELECT mean, deviation FROM ratings WHERE visitor = ?", [visitor])
    return next((Rating(*row) for row in rows), None)


def current(connection: sqlite3.Connection, visitors: Collection[str]) -> dict[str, Rating]:
    """For this package, within a write: the ratings of those who have one."""
    sql = "SELECT * FROM ratings WHERE visitor IN (SELECT value FROM json_each(?))"
    rows = connection.execute(sql, [to_json(list(visitors))])
    return {visitor: Rating(mean, deviation) for visitor, mean, deviation in rows}


def replace(connection: sqlite3.Connection, ratings: Mapping[str, Rating]) -> None:
    """For this package, within a write."""
    sql = """
        REPLACE INTO ratings
        SELECT key, json_extract(value, '$[0]'), json_extract(value, '$[1]') FROM json_each(?)
    """
    connection.execute(sql, [to_json(ratings)])
