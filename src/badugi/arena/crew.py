"""The workers of one machine."""

import threading
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from itertools import islice

from badugi.arena.blocks import Block, Rotation
from badugi.arena.worker import Worker, WorkerLost
from badugi.errors import BadugiError

AHEAD = 8
"""Blocks handed out for each worker, so that a slow one holds nobody up."""
_ATTEMPTS = 3
_NEWS_EVERY = 0.1  # seconds


@dataclass
class Played:
    """A block's rotations so far, and why it stopped if it did."""

    rotations: list[Rotation] = field(default_factory=list)
    failure: BadugiError | None = None


class Crew:
    """Plays a block for each thread that calls, on workers that it starts as they are needed."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._idle: list[Worker] = []
        self._busy: set[Worker] = set()
        self._dismissed = False

    def play(self, block: Block, played: Played) -> Played:
        """Fill `played`. After a lost worker, another starts the block again."""
        for _ in range(_ATTEMPTS):
            if (worker := self._hire()) is None:
                break
            try:
                # The bots must live through the earlier deals again, but those count only once.
                for rotation in islice(worker.play(block), len(played.rotations), None):
                    played.rotations.append(rotation)
            except WorkerLost as lost:
                played.failure = lost.blame
                continue
            except BadugiError as failure:
                played.failure = failure
            else:
                played.failure = None
            finally:
                self._release(worker)
            break
        return played

    def _hire(self) -> Worker | None:
        with self._lock:
            if self._dismissed:
                return None
            while self._idle and not self._idle[-1].alive:
                self._idle.pop().close()
            worker = self._idle.pop() if self._idle else Worker()
            self._busy.add(worker)
            return worker

    def _release(self, worker: Worker) -> None:
        with self._lock:
            self._busy.remove(worker)
            if worker.alive and not self._dismissed:
                self._idle.append(worker)
            else:
                worker.close()

    def dismiss(self) -> None:
        with self._lock:
            self._dismissed = True
            for worker in self._busy:
                worker.kill()
            while self._idle:
                self._idle.pop().close()


def play_here(blocks: Iterator[Block], workers: int) -> Generator[list[Rotation], None, None]:
    """The rotations in their order, a few at a time."""
    crew, threads = Crew(), ThreadPoolExecutor(workers)
    queue: deque[tuple[Played, Future[Played]]] = deque()
    try:
        while True:
            for block in islice(blocks, AHEAD * workers - len(queue)):
                played = Played()
                queue.append((played, threads.submit(crew.play, block, played)))
            if not queue:
                return
            yield from _follow(*queue.popleft())
    finally:
        crew.dismiss()
        threads.shutdown(cancel_futures=True)


def _follow(played: Played, future: Future[Played]) -> Iterator[list[Rotation]]:
    told, is_done = 0, False
    while not is_done:
        is_done = bool(wait([future], _NEWS_EVERY).done)
        news = played.rotations[told:]
        told += len(news)
        yield news
    if failure := future.result().failure:
        raise failure
