"""The same match on Dask distributed. Each of its threads drives a worker of our own."""

import time
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import CancelledError
from contextlib import suppress
from itertools import islice
from typing import Any
from uuid import uuid4

from badugi import __version__
from badugi.arena.blocks import Block, Rotation
from badugi.arena.crew import AHEAD, Crew, Played
from badugi.errors import BadugiError

_TO_CONNECT = 5  # seconds
_WITHOUT_WORKERS = 30  # seconds
_crews: dict[str, Crew] = {}  # on a Dask worker, by match: a new one must load the bots anew


def play_on_cluster(blocks: Iterator[Block], address: str) -> Generator[list[Rotation], None, None]:
    """The rotations in their order. Dask itself plays a lost worker's blocks again elsewhere."""
    client, match = _connect(address), uuid4().hex
    from distributed import KilledWorker

    queue: deque[Any] = deque()
    try:
        while True:
            room = AHEAD * max(1, sum(client.nthreads().values())) - len(queue)
            for block in islice(blocks, max(0, room)):
                first = block.rotations[0]
                key = f"badugi-{match}-{first}"
                queue.append(
                    client.submit(_play, match, __version__, block, key=key, priority=-first)
                )
            if not queue:
                return
            played = _wait_for(queue.popleft(), client, address)
            yield played.rotations
            if played.failure:
                raise played.failure
    except ImportError as error:
        raise BadugiError(f"install badugi on every Dask worker: {error}") from None
    except KilledWorker:
        raise BadugiError("Dask's workers keep dying on one block: see their logs") from None
    except (CancelledError, OSError):
        raise BadugiError(f"lost the Dask scheduler at {address}: start it again") from None
    finally:
        with suppress(Exception):  # if the scheduler is gone, idle workers end by themselves
            if client.status == "running":
                client.cancel(list(queue))
                client.run(_dismiss, match, on_error="ignore")
        client.close()


def _connect(address: str) -> Any:
    if not address.strip():
        raise BadugiError("the scheduler's address is empty: give one such as tcp://127.0.0.1:8786")
    try:
        from distributed import Client
    except ImportError:
        raise BadugiError("a scheduler needs Dask: pip install 'badugi[cluster]'") from None
    try:
        return Client(address, timeout=_TO_CONNECT, set_as_default=False)  # type: ignore[no-untyped-call]
    except (OSError, ValueError, TypeError, OverflowError):
        raise BadugiError(
            f"no Dask scheduler answers at {address!r}: start one with `dask scheduler`, "
            "and give the address that it prints, such as tcp://127.0.0.1:8786"
        ) from None


def _wait_for(future: Any, client: Any, address: str) -> Played:
    staffed_at = time.monotonic()
    while True:
        with suppress(TimeoutError):
            played: Played = future.result(timeout=1)
            return played
        if client.nthreads():
            staffed_at = time.monotonic()
        elif time.monotonic() - staffed_at > _WITHOUT_WORKERS:
            raise BadugiError(
                f"the scheduler has no workers: start some with `dask worker {address}`"
            )


def _play(match: str, version: str, block: Block) -> Played:
    if version != __version__:  # the same seed would deal other cards
        mismatch = f"a Dask worker has badugi {__version__}: install {version} on them all"
        return Played(failure=BadugiError(mismatch))
    return _crews.setdefault(match, Crew()).play(block, Played())


def _dismiss(match: str) -> None:
    if crew := _crews.pop(match, None):
        crew.dismiss()
