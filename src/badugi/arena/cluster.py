"""The same match on Dask distributed. Each of its threads drives a `BotProcess`."""

import time
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import CancelledError
from contextlib import suppress
from itertools import islice
from typing import Any
from uuid import uuid4

from badugi import __version__
from badugi.arena.local import PARTS_AHEAD, BotProcessPool, PartOutcome
from badugi.arena.rotations import MatchPart, Rotation
from badugi.errors import BadugiError

_SECONDS_TO_CONNECT = 5
_SECONDS_WITHOUT_WORKERS = 30
_pools: dict[str, BotProcessPool] = {}
"""On a Dask worker. Each match has its own, since a new one must load the bots anew."""


def play_on_cluster(
    parts: Iterator[MatchPart], address: str
) -> Generator[list[Rotation], None, None]:
    """The rotations in their order. Dask itself plays a lost worker's parts again elsewhere.

    Raises `BadugiError` for the first failure of a bot, or if the cluster cannot be used.
    """
    client, match = _connect(address), uuid4().hex
    from distributed import KilledWorker

    queue: deque[Any] = deque()
    numbered = enumerate(parts)
    try:
        while True:
            room = PARTS_AHEAD * max(1, sum(client.nthreads().values())) - len(queue)
            for nth, part in islice(numbered, max(0, room)):
                key = f"badugi-{match}-{nth}"
                queue.append(client.submit(_play, match, __version__, part, key=key, priority=-nth))
            if not queue:
                return
            outcome = _wait_for(queue.popleft(), client, address)
            yield outcome.rotations
            if outcome.failure:
                raise outcome.failure
    except ImportError as error:
        raise BadugiError(f"install badugi on every Dask worker: {error}") from None
    except KilledWorker:
        raise BadugiError(
            "Dask's workers keep dying on one part of the match: see their logs"
        ) from None
    except (CancelledError, OSError):
        raise BadugiError(f"lost the Dask scheduler at {address}: start it again") from None
    finally:
        with suppress(Exception):  # if the scheduler is gone, idle workers end by themselves
            if client.status == "running":
                client.cancel(list(queue))
                client.run(_close_pool, match, on_error="ignore")
        client.close()


def _connect(address: str) -> Any:
    if not address.strip():
        raise BadugiError("the scheduler's address is empty: give one such as tcp://127.0.0.1:8786")
    try:
        from distributed import Client
    except ImportError:
        raise BadugiError("a scheduler needs Dask: pip install 'badugi[cluster]'") from None
    try:
        return Client(address, timeout=_SECONDS_TO_CONNECT, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError, TypeError, OverflowError):
        raise BadugiError(
            f"no Dask scheduler answers at {address!r}: start one with `dask scheduler`, "
            "and give the address that it prints, such as tcp://127.0.0.1:8786"
        ) from None


def _wait_for(future: Any, client: Any, address: str) -> PartOutcome:
    last_had_workers = time.monotonic()
    while True:
        with suppress(TimeoutError):
            outcome: PartOutcome = future.result(timeout=1)
            return outcome
        if client.nthreads():
            last_had_workers = time.monotonic()
        elif time.monotonic() - last_had_workers > _SECONDS_WITHOUT_WORKERS:
            raise BadugiError(
                f"the scheduler has no workers: start some with `dask worker {address}`"
            )


def _play(match: str, version: str, part: MatchPart) -> PartOutcome:
    if version != __version__:  # the same seed would deal other cards
        mismatch = f"a Dask worker has badugi {__version__}: install {version} on them all"
        return PartOutcome(failure=BadugiError(mismatch))
    return _pools.setdefault(match, BotProcessPool()).play(part, PartOutcome())


def _close_pool(match: str) -> None:
    if pool := _pools.pop(match, None):
        pool.close()
