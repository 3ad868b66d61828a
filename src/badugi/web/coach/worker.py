"""The coach thinks in a process of its own, so that live tables never wait for it."""

import asyncio
import multiprocessing
import os
import signal
import threading
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from functools import cache, lru_cache
from importlib import import_module

from fastapi import HTTPException

from badugi.web.untyped import Data

MOST_FOR_ONE, MOST_FOR_ALL = 6, 40
"""Jobs that may wait. Each is bounded, and takes a few seconds at most."""
_waiting = Counter[str]()


async def ask(visitor: str, job: str, *arguments: object) -> Data:
    """Run a function of `jobs`, which is named so that the server need not load it."""
    if _waiting[visitor] >= MOST_FOR_ONE or _waiting.total() >= MOST_FOR_ALL:
        raise HTTPException(429, "the coach is busy: try again in a moment")
    _waiting[visitor] += 1
    try:
        return await asyncio.wrap_future(_pool().submit(_run, job, *arguments))
    except BrokenProcessPool:
        _pool.cache_clear()
        raise HTTPException(503, "the coach stopped unexpectedly: try again") from None
    finally:
        _waiting[visitor] -= 1
        if not _waiting[visitor]:
            del _waiting[visitor]


@cache
def _pool() -> ProcessPoolExecutor:
    """One process: it keeps the rollouts of a first estimate, and goes on from them."""
    return ProcessPoolExecutor(1, multiprocessing.get_context("spawn"), _settle_in)


def _settle_in() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the server
    os.environ["OPENBLAS_NUM_THREADS"] = os.environ["OMP_NUM_THREADS"] = "1"
    threading.Thread(target=_leave_with_the_server, daemon=True).start()


def _leave_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)


@lru_cache(2048)
def _run(job: str, *arguments: object) -> Data:
    answer: Data = getattr(import_module("badugi.web.coach.jobs"), job)(*arguments)
    return answer
