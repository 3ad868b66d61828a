"""A process that plays blocks, so that a bot which hangs or crashes takes nothing else with it.

Blocks go down its standard input and rotations come up its standard output. Before each call to
a bot it notes the deal and the bot in a shared file, which is how a silent one is named.
"""

import mmap
import os
import pickle
import signal
import struct
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator
from contextlib import suppress
from itertools import count
from pathlib import Path
from queue import Empty, SimpleQueue
from typing import BinaryIO

from badugi.arena.blocks import LOADING, Block, Rotation
from badugi.errors import BadugiError

_PLACE = struct.Struct("qqq")  # calls so far, deal, bot
_GLANCE = 0.1  # seconds between looks at it
_LEAST_TO_LOAD = 30  # seconds
_LONGEST_IDLE = 60  # seconds, so that a match which vanished leaves nothing on a cluster
# The workers fill the cores already, and sets of strings must repeat their order.
_ENVIRONMENT = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "PYTHONHASHSEED": "0"}


class WorkerLost(Exception):
    """The process ended, and that may not be a bot's doing. `blame` is for when it is."""

    def __init__(self, blame: BadugiError) -> None:
        self.blame = blame


class Worker:
    def __init__(self) -> None:
        descriptor, name = tempfile.mkstemp(prefix="badugi-worker-")
        self._path = Path(name)
        os.write(descriptor, bytes(_PLACE.size))
        self._place = mmap.mmap(descriptor, _PLACE.size)
        os.close(descriptor)
        # Not multiprocessing: Dask's workers may not use it, and it runs the caller's script again.
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", f"from {__name__} import serve; serve()", name],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=_ENVIRONMENT | os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            process_group=0,  # Ctrl-C is for the parent
        )
        self._has_hung = False

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def play(self, block: Block) -> Iterator[Rotation]:
        """Each rotation as it ends. Raises a bot's failure, or `WorkerLost`."""
        orders, replies = self._process.stdin, self._process.stdout
        assert orders is not None
        assert replies is not None
        done = threading.Event()
        guard = threading.Thread(target=self._guard, args=(block, done), daemon=True)
        guard.start()
        try:
            pickle.dump(block, orders)
            orders.flush()
            for _ in block.rotations:
                reply = pickle.load(replies)
                if isinstance(reply, BadugiError):
                    raise reply
                yield reply
        except (EOFError, OSError, pickle.UnpicklingError):
            _, deal, bot = _PLACE.unpack(self._place)
            who = f"the bot {block.bots[bot]}"
            if self._has_hung:
                late = f"{who} gave no answer within {_patience(block, deal):g} s (see --timeout)"
                raise block.failure(late, deal) from None
            crash = f"{who} ended its process (exit code {self._process.wait()})"
            raise WorkerLost(block.failure(crash, deal)) from None
        finally:
            done.set()
            guard.join()

    def _guard(self, block: Block, done: threading.Event) -> None:
        # Glances are counted, not timed, so that a suspended machine is not taken for a hang.
        last, waited = None, 0.0
        while not done.wait(_GLANCE):
            calls, deal, _ = _PLACE.unpack(self._place)
            last, waited = calls, waited + _GLANCE if calls == last else 0.0
            if waited >= _patience(block, deal):
                self._has_hung = True
                self.kill()
                return

    def kill(self) -> None:
        """End the process, and any that its bots started. Safe from any thread."""
        if sys.platform != "win32" and self._process.returncode is None:
            with suppress(ProcessLookupError, PermissionError):
                os.killpg(self._process.pid, signal.SIGKILL)
        self._process.kill()

    def close(self) -> None:
        self.kill()
        with suppress(OSError), self._process:  # closes the pipes, and waits
            pass
        self._place.close()
        self._path.unlink(missing_ok=True)


def _patience(block: Block, deal: int) -> float:
    return max(block.timeout, _LEAST_TO_LOAD) if deal == LOADING else block.timeout


def serve() -> None:
    """The process itself."""
    # The pipes move out of the bots' way: what they print goes to standard error.
    orders, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    os.dup2(2, 1)
    sys.stdout = sys.stderr
    path = Path(sys.argv.pop())
    with path.open("r+b") as file:
        place = mmap.mmap(file.fileno(), _PLACE.size)
    with suppress(OSError):  # where an open file can be removed, it cannot then be left behind
        path.unlink()
    blocks: SimpleQueue[Block] = SimpleQueue()
    threading.Thread(target=_listen, args=(orders, blocks), daemon=True).start()
    calls = count(1)

    def watch(deal: int, bot: int) -> None:
        place[:] = _PLACE.pack(next(calls), deal, bot)

    def send(reply: Rotation | BadugiError) -> None:
        pickle.dump(reply, replies)
        replies.flush()

    with suppress(Empty, BrokenPipeError):
        while block := blocks.get(timeout=_LONGEST_IDLE):
            if block.folder.is_dir():  # on another machine it may not be
                os.chdir(block.folder)
            try:
                for rotation in block.play(watch):
                    send(rotation)
            except BadugiError as error:
                send(error)
    os._exit(0)


def _listen(orders: BinaryIO, blocks: SimpleQueue[Block]) -> None:
    """Take orders in a thread, so that the process ends with its parent even inside a bot."""
    try:
        while True:
            blocks.put(pickle.load(orders))
    finally:
        os._exit(0)
