"""Somebody's program, asked a line and answering a line, which can neither stall nor outlive us."""

import os
import signal
import subprocess
import sys
import threading
import time
from contextlib import ExitStack, suppress
from queue import Empty, SimpleQueue
from typing import IO

from badugi._machine import killing_descendants
from badugi.bots.command import arguments_of, why_not_started
from badugi.errors import BadugiError

LONGEST_LINE = 64 * 1024
MOST_LOGGED = 256 * 1024
"""Bytes on standard error, from one question to the next."""
_MOST_QUOTED = 200
_SECONDS_BETWEEN_LOOKS = 0.1
_SECONDS_TO_EXIT = 2
# It leads the program's process group, and kills that when its input ends: as it does if we die.
_GUARD = ["/bin/sh", "-c", "read line; kill -s KILL 0"]


class Program:
    """Making one starts it. Each `BadugiError` here says what it did, to follow its name."""

    def __init__(self, command: str) -> None:
        self.said: bytes | None = None
        """Its answer to the latest question, or as much as has come of it."""
        self._questions: SimpleQueue[bytes | None] = SimpleQueue()
        self._answers: SimpleQueue[bytes | None] = SimpleQueue()
        self._logged, self._flood = 0, b""
        self._ending, self._strays = ExitStack(), ExitStack()
        self._exit_by: float | None = None
        arguments = arguments_of(command)
        try:
            self._process = subprocess.Popen(
                arguments,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                bufsize=0,
                process_group=self._guarded_group(),  # so Ctrl-C is for us, too
            )
        except (OSError, ValueError) as error:
            self._ending.close()
            raise BadugiError(f"does not start: {why_not_started(error)}") from None
        self._ending.callback(self._process.wait)
        self._ending.callback(self._process.kill)
        # Threads, since a pipe may block for ever, and on Windows none can be polled.
        pipes = self._process.stdin, self._process.stdout
        threading.Thread(target=self._converse, args=pipes, daemon=True).start()
        self._log = threading.Thread(target=self._pass_on, args=[self._process.stderr], daemon=True)
        self._log.start()

    def _guarded_group(self) -> int | None:
        if sys.platform == "win32":
            return None
        guard = subprocess.Popen(_GUARD, stdin=subprocess.PIPE, process_group=0)
        self._ending.enter_context(guard)
        self._ending.callback(_kill_group, guard.pid)
        return guard.pid

    def ask(self, question: bytes, seconds: float) -> bytes:
        """Its next line. If none comes, it is killed and `BadugiError` is raised."""
        if self._exit_by is not None:
            raise BadugiError("has been closed")
        self.said, self._logged = None, 0
        self._questions.put(question)
        try:
            return self._await_answer(seconds)
        except BaseException:  # after Ctrl-C too, its answers would be out of step
            self.close(patience=0)
            raise

    def _await_answer(self, seconds: float) -> bytes:
        # Looks are counted, not timed, so that a suspended machine is not taken for a hang.
        waited, has_ended = 0.0, False
        while waited < seconds:
            try:
                answer = self._answers.get(timeout=min(seconds, _SECONDS_BETWEEN_LOOKS))
            except Empty:
                waited += _SECONDS_BETWEEN_LOOKS
                if has_ended:  # a child of its own may hold its output open
                    raise BadugiError(self._how_it_ended()) from None
                has_ended = self._process.poll() is not None
                continue
            if self._flood:
                flood = f"over {MOST_LOGGED // 1024} KiB in one turn, such as {quoted(self._flood)}"
                raise BadugiError(f"floods its standard error, with {flood}")
            if len(self.said or b"") > LONGEST_LINE:
                raise BadugiError(f"floods its output, with a line over {LONGEST_LINE // 1024} KiB")
            if answer is None:
                raise BadugiError(self._how_it_ended())
            return answer
        raise BadugiError(
            f"gave no answer within {seconds:g} s: each request needs a whole line, flushed"
        )

    def _how_it_ended(self) -> str:
        try:
            code = self._process.wait(_SECONDS_TO_EXIT)
        except subprocess.TimeoutExpired:
            return "closed its output"
        if code < 0:
            return f"was killed by signal {-code} ({signal.strsignal(-code)})"
        return f"ended with exit code {code}"

    def _converse(self, requests: IO[bytes], output: IO[bytes]) -> None:
        unread = b""
        with output:  # which stays open while it exits, so that a last word does not kill it
            with requests:
                while question := self._questions.get():
                    with suppress(OSError):  # what it said before it went is still of interest
                        while question:
                            question = question[requests.write(question) :]
                    while b"\n" not in unread and len(unread) <= LONGEST_LINE:
                        self.said = unread or None
                        if not (more := output.read(LONGEST_LINE)):
                            break
                        unread += more
                    line, newline, unread = unread.partition(b"\n")
                    self.said = line if line or newline else None
                    self._answers.put(line if newline else None)
            self._process.wait()

    def _pass_on(self, log: IO[bytes]) -> None:
        with log:
            while text := log.read(LONGEST_LINE):
                self._logged += len(text)
                if self._logged > MOST_LOGGED:
                    self._flood = (text.strip().splitlines() or [text])[-2:][0]  # a whole line
                    self._answers.put(None)
                    self._process.wait()  # the full pipe stops it until it is killed
                    return
                with suppress(OSError, ValueError):  # ours may be closed
                    sys.stderr.write(text.decode(errors="replace"))
                    sys.stderr.flush()

    def dismiss(self, patience: float = _SECONDS_TO_EXIT) -> None:
        """End its input, which asks it to exit within so many seconds."""
        if self._exit_by is None:
            self._exit_by = time.monotonic() + patience
            if self._process.poll() is None:
                self._strays.enter_context(killing_descendants(self._process.pid))
            self._questions.put(None)

    def close(self, patience: float = _SECONDS_TO_EXIT) -> None:
        """Dismiss it, and then kill whatever is left of it and of its children."""
        with self._strays, self._ending, suppress(subprocess.TimeoutExpired):
            self.dismiss(patience)
            self._process.wait(max(0, (self._exit_by or 0) - time.monotonic()))
        if threading.current_thread() is not self._log:  # the collector may run on any thread
            self._log.join(_SECONDS_TO_EXIT)  # its last words come before ours


def quoted(line: bytes) -> str:
    """The start of a line, fit for a terminal."""
    text = line.decode(errors="replace").removesuffix("\r")
    shown = "".join(each if each.isprintable() else ascii(each)[1:-1] for each in text)
    return f"`{shown}`" if len(shown) <= _MOST_QUOTED else f"`{shown[:_MOST_QUOTED]}...`"


def _kill_group(leader: int) -> None:
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(leader, signal.SIGKILL)
