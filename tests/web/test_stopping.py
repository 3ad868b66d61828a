"""However the room is asked to stop, its one file then holds all the data."""

import multiprocessing
import os
import shutil
import signal

import pytest

from badugi.store import tables
from badugi.store.database import Store
from tests.web.serving import in_process
from tests.web.sockets import new_table

pytestmark = pytest.mark.skipif(
    "forkserver" not in multiprocessing.get_all_start_methods(), reason="needs Unix's signals"
)


@pytest.mark.parametrize("names", ["SIGTERM", "SIGHUP", "SIGINT", "SIGINT SIGHUP SIGINT"])
def test_the_file_alone_restores_a_room_that_was_stopped(tmp_path, names):
    with in_process(tmp_path / "room", speed=1) as (url, process):
        table_id = new_table(url, "ann")
        for name in names.split():
            os.kill(process.pid, signal.Signals[name])
        process.join(60)
        exit_code = process.exitcode
    (copy := tmp_path / "copy").mkdir()
    shutil.copy(tmp_path / "room" / "badugi.sqlite3", copy)
    with Store(copy) as store:
        assert tables.load(store, table_id)
    assert exit_code == 0
