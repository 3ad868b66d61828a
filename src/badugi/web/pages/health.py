"""Whether the room can do its work, for a monitor or a proxy."""

import asyncio
from concurrent.futures import Future
from functools import lru_cache

from fastapi import APIRouter
from fastapi.responses import JSONResponse

from badugi.store import health
from badugi.store.database import Store, StoreError
from badugi.web.visitors import TheRoom

PATIENCE_SECONDS = 10
router = APIRouter(include_in_schema=False)


@router.api_route("/healthz", methods=["GET", "HEAD"])
async def healthz(room: TheRoom) -> JSONResponse:
    """200 if the database can be read and written, or else 503 with the reason."""
    trial = asyncio.wrap_future(_trial(room.store, int(room.clock.now())))
    try:
        await asyncio.wait_for(trial, PATIENCE_SECONDS)
    except StoreError as error:
        return JSONResponse({"ok": False, "error": str(error)}, 503)
    except TimeoutError:
        return JSONResponse({"ok": False, "error": "the database does not answer"}, 503)
    return JSONResponse({"ok": True})


@lru_cache(1)
def _trial(store: Store, second: int) -> Future[int]:
    """All who ask in one second share an answer, so that no crowd keeps the disk busy."""
    return health.try_out(store)
