"""Ended deals. Each person has a copy of their own, which holds only what they could see.

Beside each record stands its `SeatOutcome` for every seat, in `seats`, and for the owner's seat
again in the deal's row and its index. So filters and statistics never read the records themselves.
"""

import sqlite3
from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import replace
from functools import partial
from itertools import chain, islice
from operator import attrgetter
from typing import NamedTuple

from badugi.history import stats
from badugi.history.outcome import outcomes
from badugi.history.record import Record
from badugi.store.database import Change, Store, StoreReader
from badugi.store.encoding import decode_record, encode_record, to_json
from badugi.store.filters import ORDERS, SEAT_COLUMNS, Source, matching
from badugi.store.filters import Filter as Filter

SPECTATORS = ""
"""The owner of the public copy of a deal from the room."""
TERMINAL = "terminal"
"""The owner of the deals that were played with `badugi play`."""
BATCH = 100
"""Deals in one write. Live tables wait behind it."""

_Row = tuple[object, ...]
_Place = tuple[float, int]  # in a list: the value that a deal is sorted by, and its id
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
        owner, key, source, time, table_id, number, game, players, unit, record, {_SEAT_COLUMNS}
    ) VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, {_SEAT_MARKS})
    ON CONFLICT (owner, key) DO UPDATE SET record = excluded.record, snowed = excluded.snowed
    WHERE excluded.source = 'room'
"""
_ADD_SEATS = f"""
    REPLACE INTO seats (deal, name, {_SEAT_COLUMNS})
    SELECT id, seat.* FROM deals, (VALUES {{rows}}) AS seat WHERE owner = ? AND key = ?
"""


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
    """Store all of these or none, and wait for it. Gives how many the owner did not have yet."""
    changes = [insertion(owner, record, source) for record in records]
    return store.write(changes).result() if changes else 0


def insertion(
    owner: str,
    record: Record,
    source: Source,
    table_id: str | None = None,
    number: int | None = None,
) -> Change:
    """Changes nothing if the owner has this deal, except that the room adds cards shown later."""
    by_name, key = outcomes(record), record.key
    seats = list(by_name.values())
    own = _NO_SEAT if record.seat is None else _seat_values(seats[record.seat])
    deal = (
        owner, key, source, seats[0].time or 0, table_id, number, _game(record), len(seats),
        seats[0].unit, encode_record(record), *own,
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


def _game(record: Record) -> str:
    """What deals of one limit and stakes share. It is stored, and in pages' addresses."""
    rules = record.rules
    if record.tournament:
        return f"{rules.limit} tournament"
    small, big = ((n * record.chip).normalize() for n in (rules.small_blind, rules.big_blind))
    return f"{rules.limit} {small:f}/{big:f} {record.currency}".strip()


def find(store: StoreReader, owner: str, key: str) -> Record | None:
    rows = list(store.read("SELECT record FROM deals WHERE owner = ? AND key = ?", [owner, key]))
    return decode_record(rows[0][0]) if rows else None


def owned_by(store: StoreReader, owner: str) -> Iterator[Record]:
    """The oldest first."""
    return records(store, owner, Filter(order="oldest"))


def at_table(
    store: StoreReader, table_id: str, visitor: str, *, before: int, most: int
) -> dict[int, Record]:
    """A table's deals by number, the latest first, as the visitor saw them or else as all did."""
    sql = """
        SELECT number, record, max(owner) FROM deals
        WHERE table_id = ? AND number < ? AND owner IN (?, ?)
        GROUP BY number ORDER BY number DESC LIMIT ?
    """
    rows = store.read(sql, [table_id, before, visitor, SPECTATORS, most])
    return {number: decode_record(record) for number, record, _ in rows}


def records(store: StoreReader, owner: str, chosen: Filter) -> Iterator[Record]:
    """By time, and a batch to a query, so that a slow reader keeps no transaction open."""
    for ids in _batches(store, owner, chosen):
        yield from _load(store, owner, ids)


def page(
    store: StoreReader,
    owner: str,
    chosen: Filter,
    most: int,
    *,
    after: str = "",
    back: bool = False,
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
    """A batch to a write. Gives how many are gone."""
    sql = "DELETE FROM deals WHERE id = ? AND owner = ?"
    return sum(
        store.write([(sql, (id, owner)) for id in ids]).result()
        for ids in _batches(store, owner, chosen)
    )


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
    player, plays = stats.PlayerStats(chosen.player or ""), Counter[int]()
    while batch := list(islice(found, stats.BATCH)):
        times, units, results, nets, positions, numbers = zip(*batch, strict=True)
        player.add_results(times, units, results, nets, positions)
        plays.update(numbers)
    for number, deals in plays.items():
        digits = number.to_bytes(len(stats.PLAY), "little")
        player.add_play([digit - 1 if digit else None for digit in digits], deals)
    return player


def games(store: StoreReader, owner: str, most: int) -> dict[str, Record]:
    """The limits and stakes that were played most, each with one of its deals."""
    sql = """
        SELECT game, (SELECT record FROM deals WHERE id = example) FROM (
            SELECT game, max(id) AS example FROM deals WHERE owner = ?
            GROUP BY game ORDER BY count(*) DESC LIMIT ?
        )
    """
    return {game: decode_record(record) for game, record in store.read(sql, [owner, most])}


def busiest(store: StoreReader, owner: str, chosen: Filter, most: int) -> list[Regular]:
    """Who sat in most of these deals."""
    rows, values = matching(owner, chosen)
    sql = f"""
        SELECT name, count(*), total(bb) FROM (SELECT id {rows}) CROSS JOIN seats ON deal = id
        GROUP BY name ORDER BY count(*) DESC, name LIMIT ?
    """
    return [Regular(*row) for row in store.read(sql, [*values, most])]


def _places(
    store: StoreReader,
    owner: str,
    chosen: Filter,
    most: int,
    start: _Place | None = None,
    back: bool = False,
) -> list[_Place]:
    """The places of the first deals in the filter's order, or of those just beyond `start`."""
    rows, values = matching(owner, chosen)
    value, downwards = ORDERS[chosen.order]
    beyond, way = ("<", "DESC") if downwards != back else (">", "ASC")
    if start:
        rows, values = f"{rows} AND ({value}, id) {beyond} (?, ?)", [*values, *start]
    sql = f"SELECT {value}, id {rows} ORDER BY {value} {way}, id {way} LIMIT ?"
    return list(store.read(sql, [*values, most]))


def _batches(store: StoreReader, owner: str, chosen: Filter) -> Iterator[list[int]]:
    chosen, start = replace(chosen, order="oldest"), None
    while places := _places(store, owner, chosen, BATCH, start):
        yield [id for _, id in places]
        start = places[-1]


def _load(store: StoreReader, owner: str, ids: list[int]) -> list[Record]:
    # The owner is checked again, since a deleted deal's id may have passed to someone else's.
    sql = """
        SELECT record FROM json_each(?) AS wanted CROSS JOIN deals ON deals.id = value
        WHERE owner = ? ORDER BY wanted.key
    """
    return [decode_record(record) for (record,) in store.read(sql, [to_json(ids), owner])]
