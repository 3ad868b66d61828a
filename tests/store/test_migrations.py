"""Databases that were written by version 1's own code, and upgrades that go wrong."""

import json
import multiprocessing
import os
import resource
import signal
import sqlite3
from contextlib import closing
from itertools import count
from pathlib import Path

import pytest

from badugi.history import statistics
from badugi.store import deals, migrations
from badugi.store.database import Store, StoreError, open_for_server
from badugi.store.encoding import decode_record
from badugi.store.filters import SEAT_COLUMNS

HERE = Path(__file__).parent
RELEASED = json.loads((HERE / "every_source1.json").read_text("utf-8"))
NAME, COPY = "badugi.sqlite3", "badugi.version1.sqlite3"


def write_version1(folder, *changes):
    """As a server that was killed leaves it: every row is in the log, and none in the file."""
    live = folder / "live"
    live.mkdir(parents=True)
    with closing(sqlite3.connect(live / NAME)) as connection:
        connection.executescript("PRAGMA journal_mode = WAL; PRAGMA synchronous = OFF")
        script = (HERE / "every_source1.sql").read_text("utf-8")
        connection.executescript(";".join([script, *changes]))
        for name in (NAME, f"{NAME}-wal"):
            (folder / name).write_bytes((live / name).read_bytes())
    return folder


def contents(path):
    with closing(sqlite3.connect(f"{path.as_uri()}?mode=ro", uri=True)) as connection:
        assert connection.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        return migrations.version_of(connection), sorted(connection.iterdump())


@pytest.fixture(scope="module")
def versions(tmp_path_factory):
    """The contents before and after an upgrade that nothing disturbs."""
    folder = write_version1(tmp_path_factory.mktemp("undisturbed"))
    before = contents(folder / NAME)
    Store(folder).close()
    return before, contents(folder / NAME)


def check_recovery(folder, versions):
    """Gives the version that the mishap left."""
    before, after = versions
    left = contents(folder / NAME)
    assert left in (before, after)
    if left == after or (folder / COPY).exists():
        assert contents(folder / COPY) == before
    Store(folder).close()
    assert (contents(folder / COPY), contents(folder / NAME)) == (before, after)
    assert not list(folder.glob("*partial*"))
    return left[0]


def in_a_child(function, *arguments):
    child = multiprocessing.get_context("fork").Process(target=function, args=arguments)
    child.start()
    child.join()
    return child.exitcode


def test_the_columns_are_what_the_records_come_to(tmp_path):
    columns = ", ".join(SEAT_COLUMNS)
    own = f"SELECT owner, key, source, time, game, players, unit, {columns} FROM deals"
    seats = "SELECT * FROM seats"
    with Store(write_version1(tmp_path / "old")) as old, Store(tmp_path / "new") as new:
        rows = old.read("SELECT owner, record, source FROM deals ORDER BY id")
        new.write([deals.insertion(it[0], decode_record(it[1]), it[2]) for it in rows]).result()
        for sql in (f"{own} ORDER BY id", seats):
            assert list(old.read(sql)) == list(new.read(sql)) != []
        played = statistics(deals.owned_by(old, deals.TERMINAL))["You"]
    assert played.as_json() == RELEASED["terminal"]


def test_damaged_deals_do_not_stop_an_upgrade(tmp_path):
    folder = write_version1(
        tmp_path,
        "UPDATE deals SET record = 'x' WHERE id = 1",
        "UPDATE deals SET seats = '{\"cut', habits = '?' WHERE id = 2",
        'UPDATE deals SET seats = \'{"You": "x"}\' WHERE id = 3',
    )
    with Store(folder) as store:
        assert list(store.read("SELECT count(*) FROM deals")) == [(26,)]
        assert list(store.read("SELECT count(DISTINCT deal) FROM seats")) == [(24,)]


def open_until_killed(folder, fatal_step):
    """A step is a statement's start, a stretch of SQLite's work, or a call to the disk."""
    steps, connect = count(), sqlite3.connect

    def step(*_):
        if next(steps) == fatal_step:
            os.kill(os.getpid(), signal.SIGKILL)

    def watched(*arguments, **options):
        connection = connect(*arguments, **options)
        connection.set_trace_callback(step)
        connection.set_progress_handler(step, 4000)
        connection.execute("PRAGMA cache_size = 1")  # so that half-done work reaches the log
        return connection

    sqlite3.connect, os.fsync = watched, step
    Store(folder).close()


@pytest.mark.slow
def test_an_upgrade_may_be_killed_at_any_step(tmp_path, versions):
    left, has_cut_a_copy = set(), False
    for step in count():
        folder = write_version1(tmp_path / str(step))
        ending = in_a_child(open_until_killed, folder, step)
        if ending == 0:
            break
        assert ending == -signal.SIGKILL
        has_cut_a_copy |= any(folder.glob("*partial*"))
        left.add(check_recovery(folder, versions))
    assert left == {1, migrations.LATEST}
    assert has_cut_a_copy


def open_on_a_small_disk(folder, size):
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
    try:
        Store(folder).close()
    except StoreError as error:
        os._exit(3 if "It is unchanged" in str(error) else 4)


def test_an_upgrade_may_meet_a_full_disk(tmp_path, versions):
    endings = set()
    for size in (*range(2**15, 2**18, 2**15), 2**22):  # the last holds any schema
        folder = write_version1(tmp_path / str(size))
        ending = in_a_child(open_on_a_small_disk, folder, size)
        assert not list(folder.glob("*partial*"))
        endings.add((ending, (folder / COPY).exists(), check_recovery(folder, versions)))
    assert endings == {(3, False, 1), (3, True, 1), (0, True, migrations.LATEST)}


def test_beside_an_older_server_nothing_is_touched(tmp_path, versions):
    folder = write_version1(tmp_path)
    (folder / "server.address").write_text("http://localhost:8000")
    with (
        closing(sqlite3.connect(folder / NAME)) as server,
        closing(sqlite3.connect(folder / "server.lock", isolation_level=None)) as lock,
    ):
        server.execute("SELECT count(*) FROM deals")
        lock.executescript("PRAGMA journal_mode = OFF; BEGIN EXCLUSIVE")  # as version 1 does
        files = sorted(folder.iterdir())
        with pytest.raises(StoreError, match=r"running at http://localhost:8000 .* older version"):
            Store(folder)
        with pytest.raises(StoreError, match="already running"), open_for_server(folder, "here"):
            pass
        assert sorted(folder.iterdir()) == files
        assert contents(folder / NAME) == versions[0]
    with open_for_server(folder, "here"), Store(folder):  # which now needs no lock
        assert contents(folder / NAME) == versions[1]


def test_the_lock_is_given_back_after_an_upgrade(tmp_path):
    with Store(write_version1(tmp_path)), open_for_server(tmp_path, "here"):
        pass


def test_a_new_database_gets_no_copy_and_a_newer_one_is_refused(tmp_path):
    with Store(tmp_path) as store:
        store.write([(f"PRAGMA user_version = {migrations.LATEST + 1}", ())]).result()
    assert [path.name for path in tmp_path.iterdir()] == [NAME]
    with pytest.raises(StoreError, match="newer version"):
        Store(tmp_path)
