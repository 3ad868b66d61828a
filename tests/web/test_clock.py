"""The timetable behind the clock for real cards."""

import pytest

LEVEL = {"small_blind": 50, "big_blind": 100, "ante": 0, "length": 600, "break_seconds": 300}
SCHEDULE = {"limit": "fixed", "stack": 5000, "unit": "seconds", "levels": [LEVEL]}


def ask(client, **wanted):
    return client.post("/api/tournaments/timetable", json={"schedule": SCHEDULE, **wanted})


def test_levels_are_named_by_their_bets_and_go_on_rising(client):
    timetable = ask(client, entries=9, players_left=4).json()
    levels = [(each["name"], each["break_seconds"]) for each in timetable["levels"][:2]]
    assert levels == [("100/200", 300), ("150/300", 0)]
    assert (timetable["average_stack"], timetable["prizes"]) == (11_250, [50, 30, 20])


@pytest.mark.parametrize(
    ("wanted", "cause"),
    [
        ({"entries": 3, "players_left": 0}, "players left"),
        ({"prizes": [1, 2]}, "from first place down"),
        ({"schedule": SCHEDULE | {"stack": 10}}, "cannot pay the first big blind"),
    ],
)
def test_what_cannot_work_is_refused(client, wanted, cause):
    answer = ask(client, **wanted)
    assert answer.status_code == 400
    assert cause in answer.json()["error"]
