"""A process that plays parts of a match, so that a bot which hangs or crashes harms nothing else.

Parts go down its standard input and rotations come up its standard output. Before each call to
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

from badugi._machine import killing_descendants, take_standard_streams
from badugi.arena.rotations import LOADING, MatchPart, Rotation
from badugi.bots.loading import is_program
from badugi.bots.program_bot import LEAST_SECONDS_TO_LOAD
from badugi.errors import BadugiError

_WHEREABOUTS = struct.Struct("qqq")  # calls so far, deal, bot
_SECONDS_BETWEEN_LOOKS = 0.1
_SECONDS_TO_BLAME_A_PROGRAM = 10  # the process times those itself, and can say more
_MOST_SECONDS_IDLE = 60  # so that a match which vanished leaves nothing on a cluster
# The workers fill the cores already, and sets of strings must repeat their order.
_ENVIRONMENT = {"OMP_NUM_THREADS": "1", "OPENBLAS_NUM_THREADS": "1", "PYTHONHASHSEED": "0"}


class ProcessLost(Exception):
    """The process ended, and that may not be a bot's doing. `blame` is for when it is."""

    def __init__(self, blame: BadugiError) -> None:
        self.blame = blame


class BotProcess:
    """The parent's side. Making one starts the process, and `close` ends it."""

    def __init__(self) -> None:
        descriptor, name = tempfile.mkstemp(prefix="badugi-worker-")
        self._path = Path(name)
        os.write(descriptor, bytes(_WHEREABOUTS.size))
        self._whereabouts = mmap.mmap(descriptor, _WHEREABOUTS.size)
        os.close(descriptor)
        # Not multiprocessing: Dask's workers may not use it, and it runs the caller's script again.
        code, users_path = f"from {__name__} import serve; serve()", os.getenv("PYTHONPATH", "")
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-c", code, name, users_path],
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            env=_ENVIRONMENT | os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)},
            process_group=0,  # Ctrl-C is for the parent
        )
        self._has_hung = False

    @property
    def alive(self) -> bool:
        return self._process.poll() is None

    def play(self, part: MatchPart) -> Iterator[Rotation]:
        """Each rotation as it ends. Raises a bot's failure, or `ProcessLost`."""
        orders, replies = self._process.stdin, self._process.stdout
        assert orders is not None
        assert replies is not None
        done = threading.Event()
        watchdog = threading.Thread(target=self._kill_if_hung, args=(part, done), daemon=True)
        watchdog.start()
        try:
            pickle.dump(part, orders)
            orders.flush()
            while (reply := pickle.load(replies)) is not None:
                if isinstance(reply, BadugiError):
                    raise reply
                yield reply
        except (EOFError, OSError, pickle.UnpicklingError):
            _, deal, bot = _WHEREABOUTS.unpack(self._whereabouts)
            who = f"the bot {part.bots[bot]}"
            if self._has_hung:
                seconds = _seconds_allowed(part, deal)
                late = f"{who} gave no answer within {seconds:g} s (see --timeout)"
                raise part.failure(late, deal) from None
            crash = f"{who} ended its process (exit code {self._process.wait()})"
            raise ProcessLost(part.failure(crash, deal)) from None
        finally:
            done.set()
            watchdog.join()

    def _kill_if_hung(self, part: MatchPart, done: threading.Event) -> None:
        # Looks are counted, not timed, so that a suspended machine is not taken for a hang.
        last_calls, waited = None, 0.0
        programs = {bot for bot, name in enumerate(part.bots) if is_program(name)}
        while not done.wait(_SECONDS_BETWEEN_LOOKS):
            calls, deal, bot = _WHEREABOUTS.unpack(self._whereabouts)
            waited = waited + _SECONDS_BETWEEN_LOOKS if calls == last_calls else 0.0
            last_calls = calls
            spare = _SECONDS_TO_BLAME_A_PROGRAM if bot in programs else 0
            if waited >= _seconds_allowed(part, deal) + spare:
                self._has_hung = True
                self.kill()
                return

    def kill(self) -> None:
        """End the process, and any that its bots started. Safe from any thread."""
        if sys.platform != "win32" and self._process.returncode is None:
            pid = self._process.pid
            with killing_descendants(pid), suppress(ProcessLookupError, PermissionError):
                os.killpg(pid, signal.SIGKILL)
        self._process.kill()

    def close(self) -> None:
        self.kill()
        with suppress(OSError), self._process:  # closes the pipes, and waits
            pass
        self._whereabouts.close()
        self._path.unlink(missing_ok=True)


def _seconds_allowed(part: MatchPart, deal: int) -> float:
    return max(part.timeout, LEAST_SECONDS_TO_LOAD) if deal == LOADING else part.timeout


def serve() -> None:
    """The process itself: play the parts that come, until the parent goes or falls silent."""
    orders, replies = take_standard_streams()
    os.environ["PYTHONPATH"] = sys.argv.pop()  # a bot's program may be another Python
    path = Path(sys.argv.pop())
    with path.open("r+b") as file:
        whereabouts = mmap.mmap(file.fileno(), _WHEREABOUTS.size)
    with suppress(OSError):  # where an open file can be removed, it cannot then be left behind
        path.unlink()
    parts: SimpleQueue[MatchPart] = SimpleQueue()
    threading.Thread(target=_listen, args=(orders, parts), daemon=True).start()
    calls = count(1)

    def watch(deal: int, bot: int) -> None:
        whereabouts[:] = _WHEREABOUTS.pack(next(calls), deal, bot)

    def send(reply: Rotation | BadugiError | None) -> None:
        pickle.dump(reply, replies)
        replies.flush()

    with suppress(Empty, BrokenPipeError):
        while part := parts.get(timeout=_MOST_SECONDS_IDLE):
            if part.folder.is_dir():  # on another machine it may not be
                os.chdir(part.folder)
            try:
                for rotation in part.play(watch):
                    send(rotation)
                send(None)  # only now have the bots' programs ended
            except BadugiError as error:
                send(error)
    os._exit(0)


def _listen(orders: BinaryIO, parts: SimpleQueue[MatchPart]) -> None:
    """Take orders in a thread, so that the process ends with its parent even inside a bot."""
    try:
        while True:
            parts.put(pickle.load(orders))
    finally:
        os._exit(0)
