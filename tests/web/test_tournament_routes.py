"""Tournaments over HTTP and WebSockets."""

import csv

import pytest

from badugi.store.backups import back_up
from badugi.store.database import Store
from badugi.store.tournaments import load


def post(client, path, **body):
    return client.post(f"/api/{path}", json=body).raise_for_status().json()


def until(socket, is_wanted):
    while not is_wanted(frame := socket.receive_json()):
        pass
    return frame


def test_a_host_edits_the_schedule_and_downloads_the_results(client):
    schedule = post(client, "tournaments/schedule", entrants=4, minutes=30)
    schedule["stack"] = 7000
    fields = {"entrants": 4, "bots": 1, "schedule": schedule, "prizes": [7, 2.5], "start": "now"}
    id = post(client, "tournaments", name="=Ann()", title="Friday", **fields)["id"]
    with client.websocket_connect(f"ws://localhost/api/tables/{id}/socket") as socket:
        until(socket, lambda frame: frame["deal"])
        socket.send_json({"type": "remove", "id": 1, "player": 1})
        state = until(socket, lambda frame: frame["type"] == "state" and frame["table"]["ended"])
        while state["tournament"]["status"] == "running":
            if state["options"]:
                fold = {"action": "fold" if state["options"]["call"] else "check"}
                socket.send_json({"type": "act", "id": 2, "turn": state["deal"]["turn"], **fold})
            state = until(socket, lambda frame: frame["type"] == "state")
    text = client.get(f"/api/tournaments/{id}/results.csv").content.decode("utf-8-sig")
    heading, ann, bot = csv.reader(text.splitlines())
    assert heading == ["Place", "Player", "Prize", "Chips", "Bot"]
    assert (ann[:2], float(ann[2]), bot[:3]) == (["1", "'=Ann()"], 7, ["2", "Otter", "2.5"])
    assert int(ann[3]) + int(bot[3]) == 14_000
    (listed,) = client.get("/api/tables").json()["tables"]
    assert (listed["name"], listed["tournament"]["place"]) == ("Friday", 1)
    for table, count in [(id, 1), ("another", 0)]:
        exported = client.get(f"/api/review/export?to=stars&table={table}").text
        assert exported.count("Tournament #") == count


def test_the_sockets_for_a_page_and_for_calls(client):
    id, cash = (
        post(client, "sit-and-go", name="Ann")["id"],
        post(client, "tables", name="Ann")["id"],
    )
    with client.websocket_connect("ws://localhost/api/calls/socket") as socket:
        assert until(socket, lambda frame: frame["calls"])["calls"][0]["id"] == id
    with client.websocket_connect(f"ws://localhost/api/tournaments/{id}/socket") as socket:
        assert socket.receive_json()["entry"]["name"] == "Ann"
    with client.websocket_connect(f"ws://localhost/api/tournaments/{cash}/socket") as socket:
        assert socket.receive_json() == {
            "type": "closed",
            "reason": "this game is not a tournament",
        }
    assert "no person is left" in client.post(f"/api/tournaments/{id}/rematch").json()["error"]


@pytest.mark.parametrize(
    ("part", "harm", "told"),
    [
        ("director", "'x'", "is damaged"),
        ("tournament", "json_set(state, '$.version', 99)", "newer version"),
        ("chat 1", "'[{'", None),
    ],
)
def test_a_damaged_tournament_says_so(client, part, harm, told):
    id = post(client, "tournaments", name="Ann", entrants=9)["id"]
    sql = f"UPDATE tournament_parts SET state = {harm} WHERE name = ?"
    assert client.app.state.room.store.write([(sql, [part])]).result() == 1
    assert len(client.get("/api/tables").json()["tables"]) == (told is None)
    assert told is None or told in client.get(f"/t/{id}").text


def test_a_salvage_keeps_tournaments(client, tmp_path):
    id, store = (
        post(client, "tournaments", name="Ann", entrants=9)["id"],
        client.app.state.room.store,
    )
    (tmp_path / "saved").mkdir()
    back_up(store.path.parent, tmp_path / "saved" / store.path.name, salvage=True)
    with Store(tmp_path / "saved") as saved:
        assert load(saved, id) == load(store, id) != {}
