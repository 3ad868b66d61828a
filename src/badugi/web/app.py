"""The site, put together."""

import mimetypes
from html import escape

from fastapi import FastAPI, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from fastapi.staticfiles import StaticFiles
from starlette.exceptions import HTTPException

from badugi.errors import BadugiError
from badugi.room.clubs.directory import NEW_CLUBS_A_MINUTE, NEW_CLUBS_AT_ONCE, Clubs
from badugi.room.owner import Site
from badugi.room.profiles.codes import Tries
from badugi.room.profiles.directory import NEW_PROFILES_A_MINUTE, NEW_PROFILES_AT_ONCE, Profiles
from badugi.room.room import Room
from badugi.room.timing import allowances
from badugi.web import pages
from badugi.web.gate import Gate
from badugi.web.guard import Guard
from badugi.web.network import Network
from badugi.web.open_sockets import OpenSockets
from badugi.web.pages.room import NEW_TABLES_A_MINUTE, NEW_TABLES_AT_ONCE
from badugi.web.runner import Runner
from badugi.web.shell import STATIC, page
from badugi.web.turnstile import Turnstile
from badugi.web.visitors import Visitors
from badugi.words.grammar import capital


def create_app(room: Room, network: Network, runner: Runner) -> FastAPI:
    mimetypes.add_type("text/javascript", ".js")  # some Windows machines say text/plain
    app = FastAPI(openapi_url=None)
    app.state.room, app.state.network, app.state.runner = room, network, runner
    app.state.profiles = Profiles(room.store, room.clock)
    app.state.tries, app.state.sockets = Tries(room.clock), OpenSockets()
    app.state.new_profiles = allowances(room.clock, NEW_PROFILES_A_MINUTE, NEW_PROFILES_AT_ONCE)
    app.state.new_tables = allowances(room.clock, NEW_TABLES_A_MINUTE, NEW_TABLES_AT_ONCE)
    app.state.site = Site(room.store, room.clock, app.state.profiles)
    app.state.clubs = Clubs(room)
    app.state.new_clubs = allowances(room.clock, NEW_CLUBS_A_MINUTE, NEW_CLUBS_AT_ONCE)
    app.add_middleware(Turnstile)
    app.add_middleware(Gate, site=app.state.site)
    app.add_middleware(Visitors, profiles=app.state.profiles, sockets=app.state.sockets)
    app.add_middleware(Guard, public_url=network.public_url)
    for error in (BadugiError, RequestValidationError, HTTPException):
        app.add_exception_handler(error, _refuse)
    for module in pages.modules():
        app.include_router(module.router)
    app.mount("/static", StaticFiles(directory=STATIC))
    return app


async def _refuse(request: Request, error: Exception) -> Response:
    """One clear line: as JSON for a program, as a page for a person."""
    status, reason = 400, str(error)
    if isinstance(error, HTTPException):
        status, reason = error.status_code, error.detail
    elif isinstance(error, RequestValidationError):
        first = error.errors()[0]
        reason = first["msg"].removeprefix("Value error, ")
        if first["type"] != "value_error":  # ours need no introduction
            reason = f"{first['loc'][-1]}: {reason}"
    if request.url.path.startswith(("/api/", "/static/")):
        return JSONResponse({"error": reason}, status)
    body = (
        f'<div class="narrow stack"><h1>Sorry</h1><p>{escape(capital(reason))}.</p>'
        '<p><a class="button primary" href="/">Back to the card room</a></p></div>'
    )
    return page("error/error", "Sorry", body=body, status=status)
