"""Stopping, damaging, backing up and restoring, as docs/data.md tells of them."""

import json
import os
import resource
import shutil
import signal
import sqlite3
import threading
import time
from contextlib import closing

import pytest

from badugi.cli import main
from badugi.store import backups, database, deals, files, health
from badugi.store.database import Store, StoreError, open_for_server
from tests.store.test_deals import played
from tests.store.test_migrations import NAME, contents, in_a_child, write_version1

PAGE = 4096


@pytest.fixture(scope="module")
def records():
    return list(played(60))


@pytest.fixture
def folder(tmp_path, records):
    """Of a room that was stopped, with the first 40 records."""
    with Store(tmp_path / "room") as store:
        deals.add(store, deals.TERMINAL, records[:40], "terminal")
    return tmp_path / "room"


@pytest.fixture
def run(cli):
    """What a command prints: its error, if it fails."""

    def run(*arguments):
        code, out, error = cli(*arguments)
        return error if code else out

    return run


def keys(records):
    return {record.key for record in records}


def kept(folder):
    Store(folder).close()
    contents(folder / NAME)  # which checks the whole file
    with Store(folder) as store:
        return keys(deals.owned_by(store, deals.TERMINAL))


def alone(path, folder):
    folder.mkdir()
    shutil.copy(path, folder / NAME)
    return folder


def add_and_die(folder, records):
    with open_for_server(folder, "here") as store:
        deals.add(store, deals.TERMINAL, records, "terminal")
        os.kill(os.getpid(), signal.SIGKILL)


def test_closing_leaves_all_in_the_one_file_though_a_reader_is_open(tmp_path, folder, records):
    with Store(folder) as store:
        reader = sqlite3.connect(f"{store.path.as_uri()}?mode=ro", uri=True)
        reader.execute("SELECT count(*) FROM deals").fetchall()
        deals.add(store, deals.TERMINAL, records, "terminal")
    with closing(reader):
        assert kept(alone(store.path, tmp_path / "new")) == keys(records)


def test_a_quiet_moment_brings_the_file_up_to_date(folder, records, monkeypatch):
    monkeypatch.setattr(database, "_QUIET_SECONDS", 0.01)
    with Store(folder) as store:
        deals.add(store, deals.TERMINAL, records, "terminal")
        for _ in range(3000):
            if records[-1].key.encode() in store.path.read_bytes():
                return
            time.sleep(0.01)
    pytest.fail("the deals stayed in the log")


@pytest.mark.parametrize("restored", [None, "backup", "copy"])
def test_a_killed_room_keeps_all_and_its_log_never_reaches_a_restored_file(
    tmp_path, folder, records, run, restored
):
    run("backup", tmp_path / "backup", "--data", folder)
    shutil.copy(folder / NAME, tmp_path / "copy")
    assert in_a_child(add_and_die, folder, records[40:]) == -signal.SIGKILL
    log = (folder / f"{NAME}-wal").read_bytes()
    if restored:
        shutil.copy(tmp_path / restored, folder / NAME)
    assert kept(folder) == keys(records[:40] if restored else records)
    assert [it.read_bytes() for it in folder.glob("*.stale")] == ([log] if restored else [])


def test_a_backup_of_a_busy_room_is_restored_as_the_manual_says(tmp_path, folder, records, run):
    copy = tmp_path / "backup.sqlite3"
    with open_for_server(folder, "here") as store:

        def play():
            for record in records[41:]:
                deals.add(store, deals.TERMINAL, [record], "terminal")

        deals.add(store, deals.TERMINAL, [records[40]], "terminal")  # so far only in the log
        (player := threading.Thread(target=play)).start()
        report = json.loads(run("backup", copy, "--data", folder, "--json"))
        player.join()
    assert report["deals"] > 40
    assert report["bytes"] == copy.stat().st_size
    assert copy.stat().st_mode & 0o077 == 0
    shutil.copy(copy, folder / NAME)
    assert kept(folder) == keys(records[: report["deals"]])


def test_a_backup_never_upgrades(tmp_path, run):
    before = contents(write_version1(tmp_path) / NAME)
    assert "26 deals" in run("backup", tmp_path / "copy", "--data", tmp_path)
    assert contents(tmp_path / "copy") == contents(tmp_path / NAME) == before


def test_a_backup_that_cannot_be_made_spoils_nothing(tmp_path, folder, run):
    copy, notes = tmp_path / "copy", tmp_path / "notes.txt"
    notes.write_text("mine")
    run("backup", copy, "--data", folder)
    before = copy.read_bytes()
    for target, data, cause in [
        (copy, tmp_path / "nowhere", "there is no database"),
        (folder / NAME, folder, "own file"),
        (folder / f"{NAME}-wal", folder, "own file"),
        (notes, folder, "is no backup"),
        (tmp_path / "nowhere" / "copy", folder, "No such file"),
    ]:
        assert cause in run("backup", target, "--data", data)
    assert in_a_child(on_a_full_disk, main, ["backup", str(copy), "--data", str(folder)]) == 2
    overwrite_page_of(folder / NAME, b'"events":')
    assert "is damaged" in run("backup", copy, "--data", folder)
    assert (copy.read_bytes(), notes.read_text()) == (before, "mine")
    assert sorted(it.name for it in tmp_path.iterdir()) == ["copy", "notes.txt", "room"]


def test_a_rotation_keeps_the_latest_and_deletes_only_after_a_success(tmp_path, folder, run):
    (shelf := tmp_path / "shelf").mkdir()
    earlier = [f"badugi-2020-01-0{day}-043000.sqlite3" for day in (1, 2, 3)]
    for name in [*earlier, f"{earlier[0]}.x.partial", "mine.sqlite3"]:
        (shelf / name).write_text("earlier")
    for flags, cause in [
        ([shelf, "--data", tmp_path / "nowhere"], "there is no database"),
        ([shelf, "--data", folder, "--salvage"], "leave out --keep"),
        ([shelf / "mine.sqlite3", "--data", folder], "name a folder"),
    ]:
        assert cause in run("backup", "--keep", 1, *flags)
    assert sorted(it.name for it in shelf.iterdir()) == [*earlier, "mine.sqlite3"]
    made = json.loads(run("backup", shelf, "--keep", 3, "--data", folder, "--json"))["file"]
    assert sorted(it.name for it in shelf.iterdir()) == [
        *earlier[1:],
        made.removeprefix(f"{shelf}{os.sep}"),
        "mine.sqlite3",
    ]
    assert kept(alone(made, tmp_path / "restored")) == kept(folder)


def test_a_copy_is_checked_before_it_gets_its_name(tmp_path, folder):
    overwrite_page_of(folder / NAME, b'"events":')
    with (
        pytest.raises((StoreError, sqlite3.DatabaseError)),
        files.whole_or_absent(tmp_path / "copy") as partial,
    ):
        shutil.copy(folder / NAME, partial)
    assert list(tmp_path.iterdir()) == [folder]


def on_a_full_disk(function, argument):
    resource.setrlimit(resource.RLIMIT_FSIZE, (0, 0))
    try:
        function(argument)
    except SystemExit as exit:
        os._exit(exit.code)
    except StoreError as error:
        os._exit(3 if "may be full. Free some space" in str(error) else 4)
    except OSError:  # the message could not be written either
        os._exit(2)


def test_the_check_of_health_really_writes(folder):
    def try_when_full():
        with Store(folder) as store:
            health.try_out(store).result()
            on_a_full_disk(lambda store: health.try_out(store).result(), store)

    assert in_a_child(try_when_full) == 3


def test_a_start_on_a_full_disk_names_the_cause_and_leaves_no_trace(tmp_path, folder, records):
    for place, expected in [(folder, records[:40]), (tmp_path / "new", [])]:
        assert in_a_child(on_a_full_disk, Store, place) == 3
        assert kept(place) == keys(expected)


@pytest.mark.parametrize("share", [0, 0.5])
def test_a_file_that_was_cut_off_or_emptied_is_refused_with_advice(folder, share):
    size = int((folder / NAME).stat().st_size * share)
    os.truncate(folder / NAME, size)
    with pytest.raises(StoreError, match=r"(is damaged|been emptied).* put a backup in its place"):
        Store(folder)
    assert (folder / NAME).stat().st_size == size


def overwrite_page_of(path, text):
    """Gives what the page held."""
    data = path.read_bytes()
    start = data.index(text, len(data) // 2) // PAGE * PAGE
    path.write_bytes(data[:start] + b"\xff" * PAGE + data[start + PAGE :])
    return data[start : start + PAGE]


def test_a_lost_page_costs_only_the_deals_on_it(tmp_path, folder, records, run, monkeypatch):
    page = overwrite_page_of(folder / NAME, b'"events":')
    left = [record for record in records[:40] if record.key.encode() not in page]
    assert 30 < len(left) < 40
    monkeypatch.setenv("BADUGI_DATA", str(folder))
    report = json.loads(run("history", "--played", "--json"))
    assert {deal["id"] for deal in report["deals"]} == {record.id for record in left}
    assert ["is damaged" in skip["reason"] for skip in report["skipped"]] == [True] * (
        40 - len(left)
    )
    run("backup", "--salvage", tmp_path / "saved")
    assert kept(alone(tmp_path / "saved", tmp_path / "new")) == keys(left)


def test_what_is_left_of_a_cut_off_file_is_salvaged(tmp_path, folder, records, run, monkeypatch):
    monkeypatch.setattr(backups, "_ROWS_IN_ONE_HOLE", 100)
    with Store(folder) as store:
        rows = ["tables VALUES ('t', '{}')", "members VALUES ('ann', 't', 1)"]
        store.write([(f"INSERT INTO {row}", ()) for row in rows]).result()
    os.truncate(folder / NAME, (folder / NAME).stat().st_size - 4 * PAGE)
    data = (folder / NAME).read_bytes()
    left = [record for record in records[:40] if f'"id":"{record.id}"'.encode() in data]
    assert 20 < len(left) < 40
    assert "1 table and" in run("backup", "--salvage", tmp_path / "saved", "--data", folder)
    assert kept(alone(tmp_path / "saved", tmp_path / "new")) == keys(left)
    with Store(tmp_path / "new") as store:
        assert list(store.read("SELECT visitor FROM members")) == [("ann",)]


def test_deals_of_version_1_have_no_checksum_so_the_referee_judges_them(tmp_path, run):
    ids = "SELECT min(id) FROM deals WHERE owner = 'terminal'"
    write_version1(
        tmp_path, f"UPDATE deals SET record = json_remove(record, '$.events[2]') WHERE id = ({ids})"
    )
    assert "25 deals" in run("backup", "--salvage", tmp_path / "saved", "--data", tmp_path)
    with Store(tmp_path) as store:
        found = list(deals.owned_by(store, deals.TERMINAL))
    assert sum(isinstance(it, deals.Damaged) for it in found) == 1 < len(found)
