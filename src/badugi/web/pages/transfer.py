"""A visitor's deals, in and out as files."""

from collections.abc import AsyncIterator, Iterable
from typing import Annotated

from fastapi import APIRouter, HTTPException, Query, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse

from badugi.history.formats import FORMATS, FormatName
from badugi.store import deals
from badugi.web.review import files
from badugi.web.review.stored import Chosen, StoredDeal
from badugi.web.runner import Work
from badugi.web.visitors import TheRoom, Visitor

router = APIRouter()
STREAMED = (files.ImportProgress, files.ImportFailure)


@router.post("/api/upload/review")
async def upload(
    request: Request,
    room: TheRoom,
    work: Work,
    name: Annotated[str, Query(max_length=1000)] = "text",
) -> StreamingResponse:
    """The body is one file. The answer tells how it goes, a line of JSON at a time."""
    file = await files.receive(request, room.store.path.parent)
    lines = files.importing(work, room.store, file, name)
    return StreamingResponse(lines, media_type="application/x-ndjson")


@router.get("/api/review/export")
async def export(
    to: FormatName, chosen: Chosen, room: TheRoom, visitor: Visitor, work: Work
) -> StreamingResponse:
    """The visitor's chosen deals as a download, or a 404 if there is none."""
    first_two = await run_in_threadpool(deals.places, room.store, visitor, chosen, 2)
    if not first_two:
        raise HTTPException(404, "you have no such deals to export")
    if len(first_two) == 1:
        name = f"badugi-{first_two[0].key[:8]}{FORMATS[to].suffix_for_one}"
        deal = StoredDeal(room.store.path, visitor, first_two[0].key)
        texts: Iterable[str] | AsyncIterator[str] = [await work.run(files.lone_file, deal, to)]
    else:
        name = f"badugi-deals{FORMATS[to].suffix_for_many}"
        texts = await files.exporting(work, room.store.path, chosen, to)
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return StreamingResponse(texts, headers=headers, media_type="text/plain")
