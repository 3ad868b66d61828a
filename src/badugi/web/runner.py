"""Heavy work for visitors, in other processes, so that live tables never wait for it.

A route takes `work: Work` and calls `await work.run(function, *arguments)`. Play and study each
have their own queue and workers. Within a queue visitors take turns, one job each.
"""

import asyncio
import threading
from collections import deque
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import partial
from queue import Empty, SimpleQueue
from typing import Annotated, Any, TypeVar, TypeVarTuple

from fastapi import Depends, HTTPException, Request

from badugi._machine import cores
from badugi.web.visitors import Visitor
from badugi.web.worker import Unwanted, Worker, stop_if_unwanted

__all__ = ["Busy", "Runner", "RunnerLimits", "Work", "stop_if_unwanted"]

_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")


@dataclass(frozen=True, kw_only=True)
class RunnerLimits:
    study_workers: int = min(max(cores() - 1, 2), 4)
    """At least two, so that one visitor's long job never holds up all the others."""
    waiting_for_one: int = 12
    waiting_for_all: int = 64
    """Jobs that may wait in each queue."""
    job_seconds: float = 180
    """A job takes a few seconds at most, unless it is the first and has to compile kernels."""
    idle_seconds: float = 120
    megabytes: float = 700
    """A worker that is idle for longer, or is left larger by a job, gives its memory back."""
    play_niceness: int = 2
    study_niceness: int = 10


class Busy(HTTPException):
    """A queue is full."""


@dataclass(eq=False)
class _Job:
    visitor: str
    call: Callable[[], Any]
    answer: Future[Any] = field(default_factory=Future)
    wanted: bool = True


class _Slot:
    """A place for one worker: a thread that starts it for a job, waits on it, and retires it."""

    def __init__(self, limits: RunnerLimits, niceness: int, on_free: Callable[["_Slot"], None]):
        self._limits, self._niceness, self._on_free = limits, niceness, on_free
        self.worker: Worker | None = None
        self.job: _Job | None = None
        self.last_visitor: str | None = None
        self._inbox: SimpleQueue[_Job | None] = SimpleQueue()
        self._thread = threading.Thread(target=self._serve, name="badugi-runner", daemon=True)
        self._thread.start()

    def start(self, job: _Job) -> None:
        self.job, self.last_visitor = job, job.visitor
        self._inbox.put(job)

    def close(self) -> None:
        self._inbox.put(None)
        while self._thread.is_alive():  # again and again, since a worker may just be starting
            if worker := self.worker:
                worker.kill()
            self._thread.join(0.05)

    def _serve(self) -> None:
        while job := self._next_job():
            self._run(job)
            if self.worker and self.worker.megabytes() > self._limits.megabytes:
                self._retire()
        self._retire()

    def _next_job(self) -> _Job | None:
        try:
            return self._inbox.get(timeout=self._limits.idle_seconds)
        except Empty:
            self._retire()
            return self._inbox.get()

    def _run(self, job: _Job) -> None:
        try:
            if not (self.worker and self.worker.is_alive()):
                self._retire()
                self.worker = Worker(self._niceness)
            result = self.worker.call(job.call, lambda: job.wanted, self._limits.job_seconds)
        except Exception as error:
            self._on_free(self)
            job.answer.set_exception(error)
        else:
            self._on_free(self)
            job.answer.set_result(result)

    def _retire(self) -> None:
        worker, self.worker = self.worker, None
        if worker:
            worker.stop()


class _FairQueue:
    """Jobs that wait for a few workers. Any thread may call it."""

    def __init__(self, limits: RunnerLimits, workers: int, niceness: int) -> None:
        self._limits = limits
        self._lock = threading.Lock()
        self._waiting: dict[str, deque[_Job]] = {}  # by visitor, in the order of their turns
        self._slots = [_Slot(limits, niceness, self._free) for _ in range(workers)]
        self._closed = False

    def add(self, job: _Job) -> None:
        with self._lock:
            if self._closed:
                raise HTTPException(503, "the card room is closing")
            if len(self._waiting.get(job.visitor, ())) >= self._limits.waiting_for_one:
                raise Busy(429, "the server is busy with your other questions: try again soon")
            if sum(map(len, self._waiting.values())) >= self._limits.waiting_for_all:
                raise Busy(503, "the server is busy: try again in a moment")
            self._waiting.setdefault(job.visitor, deque()).append(job)
            self._start_jobs()

    def drop(self, job: _Job) -> None:
        """Forget a job that waits, or ask one that runs to stop."""
        with self._lock:
            job.wanted = False
            if job in (theirs := self._waiting.get(job.visitor, deque())):
                theirs.remove(job)
                if not theirs:
                    del self._waiting[job.visitor]

    def close(self) -> None:
        with self._lock:
            self._closed = True
            for jobs in self._waiting.values():
                for job in jobs:
                    job.answer.set_exception(HTTPException(503, "the card room is closing"))
            self._waiting.clear()
        for slot in self._slots:
            slot.close()

    def _free(self, slot: _Slot) -> None:
        with self._lock:
            slot.job = None
            if slot.last_visitor in self._waiting:  # to the back of the line
                self._waiting[slot.last_visitor] = self._waiting.pop(slot.last_visitor)
            self._start_jobs()

    def _start_jobs(self) -> None:
        served = {slot.job.visitor for slot in self._slots if slot.job}
        for visitor in [visitor for visitor in self._waiting if visitor not in served]:
            if slot := self._best_slot(visitor):
                slot.start(self._waiting[visitor].popleft())
                if not self._waiting[visitor]:
                    del self._waiting[visitor]

    def _best_slot(self, visitor: str) -> _Slot | None:
        """A free one: with a worker if possible, and best with the caches of this visitor's job."""
        free = [slot for slot in self._slots if not slot.job]
        started = [slot for slot in free if slot.worker]
        theirs = [slot for slot in started if slot.last_visitor == visitor]
        return next(iter(theirs or started or free), None)


class Runner:
    """All of a site's workers. Each starts when it is first needed, and lives for many jobs."""

    def __init__(self, limits: RunnerLimits | None = None) -> None:
        limits = limits or RunnerLimits()
        self._play = _FairQueue(limits, 1, limits.play_niceness)
        self._study = _FairQueue(limits, limits.study_workers, limits.study_niceness)

    async def run(
        self, visitor: str, call: Callable[[], _Result], *, at_table: bool = False
    ) -> _Result:
        """As `Errands.run`. Cancel this to drop the job."""
        queue, job = self._play if at_table else self._study, _Job(visitor, call)
        job.answer.set_running_or_notify_cancel()  # only `drop` takes a job back
        queue.add(job)
        try:
            result: _Result = await asyncio.wrap_future(job.answer)
            return result
        finally:
            queue.drop(job)

    def close(self) -> None:
        """End the workers at once. Jobs that wait or run fail with an `HTTPException`."""
        self._play.close()
        self._study.close()


@dataclass
class Errands:
    """The runner, as one request uses it."""

    runner: Runner
    visitor: str
    request: Request

    async def run(
        self, job: Callable[[*_Arguments], _Result], *arguments: *_Arguments, at_table: bool = False
    ) -> _Result:
        """Call a module's function in a worker. Its arguments and its result are pickled.

        Work `at_table`, for which a player's clock is running, never waits for study.
        Read the request's body first: from here on, only a hang-up is listened for.

        Raises the job's own `BadugiError` or `HTTPException`, and any other error as a
        `RuntimeError` with its traceback. Raises an `HTTPException` too if the queue is full
        (`Busy`), the browser hangs up, the job runs out of time or its worker dies.
        """
        call = partial(job, *arguments)
        answer = asyncio.create_task(self.runner.run(self.visitor, call, at_table=at_table))
        hang_up = asyncio.create_task(self._hang_up())
        try:
            await asyncio.wait([answer, hang_up], return_when=asyncio.FIRST_COMPLETED)
            if not answer.done():
                raise Unwanted
            return answer.result()
        finally:
            answer.cancel()
            hang_up.cancel()

    async def _hang_up(self) -> None:
        while (await self.request.receive())["type"] != "http.disconnect":
            pass


async def _errands(request: Request, visitor: Visitor) -> Errands:
    return Errands(request.app.state.runner, visitor, request)


Work = Annotated[Errands, Depends(_errands)]
