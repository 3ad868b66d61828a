"""`/healthz` says yes only while the database can be read and written."""

import itertools
import threading

import pytest

from badugi.room.timing import Clock
from badugi.web.pages import health


@pytest.fixture
def store(client, monkeypatch):
    """With a second between any two requests."""
    seconds = itertools.count()
    monkeypatch.setattr(Clock, "now", lambda _: next(seconds))
    return client.app.state.room.store


def complaint(client):
    answer = client.get("/healthz")
    assert (answer.status_code, answer.json()["ok"]) == (503, False)
    return answer.json()["error"]


def test_a_sound_room_says_so_with_no_cookie(client):
    answer = client.get("/healthz")
    assert (answer.status_code, answer.json()) == (200, {"ok": True})
    assert "Set-Cookie" not in answer.headers
    assert client.head("/healthz").status_code == 200


def test_it_fails_while_nothing_can_be_written(client, store):
    store._connection.execute("PRAGMA query_only = ON")
    assert "cannot write to the database" in complaint(client)
    store._connection.execute("PRAGMA query_only = OFF")
    assert client.get("/healthz").status_code == 200


def test_it_fails_when_the_file_is_gone_and_tells_no_path(client, store):
    store.path.unlink()
    assert complaint(client) == "cannot read the database: unable to open database file"


def test_it_fails_while_the_writer_is_stuck(client, store, monkeypatch):
    monkeypatch.setattr(health, "PATIENCE_SECONDS", 0.01)
    freed = threading.Event()
    store.write([lambda _: freed.wait(60)])
    assert complaint(client) == "the database does not answer"
    freed.set()


def test_a_crowd_costs_one_write(client, store, monkeypatch):
    monkeypatch.setattr(Clock, "now", lambda _: 0)
    statements = []
    store._connection.set_trace_callback(statements.append)
    assert {client.get("/healthz").status_code for _ in range(5)} == {200}
    assert statements.count("COMMIT") == 1
