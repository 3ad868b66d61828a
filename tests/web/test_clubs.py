"""Clubs and their members, over HTTP."""

import time
from datetime import date, datetime, timedelta

import pytest
import vobject

from badugi.room.clubs import directory
from badugi.room.clubs.plans import NewClubGame, Plan
from badugi.room.new_tournament import NewTournament
from badugi.room.profiles.codes import WRONG_TRIES, NotValid
from badugi.store import listings, plans
from badugi.store.clubs import Club, adding
from tests.web.clubs import invitation, join, make_club, post
from tests.web.owners import make_owner
from tests.web.people import guest, person, socket_of
from tests.web.serving import ask, running


@pytest.fixture
def ann(client):
    return person(client, "Ann")


@pytest.fixture
def club(ann):
    return make_club(ann)


@pytest.fixture
def bob(client, ann, club):
    join(ann, bob := person(client, "Bob"), club)
    return bob


def refusal(browser, path, **body):
    answer = browser.post(f"/api/{path}", json=body)
    assert 400 <= answer.status_code < 500
    return answer.json()["error"]


def roles(browser, club, query=""):
    members = browser.get(f"/api/clubs/{club}/members{query}").json()["members"]
    return {member["name"]: member["is_organiser"] for member in members}


def test_a_guest_looks_at_the_invitation_makes_a_profile_and_joins(client, ann, club):
    secret, bob = invitation(ann, club), guest(client)
    seen = {"id": club, "name": "Friday Club", "members": 1, "is_member": False}
    assert post(bob, "join/look", secret=secret) == seen
    assert "needs a profile" in refusal(bob, "join", secret=secret)
    assert bob.get(f"/api/clubs/{club}").status_code == 403
    post(bob, "profile", name="Bob")
    for browser in (bob, bob, ann):  # joining again changes nothing
        post(browser, "join", secret=secret)
    assert roles(bob, club) == {"Ann": True, "Bob": False}
    assert roles(bob, club, "?name=bO") == {"Bob": False} == roles(bob, club, "?skip=1")
    assert [(it["id"], it["members"]) for it in bob.get("/api/clubs").json()["clubs"]] == [
        (club, 2)
    ]
    folder = client.app.state.room.store.path.parent
    assert not any(secret.encode() in file.read_bytes() for file in folder.iterdir())


def test_an_old_link_is_refused_as_a_wrong_one_is_and_tries_are_limited(client, ann, club):
    renewed, withdrawn, bob = invitation(ann, club), invitation(ann, club), person(client, "Bob")
    assert refusal(bob, "join", secret=renewed) == str(NotValid())
    post(ann, f"clubs/{club}/invitation/withdraw")
    for secret in (withdrawn, "", "wrong"):
        assert refusal(bob, "join/look", secret=secret) == str(NotValid())
    refusals = [refusal(bob, "join", secret="wrong") for _ in range(WRONG_TRIES)]
    assert "too many wrong tries" in refusals[-1]


def test_an_invitation_opens_a_closed_site(client):
    ann = make_owner(client, "Ann")
    secret, bob = invitation(ann, club := make_club(ann)), guest(client)
    client.portal.call(client.app.state.site.close, "invited")
    assert "invited people only" in refusal(bob, "profile", name="Bob")
    post(bob, "join/look", secret=secret)
    post(bob, "profile", name="Bob")
    post(bob, "join", secret=secret)
    assert roles(bob, club) == {"Ann": True, "Bob": False}


def test_a_club_never_loses_its_last_organiser(ann, bob, club):
    members = f"clubs/{club}/members"
    assert "needs an organiser" in refusal(ann, f"clubs/{club}/leave")
    assert "needs an organiser" in refusal(ann, f"{members}/{ann.id}/remove")
    assert "needs an organiser" in refusal(ann, f"{members}/{ann.id}/role", is_organiser=False)
    assert "organisers" in refusal(bob, f"{members}/{bob.id}/role", is_organiser=True)
    post(ann, f"{members}/{bob.id}/role", is_organiser=True)
    post(bob, f"{members}/{ann.id}/role", is_organiser=False)
    assert roles(ann, club) == {"Bob": True, "Ann": False}
    post(ann, f"clubs/{club}/leave")
    assert roles(bob, club) == {"Bob": True}
    assert "not a member" in refusal(bob, f"{members}/{ann.id}/role", is_organiser=True)
    assert "not a member" in refusal(bob, f"{members}/nobody/remove")


def test_a_deleted_organiser_is_followed_by_the_earliest_member(client, ann, bob, club):
    store, lone, shared = client.app.state.room.store, make_club(ann), make_club(ann)
    cat = person(client, "Cat")
    for member, joined in ((cat, club), (bob, shared), (cat, shared)):
        join(ann, member, joined)
    post(ann, f"clubs/{shared}/members/{cat.id}/role", is_organiser=True)
    store.write([("UPDATE club_members SET joined = 1 WHERE visitor = ?", [bob.visitor])]).result()
    post(ann, "profile/delete", name="Ann")
    assert roles(bob, club) == {"Bob": True, "Cat": False}
    assert roles(bob, shared) == {"Cat": True, "Bob": False}
    assert bob.get(f"/api/clubs/{lone}").status_code == 404


def test_an_organiser_of_one_club_is_nobody_in_another(ann, bob, club):
    own = make_club(bob)
    assert "organisers" in refusal(bob, f"clubs/{club}/members/{ann.id}/remove")
    assert "not a member" in refusal(bob, f"clubs/{own}/members/{ann.id}/remove")
    assert roles(ann, club) == {"Ann": True, "Bob": False}


def test_a_club_is_renamed_and_then_closed_by_its_name(ann, bob, club):
    post(ann, f"clubs/{club}/settings", name=" <b>Aces</b>\n", time_zone="Asia/Seoul")
    assert "&lt;b&gt;Aces&lt;/b&gt;" in bob.get(f"/club/{club}").text
    assert "type its name" in refusal(ann, f"clubs/{club}/close", name="Friday Club")
    post(ann, f"clubs/{club}/close", name="<b>aces</b>")
    assert bob.get("/api/clubs").json() == {"clubs": []}
    assert bob.get(f"/club/{club}").status_code == 404


def test_a_bad_name_or_time_zone_is_refused(ann):
    for name in ("\u200b ", "x" * 41):
        assert "a club's name has 1 to 40" in refusal(ann, "clubs", name=name, time_zone="UTC")
    for zone in ("", "Europe", "../UTC", "tzdata.zi"):
        assert "no time zone" in refusal(ann, "clubs", name="Aces", time_zone=zone)


def test_the_limits(client, ann, bob, club, monkeypatch):
    cat, new = person(client, "Cat"), {"name": "Aces", "time_zone": "UTC"}
    for limit in ("MAX_MEMBERS", "MAX_CLUBS"):
        monkeypatch.setattr(directory, limit, 2)
    monkeypatch.setattr(directory, "MAX_OWN_CLUBS", 1)
    assert "takes 2 members" in refusal(cat, "join", secret=invitation(ann, club))
    assert "1 clubs at most" in refusal(bob, "clubs", **new)
    assert "1 clubs at most" in refusal(bob, "join", secret=invitation(cat, make_club(cat)))
    assert "holds 2 clubs" in refusal(person(client, "Dan"), "clubs", **new)


def test_a_removed_member_loses_the_games_and_the_feed_at_once(client, ann, bob, club):
    table = post(ann, f"clubs/{club}/games", table={"name": "Ann"})["id"]
    weekly = {"starts": f"{date.today() + timedelta(2)}T19:00", "repeat": "weekly"}
    post(ann, f"clubs/{club}/games", tournament={"name": "Ann", "entrants": 6}, **weekly)
    games = bob.get(f"/api/clubs/{club}/games").json()
    assert [game["id"] for game in games["running"]] == [table]
    assert [bool(it["game"]) for it in games["coming"]] == [True] + 12 * [False]
    old, new = (post(bob, f"clubs/{club}/feed")["path"] for _ in range(2))
    assert client.get(old).status_code == 400
    assert len(vobject.readOne(client.get(new).text).vevent_list) == 13
    assert client.get(f"/t/{table}").status_code == 403
    with socket_of(bob, f"/api/tables/{table}/socket") as socket:
        assert socket.receive_json()["type"] != "closed"
        post(ann, f"clubs/{club}/members/{bob.id}/remove")
        while socket.receive_json()["type"] != "closed":
            pass
    assert (client.get(new).status_code, bob.get(f"/t/{table}").status_code) == (400, 403)
    plan = games["coming"][0]["plan"]
    assert "no such game" in refusal(bob, f"clubs/{make_club(bob)}/plans/{plan}/stop")


def test_a_running_server_makes_a_game_when_it_falls_due(tmp_path):
    new = NewClubGame(tournament=NewTournament(name="Ann", entrants=6))
    club, now = Club("club", "Aces", "UTC"), int(time.time())
    plan = Plan.of(new, datetime.now() + timedelta(2), club, now).model_dump_json()
    with running(tmp_path, speed=200) as server:
        store, deadline = server.room.store, time.monotonic() + 60
        assert ask("GET", f"{server.url}/healthz").is_success
        store.write([adding(club), plans.saving("plan", club.id, plan, due=now + 1)]).result()
        while not listings.of_club(store, club.id):
            assert time.monotonic() < deadline
            time.sleep(0.05)


def test_a_deal_in_play_outlives_its_club(client, ann, bob, club):
    table, room = {"name": "Ann", "start": True}, client.app.state.room
    id = post(ann, f"clubs/{club}/games", table=table, members_only=False)["id"]
    with socket_of(bob, f"/api/tables/{id}/socket") as socket:
        socket.send_json({"type": "join", "id": 1, "name": "Bob", "sit": True})
        while not socket.receive_json().get("deal"):
            pass
        post(ann, f"clubs/{club}/close", name="Friday Club")
        actor = ann if room.stored(id).actor.name == "Ann" else bob
        with socket_of(actor, f"/api/tables/{id}/socket") as seat:
            turn = seat.receive_json()["deal"]["turn"]
            seat.send_json({"type": "act", "id": 2, "turn": turn, "action": "fold"})
            while (frame := seat.receive_json())["type"] == "state":
                pass
    assert (frame["type"], room.stored(id).is_over, room.stored(id).actor) == ("done", True, None)
