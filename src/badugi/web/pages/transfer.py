"""A visitor's deals, in and out as files."""

from typing import Annotated

from fastapi import APIRouter, Depends, HTTPException, Query, Request
from fastapi.responses import StreamingResponse

from badugi.history.writing import Format
from badugi.store import deals
from badugi.web.review import files
from badugi.web.visitors import TheRoom, Visitor

router = APIRouter()
Chosen = Annotated[deals.Filter, Depends()]


@router.post("/api/upload/review")
async def upload(
    request: Request,
    room: TheRoom,
    visitor: Visitor,
    name: Annotated[str, Query(max_length=1000)] = "text",
) -> StreamingResponse:
    """The body is one file. The answer tells how it goes, a line of JSON at a time."""
    file = await files.receive(request, room.store.path.parent)
    steps = files.importing(room.store, visitor, file, name)
    return StreamingResponse(files.by_turns(steps), media_type="application/x-ndjson")


@router.get("/api/review/export")
def export(to: Format, chosen: Chosen, room: TheRoom, visitor: Visitor) -> StreamingResponse:
    count = deals.total(room.store, visitor, chosen)[0]
    if not count:
        raise HTTPException(404, "you have no such deals to export")
    name = "badugi-deals"
    if count == 1:
        name = f"badugi-{deals.page(room.store, visitor, chosen, 1)[0].key[:8]}"
    suffix = "txt" if to == "stars" else "phh" if count == 1 else "phhs"
    steps = files.exporting(deals.records(room.store, visitor, chosen), to)
    headers = {"Content-Disposition": f'attachment; filename="{name}.{suffix}"'}
    return StreamingResponse(files.by_turns(steps), headers=headers, media_type="text/plain")
