"""A visitor's deals, in and out as files."""

from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Query, Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import StreamingResponse

from badugi.history.formats import FORMATS, FormatName
from badugi.store import deals
from badugi.web.review import files
from badugi.web.runner import Work
from badugi.web.visitors import TheRoom, Visitor

router = APIRouter()
STREAMED = (files.ImportProgress, files.ImportFailure)
Chosen = Annotated[deals.Filter, Depends()]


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
    first_two = await run_in_threadpool(deals.page, room.store, visitor, chosen, 2)
    if not first_two:
        raise HTTPException(404, "you have no such deals to export")
    is_lone = len(first_two) == 1
    if is_lone:
        name = f"badugi-{first_two[0].key[:8]}{FORMATS[to].suffix_for_one}"
    else:
        name = f"badugi-deals{FORMATS[to].suffix_for_many}"
    texts = await files.exporting(work, room.store.path, chosen, to, is_lone=is_lone)
    headers = {"Content-Disposition": f'attachment; filename="{name}"'}
    return StreamingResponse(texts, headers=headers, media_type="text/plain")
