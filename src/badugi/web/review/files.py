"""Deals in and out as files. The runner does a batch at a time, so others get their turns."""

import asyncio
import tempfile
from collections import Counter
from collections.abc import AsyncIterator, Callable
from contextlib import closing, suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import IO, Literal, NamedTuple, NotRequired, TypeVar, TypeVarTuple

from fastapi import HTTPException, Request
from fastapi.concurrency import run_in_threadpool
from pydantic_core import to_json
from starlette.requests import ClientDisconnect
from typing_extensions import TypedDict

from badugi.errors import BadugiError
from badugi.history import Record, Skip
from badugi.history.duplicates import SeenDeals
from badugi.history.formats import FORMATS, FormatName
from badugi.history.reading import BLOCK, FileReader
from badugi.store import deals, quota
from badugi.store.database import Change, Store, StoreReader
from badugi.web.review.stored import StoredDeal
from badugi.web.runner import Busy, Errands
from badugi.web.worker import Unwanted

MAX_UPLOAD = 2**30
MOST_SKIPS_TOLD = 1000  # of each kind, so that other games cannot crowd out a broken deal
_LEAST_WRITE = 2**22  # bytes: a trip to another thread costs more than a small write
_SECONDS_BEFORE_RETRY = 0.5

_Result = TypeVar("_Result")
_Arguments = TypeVarTuple("_Arguments")


class ImportProgress(TypedDict):
    """The counts for a file so far, and the skips that are new since the last line."""

    added: int
    known: int
    skipped: int
    share: float
    skips: list[Skip]
    done: NotRequired[Literal[True]]


class ImportFailure(TypedDict):
    """The last line of an import that could not go on. What was added is kept."""

    error: str


async def receive(request: Request, folder: Path) -> IO[bytes]:
    """The request's body, in a file that vanishes when it is closed.

    Raises `HTTPException` if it is too large, breaks off, or does not fit on the disk.
    """
    stated = request.headers.get("content-length", "")
    _check_size(int(stated) if stated.isdecimal() else 0, 0, folder)
    file = tempfile.TemporaryFile(dir=folder)  # noqa: SIM115 (`importing` closes it)
    try:
        pending = bytearray()
        async for chunk in request.stream():
            pending += chunk
            if len(pending) >= _LEAST_WRITE:
                await run_in_threadpool(_append, file, pending, folder)
                pending.clear()
        await run_in_threadpool(_append, file, pending, folder)
        await run_in_threadpool(file.flush)
    except BaseException as error:
        file.close()
        if isinstance(error, ClientDisconnect):
            raise HTTPException(400, "the file broke off on its way here") from None
        if isinstance(error, OSError):
            raise HTTPException(507, f"the server cannot hold the file: {error.strerror}") from None
        raise
    return file


def _append(file: IO[bytes], data: bytearray, folder: Path) -> None:
    """The disk is looked at again each time, since other files may be arriving too."""
    _check_size(file.tell() + len(data), file.tell(), folder)
    file.write(data)


def _check_size(size: int, on_disk: int, folder: Path) -> None:
    if size > MAX_UPLOAD:
        raise HTTPException(413, f"a file may hold up to {MAX_UPLOAD / 2**30:g} GiB: split this")
    if not quota.has_room(folder, 3 * size - on_disk):  # once as it comes, and twice as deals
        raise HTTPException(507, "the server's disk has no room for this file")


async def importing(
    work: Errands, store: Store, file: IO[bytes], name: str
) -> AsyncIterator[bytes]:
    """Add a file's deals to the visitor's, and close the file.

    Gives a line of JSON for each batch, an `ImportProgress`. The last has `done`, or else is an
    `ImportFailure`, since it is too late for a status once the answer has begun.
    """
    size = file.tell() or 1
    file.seek(0)
    progress = ImportProgress(added=0, known=0, skipped=0, share=0, skips=[])
    kinds = Counter[str]()
    with file, tempfile.TemporaryDirectory(prefix="badugi-", ignore_cleanup_errors=True) as scratch:
        job, reader = _Import(work.visitor, seen=Path(scratch, "seen.sqlite3")), FileReader(name)
        try:
            while not reader.is_done:
                block = await run_in_threadpool(file.read, BLOCK)
                if progress["share"]:  # the file is under way
                    reader, found = await _run_patiently(work, job.read, reader, block)
                else:
                    reader, found = await work.run(job.read, reader, block)
                added = await _insert(store, work.visitor, found.insertions)
                progress["added"] += added
                progress["known"] += len(found.insertions) - added + found.repeats
                progress["skipped"] += len(found.skips)
                progress["share"] = file.tell() / size
                progress["skips"] = _first_of_their_kinds(found.skips, kinds)
                if found.insertions or found.repeats or found.skips:
                    yield _line(progress)
        except HTTPException as error:
            yield _line(ImportFailure(error=error.detail))
        except BadugiError as error:
            yield _line(ImportFailure(error=str(error)))
        else:
            yield _line({**progress, "share": 1, "skips": [], "done": True})


def _first_of_their_kinds(skips: list[Skip], kinds: Counter[str]) -> list[Skip]:
    """Count these skips into `kinds`, and give those that are still to be told."""
    told = []
    for skip in skips:
        kinds[skip.code] += 1
        if kinds[skip.code] <= MOST_SKIPS_TOLD:
            told.append(skip)
    return told


def _line(news: ImportProgress | ImportFailure) -> bytes:
    return to_json(news) + b"\n"


class _BatchRead(NamedTuple):
    insertions: list[Change]
    """For the server to write, since a worker of low priority must not hold the write lock."""
    repeats: int
    """Deals that came earlier in the same file."""
    skips: list[Skip]


@dataclass(frozen=True)
class _Import:
    """One file's import, for a worker. Any worker can take the next block."""

    owner: str
    seen: Path

    def read(self, reader: FileReader, block: bytes) -> tuple[FileReader, _BatchRead]:
        """The reader comes back too, since the worker's is a copy."""
        with closing(SeenDeals(str(self.seen))) as seen:
            items = reader.feed(block, seen)
        records = [item for item in items if isinstance(item, Record)]
        skips = [item for item in items if isinstance(item, Skip) and item.code != "duplicate"]
        insertions = [deals.insertion(self.owner, record, "import") for record in records]
        return reader, _BatchRead(insertions, len(items) - len(records) - len(skips), skips)


async def _insert(store: Store, owner: str, insertions: list[Change]) -> int:
    """Gives how many deals were new. The writes are small, since live tables wait behind them."""
    added = 0
    for first in range(0, len(insertions), deals.BATCH):
        changes = [*insertions[first : first + deals.BATCH], quota.check(store, owner)]
        added += await asyncio.wrap_future(store.write(changes))
    return added


def lone_file(deal: StoredDeal, to: FormatName) -> str:
    """A job for the runner: one deal, as a file of its own."""
    return FORMATS[to].write(deal.read())


async def exporting(
    work: Errands, database: Path, chosen: deals.Filter, to: FormatName
) -> AsyncIterator[str]:
    """The text of the visitor's chosen deals, the oldest first.

    A damaged deal leaves a note in its place, and one that is deleted meanwhile is left out.
    The first batch is made before this returns, so that a refusal can still have a status.
    """
    job = _Export(StoreReader(database), work.visitor, replace(chosen, order="oldest"), to)

    async def texts(batch: _Exported) -> AsyncIterator[str]:
        with suppress(Unwanted):
            yield batch.text
            while batch.goes_on_from:
                batch = await _run_patiently(work, job.write, batch.written, batch.goes_on_from)
                yield batch.text

    return texts(await work.run(job.write, 0, None))


class _Exported(NamedTuple):
    text: str
    written: int
    """How many deals, with those of the earlier batches."""
    goes_on_from: deals.Place | None
    """None in the last batch."""


@dataclass(frozen=True)
class _Export:
    """One file's export, for a worker."""

    store: StoreReader
    owner: str
    chosen: deals.Filter
    to: FormatName

    def write(self, written: int, start: deals.Place | None) -> _Exported:
        """The batch beyond `start`, once so many deals are `written`."""
        places = deals.places(self.store, self.owner, self.chosen, deals.BATCH, start)
        texts = []
        for found in deals.load(self.store, self.owner, places):
            if isinstance(found, Record):
                written += 1
                texts.append(FORMATS[self.to].write_entry(found, written))
            else:
                texts.append(f"# Left out: the deal with the key {found.key}: {found.reason}.\n\n")
        is_last = len(places) < deals.BATCH
        return _Exported("".join(texts), written, None if is_last else places[-1])


async def _run_patiently(
    work: Errands, job: Callable[[*_Arguments], _Result], *arguments: *_Arguments
) -> _Result:
    """A file that is under way waits for room in the queue, where a new one would be refused."""
    while True:
        try:
            return await work.run(job, *arguments)
        except Busy:
            await asyncio.sleep(_SECONDS_BEFORE_RETRY)
