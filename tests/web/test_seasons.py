"""Seasons, a club's results, and a profile's page, through their routes."""

import csv
import io
from datetime import datetime

import pytest

from badugi.room.stored_game import StoredGame
from badugi.store import results, seasons
from tests.room.outcomes import finished
from tests.web.clubs import join, make_club
from tests.web.people import guest, person

SPRING = {"name": "Spring", "first_day": "2025-03-01", "last_day": "2025-03-31"}


class Club:
    """Ann organises it, in New York, and Bob is a member."""

    def __init__(self, client):
        self.client, self.ann, self.bob = client, person(client, "Ann"), person(client, "Bob")
        self.id = make_club(self.ann, time_zone="America/New_York")
        join(self.ann, self.bob, self.id)
        self.api = f"/api/clubs/{self.id}"
        self.season = f"{self.api}/seasons/{self.post('seasons', SPRING)['id']}"

    def post(self, path, body):
        answer = self.ann.post(f"{self.api}/{path}", json=body)
        assert answer.status_code == 200, answer.text
        return answer.json()

    def add(self, *names, day="2025-03-10", **fields):
        lines = [{"name": name, "place": place} for place, name in enumerate(names, 1)]
        return self.post("results", {"kind": "tournament", "day": day, "lines": lines, **fields})

    def play(self, id, visitors, when="2025-03-10T20:00Z", **fields):
        game = finished(visitors, int(datetime.fromisoformat(when).timestamp()), **fields)
        game.club = self.id
        self.client.portal.call(StoredGame(self.client.app.state.room.store, id).write, game)

    def standings(self, query=""):
        rows = self.bob.get(self.season + query).json()["rows"]
        return [(row["rank"], row["name"], row["score"]) for row in rows]

    def sheet(self, name):
        text = self.bob.get(f"{self.season}/{name}.csv").content.decode("utf-8-sig")
        return list(csv.DictReader(io.StringIO(text)))


@pytest.fixture
def club(client):
    return Club(client)


def test_a_season_takes_its_days_from_the_clubs_clock(club):
    """New York is five hours behind at the start of March, and four at its end."""
    times = ["03-01T04:59", "03-01T05:00", "04-01T03:59", "04-01T04:00"]
    for time in times:
        club.play(time, {"Bob": club.bob.visitor, "Cy": "cy"}, f"2025-{time}Z")
    assert club.standings() == [(1, "Bob", 28), (2, "Cy", 20)]
    race = club.bob.get(club.season).json()["race"]
    assert race["days"] == ["2025-03-01", "2025-03-31"]
    assert [line["totals"] for line in race["lines"]] == [[14, 28], [10, 20]]
    assert club.ann.post(club.season, json={**SPRING, "last_day": "2025-04-01"}).is_success
    assert club.standings() == [(1, "Bob", 42), (2, "Cy", 30)]
    assert club.ann.post(f"{club.season}/delete").is_success
    assert club.bob.get(club.season).status_code == 404
    assert len(club.bob.get(f"{club.api}/results").json()["results"]) == len(times)


def test_real_cards_count_beside_the_rooms_games_until_they_are_struck(club):
    person(club.client, "Cy")  # who is no member, so the name is not theirs here
    club.play("game", {"Annie": club.ann.visitor, "Bob": club.bob.visitor})
    first = club.add("bob", "Cy", "Ann", entries=6)
    club.add("CY", "Di", day="2025-03-11")
    assert club.standings() == [(1, "Bob", 34), (2, "CY", 31), (3, "Ann", 28), (4, "Di", 10)]
    assert [line["profile"] for line in first["lines"]] == [club.bob.id, None, club.ann.id]

    for _ in range(2):
        club.post(f"results/{first['id']}/strike", {"is_struck": True})
    assert club.standings() == [(1, "Ann", 14), (1, "CY", 14), (3, "Bob", 10), (3, "Di", 10)]
    assert club.standings("?most=1") == [(1, "Ann", 14), (3, "Bob", 10)]
    club.post(f"results/{first['id']}/strike", {"is_struck": False})
    assert club.standings()[0] == (1, "Bob", 34)
    notes = club.bob.get(f"{club.api}/results/{first['id']}").json()["notes"]
    assert [(it["action"], it["organiser"]) for it in notes] == [
        ("added", "Ann"),
        ("struck", "Ann"),
        ("restored", "Ann"),
    ]
    assert club.bob.get(f"/api/players/{club.bob.id}").json()["tournaments"]["played"] == 1


def test_cash_is_counted_in_big_blinds(club):
    for blind, won in ((0.5, 12.25), (2, -9)):
        lines = [{"name": "Ann", "won": won}, {"name": "Bob", "won": -won}]
        club.add(kind="cash", lines=lines, big_blind=blind)
    assert club.standings() == [(1, "Ann", 20), (2, "Bob", -20)]
    assert club.standings("?kind=tournament") == []


def places(*numbers):
    return {"lines": [{"name": f"P{nth}", "place": it} for nth, it in enumerate(numbers)]}


def test_a_result_or_a_season_that_cannot_be_is_refused_with_its_cause(club):
    twice = [{"name": "Bob", "place": 1}, {"name": " BOB", "place": 2}]
    good = {"kind": "tournament", "day": "2025-03-10", **places(1, 2)}
    for change, cause in [
        (places(), "lists 1 to 500 players"),
        (places(1), "2 entries or more"),
        (places(1, 1, 2), "the next place is 3, not 2"),
        (places(1, 3), "need 3 entries, and there are 2"),
        (places(1, None), "P1 needs a place"),
        (places(0, 1), "place: Input should be greater"),
        ({"lines": twice}, "BOB is listed twice"),
        ({"lines": [{"name": "\u200b", "place": 1}]}, "a name has 1 to 20"),
        ({"kind": "cash"}, "P0 needs what they won"),
        ({"big_blind": 0}, "big_blind"),
        ({"day": "2025-02-30"}, "a date is written as"),
        ({"day": "2099-01-01"}, "has not come yet"),
    ]:
        assert cause in club.ann.post(f"{club.api}/results", json=good | change).json()["error"]
    endless = '{"kind": "cash", "day": "2025-03-10", "lines": [{"name": "A", "won": NaN}]}'
    headers = {"Content-Type": "application/json"}
    assert club.ann.post(f"{club.api}/results", content=endless, headers=headers).status_code == 400
    assert not club.bob.get(f"{club.api}/results").json()["results"]
    for change, cause in [
        ({"last_day": "2025-02-28"}, "cannot end before it begins"),
        ({"last_day": "9999-12-31"}, "2000 to 2099"),
        ({"name": " "}, "a season's name has 1 to 40"),
    ]:
        assert cause in club.ann.post(f"{club.api}/seasons", json=SPRING | change).json()["error"]


def test_the_limits_are_kept(club, monkeypatch):
    monkeypatch.setattr(seasons, "MAX_SEASONS", 1)
    monkeypatch.setattr(results, "MAX_ADDED", 1)
    monkeypatch.setattr(results, "MAX_NOTES", 2)
    strike = f"results/{club.add('Ann', 'Bob')['id']}/strike"
    club.post(strike, {"is_struck": True})
    for path, body, cause in [
        ("seasons", SPRING, "may have 1 seasons"),
        ("results", {"kind": "tournament", "day": "2025-03-10", **places(1, 2)}, "may add 1"),
        (strike, {"is_struck": False}, "changed 2 times"),
    ]:
        assert cause in club.ann.post(f"{club.api}/{path}", json=body).json()["error"]


def test_an_organiser_of_another_club_reaches_nothing_here(club):
    result, own = club.add("Ann", "Bob")["id"], f"/api/clubs/{make_club(club.bob)}"
    season = club.season.replace(club.api, own)
    assert (
        club.bob.post(f"{own}/results/{result}/strike", json={"is_struck": True}).status_code == 404
    )
    assert club.bob.post(season, json=SPRING).status_code == 404
    assert club.bob.post(f"{season}/delete").status_code == 404
    assert (
        club.bob.post(f"{club.api}/results/{result}/strike", json={"is_struck": True}).status_code
        == 403
    )
    assert club.standings() == [(1, "Ann", 14), (2, "Bob", 10)]


def test_a_deleted_profile_leaves_the_standings_whole(club):
    cy = person(club.client, "Cy")
    join(club.ann, cy, club.id)
    club.play("game", {"Cy": cy.visitor, "Bob": club.bob.visitor})
    club.add("Cy", "Bob")
    assert cy.post("/api/profile/delete", json={"name": "Cy"}).is_success
    assert club.standings() == [(1, "Former player", 28), (2, "Bob", 20)]
    assert club.bob.get(club.season).json()["rows"][0]["profile"] is None
    assert "Cy" not in club.bob.get(f"{club.api}/results").text
    assert club.bob.get(f"/p/{cy.id}").status_code == 404


@pytest.mark.slow
def test_the_spreadsheets_have_dates_and_lasting_ids_and_keep_names_as_text(club):
    club.play(
        "secret",
        {"Bob": club.bob.visitor, "=1+1": "a-guests-id"},
        "2025-03-02T02:00Z",
        title="@home",
    )
    club.post(f"results/{club.add('Ann', 'Di')['id']}/strike", {"is_struck": True})
    before = club.sheet("standings")
    assert club.bob.post("/api/profile/name", json={"name": "Robert"}).is_success
    lines, totals = club.sheet("results"), club.sheet("standings")
    columns = "Date", "Game", "Player", "Place", "Points", "Real cards", "Struck"
    assert [tuple(line[it] for it in columns) for line in lines] == [
        ("2025-03-01", "'@home", "Robert", "1", "14", "no", "no"),
        ("2025-03-01", "'@home", "'=1+1", "2", "10", "no", "no"),
        ("2025-03-10", "Tournament", "Ann", "1", "14", "yes", "yes"),
        ("2025-03-10", "Tournament", "Di", "2", "10", "yes", "yes"),
    ]
    ids = [line["Player id"] for line in lines[:2]]
    assert [row["Player id"] for row in before] == [row["Player id"] for row in totals] == ids
    assert ids[0] == club.bob.id
    assert not any(it in str(lines + totals) for it in ("secret", "a-guests-id", club.bob.visitor))


def test_a_guests_results_are_on_the_page_of_their_new_profile(club):
    cy = guest(club.client)
    table = cy.post("/api/tables", json={"name": "Cy"}).json()["id"]
    visitor = club.client.app.state.room.stored(table).host.player.visitor
    club.play("private-link", {"Cy": visitor}, bots=3, title="At my house")
    address = f"/api/players/{cy.post('/api/profile', json={'name': 'Cy'}).json()['id']}"
    own, public = cy.get(address), guest(club.client).get(address)
    assert own.json()["tournaments"] == {"played": 1, "won": 1, "outlasted": 1}
    assert own.json()["rating"] == public.json()["rating"]
    assert own.json()["rating"]["mean"] > 1500
    assert "At my house" in own.text
    assert not any(it in public.text for it in ("At my house", "private-link", visitor))
    assert "private-link" not in own.text + club.bob.get(f"{club.api}/results").text
