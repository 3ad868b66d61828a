"""Ended deals. Each person has a copy of their own, which holds only what they could see.

Beside each record stands what it came to for every seat, and for the owner's seat again in an
index. So lists, filters and statistics never need to read the records themselves.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple, cast

from badugi.cards import HAND_SIZE, Cards
from badugi.game.events import Dealt
from badugi.history.record import Record
from badugi.history.stats import PlayerStats, statistics
from badugi.ranking import evaluate
from badugi.store.database import Statement, Store
from badugi.store.encoding import decode_record, encode_record, to_json

Source = Literal["room", "terminal", "import", "entered"]
SPECTATORS = ""
"""The owner of the public copy of a deal from the room."""
TERMINAL = "terminal"
"""The owner of the deals that were played with `badugi play`."""
RATES = ("entered", "raised", "reached_showdown", "won_showdown", "snowed")
BATCH = 100
"""Deals in one write. Live tables wait behind it."""


class Outcome(NamedTuple):
    """What a deal came to for one seat. Stored data depends on this order."""

    bb: float
    net: str
    """In money."""
    position: str
    dealt: int | None
    """How many of the first four cards played, if they are known."""
    habits: str
    """1 or 0 for each of `RATES`, then the cards taken at each draw. "-" is for no chance."""


@dataclass(frozen=True, kw_only=True)
class Filter:
    """Some of an owner's deals, in an order."""

    player: str | None = None
    """Whose cards, position and result are meant, if not the owner's."""
    key: str | None = None
    source: Source | None = None
    game: str | None = None
    """One of `games`."""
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
    "game": "game = ?",
    "players": {"2": "players = 2", "3-6": "players BETWEEN 3 AND 6", "7-8": "players >= 7"},
    "position": "position = ?",
    "dealt": {"badugi": "dealt = 4", "three": "dealt = 3", "fewer": "dealt <= 2"},
    "played": {
        "entered": "habits GLOB '1*'",
        "drew": "habits GLOB '??[01]*'",
        "showdown": "habits GLOB '??1*'",
        "snowed": "habits GLOB '????1*'",
    },
    "result": {"won": "bb > 0", "lost": "bb < 0"},
    "since": "time >= ? AND time != 0",
    "until": "time < ? AND time != 0",
}
_ORDERS = {  # what is sorted, and whether downwards
    "latest": ("time", True),
    "oldest": ("time", False),
    "best": ("ifnull(bb, 0)", True),
    "worst": ("ifnull(bb, 0)", False),
}
_AS_PLAYER = f"""(
    SELECT deals.id, owner, deals.key, source, time, game, players, unit, seats,
    {", ".join(f"json_extract(value, '$[{at}]') AS {it}" for at, it in enumerate(Outcome._fields))}
    FROM deals, json_each(seats) AS seat WHERE seat.key = ?
)"""


def add(store: Store, owner: str, records: Iterable[Record], source: Source) -> int:
    """Store all of these or none, and wait for it. Gives how many the owner did not have yet."""
    statements = [insertion(owner, record, source) for record in records]
    return store.write(statements).result() if statements else 0


def insertion(
    owner: str,
    record: Record,
    source: Source,
    table_id: str | None = None,
    number: int | None = None,
) -> Statement:
    """Changes no row if the owner has this deal, except that the room adds cards shown later."""
    sql = """
        INSERT INTO deals (
            owner, key, source, time, table_id, number, game, players, unit,
            bb, net, position, dealt, habits, seats, record
        ) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)
        ON CONFLICT (owner, key) DO UPDATE
        SET habits = excluded.habits, seats = excluded.seats, record = excluded.record
        WHERE excluded.source = 'room'
    """
    stats, hands = statistics([record]), cast(Dealt, record.events[1]).hands
    seats = {
        name: _outcome(stats[name], hand) for name, hand in zip(record.names, hands, strict=True)
    }
    own = [None] * len(Outcome._fields) if record.seat is None else seats[record.names[record.seat]]
    (unit,) = stats[record.names[0]].money
    time = int(record.time.timestamp()) if record.time else 0
    return sql, (
        owner, record.key, source, time, table_id, number, _game(record), len(seats), unit,
        *own, to_json(seats), encode_record(record),
    )  # fmt: skip


def _outcome(stats: PlayerStats, hand: Cards) -> Outcome:
    """From the statistics of one deal alone."""
    (money,), (position,) = stats.money.values(), stats.by_position
    rates = [getattr(stats, name) for name in RATES]
    habits = [str(rate.count) if rate.chances else "-" for rate in rates]
    habits += [str(counts.index(1)) if 1 in counts else "-" for counts in stats.drawn]
    dealt = evaluate(hand).size if len(hand) == HAND_SIZE else None
    return Outcome(stats.result.bb, f"{money.net:f}", position, dealt, "".join(habits))


def _game(record: Record) -> str:
    rules = record.rules
    if record.tournament:
        return f"{rules.limit} tournament"
    small, big = ((n * record.chip).normalize() for n in (rules.small_blind, rules.big_blind))
    return f"{rules.limit} {small:f}/{big:f} {record.currency}".strip()


def find(store: Store, owner: str, key: str) -> Record | None:
    rows = list(store.read("SELECT record FROM deals WHERE owner = ? AND key = ?", [owner, key]))
    return decode_record(rows[0][0]) if rows else None


def owned_by(store: Store, owner: str) -> Iterator[Record]:
    """The oldest first."""
    return records(store, owner, Filter(order="oldest"))


def at_table(
    store: Store, table_id: str, visitor: str, *, before: int, most: int
) -> dict[int, Record]:
    """A table's deals by number, the latest first, as the visitor saw them or else as all did."""
    sql = """
        SELECT number, record, max(owner) FROM deals
        WHERE table_id = ? AND number < ? AND owner IN (?, ?)
        GROUP BY number ORDER BY number DESC LIMIT ?
    """
    rows = store.read(sql, [table_id, before, visitor, SPECTATORS, most])
    return {number: decode_record(record) for number, record, _ in rows}


def records(store: Store, owner: str, chosen: Filter) -> Iterator[Record]:
    """By time, and a batch to a query, so that a slow reader keeps no transaction open."""
    for ids in _batches(store, owner, chosen):
        yield from _load(store, owner, ids)


def page(
    store: Store, owner: str, chosen: Filter, most: int, *, after: str = "", back: bool = False
) -> list[Record]:
    """The first deals in the filter's order, or those next to the one with the key `after`."""
    start = None
    if after:
        itself = Filter(player=chosen.player, key=after, order=chosen.order)
        if not (places := _places(store, owner, itself, 1)):
            return []
        start = places[0]
    return _load(store, owner, [id for _, id in _places(store, owner, chosen, most, start, back)])


def delete(store: Store, owner: str, chosen: Filter) -> int:
    sql = "DELETE FROM deals WHERE id = ? AND owner = ?"
    return sum(
        store.write([(sql, (id, owner)) for id in ids]).result()
        for ids in _batches(store, owner, chosen)
    )


def total(store: Store, owner: str, chosen: Filter) -> tuple[int, int, float]:
    """How many deals match, in how many of them the player sat, and the big blinds won there."""
    rows, values = _matching(owner, chosen)
    (found,) = store.read(f"SELECT count(*), count(bb), total(bb) {rows}", values)
    return cast(tuple[int, int, float], found)


def outcomes(
    store: Store, owner: str, chosen: Filter
) -> Iterator[tuple[int, str, float, str, str, str]]:
    """The player's time (0 if unknown), unit, bb, net, position and habits, the oldest first."""
    rows, values = _matching(owner, chosen)
    sql = f"SELECT time, unit, bb, net, position, habits {rows} AND bb NOT NULL ORDER BY time, id"
    return store.read(sql, values)


def games(store: Store, owner: str, most: int) -> dict[str, Record]:
    """The limits and stakes that were played most, each with one of its deals."""
    sql = """
        SELECT game, (SELECT record FROM deals WHERE id = example) FROM (
            SELECT game, max(id) AS example FROM deals WHERE owner = ?
            GROUP BY game ORDER BY count(*) DESC LIMIT ?
        )
    """
    return {game: decode_record(record) for game, record in store.read(sql, [owner, most])}


def busiest(store: Store, owner: str, chosen: Filter, most: int) -> list[tuple[str, int, float]]:
    """Who sat in most of these deals: the name, in how many, and the big blinds that they won."""
    rows, values = _matching(owner, chosen)
    sql = f"""
        SELECT key, count(*), total(json_extract(value, '$[0]'))
        FROM (SELECT seats {rows}), json_each(seats)
        GROUP BY key ORDER BY count(*) DESC, key LIMIT ?
    """
    return list(store.read(sql, [*values, most]))


def _matching(owner: str, chosen: Filter) -> tuple[str, list[object]]:
    """A query's FROM and WHERE, and their values."""
    rows = "deals" if chosen.player is None else _AS_PLAYER
    tests = ["owner = ?"]
    values: list[object] = [owner] if chosen.player is None else [chosen.player, owner]
    for name, test in _TESTS.items():
        if (value := getattr(chosen, name)) is not None:
            tests.append(test if isinstance(test, str) else test[value])
            values += [value] if isinstance(test, str) else []
    return f"FROM {rows} WHERE {' AND '.join(tests)}", values


def _places(
    store: Store, owner: str, chosen: Filter, most: int, start: Any = None, back: bool = False
) -> list[tuple[float, int]]:
    """The value that each deal is sorted by, and its id, from just beyond the place `start`."""
    rows, values = _matching(owner, chosen)
    value, downwards = _ORDERS[chosen.order]
    beyond, way = ("<", "DESC") if downwards != back else (">", "ASC")
    if start:
        rows, values = f"{rows} AND ({value}, id) {beyond} (?, ?)", [*values, *start]
    sql = f"SELECT {value}, id {rows} ORDER BY {value} {way}, id {way} LIMIT ?"
    return list(store.read(sql, [*values, most]))


def _batches(store: Store, owner: str, chosen: Filter) -> Iterator[list[int]]:
    chosen, start = replace(chosen, order="oldest"), None
    while places := _places(store, owner, chosen, BATCH, start):
        yield [id for _, id in places]
        start = places[-1]


def _load(store: Store, owner: str, ids: list[int]) -> list[Record]:
    # The owner is checked again, since a deleted deal's id may have passed to someone else's.
    sql = """
        SELECT record FROM json_each(?) AS wanted CROSS JOIN deals ON deals.id = value
        WHERE owner = ? ORDER BY wanted.key
    """
    return [decode_record(record) for (record,) in store.read(sql, [to_json(ids), owner])]
