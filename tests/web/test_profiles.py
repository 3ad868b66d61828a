"""Profiles by their routes, on the data that version 1 wrote: Ann and Bøb are in mid-deal."""

import time
from contextlib import contextmanager

import pytest
from fastapi.testclient import TestClient
from starlette.websockets import WebSocketDisconnect

from badugi.room.profiles import codes, directory
from badugi.room.profiles.directory import Profiles
from badugi.room.room import Room
from badugi.room.timing import Clock, allowances
from badugi.store import deals
from badugi.store.database import Store, StoreError
from badugi.web.app import create_app
from badugi.web.network import Network
from badugi.web.visitors import COOKIE, DEVICE_COOKIE, visitor_of
from tests.store.test_belongings import tables_naming
from tests.store.test_migrations import RELEASED, write_version1
from tests.web.clubs import join, make_club, post
from tests.web.people import another_device, guest, person, socket_of

ANN, BOB = RELEASED["seats"]
TABLE = f"/api/tables/{RELEASED['table']}/socket"
REFUSAL = {"error": str(codes.NotValid())}


@pytest.fixture
def tmp_path(tmp_path):
    """The `client` fixture opens its store here."""
    write_version1(tmp_path / "site")
    return tmp_path


@pytest.fixture
def ann(client):
    ann = holding(client, ANN)
    ann.recovery_code = ann.post("/api/profile", json={"name": "Ann"}).json()["recovery_code"]
    return ann


def holding(client, secret):
    browser = guest(client)
    browser.cookies.set(COOKIE, secret, domain="localhost.local")
    return browser


def own(browser):
    return browser.get("/api/profile").json()


def name_of(browser):
    return (own(browser)["profile"] or {}).get("name")


def keys(browser):
    return [deal["key"] for deal in browser.get("/api/review/deals").json()["deals"]]


def hand(browser):
    with socket_of(browser, TABLE) as socket:
        seat = socket.receive_json()["own"]
    return seat and seat["hand"]


def link(browser):
    return {"secret": browser.post("/api/profile/link").json()["path"].partition("#")[2]}


def wait_for_pong(socket):
    while socket.receive_json()["type"] != "pong":
        pass


@contextmanager
def cut_off(browser):
    """What is done within closes the browser's socket at the table."""
    with socket_of(browser, TABLE) as socket:
        socket.receive_json()
        yield
        socket.send_text("ping")
        with pytest.raises(WebSocketDisconnect):
            wait_for_pong(socket)


# Making one


def test_a_profile_keeps_the_deals_and_the_seat_on_every_device(client, ann):
    phone = another_device(ann)
    before = [deal["key"] for deal in RELEASED["answers"][ANN]["deals"]["deals"]]
    assert keys(ann) == keys(phone) == before
    assert hand(ann) == hand(phone) == RELEASED["seats"][ANN]["own"]["hand"]
    assert [device["is_this"] for device in own(phone)["devices"]] == [False, True]
    assert phone.cookies[DEVICE_COOKIE] != ann.cookies[DEVICE_COOKIE]


def test_the_cookie_that_made_the_profile_opens_nothing(client):
    ann, copy = holding(client, ANN), holding(client, ANN)
    with cut_off(copy):
        ann.post("/api/profile", json={"name": "Ann"})
    assert (hand(copy), keys(copy), name_of(copy)) == (None, [], None)
    ann.post("/api/profile/delete", json={"name": "Ann"}).raise_for_status()
    copy.post("/api/tables", json={"name": "Ann"}).raise_for_status()
    assert tables_naming(client.app.state.room.store, visitor_of(ANN)) == {"profiles"}


def test_a_program_that_only_ever_sends_one_cookie_stays_one_guest(client, ann):
    table = holding(client, ANN).post("/api/tables", json={"name": "Bot"}).json()["id"]
    assert [it["id"] for it in holding(client, ANN).get("/api/tables").json()["tables"]] == [table]


@pytest.mark.slow
def test_a_backup_from_before_the_profile_has_the_guests_deals_for_the_same_browser(ann, tmp_path):
    before = keys(ann)
    with Store(write_version1(tmp_path / "restored")) as store:
        app = create_app(Room(store, Clock()), Network(), ann.app.state.runner)
        with TestClient(app, base_url="http://localhost", cookies=ann.cookies) as restored:
            assert (name_of(restored), keys(restored)) == (None, before)


@pytest.mark.slow
def test_one_browser_makes_any_number_of_profiles(client):
    for number in range(12):
        client.post("/api/profile", json={"name": f"Cy {number}"}).raise_for_status()
        client.post("/api/profile/sign-out").raise_for_status()
    assert len(client.app.state.profiles) == 12


def test_a_profile_whose_answer_was_lost_is_given_again_until_it_has_been_used(client):
    lost, ann = holding(client, ANN), holding(client, ANN)
    first = lost.post("/api/profile", json={"name": "Ann"}).json()
    assert ann.post("/api/profile", json={"name": "Ann"}).json()["id"] == first["id"]
    assert (len(keys(ann)), name_of(lost)) == (19, None)
    assert lost.post("/api/recover", json={"code": first["recovery_code"]}).json() == REFUSAL

    assert "taken" in lost.post("/api/profile", json={"name": "Ann"}).json()["error"]
    assert lost.post("/api/profile", json={"name": "Cy"}).json()["id"] != first["id"]
    assert (keys(lost), name_of(ann)) == ([], "Ann")


def test_a_name_that_will_not_do_changes_nothing(client, ann):
    bob = holding(client, BOB)
    reasons = {
        "\u0410nn": "looks like",
        "Heron 3": "kept for a bot",
        "former player": "kept for",
        " \u200b": "1 to 20",
        "x" * 21: "1 to 20",
    }
    for name, why in reasons.items():
        assert why in bob.post("/api/profile", json={"name": name}).json()["error"]
    assert (name_of(bob), len(keys(bob))) == (None, 2)


@pytest.mark.slow
def test_a_new_name_frees_the_old_and_stays_text(client, ann):
    assert ann.post("/api/profile/name", json={"name": "ANN"}).json()["name"] == "ANN"
    ann.post("/api/profile/name", json={"name": '"><b>$title'})
    assert 'data-name="&quot;&gt;&lt;b&gt;$title"' in ann.get("/").text
    assert 'data-name=""' in client.get("/").text
    assert name_of(person(client, "Ann")) == "Ann"
    assert "taken" in ann.post("/api/profile/name", json={"name": "ann"}).json()["error"]
    assert "already" in ann.post("/api/profile", json={"name": "Two"}).json()["error"]


@pytest.mark.slow
def test_the_limits_on_profiles(client, ann, monkeypatch):
    monkeypatch.setattr(directory, "MAX_PROFILES", 1)
    client.app.state.new_profiles = allowances(Clock(), per_minute=0, burst=1)
    assert "full" in client.post("/api/profile", json={"name": "Cy"}).json()["error"]
    assert client.post("/api/profile", json={"name": "Cy"}).status_code == 429


@pytest.mark.slow
def test_a_write_that_fails_makes_no_profile(client, monkeypatch):
    def refuse(_):
        raise StoreError("the disk is full")

    ann = holding(client, ANN)
    monkeypatch.setattr(client.app.state.room.store, "write", refuse)
    assert ann.post("/api/profile", json={"name": "Ann"}).json() == {"error": "the disk is full"}
    monkeypatch.undo()
    assert (name_of(ann), len(keys(ann))) == (None, 19)
    assert name_of(person(client, "Ann")) == "Ann"


# Links and codes


@pytest.mark.slow
def test_a_link_is_used_by_signing_in_and_not_by_looking(client, ann):
    secret = link(ann)
    assert client.get("/sign-in").status_code == 200
    assert client.post("/api/sign-in/look", json=secret).json()["name"] == "Ann"
    assert name_of(client) is None
    assert client.post("/api/sign-in", json=secret).json()["name"] == name_of(client) == "Ann"


def test_every_bad_link_and_code_gets_the_one_refusal(client, ann, monkeypatch):
    used = link(ann)
    guest(client).post("/api/sign-in", json=used).raise_for_status()
    replaced, withdrawn = link(ann), link(ann)
    ann.post("/api/profile/sign-out", json={"device": own(ann)["devices"][1]["id"]})

    def check(secret):
        for path in ("/api/sign-in/look", "/api/sign-in"):
            answer = client.post(path, json=secret)
            assert (answer.status_code, answer.json()) == (400, REFUSAL)

    for secret in (used, replaced, withdrawn, {"secret": ""}, {"secret": ann.recovery_code}):
        check(secret)
    late = link(ann)
    assert client.post("/api/recover", json={"code": late["secret"]}).json() == REFUSAL
    monkeypatch.setattr(Clock, "date", lambda _: time.time() + directory.LINK_SECONDS)
    check(late)
    assert name_of(client) is None


def test_a_recovery_code_works_once_however_it_is_typed(client, ann):
    typed = {"code": f" {ann.recovery_code.lower().replace('-', ' ')}\n"}
    second = client.post("/api/recover", json=typed).json()["recovery_code"]
    assert keys(client) == keys(ann)
    third = ann.post("/api/profile/recovery-code").json()["recovery_code"]
    for code in (ann.recovery_code, second):
        assert guest(client).post("/api/recover", json={"code": code}).json() == REFUSAL
    assert guest(client).post("/api/recover", json={"code": third}).json()["name"] == "Ann"


def test_only_wrong_tries_count_and_only_against_their_address(client, ann):
    secret, right = link(ann), {"code": ann.recovery_code}
    for _ in range(codes.WRONG_TRIES):
        assert client.post("/api/sign-in/look", json=secret).status_code == 200
        assert client.post("/api/recover", json={"code": "wrong"}).status_code == 400
    assert client.post("/api/recover", json=right).status_code == 429
    assert client.post("/api/sign-in", json=secret).status_code == 429
    elsewhere = TestClient(client.app, base_url="http://localhost", client=("192.0.2.7", 1))
    elsewhere.portal = client.portal
    assert elsewhere.post("/api/recover", json=right).status_code == 200


@pytest.mark.slow
def test_no_secret_is_stored_and_a_restart_forgets_nothing(client, ann, tmp_path):
    lost, phone = another_device(ann), another_device(ann)
    lost.post("/api/profile/sign-out").raise_for_status()
    secret, cookie = link(ann)["secret"], phone.cookies[DEVICE_COOKIE]
    on_disk = b"".join(path.read_bytes() for path in (tmp_path / "site").glob("badugi.sqlite3*"))
    assert codes.digest(cookie).encode() in on_disk
    for text in (secret, cookie, ann.recovery_code, ann.recovery_code.replace("-", "").lower()):
        assert text.encode() not in on_disk

    again = Profiles(client.app.state.room.store, Clock())
    assert list(again) == list(client.app.state.profiles) == [again.offered_by(secret)]
    assert again.device(cookie).visitor == again.named("ANN").visitor == visitor_of(ANN)
    assert again.device(lost.cookies[DEVICE_COOKIE]) is None


# Devices


@pytest.mark.parametrize("first_goes", [True, False])
def test_a_device_that_is_signed_out_loses_its_socket_and_the_other_does_not(ann, first_goes):
    phone = another_device(ann)
    goes, stays = (ann, phone) if first_goes else (phone, ann)
    (device,) = [it["id"] for it in own(goes)["devices"] if it["is_this"]]
    with socket_of(stays, TABLE) as socket:
        with cut_off(goes):
            stays.post("/api/profile/sign-out", json={"device": device}).raise_for_status()
        socket.send_text("ping")
        wait_for_pong(socket)
    assert (hand(goes), keys(goes), name_of(goes)) == (None, [], None)
    assert goes.post("/api/profile/link").status_code == 403


@pytest.mark.slow
def test_nobody_signs_out_anothers_device(client, ann):
    device = {"device": own(ann)["devices"][0]["id"]}
    assert person(client, "Cy").post("/api/profile/sign-out", json=device).status_code == 400
    assert name_of(ann) == "Ann"


@pytest.mark.slow
def test_one_device_too_many_signs_out_the_least_used(ann, monkeypatch):
    monkeypatch.setattr(directory, "MAX_DEVICES", 2)
    idle = another_device(ann)
    with cut_off(idle):
        monkeypatch.setattr(Clock, "date", lambda _: time.time() + 7200)
        new = another_device(ann)
    assert [name_of(it) for it in (ann, idle, new)] == ["Ann", None, "Ann"]


@pytest.mark.slow
def test_signing_in_to_another_profile_signs_out_of_the_first(client, ann):
    phone = another_device(ann)
    with cut_off(phone):
        another_device(person(client, "Cy"), phone)
    assert (name_of(phone), len(own(ann)["devices"]), keys(phone)) == ("Cy", 1, [])


# Merging, downloading and deleting


@pytest.mark.slow
def test_declining_to_merge_loses_nothing(client):
    bob = another_device(person(client, "Robert"), holding(client, BOB))
    assert own(bob)["guest"] == {"deals": 2, "games": 1, "drills": 0}
    assert (keys(bob), hand(bob)) == ([], None)
    bob.post("/api/profile/sign-out")
    assert (len(keys(bob)), hand(bob)) == (2, RELEASED["seats"][BOB]["own"]["hand"])


def test_a_merge_brings_the_deals_and_the_seat(client):
    laptop, bob = person(client, "Robert"), holding(client, BOB)
    before = keys(bob)
    another_device(laptop, bob).post("/api/profile/merge").raise_for_status()
    assert (keys(laptop), hand(laptop)) == (before, RELEASED["seats"][BOB]["own"]["hand"])
    assert [it["id"] for it in laptop.get("/api/tables").json()["tables"]] == [RELEASED["table"]]
    assert not tables_naming(client.app.state.room.store, visitor_of(BOB))


@pytest.mark.slow
def test_the_download_has_all_ones_own_and_nothing_secret(client, ann):
    answer = ann.get("/api/profile/export")
    data = answer.json()
    assert (data["version"], data["profile"]["name"], len(data["devices"])) == (1, "Ann", 1)
    assert [deal["key"] for deal in data["deals"]] == keys(ann)[::-1]
    assert RELEASED["table"] in [it["table_id"] for it in data["members"]]
    for secret in (visitor_of(ANN), visitor_of(BOB), codes.digest(ann.cookies[DEVICE_COOKIE])):
        assert secret not in answer.text
    assert person(client, "Cy").get("/api/profile/export").json()["deals"] == []


@pytest.mark.parametrize("deletes_deals_first", [False, True])
def test_deleting_leaves_the_others_deals_whole_under_the_neutral_name(
    client, ann, deletes_deals_first
):
    store, phone, bob = client.app.state.room.store, another_device(ann), holding(client, BOB)
    before = list(deals.owned_by(store, visitor_of(BOB)))
    if deletes_deals_first:
        deals.delete(store, visitor_of(ANN), deals.Filter())
    assert "type its name" in ann.post("/api/profile/delete", json={"name": "Bo"}).json()["error"]
    assert ann.post("/api/profile/delete", json={"name": "Ann" + " " * 1000}).status_code == 400
    with cut_off(phone):
        ann.post("/api/profile/delete", json={"name": "ann"}).raise_for_status()

    after = list(deals.owned_by(store, visitor_of(BOB)))
    assert [(it.key, it.events) for it in after] == [(it.key, it.events) for it in before]
    assert {name for it in after for name in it.names} == {"Bøb", "Former player"}
    assert "Ann" not in bob.get(f"/api/tables/{RELEASED['table']}/log").text
    assert tables_naming(store, visitor_of(ANN)) == {"profiles"}
    assert name_of(ann) is name_of(phone) is None
    assert client.post("/api/recover", json={"code": ann.recovery_code}).json() == REFUSAL
    assert name_of(person(client, "Ann")) == "Ann"


@pytest.mark.slow
def test_a_deleted_organisers_games_pass_to_the_heir_or_end_with_the_club(client, ann):
    cy, lone, shared = person(client, "Cy"), make_club(ann), make_club(ann)
    join(ann, cy, shared)
    open_table = {"members_only": False, "table": {"name": "Ann", "settings": {"listed": True}}}
    tables = [post(ann, f"clubs/{it}/games", **open_table)["id"] for it in (lone, shared)]
    with socket_of(cy, f"/api/tables/{tables[1]}/socket") as socket:
        assert not socket.receive_json()["may_host"]
        post(ann, "profile/delete", name="Ann")
        socket.send_text("ping")
        frames = [*iter(socket.receive_json, {"type": "pong"})]
    assert [it["may_host"] for it in frames if it["type"] == "state"][-1]
    assert [it["id"] for it in cy.get("/api/lobby").json()["games"]] == tables[1:]
