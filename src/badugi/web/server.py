"""Running the site, and stopping it so that the database's one file holds all the data."""

import asyncio
import gc
import signal
import threading
from collections.abc import Callable, Iterable, Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from socket import socket
from types import FrameType

import uvicorn

from badugi.room.calls import MAX_LISTENERS
from badugi.room.clubs.planner import Planner
from badugi.room.owner import Site, owner_link
from badugi.room.room import MAX_CONNECTIONS, MAX_MESSAGE, Room
from badugi.room.timing import Clock
from badugi.store import site
from badugi.store.database import open_for_server
from badugi.web.app import create_app
from badugi.web.network import Network
from badugi.web.runner import Runner

_STOP_SIGNALS = ("SIGINT", "SIGTERM", "SIGHUP", "SIGBREAK")  # no system has all four


class Server(uvicorn.Server):
    """A server that takes up its network's new listeners while it runs."""

    def __init__(self, room: Room, runner: Runner, network: Network) -> None:
        self.room, self.network, self.url = room, network, network.own_url
        self._served = list(network.listeners)
        app = create_app(room, network, runner)
        self.site: Site = app.state.site
        self.planner: Planner = app.state.clubs.planner
        config = uvicorn.Config(
            app,
            log_level="warning",
            lifespan="off",
            forwarded_allow_ips=network.proxies,
            ws_max_size=4 * MAX_MESSAGE,  # a little too long is answered; far too long, cut off
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=2,
        )
        super().__init__(config)

    def offer_ownership(self) -> str | None:
        """Before it runs: a link that makes a profile the owner, unless there is one.

        The address is stored too, for the links of `badugi owner`.
        """
        store, address = self.room.store, self.network.public_url or self.url
        site.set_address(store, address).result()
        if self.site.owner:
            return None
        return address + asyncio.run(owner_link(store, self.room.clock))

    def run_until_stopped(self) -> None:
        # A full collection stops every table for a tenth of a second. So leave the libraries out
        # of it, and do not mistake the frames and views that are merely in flight for garbage.
        gc.freeze()
        gc.set_threshold(30_000)
        self.run(self._served)

    async def main_loop(self) -> None:
        await self.room.open()
        await self.planner.run()
        await super().main_loop()

    async def shutdown(self, sockets: list[socket] | None = None) -> None:
        await super().shutdown(sockets)
        await self.planner.stop()
        await self.room.stop()

    async def on_tick(self, counter: int) -> bool:
        """Uvicorn calls this ten times a second. Until then, a new listener's connections wait."""
        if new := self.network.listeners[len(self._served) :]:
            self._served += new
            earlier = self.servers
            await self.startup(new)
            self.servers += earlier
        return await super().on_tick(counter)


@contextmanager
def open_server(
    folder: Path,
    host: str,
    port: int,
    *,
    invite_at: str | None = None,
    public_url: str | None = None,
    proxies: Iterable[str] = (),
    speed: float = 1,
    runner: Runner | None = None,
) -> Iterator[Server]:
    """Take the port and the data, or raise `BadugiError`. Connections wait until it is run.

    The server has a runner of its own and closes it, unless it is lent a `runner`.
    In the main thread, a signal to stop only ends the run, so that all is closed in good order.
    """
    _allow_open_files(2 * MAX_CONNECTIONS + MAX_LISTENERS)
    with ExitStack() as signals, ExitStack() as opened:  # no second signal cuts the closing short
        network = opened.enter_context(closing(Network(public_url, proxies)))
        network.listen_at(host, port)
        if invite_at:
            network.invite_at(invite_at)
        store = opened.enter_context(open_for_server(folder, network.own_url))
        room = opened.enter_context(closing(Room(store, Clock(speed))))
        server = Server(room, runner or opened.enter_context(closing(Runner())), network)
        signals.enter_context(_on_stop_signals(server.handle_exit))
        yield server


@contextmanager
def _on_stop_signals(handler: Callable[[int, FrameType | None], None]) -> Iterator[None]:
    """Uvicorn misses SIGHUP, and raises the others again as it stops, which would kill us."""
    with ExitStack() as undo:
        if threading.current_thread() is threading.main_thread():
            for number in [getattr(signal, it) for it in _STOP_SIGNALS if hasattr(signal, it)]:
                if signal.getsignal(number) is not signal.SIG_IGN:  # as under nohup
                    undo.callback(signal.signal, number, signal.signal(number, handler))
        yield


def _allow_open_files(count: int) -> None:
    with suppress(ImportError, OSError, ValueError):  # Windows has no such limit
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < count:
            resource.setrlimit(
                resource.RLIMIT_NOFILE, (count if hard < 0 else min(count, hard), hard)
            )
