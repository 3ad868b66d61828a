"""A real server, in a thread."""

import threading
from contextlib import contextmanager

from badugi.web.server import open_server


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
