"""Becoming the owner, and what the owner decides. test_roles.py has who may use each route."""

import json
import time

import pytest
from starlette.websockets import WebSocketDisconnect

from badugi.room import owner as owning
from badugi.room.profiles.codes import WRONG_TRIES, NotValid
from badugi.room.timing import Clock
from badugi.store import backups
from badugi.store import site as stored_site
from badugi.store.database import Store
from tests.web import clubs
from tests.web.owners import make_owner, new_owner_link, secret_in
from tests.web.people import guest, person, socket_of
from tests.web.serving import ask, running

pytestmark = pytest.mark.slow
REFUSAL = {"error": str(NotValid())}
CALLS = "/api/calls/socket"


@pytest.fixture
def owner(client):
    return make_owner(client)


def is_in(browser):
    return {200: True, 403: False}[browser.get("/api/levels").status_code]


def is_owner(browser):
    return browser.get("/api/profile").json()["is_owner"]


def is_open(socket):
    try:
        socket.send_text("ping")
        while socket.receive_json()["type"] != "pong":
            pass
    except WebSocketDisconnect:
        return False
    return True


def close_site(owner, **choice):
    owner.post("/api/owner/close", json=choice).raise_for_status()


def judge(owner, someone, **marks):
    return owner.post(f"/api/owner/profiles/{someone.id}", json=marks)


def invitation(owner):
    return secret_in(owner.post("/api/owner/invitations").json()["path"])


def come_in(browser, secret, name, way="welcome"):
    """As the page leads a guest. Gives the status of the first step that fails."""
    steps = [(f"{way}/look", secret), ("profile", {"name": name}), (way, secret)]
    statuses = (browser.post(f"/api/{path}", json=body).status_code for path, body in steps)
    return next((status for status in statuses if status != 200), 200)


# Becoming the owner


def test_a_wrong_used_replaced_or_old_link_gets_one_refusal(client, monkeypatch):
    ann, bob = person(client, "Ann"), person(client, "Bob")
    replaced, used = (secret_in(new_owner_link(client)) for _ in range(2))
    assert ann.post("/api/welcome", json=used).status_code == 200
    old, tomorrow = secret_in(new_owner_link(client)), time.time() + owning.DAY
    for secret in (replaced, used, {"secret": "wrong"}, {"secret": ""}, old):
        if secret is old:
            monkeypatch.setattr(Clock, "date", lambda _: tomorrow)
        for path in ("/api/welcome/look", "/api/welcome"):
            assert bob.post(path, json=secret).json() == REFUSAL
    assert (is_owner(ann), is_owner(bob)) == (True, False)


def test_tries_are_limited(client, monkeypatch):
    monkeypatch.setattr(Clock, "now", lambda _: 0)
    tries = [client.post("/api/welcome/look", json={"secret": "x"}) for _ in range(WRONG_TRIES + 1)]
    assert [it.status_code for it in tries] == [400] * WRONG_TRIES + [429]


def test_no_secret_reaches_the_disk(client, owner):
    secrets = [secret_in(new_owner_link(client)), invitation(owner)]
    folder = client.app.state.room.store.path.parent
    stored = b"".join(file.read_bytes() for file in folder.iterdir())
    assert b"invitation" in stored
    assert not [it for it in secrets if it["secret"].encode() in stored]


def test_a_new_link_takes_over_a_closed_site_even_for_one_who_was_barred(client, owner):
    ann = person(client, "Ann")
    judge(owner, ann, is_barred=True)
    close_site(owner)
    ann.post("/api/welcome", json=secret_in(new_owner_link(client))).raise_for_status()
    assert [(is_owner(it), is_in(it)) for it in (ann, owner)] == [(True, True), (False, True)]
    assert come_in(bob := guest(client), secret_in(new_owner_link(client)), "Bob") == 200
    assert (is_owner(bob), is_owner(ann)) == (True, False)


def test_the_command_works_whether_the_room_runs_or_not(tmp_path, cli):
    def link():
        return json.loads(cli("owner", "--data", tmp_path, "--json")[1])["link"]

    def offer(server, link):
        return ask("POST", f"{server.url}/api/welcome/look", json=secret_in(link)).json()

    assert "there is no database" in cli("owner", "--data", tmp_path)[2]
    Store(tmp_path).close()
    earlier = link()
    with running(tmp_path, public_url="https://cards.example.org") as server:
        assert offer(server, earlier) == {"offer": "owner", "owner": None}
        assert server.offer_ownership().startswith("https://cards.example.org/welcome#")
        later = link()
        assert later.startswith("https://cards.example.org/welcome#")
        assert (offer(server, earlier), offer(server, later)["offer"]) == (REFUSAL, "owner")


def test_a_restart_keeps_the_owner_and_the_closing_and_offers_no_link(client, owner, tmp_path):
    close_site(owner)
    (folder := tmp_path / "restored").mkdir()
    backups.back_up(client.app.state.room.store.path.parent, folder / "badugi.sqlite3")
    with running(folder) as server:
        assert server.offer_ownership() is None
        assert ask("GET", server.url).status_code == 403


def test_a_salvage_keeps_the_owner_and_the_closing(client, owner, tmp_path):
    close_site(owner)
    (folder := tmp_path / "saved").mkdir()
    source = client.app.state.room.store.path.parent
    backups.back_up(source, folder / "badugi.sqlite3", salvage=True)
    with Store(folder) as store:
        assert stored_site.is_closed(store)
        sql = "SELECT name FROM profiles JOIN devices USING (visitor) WHERE is_owner"
        assert list(store.read(sql)) == [("Olive",)]


def test_the_owner_cannot_lock_themselves_out(client, owner):
    close_site(owner, staying="invited")
    for marks in ({"is_barred": True}, {"is_invited": False}):
        assert "cannot shut yourself out" in judge(owner, owner, **marks).json()["error"]
    assert "owner" in owner.post("/api/profile/delete", json={"name": "Olive"}).json()["error"]
    owner.post("/api/profile/sign-out")
    assert not is_in(owner)
    owner.post("/api/recover", json={"code": owner.recovery_code})
    assert owner.get("/owner").status_code == 200


# Closing the site


def test_closing_cuts_off_all_but_the_invited_at_once(client, owner):
    ann, bob, cy = person(client, "Ann"), person(client, "Bob"), guest(client)
    judge(owner, ann, is_invited=True)
    table = cy.post("/api/tables", json={"name": "Cy"}).json()["id"]
    path = f"/api/tables/{table}/socket"
    with socket_of(ann, path) as anns, socket_of(bob, CALLS) as bobs, socket_of(cy, path) as cys:
        assert all(map(is_open, [anns, bobs, cys]))
        close_site(owner)
        assert [*map(is_open, [anns, bobs, cys])] == [True, False, False]
        judge(owner, ann, is_invited=False)
        assert not is_open(anns)
    with socket_of(cy, path) as again:
        assert again.receive_json() == {"type": "closed", "reason": owning.CLOSED_SITE}
    owner.post("/api/owner/open")
    assert [it["id"] for it in cy.get("/api/tables").json()["tables"]] == [table]


def test_the_owner_chooses_who_stays(client, owner):
    ann, bob, cy = people = [person(client, name) for name in ("Ann", "Bob", "Cy")]
    judge(owner, ann, is_invited=True)
    clubs.make_club(bob)
    counts = owner.get("/api/owner/access").json()["staying"]
    assert counts == {"invited": 2, "members": 3, "profiles": 4}
    for staying, kept in [
        ("invited", [ann]),
        ("members", [ann, bob]),
        ("profiles", [ann, bob, cy]),
    ]:
        close_site(owner, staying=staying)
        assert [*filter(is_in, [*people, client])] == kept


def test_a_clubs_invitation_opens_the_site_while_an_organiser_is_let_in(client, owner):
    organiser, ann, bob = person(client, "Orla"), guest(client), guest(client)
    secret = {"secret": clubs.invitation(organiser, clubs.make_club(organiser))}
    close_site(owner, staying="invited")
    assert [it.post("/api/join/look", json=secret).json() for it in (organiser, ann)] == [
        REFUSAL
    ] * 2
    judge(owner, organiser, is_invited=True)
    assert (come_in(ann, secret, "Ann", "join"), is_in(ann)) == (200, True)
    judge(owner, organiser, is_barred=True)
    assert (come_in(bob, secret, "Bob", "join"), is_in(ann)) == (400, True)


def test_an_invitation_lets_one_person_in(client, owner):
    close_site(owner)
    secret, ann, bob = invitation(owner), guest(client), guest(client)
    assert owner.post("/api/welcome", json=secret).status_code == 200  # and it is not used up
    assert ann.post("/api/profile", json={"name": "Ann"}).status_code == 403
    assert [come_in(ann, secret, "Ann"), come_in(bob, secret, "Bob")] == [200, 400]
    assert (is_in(ann), is_owner(ann), is_in(bob)) == (True, False, False)


def test_invitations_are_bounded_and_can_be_withdrawn(client, owner, monkeypatch):
    monkeypatch.setattr(owning, "MAX_INVITATIONS", 2)
    close_site(owner)
    secret, _ = invitation(owner), invitation(owner)
    client.post("/api/welcome/look", json=secret).raise_for_status()
    assert "2 invitations are unused" in owner.post("/api/owner/invitations").json()["error"]
    owner.post("/api/owner/invitations/withdraw")
    assert owner.get("/api/owner/access").json()["unused_invitations"] == 0
    assert client.post("/api/profile", json={"name": "Ann"}).status_code == 403
    assert come_in(client, secret, "Ann") == 400


# Profiles


def test_a_bar_acts_at_once_and_no_invitation_lifts_it(client, owner):
    ann = person(client, "Ann")
    with socket_of(ann, CALLS) as socket:
        assert is_open(socket)
        judge(owner, ann, is_barred=True)
        assert (is_open(socket), is_in(ann)) == (False, False)
    assert ann.post("/api/welcome", json=invitation(owner)).json() == {"error": owning.BARRED}
    assert "barred your profile" in ann.get("/").text
    judge(owner, ann, is_barred=False)
    assert is_in(ann)


def test_a_link_from_the_owner_signs_in_one_who_has_lost_every_device(client, owner):
    ann, phone = person(client, "Ann"), guest(client)
    close_site(owner, staying="profiles")
    secret = secret_in(owner.post(f"/api/owner/profiles/{ann.id}/link").json()["path"])
    assert phone.post("/api/sign-in", json=secret).json()["id"] == ann.id
    assert is_in(phone)
    assert guest(client).post("/api/sign-in", json=secret).json() == REFUSAL
    assert owner.post("/api/owner/profiles/nobody/link").status_code == 404


def test_a_profile_is_found_by_a_part_of_its_name(client, owner):
    def found(**query):
        answer = owner.get("/api/owner/profiles", params=query).json()
        return [it["name"] for it in answer["profiles"]]

    _, hannah, _ = (person(client, name) for name in ("Ann", "Hannah", "Joanna"))
    judge(owner, hannah, is_barred=True)
    assert found() == ["Joanna", "Hannah", "Ann", "Olive"]
    assert found(name=" ANN") == ["Ann", "Joanna", "Hannah"]
    assert found(barred=True) == ["Hannah"]


# Games and the disk


def test_a_game_is_closed_from_the_list_which_has_no_link_or_by_its_id(client, owner):
    watched, asleep = (client.post("/api/tables", json={"name": "Cy"}).json()["id"] for _ in "ab")
    with socket_of(client, f"/api/tables/{watched}/socket") as socket:
        assert is_open(socket)
        listed = owner.get("/api/owner/games")
        (game,) = listed.json()["games"]
        assert (game["people"], watched in listed.text) == (["Cy"], False)
        for each in (game["key"], asleep):
            owner.post("/api/owner/games/close", json={"game": each}).raise_for_status()
        assert owner.get("/api/owner/games").json()["games"] == []
    assert [it["ended"] for it in client.get("/api/tables").json()["tables"]] == [True, True]
    assert owner.post("/api/owner/games/close", json={"game": "nowhere"}).status_code == 400


def test_the_disk_is_told_as_it_is(client, owner, tmp_path):
    def holdings():
        return owner.get("/api/owner/disk").json()["holdings"]

    folder, before = client.app.state.room.store.path.parent, holdings()
    client.post("/api/tables", json={"name": "Cy"})
    (folder / "badugi.version1.sqlite3").write_bytes(bytes(1000))
    backups.back_up(folder, tmp_path / "copy")
    after = holdings()
    assert [(it["tables"], it["other_bytes"]) for it in (before, after)] == [(0, 0), (1, 1000)]
    assert (before["backed_up"], after["backed_up"]) == (None, pytest.approx(time.time(), abs=600))
    assert after["database_bytes"] >= (tmp_path / "copy").stat().st_size
