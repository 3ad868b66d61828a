import sqlite3
from contextlib import closing
from pathlib import Path
from random import Random

import pytest

import badugi as bg
from badugi.game.codec import from_rows, to_rows
from badugi.store import deals
from badugi.store.database import Store, StoreError
from tests.game.play import any_action


@pytest.fixture
def version1(tmp_path):
    with closing(sqlite3.connect(tmp_path / "badugi.sqlite3")) as connection:
        connection.executescript(Path(__file__).with_name("version1.sql").read_text("utf-8"))
    return tmp_path


def test_a_record_in_format_1_opens_whole(version1):
    with Store(version1) as store:
        (record,) = deals.owned_by(store, "ann")
    assert (record.names, record.seat, record.payoffs) == (("Bøb", "Ann"), 1, (-3, 3))


def test_a_command_that_ends_beside_a_room_just_started_leaves_it_its_log(tmp_path):
    Store(tmp_path).close()
    with Store(tmp_path) as room:
        Store(tmp_path).close()
        assert list(room.read("PRAGMA journal_mode")) == [("wal",)]


def test_writes_that_wait_share_one_durable_commit(tmp_path):
    with Store(tmp_path) as store, closing(sqlite3.connect(store.path)) as other:
        writer, traced = store._connection, []
        settings = [
            writer.execute(f"PRAGMA {it}").fetchone()
            for it in ("journal_mode", "synchronous", "fullfsync")
        ]
        assert settings == [("wal",), (2,), (1,)]  # 2 is FULL
        writer.set_trace_callback(traced.append)
        other.execute("BEGIN IMMEDIATE")  # holds the writer up
        writes = [store.write([("INSERT INTO chats VALUES (?, '[]')", [n])]) for n in range(50)]
        other.rollback()
        assert [write.result() for write in writes] == [1] * 50
    assert traced.count("COMMIT") <= 2


def test_a_write_that_fails_takes_no_other_with_it(tmp_path):
    with Store(tmp_path) as store, closing(sqlite3.connect(store.path)) as other:
        other.execute("BEGIN IMMEDIATE")
        sql = "INSERT INTO chats VALUES (?, ?)"
        writes = [
            store.write([(sql, [f"{n}a", "[]"]), (sql, [f"{n}b", None if n == 5 else "[]"])])
            for n in range(9)
        ]
        other.rollback()
        assert isinstance(writes.pop(5).exception(), StoreError)
        assert [write.result() for write in writes] == [2] * 8
        assert list(store.read("SELECT count(*) FROM chats")) == [(16,)]


def test_events_come_back_as_they_were():
    random = Random(1)
    for seed in range(60):
        deal = bg.Deal(bg.Rules(limit="none", ante=1), [3, 40, 200, 200, 200, 200], seed=seed)
        while not deal.over:
            deal.apply(any_action(deal, random))
        for events in (deal.events, deal.view(0).events):
            assert tuple(from_rows(to_rows(events))) == events
