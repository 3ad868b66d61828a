"""A process that runs jobs for the server, one at a time, and the server's handle on it."""

import multiprocessing
import os
import signal
import sys
import time
import traceback
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.reduction import ForkingPickler
from typing import Any, NamedTuple

import psutil
from fastapi import HTTPException
from starlette.exceptions import HTTPException as AnyHTTPException

from badugi._machine import leave_with_parent
from badugi.errors import BadugiError

_STOP = b""  # the only message that the server sends while a job runs
_WATCH_SECONDS = 0.02
_server: Connection | None = None  # in a worker, its end of the pipe


class Unwanted(HTTPException):
    """The browser that asked has hung up."""

    def __init__(self) -> None:
        super().__init__(499, "nobody is waiting for this answer")


def stop_if_unwanted(share_done: float = 0) -> None:
    """Raise `Unwanted` if nobody waits for this job any more. Outside a worker, do nothing.

    A long job calls this now and then, or passes it as `progress`.
    """
    if _server and _server.poll():
        raise Unwanted


class Worker:
    """The server's side. A worker that has been stopped is of no further use."""

    def __init__(self, niceness: int) -> None:
        context = multiprocessing.get_context("spawn")  # Numba's threads do not survive a fork
        self._pipe, theirs = context.Pipe()
        self._process = context.Process(target=_serve, args=(theirs, niceness), daemon=True)
        with theirs:
            self._process.start()

    def call(self, job: Callable[[], Any], is_wanted: Callable[[], bool], seconds: float) -> Any:
        """Wait for the job's result, or raise its error.

        If the process dies, or outlasts `seconds`, stop it and raise an `HTTPException`.
        """
        message, deadline = ForkingPickler.dumps(job), time.monotonic() + seconds
        told_to_stop = False
        try:
            self._pipe.send_bytes(message)
            while not self._pipe.poll(_WATCH_SECONDS):
                if time.monotonic() > deadline:
                    self.stop()
                    raise HTTPException(503, f"this took over {seconds:g} seconds, and was stopped")
                if not told_to_stop and not is_wanted():
                    self._pipe.send_bytes(_STOP)
                    told_to_stop = True
            answer = self._pipe.recv()
        except (EOFError, OSError):
            self.stop()
            raise HTTPException(503, "the work stopped unexpectedly: try again") from None
        if isinstance(answer, _Failure):
            raise answer.error()
        return answer

    def is_alive(self) -> bool:
        return self._process.is_alive()

    def megabytes(self) -> float:
        """The memory that the process holds, which is none once it has ended."""
        with suppress(psutil.NoSuchProcess):
            return psutil.Process(self._process.pid).memory_info().rss / 1e6
        return 0

    def kill(self) -> None:
        """End the process. Another thread may do this during `call`."""
        self._process.kill()

    def stop(self) -> None:
        self.kill()
        self._process.join()
        self._pipe.close()


class _Failure(NamedTuple):
    """An error in parts, since pickle cannot rebuild one whose constructor has its own ideas."""

    kind: type[Exception]
    arguments: tuple[object, ...]
    members: dict[str, object]

    def error(self) -> Exception:
        error = self.kind.__new__(self.kind, *self.arguments)
        vars(error).update(self.members)
        return error


def _serve(pipe: Connection, niceness: int) -> None:
    global _server
    _server = pipe
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server
    os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"
    leave_with_parent()
    _lower_priority(niceness)
    with suppress(EOFError, OSError):
        while True:
            message = pipe.recv_bytes()
            if message != _STOP:  # which is left over from the last job
                pipe.send_bytes(_answer(message))


def _answer(message: bytes) -> memoryview:
    try:
        job = ForkingPickler.loads(message)
        return ForkingPickler.dumps(job())
    except (BadugiError, AnyHTTPException) as error:
        return ForkingPickler.dumps(_Failure(type(error), error.args, vars(error)))
    except Exception:
        return ForkingPickler.dumps(_Failure(RuntimeError, (traceback.format_exc(),), {}))


def _lower_priority(niceness: int) -> None:
    if sys.platform == "win32":
        psutil.Process().nice(psutil.BELOW_NORMAL_PRIORITY_CLASS)
    else:
        os.nice(niceness)
