"""Deals in and out as files. One thread does it for everyone, a batch at a time, by turns."""

import asyncio
import shutil
import tempfile
import time
from collections import Counter
from collections.abc import AsyncIterator, Generator, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import asdict
from itertools import islice
from pathlib import Path
from typing import IO, TypeVar

from fastapi import HTTPException, Request
from fastapi.concurrency import run_in_threadpool
from starlette.requests import ClientDisconnect

from badugi.errors import BadugiError
from badugi.history import Record, Skip, read
from badugi.history.writing import Format, export_plainly
from badugi.store import deals
from badugi.store.database import Store
from badugi.store.encoding import to_json

MAX_UPLOAD = 2**30
SPARE_DISK = 2**26  # what an import leaves for the live tables
MOST_SKIPS_TOLD = 1000  # of each kind, so that other games cannot crowd out a broken deal

_T = TypeVar("_T")
_worker = ThreadPoolExecutor(1, "badugi-review")


async def by_turns(steps: Generator[str, None, None]) -> AsyncIterator[str]:
    """Take each step off the event loop. Stops, between steps, if the browser hangs up."""
    try:
        while text := await asyncio.wrap_future(_worker.submit(next, steps, "")):
            yield text
    finally:
        _worker.submit(steps.close)


async def receive(request: Request, folder: Path) -> IO[bytes]:
    """The request's body, in a file that vanishes when it is closed."""
    stated = request.headers.get("content-length", "")
    free = shutil.disk_usage(folder).free
    _check_size(int(stated) if stated.isdecimal() else 0, free)
    file = tempfile.TemporaryFile(dir=folder)  # noqa: SIM115 (`importing` closes it)
    try:
        size, pending = 0, bytearray()
        async for chunk in request.stream():
            _check_size(size := size + len(chunk), free)
            pending += chunk
            if len(pending) >= 2**22:  # a trip to another thread costs more than a small write
                await run_in_threadpool(file.write, pending)
                pending.clear()
        await run_in_threadpool(file.write, pending)
        await run_in_threadpool(file.flush)
    except BaseException as error:
        file.close()
        if isinstance(error, ClientDisconnect):
            raise HTTPException(400, "the file broke off on its way here") from None
        if isinstance(error, OSError):
            raise HTTPException(507, f"the server cannot hold the file: {error.strerror}") from None
        raise
    return file


def _check_size(size: int, free: int) -> None:
    if size > MAX_UPLOAD:
        raise HTTPException(413, f"a file may hold up to {MAX_UPLOAD / 2**30:g} GiB: split this")
    if 3 * size + SPARE_DISK > free:  # once as it comes, and up to twice as stored deals
        raise HTTPException(507, "the server's disk has no room for this file")


def importing(store: Store, owner: str, file: IO[bytes], name: str) -> Generator[str, None, None]:
    """A line of JSON for each batch: the totals so far, and its skips. The last has `done`."""
    size, totals = file.tell() or 1, {"added": 0, "known": 0, "skipped": 0}
    kinds = Counter[str]()
    file.seek(0)
    with file:
        try:
            for batch in _batches(read(file, name=name)):
                found = [item for item in batch if isinstance(item, Record)]
                added = deals.add(store, owner, _politely(found), "import")
                skips = [s for s in batch if isinstance(s, Skip) and s.code != "duplicate"]
                told = []
                for skip in skips:
                    kinds[skip.code] += 1
                    told += [asdict(skip)] if kinds[skip.code] <= MOST_SKIPS_TOLD else []
                totals["added"] += added
                totals["known"] += len(batch) - added - len(skips)
                totals["skipped"] += len(skips)
                yield to_json({**totals, "share": file.tell() / size, "skips": told}) + "\n"
        except BadugiError as error:  # too late for a status: the answer has begun
            yield to_json({"error": str(error)}) + "\n"
        else:
            yield to_json({**totals, "share": 1, "skips": [], "done": True}) + "\n"


def exporting(records: Iterable[Record], to: Format) -> Generator[str, None, None]:
    for texts in _batches(_politely(export_plainly(records, to=to))):
        yield "".join(texts)


def _batches(items: Iterator[_T]) -> Iterator[list[_T]]:
    while batch := list(islice(items, deals.BATCH)):
        yield batch


def _politely(items: Iterable[_T]) -> Iterator[_T]:
    """Offer the interpreter to other threads, which would wait 5 ms whenever they needed it."""
    for item in items:
        time.sleep(0)
        yield item
