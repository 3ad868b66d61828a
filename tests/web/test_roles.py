"""Each line of roles.txt, tried in every role on an open site and on a closed one.

A request is let in unless it gets a 403 or a 404, or its socket is closed with a reason. The store
takes no write from a POST, so the site stays as it is, whatever is let in.
"""

import json
import re
from concurrent.futures import Future
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple
from unittest.mock import patch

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
    assert missing_and_stale(client.app) == ([], []), "see the top of tests/web/roles.txt"


def test_a_new_route_is_missed(client):
    client.app.post("/api/new/{id}")(lambda id: None)
    client.app.websocket("/api/new/socket")(lambda: None)
    assert {"POST /api/new/{}", "WS /api/new/socket"} <= {*missing_and_stale(client.app)[0]}


class IdleRunner:
    """It spares the work of one who may ask for it. Another's job runs, since it may refuse."""

    is_wanted = True

    async def run(self, visitor, call, at_table=False):
        if self.is_wanted:
            raise HTTPException(409, "the job would have been run")
        return call()


def made(browser, path, **body):
    answer = browser.post(path, json=body)
    assert answer.status_code == 200, answer.text
    return answer.json()


def populate(client):
    """Gives a browser for each role, and the examples for the table's addresses."""
    owner = make_owner(client)
    stranger, member, organiser, barred = (person(client, it) for it in ("Sam", "Mo", "Orla", "Bo"))
    for each in (member, organiser, barred):
        made(owner, f"/api/owner/profiles/{each.id}", is_invited=True)

    signed_out = guest(client)
    made(signed_out, "/api/recover", code=organiser.recovery_code)
    assert signed_out.get("/api/profile").json()["profile"]["name"] == "Orla"
    made(organiser, "/api/profile/sign-out", device=last_device(organiser))

    table, (record,) = made(member, "/api/tables", name="Mo")["id"], played(1)
    change = deals.insertion(member.visitor, record, "room", table, 1)
    client.app.state.room.store.write([change]).result()
    examples = {
        "file": "logo.svg",
        "page": "owner",
        "profile": stranger.id,
        "table": table,
        "tournament": made(member, "/api/tournaments", name="Mo", entrants=2)["id"],
        "deal": record.key,
        "number": 1,
    }
    made(owner, f"/api/owner/profiles/{barred.id}", is_barred=True)
    browsers = stranger, guest(client), member, organiser, owner, barred, signed_out
    return dict(zip(ROLES, browsers, strict=True)), examples


def last_device(browser):
    return browser.get("/api/profile").json()["devices"][-1]["id"]


@pytest.fixture(scope="module")
def world(tmp_path_factory):
    with Store(tmp_path_factory.mktemp("roles")) as store:
        app = create_app(Room(store, Clock()), Network(), IdleRunner())
        with TestClient(app, base_url="http://localhost") as client:
            browsers, examples = populate(client)
            with socket_of(browsers["member"], f"/api/tables/{examples['table']}/socket") as seat:
                seat.receive_json()  # the table stays awake
                yield browsers, examples


@contextmanager
def refusing_writes(store):
    """Gives a mock that counts them."""
    refused = Future()
    refused.set_exception(StoreError("the write would have been made"))
    with patch.object(store, "write", return_value=refused) as write:
        yield write


def is_let_in(browser, method, address, body):
    if method == "WS":
        with socket_of(browser, address) as socket:
            socket.send_text("ping")
            return socket.receive_json()["type"] != "closed"
    if method != "POST":
        return is_admission(browser.request(method, address, follow_redirects=False))
    with refusing_writes(browser.app.state.room.store) as write:
        answer = browser.post(address, json=json.loads(body))
    return is_admission(answer) or write.called


def is_admission(answer):
    assert answer.status_code < 500, answer.text
    return answer.status_code not in (403, 404)


@pytest.mark.parametrize("rule", TABLE)
@pytest.mark.parametrize("site", ["open", "closed"])
def test_each_role_is_let_in_or_refused(world, site, rule):
    (browsers, examples), (marks, rows) = world, TABLE[rule]
    owner, faults = browsers["owner"], []
    made(owner, f"/api/owner/{'open' if site == 'open' else 'close'}", staying="invited")
    for row in rows:
        request = [EXAMPLE.sub(lambda name: str(examples[name[1]]), part) for part in row]
        for role, mark in zip(ROLES, marks[site], strict=True):
            owner.app.state.runner.is_wanted = is_wanted = {"+": True, "-": False}[mark]
            if is_let_in(browsers[role], *request) != is_wanted:
                verdict = "refused" if is_wanted else "LET IN"
                faults.append(f"{row.method} {row.address}: {role} is {verdict}")
    assert not faults, "\n".join(faults)
