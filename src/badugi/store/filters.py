"""Choosing among a person's deals, and the SQL that does it."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal

from badugi.history.outcome import SeatOutcome

Source = Literal["room", "terminal", "import", "entered"]
SEAT_COLUMNS = tuple(name for name in SeatOutcome._fields if name not in ("time", "unit"))
"""The fields of an outcome that differ from seat to seat. Each is a column of the same name."""


@dataclass(frozen=True, kw_only=True)
class Filter:
    """Some of an owner's deals, in an order."""

    player: str | None = None
    """Whose cards, position and result are meant, if not the owner's."""
    key: str | None = None
    source: Source | None = None
    table: str | None = None
    """The id of a table or a tournament in the room."""
    game: str | None = None
    """A key of `deals.games`."""
    players: Literal["2", "3-6", "7-8"] | None = None
    position: str | None = None
    dealt: Literal["badugi", "three", "fewer"] | None = None
    played: Literal["entered", "drew", "showdown", "snowed"] | None = None
    result: Literal["won", "lost"] | None = None
    since: float | None = None
    until: float | None = None
    """Both in seconds since 1970. A deal with no time matches neither."""
    order: Literal["latest", "oldest", "best", "worst"] = "latest"


# For each field of a filter: a test of its value, or a test for each value.
_TESTS: dict[str, str | dict[str, str]] = {
    "key": "key = ?",
    "source": "source = ?",
    "table": "table_id = ?",
    "game": "game = ?",
    "players": {"2": "players = 2", "3-6": "players BETWEEN 3 AND 6", "7-8": "players >= 7"},
    "position": "position = ?",
    "dealt": {"badugi": "dealt = 4", "three": "dealt = 3", "fewer": "dealt <= 2"},
    "played": {
        "entered": "entered",
        "drew": "first_draw NOT NULL",
        "showdown": "reached_showdown",
        "snowed": "snowed",
    },
    "result": {"won": "bb > 0", "lost": "bb < 0"},
    "since": "time >= ? AND time != 0",
    "until": "time < ? AND time != 0",
}
ORDERS = {  # what is sorted, and whether downwards
    "latest": ("time", True),
    "oldest": ("time", False),
    "best": ("ifnull(bb, 0)", True),
    "worst": ("ifnull(bb, 0)", False),
}
# The deals of one player, with that player's outcome in the place of the owner's.
_AS_PLAYER = f"""(
    SELECT id, owner, key, source, time, table_id, game, players, unit,
        {", ".join(f"seats.{column}" for column in SEAT_COLUMNS)}
    FROM deals CROSS JOIN seats ON deal = id AND name = ?
)"""


def matching(
    owner: str, chosen: Filter, first_test: str = "1", first_values: Sequence[object] = ()
) -> tuple[str, list[object]]:
    """A query's FROM and WHERE, and their values. Of two bounds, SQLite seeks to the first."""
    rows = "deals" if chosen.player is None else _AS_PLAYER
    tests = ["owner = ?", first_test]
    values: list[object] = [owner] if chosen.player is None else [chosen.player, owner]
    values += first_values
    for name, test in _TESTS.items():
        value = getattr(chosen, name)
        if value is None:
            continue
        if isinstance(test, str):
            tests.append(test)
            values.append(value)
        else:
            tests.append(test[value])
    return f"FROM {rows} WHERE {' AND '.join(tests)}", values
