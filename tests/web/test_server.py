import asyncio
import csv
import socket
import sqlite3
from contextlib import closing

import pytest
from websockets import ConnectionClosed, InvalidStatus
from websockets.sync.client import connect

from tests.web.serving import ask, running
from tests.web.sockets import Player, new_table


def socket_url(site):
    return f"{site.replace('http', 'ws')}/api/tables/{new_table(site, 'ann')}/socket"


def test_other_sites_and_names_are_refused(site):
    elsewhere = "http://elsewhere.test"
    assert ask("GET", site, headers={"Host": "elsewhere.test"}).status_code == 400
    for origin, status in [(elsewhere, 403), ("null", 403), (site, 200)]:
        sent = ask("POST", f"{site}/api/tables", json={"name": "Ann"}, headers={"Origin": origin})
        assert sent.status_code == status
    with pytest.raises(InvalidStatus, match="403"):
        connect(socket_url(site), origin=elsewhere, proxy=None)


def test_pages_carry_the_policy_and_a_cookie_that_scripts_cannot_read(client):
    headers = client.get("/").headers
    assert (
        "default-src 'none'; script-src 'self'; style-src 'self'"
        in headers["Content-Security-Policy"]
    )
    assert "HttpOnly; SameSite=Lax" in headers["Set-Cookie"]


@pytest.mark.parametrize(
    ("fields", "status", "reason"),
    [
        ({"bots": ["book"]}, 400, "no level"),
        ({"bots": ["os:getcwd"]}, 400, "no level"),
        ({"bots": ["easy"] * 6}, 400, "the table is full"),
        ({"settings": {"seats": 9}}, 400, "seats: "),
        ({"settings": {"stack": 1}}, 400, "at least the big blind"),
        ({"name": "x" * 21}, 400, "1 to 20 characters"),
        ({"name": "x" * 70_000}, 413, "at most 65536 bytes"),
    ],
)
def test_bad_tables_are_refused(client, fields, status, reason):
    response = client.post("/api/tables", json={"name": "Ann", **fields})
    assert response.status_code == status
    assert reason in response.json()["error"]


@pytest.mark.parametrize("size", [5000, 100_000])
def test_a_huge_message_ends_the_connection(site, size):
    with connect(socket_url(site), proxy=None) as line:
        line.recv()
        line.send("x" * size)
        with pytest.raises(ConnectionClosed):
            [line.recv(timeout=10) for _ in range(2)]


def test_names_stay_text_in_the_ledger(site):
    names = ["=1+1", "@SUM(A1)", "-2", 'Zoë, "Z"']
    table_id = new_table(site, "ann")

    async def join():
        for number, name in enumerate(names):
            player = await Player.connect(site, table_id, f"guest{number}")
            await player.ask("join", name=name)
            await player.socket.close()

    asyncio.run(join())
    text = ask("GET", f"{site}/api/tables/{table_id}/ledger.csv").content.decode("utf-8-sig")
    rows = list(csv.reader(text.splitlines()))
    assert [row[0] for row in rows[2:]] == ["'=1+1", "'@SUM(A1)", "'-2", 'Zoë, "Z"']
    assert rows[1] == ["ann", "200", "0", "200", "0"]


def test_a_port_in_use_and_a_second_server_are_explained(cli, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        code, _, err = cli("serve", "--port", taken.getsockname()[1])
    assert (code, "is in use" in err) == (2, True)
    with running(tmp_path) as server:
        code, _, err = cli("serve", "--port", 0, "--data", tmp_path)
    assert (code, f"already running at {server.url}" in err) == (2, True)


@pytest.mark.parametrize("reason", ["newer version", "not a database"])
def test_a_database_that_is_not_ours_to_change_is_left_alone(cli, tmp_path, reason):
    path = tmp_path / "badugi.sqlite3"
    if reason == "newer version":
        with closing(sqlite3.connect(path)) as connection:
            connection.execute("PRAGMA user_version = 99")
    else:
        path.write_text("a letter " * 100)
    before = path.read_bytes()
    code, _, err = cli("serve", "--port", 0, "--data", tmp_path)
    assert (code, reason in err, path.read_bytes()) == (2, True, before)
