import pytest


def create(client):
    return client.post("/api/tables", json={"name": "Ann"}).raise_for_status().json()["id"]


@pytest.mark.parametrize(
    "harm", ["'x'", "'{}'", "CAST(x'ff' AS TEXT)", "json_set(state, '$.version', 99)"]
)
def test_a_damaged_table_costs_only_itself(client, harm):
    good, bad = create(client), create(client)
    changes = [(f"UPDATE tables SET state = {harm} WHERE id = ?", [bad])]
    changes.append(("REPLACE INTO chats VALUES (?, ?)", [good, "[{"]))
    client.app.state.room.store.write(changes).result()
    assert [table["id"] for table in client.get("/api/tables").json()["tables"]] == [good]
    assert client.get(f"/t/{good}").status_code == 200  # without its chat
    assert ("newer version" if "99" in harm else "is damaged") in client.get(f"/t/{bad}").text
