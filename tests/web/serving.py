"""A real server, in a thread or in a process of its own."""

import multiprocessing
import pkgutil
import threading
from contextlib import contextmanager
from functools import cache

import httpx2

from badugi.web import pages
from badugi.web.runner import Runner, RunnerLimits
from badugi.web.server import open_server

_PAGES = [f"{pages.__name__}.{module.name}" for module in pkgutil.iter_modules(pages.__path__)]


def ask(method, url, source=None, **options):
    """A request by a new visitor, from the address `source` if that is given."""
    transport = httpx2.HTTPTransport(local_address=source)
    with httpx2.Client(transport=transport, trust_env=False, timeout=60) as client:
        return client.request(method, url, **options)


@cache
def shared_runner():
    """One for all the tests, so that its workers start and import only once.

    They keep their priority, or a busy machine would starve them, and their memory.
    """
    return Runner(RunnerLimits(play_niceness=0, study_niceness=0, job_seconds=600, megabytes=2000))


@contextmanager
def running(folder, port=0, runner=None, **options):
    runner = runner or shared_runner()
    with open_server(folder, "127.0.0.1", port, runner=runner, **options) as server:
        thread = threading.Thread(target=server.run_until_stopped, daemon=True)
        thread.start()
        try:
            yield server
        finally:
            server.should_exit = True
            thread.join(10)


def _serve(folder, speed, pipe):
    with open_server(folder, "127.0.0.1", 0, speed=speed) as server:
        pipe.send(server.url)
        server.run_until_stopped()


@contextmanager
def in_process(folder, speed):
    """Gives the address and the process. Forking spares each start the time of the imports."""
    context = multiprocessing.get_context("forkserver")
    context.set_forkserver_preload([__name__, "badugi.bots.book", "uvloop", *_PAGES])
    ours, theirs = context.Pipe()
    process = context.Process(target=_serve, args=(folder, speed, theirs))
    process.start()
    theirs.close()
    try:
        yield ours.recv(), process
    finally:
        process.kill()
        process.join()
