"""Each line of roles.txt, tried in every role on an open site and on a closed one.

A request is let in unless it gets a 403 or a 404, or its socket is closed with a reason. The store
takes no write from a POST, so the site stays as it is, whatever is let in.
"""

import asyncio
import json
import re
from concurrent.futures import Future
from pathlib import Path
from typing import NamedTuple
from unittest.mock import Mock, patch

import pytest
from fastapi import HTTPException
from fastapi.routing import iter_route_contexts
from fastapi.testclient import TestClient
from starlette.routing import Mount

from badugi.room.room import Room
from badugi.room.timing import Clock
from badugi.store import deals
from badugi.store.database import Store, StoreError
from badugi.web.app import create_app
from badugi.web.network import Network
from tests.store.test_deals import played
from tests.web.clubs import join, make_club, post
from tests.web.owners import make_owner
from tests.web.people import guest, person, socket_of

ROLES = ("stranger", "guest", "member", "organiser", "owner", "barred", "signed-out")
EXAMPLE = re.compile(r"\{(\w+)(?::\w+)?\}")


class Row(NamedTuple):
    method: str
    address: str
    body: str = "{}"


def read_table():
    """For each rule, by its heading: its marks on an open and on a closed site, and its rows."""
    text = Path(__file__).with_name("roles.txt").read_text("utf-8")
    preamble, *parts = re.split(r"^\[(.*)\]$", re.sub(r"(?m)^#.*", "", text), flags=re.MULTILINE)
    assert tuple(preamble.split()) == ROLES
    table = {}
    for heading, part in zip(parts[::2], parts[1::2], strict=True):
        lines = [line for line in part.splitlines() if line]
        marks = {site: signs for site, *signs in map(str.split, lines[:2])}
        table[heading] = marks, [Row(*line.split(maxsplit=2)) for line in lines[2:]]
    return table


TABLE = read_table()


def shape(method, address):
    return f"{method} {EXAMPLE.sub('{}', address.partition('?')[0])}"


def routes_of(app):
    for route in iter_route_contexts(app.routes):
        if isinstance(route.original_route, Mount):
            yield shape("GET", route.path + "/{file}")
        else:
            path = route.path or route.original_route.path
            yield from (shape(method, path) for method in route.methods or ["WS"])


def missing_and_stale(app):
    listed = {shape(row.method, row.address) for _, rows in TABLE.values() for row in rows}
    routes = set(routes_of(app))
    return sorted(routes - listed), sorted(listed - routes)


def test_every_route_is_in_the_table(client):
    missing, stale = missing_and_stale(client.app)
    assert not missing, "\n".join(["give these a line in tests/web/roles.txt:", *missing])
    assert not stale
    client.app.post("/api/new/{id}")(lambda id: None)
    client.app.websocket("/api/new/socket")(lambda: None)
    assert missing_and_stale(client.app) == (["POST /api/new/{}", "WS /api/new/socket"], [])


class IdleRunner:
    """It spares the work of one who may ask for it. Another's job runs, since it may refuse."""

    is_wanted = True

    async def run(self, visitor, call, at_table=False):
        if self.is_wanted:
            raise HTTPException(409, "the job would have been run")
        return call()


def populate(client):
    """Gives a browser for each role, and the examples for the table's addresses."""
    owner, stranger, signed_out = make_owner(client), person(client, "Sam"), guest(client)
    member, organiser, barred = (person(client, name) for name in ("Mo", "Orla", "Bo"))
    club = make_club(organiser)
    for each in (member, barred):
        join(organiser, each, club)
    post(organiser, f"clubs/{club}/members/{barred.id}/role", is_organiser=True)
    for each in (member, organiser, barred):
        post(owner, f"owner/profiles/{each.id}", is_invited=True, is_barred=each is barred)

    post(signed_out, "recover", code=organiser.recovery_code)
    _, lost = signed_out.get("/api/profile").json()["devices"]
    post(organiser, "profile/sign-out", device=lost["id"])

    browsers = stranger, guest(client), member, organiser, owner, barred, signed_out
    for browser in browsers:
        browser.cookie = "; ".join(f"{it.name}={it.value}" for it in browser.cookies.jar)
    return dict(zip(ROLES, browsers, strict=True)), make_examples(club, stranger, member, organiser)


def make_examples(club, stranger, member, organiser):
    table, (record,) = post(member, "tables", name="Mo")["id"], played(1)
    change = deals.insertion(member.visitor, record, "room", table, 1)
    member.app.state.room.store.write([change]).result()
    games, hosting = f"clubs/{club}/games", {"name": "Orla"}
    season = {"name": "Spring", "first_day": "2020-03-01", "last_day": "2020-05-31"}
    result = {"kind": "cash", "day": "2020-04-01", "lines": [{"name": "Mo", "won": 5}]}
    return {
        "file": "logo.svg",
        "page": "owner",
        "profile": member.id,
        "table": table,
        "tournament": post(member, "tournaments", name="Mo", entrants=2)["id"],
        "deal": record.key,
        "number": 1,
        "club": club,
        "strangers_club": make_club(stranger, "Another"),
        "feed": Path(post(member, f"clubs/{club}/feed")["path"]).stem,
        "members_table": post(organiser, games, table=hosting)["id"],
        "members_tournament": post(organiser, games, tournament=hosting | {"entrants": 2})["id"],
        "season": post(organiser, f"clubs/{club}/seasons", **season)["id"],
        "result": post(organiser, f"clubs/{club}/results", **result)["id"],
    }


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    with Store(tmp_path_factory.mktemp("roles")) as store:
        app = create_app(Room(store, Clock()), Network(), IdleRunner())
        with TestClient(app, base_url="http://localhost") as client:
            browsers, examples = populate(client)
            with socket_of(browsers["member"], f"/api/tables/{examples['table']}/socket") as seat:
                seat.receive_json()  # the table stays awake
                yield browsers, examples


async def answer_to(browser, method, address, body):
    """The status or, for a socket, the type of its first frame.

    The app is called directly, since thousands of requests by a client would take too long.
    """
    path, _, query = address.partition("?")
    body = body.encode() if method == "POST" else b""
    headers = {"host": "localhost", "content-type": "application/json", "cookie": browser.cookie}
    scope = {"type": "websocket"} if method == "WS" else {"type": "http", "method": method}
    scope |= {"scheme": "http", "path": path, "query_string": query.encode()}
    scope["headers"] = [(name.encode(), value.encode()) for name, value in headers.items()]
    incoming, answers = asyncio.Queue(), []
    first = "websocket.connect" if method == "WS" else "http.request"
    incoming.put_nowait({"type": first, "body": body})

    async def send(message):
        if "status" in message or "text" in message:
            answers.append(message.get("status") or json.loads(message["text"])["type"])
            incoming.put_nowait({"type": f"{scope['type']}.disconnect", "code": 1000})

    await browser.app(scope, incoming.get, send)
    return answers[0]


async def is_let_in(browser, method, address, body):
    store, no_write = browser.app.state.room.store, Future()
    no_write.set_exception(StoreError("the write would have been made"))
    write = Mock(return_value=no_write)
    with patch.object(store, "write", write if method == "POST" else store.write):
        answer = await answer_to(browser, method, address, body)
    assert answer not in range(500, 600), f"{method} {address}"
    return write.called or answer not in (403, 404, "closed")


async def find_faults(browsers, examples, marks, rows):
    faults = []
    for row in rows:
        request = [EXAMPLE.sub(lambda name: str(examples[name[1]]), part) for part in row]
        for (role, browser), mark in zip(browsers.items(), marks, strict=True):
            browser.app.state.runner.is_wanted = is_wanted = {"+": True, "-": False}[mark]
            if await is_let_in(browser, *request) != is_wanted:
                verdict = "refused" if is_wanted else "LET IN"
                faults.append(f"{row.method} {row.address}: {role} is {verdict}")
    return faults


@pytest.mark.parametrize("rule", TABLE)
@pytest.mark.parametrize("site", ["open", "closed"])
def test_each_role_is_let_in_or_refused(world, site, rule):
    (browsers, examples), (marks, rows) = world, TABLE[rule]
    owner = browsers["owner"]
    post(owner, "owner/open" if site == "open" else "owner/close", staying="invited")
    faults = owner.portal.call(find_faults, browsers, examples, marks[site], rows)
    assert not faults, "\n".join(faults)
