"""Ended deals. Each person has a copy of their own, which holds only what they could see.

Beside each record stands its `SeatOutcome` for every seat, in `seats`, and for the owner's seat
again in the deal's row and its index. So filters and statistics never read the records themselves.
A record that cannot be read comes back as `Damaged`, and the deals round it are not affected.
"""

import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from operator import attrgetter
from typing import Any, NamedTuple
from zlib import crc32

from badugi.game.replaying import replay
from badugi.history import stats
from badugi.history.names import spelled_as
from badugi.history.outcome import outcomes
from badugi.history.record import Record
from badugi.store import quota
from badugi.store.database import Change, Store, StoreReader
from badugi.store.encoding import NewerRecord, decode_record, encode_record, to_json
from badugi.store.errors import DamagedFile, StoreError
from badugi.store.filters import ORDERS, SEAT_COLUMNS, Source, matching
from badugi.store.filters import Filter as Filter

SPECTATORS = ""
"""The owner of the public copy of a deal from the room."""
TERMINAL = "terminal"
"""The owner of the deals that were played with `badugi play`."""
BATCH = 100
"""Deals in one write. Live tables wait behind it."""

_Row = tuple[object, ...]
_ROWS_TO_ADD_UP = 20_000  # at once
_STORED = "key, CAST(record AS BLOB), checksum"  # as bytes, since damaged text would fail a query
_SEAT_COLUMNS = ", ".join(SEAT_COLUMNS)
_SEAT_MARKS = ", ".join("?" * len(SEAT_COLUMNS))
_seat_values = attrgetter(*SEAT_COLUMNS)
_NO_SEAT = (None,) * len(SEAT_COLUMNS)
# A byte for each column, and 0 for NULL. Fetched one by one, they make statistics a fifth slower.
_PLAY_AS_ONE_NUMBER = " + ".join(
    f"ifnull(({column} + 1) * {256**at}, 0)" for at, column in enumerate(stats.PLAY)
)
_ADD_DEAL = f"""
    INSERT INTO deals (
        owner, key, source, time, table_id, number, game, players, unit, record, checksum,
        {_SEAT_COLUMNS}
    ) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, {_SEAT_MARKS})
    ON CONFLICT (owner, key) DO UPDATE
    SET record = excluded.record, checksum = excluded.checksum, snowed = excluded.snowed
    WHERE excluded.source = 'room'
"""
_ADD_SEATS = f"""
    REPLACE INTO seats (deal, name, {_SEAT_COLUMNS})
    SELECT id, seat.* FROM deals, (VALUES {{rows}}) AS seat WHERE owner = ? AND key = ?
"""
_COPIED = f"key, source, time, game, players, unit, record, checksum, {_SEAT_COLUMNS}"
_COPY_DEALS = f"""
    INSERT OR IGNORE INTO deals (owner, {_COPIED})
    SELECT :owner, {_COPIED} FROM deals WHERE id IN (SELECT value FROM json_each(:ids))
"""
_COPY_SEATS = f"""
    INSERT OR IGNORE INTO seats (deal, name, {_SEAT_COLUMNS})
    SELECT copy.id, name, {", ".join(f"seats.{column}" for column in SEAT_COLUMNS)}
    FROM deals AS original CROSS JOIN seats ON deal = original.id
        CROSS JOIN deals AS copy ON copy.owner = :owner AND copy.key = original.key
    WHERE original.id IN (SELECT value FROM json_each(:ids)) AND copy.source = 'terminal'
"""


class Damaged(NamedTuple):
    """Stands in for a stored deal that cannot be read."""

    key: str
    reason: str = "its record in the database is damaged"


class Place(NamedTuple):
    """Where a deal stands in a list. The list can go on from here though the deal is deleted."""

    value: float
    """What the list is sorted by."""
    id: int
    key: str


class Total(NamedTuple):
    deals: int
    sat: int
    """In how many of them the player sat."""
    bb: float
    """What the player won in those."""


class Regular(NamedTuple):
    name: str
    deals: int
    bb: float


def add(store: Store, owner: str, records: Iterable[Record], source: Source) -> int:
    """Store all of these or none, and wait for it. Gives how many the owner did not have yet.

    Raises `StoreError`, and `OverQuota` for too many that are imported or entered.
    """
    changes = [insertion(owner, record, source) for record in records]
    checks = [quota.check(store, owner)] if source in ("import", "entered") else []
    return store.write([*changes, *checks]).result()


def insertion(
    owner: str,
    record: Record,
    source: Source,
    table_id: str | None = None,
    number: int | None = None,
) -> Change:
    """Changes nothing if the owner has this deal, except that the room adds cards shown later."""
    by_name, key, text = outcomes(record), record.key, encode_record(record)
    seats = list(by_name.values())
    own = _NO_SEAT if record.seat is None else _seat_values(seats[record.seat])
    deal = (
        owner, key, source, seats[0].time or 0, table_id, number, _game(record), len(seats),
        seats[0].unit, text, crc32(text.encode()), *own,
    )  # fmt: skip
    seat_rows = [(name, *_seat_values(outcome)) for name, outcome in by_name.items()]
    return partial(_insert, owner, key, deal, seat_rows)  # which pickles, as a closure would not


def _insert(
    owner: str, key: str, deal: _Row, seats: list[_Row], connection: sqlite3.Connection
) -> int:
    changed = connection.execute(_ADD_DEAL, deal).rowcount
    if changed:  # all seats in one statement, since after each the writer must wait for the GIL
        rows = ", ".join([f"(?, {_SEAT_MARKS})"] * len(seats))
        connection.execute(_ADD_SEATS.format(rows=rows), [*chain(*seats), owner, key])
    return changed


def adopt_terminal_deals(store: Store, owner: str) -> int:
    """Give the owner a copy of each terminal deal that they have not been given before.

    So one that they delete stays deleted. A batch to a write. Gives how many were added.
    """
    sql = """
        SELECT id FROM deals WHERE owner = ?
            AND id > (SELECT total(last_deal) FROM adopted WHERE owner = ?) ORDER BY id
    """
    ids = [id for (id,) in store.read(sql, [TERMINAL, owner])]
    batches = [ids[start : start + BATCH] for start in range(0, len(ids), BATCH)]
    return sum(store.write([partial(_adopt, owner, batch)]).result() for batch in batches)


def _adopt(owner: str, ids: list[int], connection: sqlite3.Connection) -> int:
    values = {"owner": owner, "ids": to_json(ids), "last": ids[-1]}
    added = connection.execute(_COPY_DEALS, values).rowcount
    connection.execute(_COPY_SEATS, values)
    connection.execute("REPLACE INTO adopted VALUES (:owner, :last)", values)
    return added


def _game(record: Record) -> str:
    """What deals of one limit and stakes share. It is stored, and in pages' addresses."""
    rules = record.rules
    if record.tournament:
        return f"{rules.limit} tournament"
    small, big = ((n * record.chip).normalize() for n in (rules.small_blind, rules.big_blind))
    return f"{rules.limit} {small:f}/{big:f} {record.currency}".strip()


def opened(key: str, data: bytes, checksum: int | None) -> Record | Damaged:
    """A stored deal, if it is as it was written. With no checksum, the referee has to judge."""
    try:
        record = decode_record(data)
        if checksum is None:
            replay(record.events)
        is_whole = record.key == key if checksum is None else crc32(data) == checksum
    except NewerRecord as error:
        return Damaged(key, str(error))
    except Exception:  # damage may take any form
        is_whole = False
    return record if is_whole else Damaged(key)


def find(store: StoreReader, owner: str, key: str) -> Record | None:
    """Raises `StoreError` if this deal is damaged."""
    for found in load(store, owner, places(store, owner, Filter(key=key), 1)):
        if isinstance(found, Damaged):
            raise StoreError(f"this deal cannot be opened: {found.reason}")
        return found
    return None


def owned_by(store: StoreReader, owner: str) -> Iterator[Record | Damaged]:
    """The oldest first."""
    return records(store, owner, Filter())


def at_table(
    store: StoreReader, table_id: str, visitor: str, *, before: int, most: int
) -> dict[int, Record]:
    """A table's deals by number, the latest first, as the visitor saw them or else as all did.

    Damaged copies are passed over.
    """
    sql = f"""
        SELECT number, {_STORED} FROM deals WHERE table_id = ? AND number < ? AND +owner IN (?, ?)
        ORDER BY number DESC, owner DESC
    """
    found: dict[int, Record] = {}
    for number, *stored in store.read(sql, [table_id, before, visitor, SPECTATORS]):
        if len(found) == most:
            break
        if number not in found and isinstance(record := opened(*stored), Record):
            found[number] = record
    return found


def key_at_table(store: StoreReader, table_id: str, number: int, owner: str) -> str | None:
    """The key of the owner's copy of a table's deal, if they have one."""
    sql = "SELECT key FROM deals WHERE table_id = ? AND number = ? AND +owner = ?"
    return next((key for (key,) in store.read(sql, [table_id, number, owner])), None)


def records(store: StoreReader, owner: str, chosen: Filter) -> Iterator[Record | Damaged]:
    """By time, and a batch to a query, so that a slow reader keeps no transaction open."""
    for batch in batches(store, owner, chosen):
        yield from load(store, owner, batch)


def page(
    store: StoreReader,
    owner: str,
    chosen: Filter,
    most: int,
    *,
    after: str = "",
    back: bool = False,
) -> list[Place]:
    """The first deals in the filter's order, or those next to the one with the key `after`."""
    if not after:
        return places(store, owner, chosen, most, back=back)
    itself = places(store, owner, Filter(player=chosen.player, key=after, order=chosen.order), 1)
    return places(store, owner, chosen, most, itself[0], back=back) if itself else []


def places(
    store: StoreReader,
    owner: str,
    chosen: Filter,
    most: int,
    start: Place | None = None,
    *,
    back: bool = False,
) -> list[Place]:
    """The first deals in the filter's order, or those just beyond `start`."""
    value, downwards = ORDERS[chosen.order]
    beyond, way = ("<", "DESC") if downwards != back else (">", "ASC")

    def first(count: int, order: str, test: str = "1", *bounds: object) -> list[Place]:
        rows, values = matching(owner, chosen, test, bounds)
        sql = f"SELECT {value}, id, key {rows} ORDER BY {order} LIMIT ?"
        return [Place(*row) for row in store.read(sql, [*values, count])]

    in_order = f"{value} {way}, id {way}"
    if start is None:
        return first(most, in_order)
    # Asked for both at once, SQLite goes through all the ties, such as the deals with no time.
    ties = first(most, f"id {way}", f"{value} = ? AND id {beyond} ?", start.value, start.id)
    return ties + first(most - len(ties), in_order, f"{value} {beyond} ?", start.value)


def load(store: StoreReader, owner: str, wanted: Sequence[Place]) -> list[Record | Damaged]:
    """The deals at these places, but for those that have been deleted since."""
    # The owner and key are checked again, since a deleted deal's id may have passed to another.
    sql = f"SELECT {_STORED} FROM deals WHERE id IN (SELECT value FROM json_each(?)) AND +owner = ?"
    try:
        rows = list(store.read(sql, [to_json([place.id for place in wanted]), owner]))
    except DamagedFile:
        if len(wanted) == 1:
            return [Damaged(wanted[0].key)]
        return [found for place in wanted for found in load(store, owner, [place])]
    by_key = {row[0]: row for row in rows}
    return [opened(*by_key[place.key]) for place in wanted if place.key in by_key]


def delete(store: Store, owner: str, chosen: Filter) -> int:
    """A batch to a write. Gives how many are gone."""
    sql = "DELETE FROM deals WHERE id = ? AND owner = ?"
    return sum(
        store.write([(sql, (place.id, owner)) for place in batch]).result()
        for batch in batches(store, owner, chosen)
    )


def spelling(store: StoreReader, owner: str, typed: str) -> str:
    """A player's name as the owner's deals have it, in whatever letter case it was typed."""
    seats = "FROM deals CROSS JOIN seats ON deal = id WHERE owner = ?"
    if list(store.read(f"SELECT 1 {seats} AND name = ? LIMIT 1", [owner, typed])):
        return typed
    names = [name for (name,) in store.read(f"SELECT DISTINCT name {seats}", [owner])]
    return spelled_as(typed, names) or typed


def total(store: StoreReader, owner: str, chosen: Filter) -> Total:
    rows, values = matching(owner, chosen)
    (found,) = store.read(f"SELECT count(*), count(bb), total(bb) {rows}", values)
    return Total(*found)


def statistics(store: StoreReader, owner: str, chosen: Filter) -> stats.PlayerStats:
    """Of the filter's player in the chosen deals, taken by time. `own_deals` is not counted."""
    rows, values = matching(owner, chosen)
    sql = f"""
        SELECT nullif(time, 0), unit, bb, net, position, {_PLAY_AS_ONE_NUMBER}
        {rows} AND bb NOT NULL ORDER BY time, id
    """
    found = store.read(sql, values)
    player = stats.PlayerStats(chosen.player or "")
    while batch := list(islice(found, _ROWS_TO_ADD_UP)):
        _add_up(player, batch)
    return player


def _add_up(player: stats.PlayerStats, rows: list[Any]) -> None:
    """Halving finds any row whose figures are damaged, and it is left out."""
    try:
        times, units, results, nets, positions, numbers = zip(*rows, strict=True)
        plays = [(_play(number), deals) for number, deals in Counter(numbers).items()]
        player.add_columns(times, units, results, nets, positions, plays)
    except (ArithmeticError, AttributeError, LookupError, TypeError, ValueError):
        if half := len(rows) // 2:
            _add_up(player, rows[:half])
            _add_up(player, rows[half:])


def _play(number: int) -> list[int | None]:
    return [digit - 1 if digit else None for digit in number.to_bytes(len(stats.PLAY), "little")]


def games(store: StoreReader, owner: str, most: int) -> dict[str, Record | Damaged]:
    """The limits and stakes that were played most, each with one of its deals."""
    sql = """
        SELECT game, time, max(id), key FROM deals WHERE owner = ?
        GROUP BY game ORDER BY count(*) DESC LIMIT ?
    """
    return {
        game: example
        for game, *place in list(store.read(sql, [owner, most]))
        for example in load(store, owner, [Place(*place)])
    }


def busiest(store: StoreReader, owner: str, chosen: Filter, most: int) -> list[Regular]:
    """Who sat in most of these deals."""
    rows, values = matching(owner, chosen)
    sql = f"""
        SELECT name, count(*), total(bb) FROM (SELECT id {rows}) CROSS JOIN seats ON deal = id
        GROUP BY name ORDER BY count(*) DESC, name LIMIT ?
    """
    return [Regular(*row) for row in store.read(sql, [*values, most])]


def batches(store: StoreReader, owner: str, chosen: Filter) -> Iterator[list[Place]]:
    """The oldest first."""
    chosen, start = replace(chosen, order="oldest"), None
    while batch := places(store, owner, chosen, BATCH, start):
        yield batch
        start = batch[-1]
