"""Running the site."""

import gc
import socket
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext, suppress
from pathlib import Path

import uvicorn

from badugi.room.room import MAX_CONNECTIONS, MAX_MESSAGE, Room
from badugi.room.timing import Clock
from badugi.store.database import open_for_server
from badugi.web import network
from badugi.web.app import create_app
from badugi.web.runner import Runner


class Server(uvicorn.Server):
    """A server that can begin to listen at a further address while it runs."""

    def __init__(
        self, room: Room, runner: Runner, listener: socket.socket, public_url: str | None
    ) -> None:
        host, self._port = listener.getsockname()[:2]
        self.room, self._listener = room, listener
        self.url = network.url_of(host, self._port)
        self.network = network.Network(public_url)
        if host in ("0.0.0.0", "::"):
            home = network.home_address()
            self.network.home_url = home and network.url_of(home, self._port)
        elif network.is_local(host):
            self.network.listen_at = self._listen_at
        config = uvicorn.Config(
            create_app(room, self.network, runner),
            log_level="warning",
            lifespan="off",
            ws_max_size=4 * MAX_MESSAGE,  # a little too long is answered; far too long, cut off
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=2,
        )
        super().__init__(config)

    def run_until_stopped(self) -> None:
        # A full collection stops every table for a tenth of a second. So leave the libraries out
        # of it, and do not mistake the frames and views that are merely in flight for garbage.
        gc.freeze()
        gc.set_threshold(30_000)
        with suppress(KeyboardInterrupt):
            self.run([self._listener])

    async def _listen_at(self, host: str) -> str:
        listener, earlier = network.listen(host, self._port), self.servers
        await self.startup([listener])
        self.servers += earlier
        return network.url_of(host, self._port)


@contextmanager
def open_server(
    folder: Path,
    host: str,
    port: int,
    *,
    public_url: str | None = None,
    speed: float = 1,
    runner: Runner | None = None,
) -> Iterator[Server]:
    """Take the port and the data, or say why not. Connections wait until the server is run.

    The server has a runner of its own and closes it, unless it is lent a `runner`.
    """
    public_url = public_url and network.check_public_url(public_url)
    _allow_open_files(2 * MAX_CONNECTIONS)
    with (
        network.listen(host, port) as listener,
        open_for_server(folder, network.url_of(*listener.getsockname()[:2])) as store,
        closing(Room(store, Clock(speed))) as room,
        nullcontext(runner) if runner else closing(Runner()) as its_runner,
    ):
        yield Server(room, its_runner, listener, public_url)


def _allow_open_files(count: int) -> None:
    with suppress(ImportError, OSError, ValueError):  # Windows has no such limit
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < count:
            resource.setrlimit(
                resource.RLIMIT_NOFILE, (count if hard < 0 else min(count, hard), hard)
            )
