"""Merging, erasing and exporting what is stored under a visitor's id."""

import re
from dataclasses import replace
from datetime import date

import pytest

from badugi.store import belongings, deal_owners, deals, drills, grades, quota
from badugi.store.database import Store
from badugi.store.drills import DrillReader, StoredCard
from badugi.store.grades import GradeBook, StoredGrades
from tests.coach.spots import NUTS, ROUGH, dealt
from tests.store.test_grades import RECORDS

TODAY = date(2026, 3, 1)
MANY = [replace(RECORDS[0], id=str(number)) for number in range(10, 12 + 2 * deals.BATCH)]
HOLDS_VISITORS = re.compile("visitor|owner|person|organiser|host|guest|member")


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path) as store:
        yield store


def give(store, owner, records, progress):
    """Each of the first two deals gets grades, and a drill's card."""
    deals.add(store, owner, records, "import")
    graded = [StoredGrades(record.key, 1, f'"{owner}"'.encode()) for record in records[:2]]
    grades.save(store, GradeBook(owner, None, "1"), graded).result()

    def drill(book):
        book.save_progress(progress)
        book.note_answer("shared")
        book.note_answer(f"only for {owner}")
        for record in records[:2]:
            book.save_card(StoredCard(record.id, record.key, TODAY, True, b"{}"), TODAY)

    drills.revise(store, owner, drill)


def tables_naming(store, visitor):
    tables = [name for (name,) in store.read("SELECT name FROM sqlite_schema WHERE type = 'table'")]
    return {it for it in tables if any(visitor in row for row in store.read(f"SELECT * FROM {it}"))}


def test_every_column_of_visitor_ids_is_listed(store):
    sql = """
        SELECT tables.name, columns.name
        FROM sqlite_schema AS tables, pragma_table_info(tables.name) AS columns
        WHERE tables.type = 'table' AND columns.type != 'INTEGER'
    """
    found = {(table, column) for table, column in store.read(sql) if HOLDS_VISITORS.search(column)}
    listed = {(it.table, it.column) for it in belongings.BELONGINGS}
    assert ("deals", "owner") in found
    names = {("listings", "host")}  # these hold a player's name
    assert found - names <= listed, "enter these in store/belongings.py"


def test_a_merge_moves_everything_once(store):
    give(store, "ann", RECORDS[:2], b"ours")
    give(store, "guest", [*RECORDS[1:], *MANY], b"theirs")
    give(store, "bo", RECORDS, b"his")
    deals.add(store, "all at once", [*RECORDS, *MANY], "import")

    belongings.merge(store, "guest", "ann", lambda ours, theirs: ours + theirs)

    assert not tables_naming(store, "guest")
    assert {it.key for it in deals.owned_by(store, "ann")} == {it.key for it in [*RECORDS, *MANY]}
    kept = grades.of_deals(store, GradeBook("ann", None, "1"), [it.key for it in RECORDS])
    assert [kept[it.key] for it in RECORDS] == [b'"ann"', b'"ann"', b'"guest"']
    assert DrillReader(store, "ann").due_by_day() == {TODAY: 3}
    assert DrillReader(store, "ann").progress() == b"ourstheirs"
    assert belongings.holdings(store, "ann") == (3 + len(MANY), 0, 3)
    assert belongings.holdings(store, "bo") == (3, 0, 2)
    used = dict(store.read("SELECT * FROM brought"))
    assert used["ann"] == used["all at once"] + sum(map(len, kept.values()))
    assert not list(store.read("PRAGMA foreign_key_check"))

    deals.delete(store, "ann", deals.Filter())
    assert dict(store.read("SELECT * FROM brought"))["ann"] == 0


def test_a_merge_is_no_way_round_the_quota(store, monkeypatch):
    for owner in ("ann", "guest"):
        deals.add(store, owner, RECORDS, "import")
    belongings.check_may_merge(store, "guest", "ann")
    monkeypatch.setattr(quota, "EACH_VISITOR", dict(store.read("SELECT * FROM brought"))["ann"])
    with pytest.raises(quota.OverQuota, match="delete some"):
        belongings.check_may_merge(store, "guest", "ann")


def test_erasing_leaves_nothing_and_touches_nobody_else(store):
    for owner in ("ann", "bo"):
        give(store, owner, RECORDS, b"{}")
    before = tables_naming(store, "bo")
    store.write([belongings.erasing("ann")]).result()
    assert not tables_naming(store, "ann")
    assert tables_naming(store, "bo") == before >= {"deals", "grades", "drill_cards", "brought"}


def test_two_who_have_gone_stay_apart_in_a_deal_and_a_damaged_one_is_left(store):
    events = dealt([NUTS, ROUGH, "KsKhKdKc"], "f f").events
    first, second = (
        replace(RECORDS[0], events=events, names="ABC", chairs=(), raked=(), id=id) for id in "12"
    )
    store.write([deals.insertion("a", it, "room", "t", 1) for it in (first, second)]).result()
    store.write([("UPDATE deals SET checksum = 1 WHERE key = ?", [second.key])]).result()

    deal_owners.make_nameless(store, "c", [("t", "C"), ("elsewhere", "B")])
    deal_owners.make_nameless(store, "b", [("t", "B"), ("t", "A")])  # "A" was once theirs

    whole, damaged = deals.owned_by(store, "a")
    assert whole == replace(first, names=["A", "Former player (2)", "Former player"])
    assert whole.key == first.key
    assert isinstance(damaged, deals.Damaged)
    assert deals.total(store, "a", deals.Filter(player="Former player")).deals == 1


def test_an_export_has_every_deal_and_no_visitor_id(store):
    give(store, "ann", MANY, b'{"rating": 1600}')
    give(store, "bo", RECORDS, b"{}")
    store.write([("UPDATE deals SET record = 'x' WHERE key = ?", [MANY[-1].key])]).result()
    rows = [row for batch in belongings.exported_deals(store, "ann") for row in batch]
    assert [row["record"] and row["record"]["id"] for row in rows] == [
        *(it.id for it in MANY[:-1]),
        None,
    ]
    assert [row["grades"] for row in rows[1:3]] == [[{"player": None, "data": "ann"}], []]
    tables = dict(belongings.exported_tables(store, "ann"))
    assert tables["drill_progress"] == [{"data": {"rating": 1600}}]
    assert len(tables["drill_cards"]) == 2
