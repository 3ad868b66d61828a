import logging
import os
import socket
import sys
from pathlib import Path

import pytest

from badugi import BadugiError
from badugi.arena import Match, cluster
from tests.bots.programs import assert_all_gone, shell_bot

distributed = pytest.importorskip("distributed")


def local_cluster(workers):
    return distributed.LocalCluster(
        n_workers=workers,
        threads_per_worker=1,
        host="127.0.0.1",
        scheduler_port=0,
        dashboard_address=None,
        scheduler_kwargs={"dashboard": False, "dashboard_address": "127.0.0.1:0"},
        silence_logs=logging.CRITICAL,
    )


@pytest.mark.slow
def test_a_cluster_gives_the_local_result_even_when_a_worker_is_killed(folder):
    match = Match(["rogues:KillsDaskWorker", "random"], deals=1000, seed=1)
    with local_cluster(2) as dask, distributed.Client(dask, set_as_default=False) as client:
        pids = set(client.run(os.getpid).values())
        Path("dask-pids").write_text(" ".join(map(str, pids)))
        wounded = match.play(scheduler=dask.scheduler_address, save="cluster.phhs")
        assert len(pids - set(client.run(os.getpid).values())) == 1
        assert match.play(scheduler=dask.scheduler_address) == wounded

        failing = Match(["rogues:Raises", "caller"], deals=200, seed=4)
        with pytest.raises(BadugiError, match=r"rogues:Raises raised .* --seed 4 --deals"):
            failing.play(scheduler=dask.scheduler_address)
    assert wounded == match.play(workers=1, save="local.phhs")
    assert Path("cluster.phhs").read_text() == Path("local.phhs").read_text()


@pytest.mark.slow
def test_a_program_plays_on_a_cluster_as_it_does_here(folder):
    match = Match([shell_bot(folder), "random"], deals=20, seed=1, adjust=False)
    with local_cluster(1) as dask:
        assert match.play(scheduler=dask.scheduler_address) == match.play(workers=1)
        assert_all_gone(folder)


@pytest.mark.slow
def test_a_league_on_a_cluster_gives_the_local_result(cli, folder):
    command = ("league", "book", "maniac", "snower", "--deals", 220, "--seed", 1, "--json")
    with local_cluster(1) as dask:
        on_dask = cli(*command, "--scheduler", dask.scheduler_address)
    Path("fixed.league").unlink()
    assert on_dask[:2] == (0, cli(*command, "--workers", 2)[1])


def test_a_cluster_with_no_workers_is_not_waited_for_for_ever(monkeypatch):
    monkeypatch.setattr(cluster, "_SECONDS_WITHOUT_WORKERS", 0)
    with local_cluster(0) as dask, pytest.raises(BadugiError, match="dask worker tcp://127"):
        Match(["book", "book"]).play(scheduler=dask.scheduler_address)


def test_an_unreachable_scheduler_is_one_line(cli, monkeypatch):
    monkeypatch.setattr(cluster, "_SECONDS_TO_CONNECT", 0.2)
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # taken, but not listening
        address = f"tcp://127.0.0.1:{ours.getsockname()[1]}"
        code, _, err = cli("match", "book", "book", "--scheduler", address)
    assert (code, err.count("\n")) == (2, 1)
    assert "dask scheduler" in err


def test_the_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(BadugiError, match=r"pip install 'badugi\[cluster\]'"):
        Match(["book", "book"]).play(scheduler="unused")
