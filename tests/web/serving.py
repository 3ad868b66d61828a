"""A real server, in a thread or in a process of its own."""

import multiprocessing
import pkgutil
import threading
from contextlib import contextmanager

from badugi.web import pages
from badugi.web.server import open_server

_PAGES = [f"{pages.__name__}.{module.name}" for module in pkgutil.iter_modules(pages.__path__)]


@contextmanager
def running(folder, port=0, **options):
    with open_server(folder, "127.0.0.1", port, **options) as server:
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
