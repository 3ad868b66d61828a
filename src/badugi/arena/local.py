"""Playing the parts of a match on this machine, in a pool of processes."""

import threading
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from itertools import islice

from badugi.arena.bot_process import BotProcess, ProcessLost
from badugi.arena.rotations import MatchPart, Rotation
from badugi.errors import BadugiError

PARTS_AHEAD = 8
"""Parts handed out for each worker, so that a slow one holds nobody up."""
_ATTEMPTS = 3
_SECONDS_BETWEEN_NEWS = 0.1


@dataclass
class PartOutcome:
    """A part's rotations so far, and why it stopped if it did."""

    rotations: list[Rotation] = field(default_factory=list)
    failure: BadugiError | None = None


class BotProcessPool:
    """Plays a part for each thread that calls, on processes that it starts as they are needed."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._idle: list[BotProcess] = []
        self._busy: set[BotProcess] = set()
        self._closed = False

    def play(self, part: MatchPart, outcome: PartOutcome) -> PartOutcome:
        """Fill `outcome` as the rotations end, and return it. A failure is put there, not raised.

        If the process is lost, another starts the part again.
        """
        for _ in range(_ATTEMPTS):
            if (process := self._acquire()) is None:
                break
            try:
                # The bots must live through the earlier deals again, but those count only once.
                for rotation in islice(process.play(part), len(outcome.rotations), None):
                    outcome.rotations.append(rotation)
            except ProcessLost as lost:
                outcome.failure = lost.blame
                continue
            except BadugiError as failure:
                outcome.failure = failure
            else:
                outcome.failure = None
            finally:
                self._release(process)
            break
        return outcome

    def _acquire(self) -> BotProcess | None:
        with self._lock:
            if self._closed:
                return None
            while self._idle and not self._idle[-1].alive:
                self._idle.pop().close()
            process = self._idle.pop() if self._idle else BotProcess()
            self._busy.add(process)
            return process

    def _release(self, process: BotProcess) -> None:
        with self._lock:
            self._busy.remove(process)
            if process.alive and not self._closed:
                self._idle.append(process)
            else:
                process.close()

    def close(self) -> None:
        """End every process, even in the middle of a part."""
        with self._lock:
            self._closed = True
            for process in self._busy:
                process.kill()
            while self._idle:
                self._idle.pop().close()


def play_locally(parts: Iterator[MatchPart], workers: int) -> Generator[list[Rotation], None, None]:
    """The rotations in their order, a few at a time. Raises the first failure of a bot."""
    pool, threads = BotProcessPool(), ThreadPoolExecutor(workers)
    queue: deque[tuple[PartOutcome, Future[PartOutcome]]] = deque()
    try:
        while True:
            for part in islice(parts, PARTS_AHEAD * workers - len(queue)):
                outcome = PartOutcome()
                queue.append((outcome, threads.submit(pool.play, part, outcome)))
            if not queue:
                return
            yield from _follow(*queue.popleft())
    finally:
        pool.close()
        threads.shutdown(cancel_futures=True)


def _follow(outcome: PartOutcome, future: Future[PartOutcome]) -> Iterator[list[Rotation]]:
    """The rotations that are new each time we look, until the part ends."""
    told, is_done = 0, False
    while not is_done:
        is_done = bool(wait([future], _SECONDS_BETWEEN_NEWS).done)
        news = outcome.rotations[told:]
        told += len(news)
        yield news
    if failure := future.result().failure:
        raise failure
