import asyncio
import os
import subprocess
import sys
import time
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

import psutil
import pytest
from fastapi import HTTPException

from badugi.web.runner import Busy, Errands, Runner, RunnerLimits
from tests.web import jobs

SMALL = {"study_workers": 1, "waiting_for_one": 3, "waiting_for_all": 5, "study_niceness": 1}


@pytest.fixture(scope="module")
def runner():
    with closing(Runner(RunnerLimits(**SMALL, play_niceness=0))) as runner:
        yield runner


def ask(runner, visitor, job, *arguments, **options):
    return asyncio.create_task(runner.run(visitor, partial(job, *arguments), **options))


def run(runner, job, *arguments):
    return asyncio.run(runner.run("ann", partial(job, *arguments)))


def wait_for(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.005)


async def started(folder):
    await asyncio.to_thread(wait_for, (folder / "started").exists)
    return int((folder / "pid").read_text())


def has_ended(pid):
    with suppress(psutil.NoSuchProcess):
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    return True


def test_jobs_run_in_one_other_process_of_lower_priority(runner):
    pid = run(runner, os.getpid)
    assert pid == run(runner, os.getpid) != os.getpid()
    assert psutil.Process(pid).nice() == min(psutil.Process().nice() + 1, 19)


def test_errors_come_back_whole_and_spare_the_worker(runner):
    pid = run(runner, os.getpid)
    with pytest.raises(jobs.Particular, match="line 7 is wrong") as ours:
        run(runner, jobs.fail, "ours")
    with pytest.raises(HTTPException) as http:
        run(runner, jobs.fail, "http")
    with pytest.raises(RuntimeError, match=r"(?s)in fail.*KeyError: 'oops'"):
        run(runner, jobs.fail, "bug")
    with pytest.raises(RuntimeError, match="cannot pickle"):
        run(runner, memoryview, b"a result that cannot travel")
    assert (ours.value.line, http.value.status_code, http.value.detail) == (7, 404, "no such spot")
    assert run(runner, os.getpid) == pid


def test_visitors_take_turns_in_a_bounded_queue_which_play_never_joins(runner, tmp_path):
    async def scene():
        first = ask(runner, "ann", jobs.hold, tmp_path)
        names = ["ann 1", "ann 2", "ann 3", "bob 1", "bob 2"]
        waiting = [ask(runner, name[:3], jobs.note, name) for name in names]
        for visitor, status in [("ann", 429), ("cy", 503)]:
            with pytest.raises(Busy, match="busy") as refusal:
                await ask(runner, visitor, jobs.note, "refused")
            assert refusal.value.status_code == status
        assert await ask(runner, "ann", jobs.note, "hint", at_table=True) == ["hint"]
        (tmp_path / "go").touch()
        await first
        return max(await asyncio.gather(*waiting), key=len)

    assert asyncio.run(scene())[-5:] == ["bob 1", "ann 1", "bob 2", "ann 2", "ann 3"]


def test_a_hang_up_drops_the_jobs_that_wait_and_stops_the_one_that_runs(runner, tmp_path):
    class Browser(asyncio.Event):
        async def receive(self):
            await self.wait()
            return {"type": "http.disconnect"}

    async def scene():
        work = Errands(runner, "ann", browser := Browser())
        both = [work.run(jobs.hold, tmp_path), work.run(jobs.note, "dropped")]
        answers = asyncio.gather(*both, return_exceptions=True)
        pid = await started(tmp_path)
        browser.set()
        assert [error.status_code for error in await answers] == [499, 499]
        return pid

    assert asyncio.run(scene()) == run(runner, os.getpid)
    assert "dropped" not in run(runner, jobs.note, "next")


def test_a_worker_that_dies_is_replaced(runner):
    with pytest.raises(HTTPException, match="stopped unexpectedly"):
        run(runner, os._exit, 1)
    assert run(runner, abs, -3) == 3


def test_one_visitor_holds_one_worker_and_closing_ends_it(tmp_path):
    async def scene(runner):
        anns = [ask(runner, "ann", jobs.ignore_everything, tmp_path) for _ in range(2)]
        assert await ask(runner, "bob", abs, -3) == 3
        pid = await started(tmp_path)
        runner.close()
        assert has_ended(pid)
        anns.append(ask(runner, "ann", abs, -3))
        return await asyncio.gather(*anns, return_exceptions=True)

    with closing(Runner(RunnerLimits(study_workers=2, study_niceness=0))) as runner:
        assert [error.status_code for error in asyncio.run(scene(runner))] == [503] * 3


def test_a_job_has_only_so_long(tmp_path):
    before = set(psutil.Process().children())
    with closing(Runner(RunnerLimits(job_seconds=0.05))) as runner:
        with pytest.raises(HTTPException, match=r"over 0\.05 seconds"):
            run(runner, jobs.ignore_everything, tmp_path)
        new = set(psutil.Process().children()) - before
        assert not [child for child in new if "spawn_main" in " ".join(child.cmdline())]


@pytest.mark.parametrize("limit", [{"idle_seconds": 0.01}, {"megabytes": 1}])
def test_a_worker_retires_when_idle_or_large(limit):
    with closing(Runner(RunnerLimits(**limit, study_niceness=0))) as runner:
        wait_for(partial(has_ended, run(runner, os.getpid)))


def test_a_busy_worker_leaves_with_a_server_that_is_killed(tmp_path):
    script = (
        "import functools, pathlib, sys; from badugi.web.worker import Worker; "
        "from tests.web.jobs import ignore_everything as job; "
        "Worker(0).call(functools.partial(job, pathlib.Path(sys.argv[1])), lambda: True, 600)"
    )
    root = Path(__file__).parents[2]
    with subprocess.Popen([sys.executable, "-c", script, tmp_path], cwd=root) as server:
        try:
            pid = asyncio.run(started(tmp_path))
        finally:
            server.kill()
    wait_for(partial(has_ended, pid))
