"""The trainer."""

import re
from concurrent.futures import ThreadPoolExecutor
from datetime import timedelta

import pytest
from playwright.sync_api import expect

import badugi as bg
from badugi.history import Record
from badugi.store import deals, drills, quota
from badugi.store.backups import back_up
from badugi.store.database import StoreReader
from badugi.store.filters import Filter
from badugi.web.coach import drill_keeping
from badugi.web.visitors import COOKIE, visitor_of
from tests.coach.spots import NUTS, OTHERS, ROUGH, dealt
from tests.web.browser import check_page, double_tap, layout_faults
from tests.web.tables import SECRET
from tests.web.trainer import NOON, an_action, as_sent, set_clock, view_named

OWNER = visitor_of(SECRET)
DAY = timedelta(days=1)
OPENING = "topic=opening&players=3"
SMALL_PHONE = {"width": 320, "height": 568}


@pytest.fixture
def store(client, monkeypatch):
    client.cookies = {COOKIE: SECRET}
    set_clock(monkeypatch, NOON)
    return client.app.state.room.store


def send(client, which, action):
    return client.post(f"/api/train/answer?{which}&effort=quick", json=as_sent(action)).json()


def answer(client, which, *, right, zone=0):
    return send(client, f"{which}&zone={zone}", an_action(view_named(f"?{which}"), right=right))


def due(client, zone=0):
    return client.get(f"/api/train/due?zone={zone}").json()["query"]


def folded(hand, **details):
    return Record(dealt([OTHERS[0], OTHERS[1], hand], "f f").events, "ABC", seat=2, **details)


def test_a_spot_shows_one_hand_and_refuses_what_the_rules_do(client):
    which = "topic=last&players=3&seed=1"
    spot = client.get(f"/api/train/spot?{which}").json()
    assert spot["scene"]["actor"] == spot["own"]["seat"]
    assert not any("hand" in seat for seat in spot["scene"]["seats"])
    for given, reason in [
        ({"action": "draw"}, "cannot draw"),
        ({"action": "raise", "to": 999}, "cannot raise to 999"),
        ({"action": "draw", "cards": ["Zz"]}, "not a card"),
    ]:
        assert reason in client.post(f"/api/train/answer?{which}", json=given).json()["error"]
    assert not client.get("/api/train/progress").json()["days"]
    for which in ("players=9&seed=1", "", "seed=1&zone=9999", "seed=1&leak=x", "daily=9999-12-31"):
        assert client.get(f"/api/train/spot?{which}").status_code == 400


def test_an_answer_counts_once_and_a_miss_comes_back_on_the_visitors_next_day(
    client, store, monkeypatch
):
    which, auckland = f"{OPENING}&seed=1", 13 * 60  # where it is already 1 in the morning
    with ThreadPoolExecutor(3) as pool:
        wrong = an_action(view_named(f"?{which}"), right=False)
        grades = list(pool.map(lambda _: send(client, f"{which}&zone={auckland}", wrong), "abc"))
    [mark] = [grade["mark"] for grade in grades if grade["mark"]]
    assert (mark["is_right"], mark["back_in"]) == (False, 1)
    again = answer(client, which, right=True, zone=auckland)
    assert (again["mark"], again["progress"]["rating"]) == (None, 1500 + mark["rating_change"])

    set_clock(monkeypatch, NOON + timedelta(hours=22))
    assert due(client, auckland) is None
    set_clock(monkeypatch, NOON + timedelta(hours=23))
    card = f"card={due(client, auckland)['card']}&zone={auckland}"
    right = an_action(view_named(f"?{which}"), right=True)
    first, second = send(client, card, right), send(client, card, wrong)
    assert (first["mark"]["rating_change"], second["mark"]) == (None, None)
    progress = second["progress"]
    assert (progress["streak"], progress["next_due_in"]) == (2, first["mark"]["back_in"])
    assert progress["topics"][0]["latest"] == [False, True]
    client.cookies.clear()
    assert client.get(f"/api/train/spot?{card}").status_code == 404


def test_own_mistakes_come_back_a_few_a_day_and_go_with_their_deals(client, store, monkeypatch):
    monkeypatch.setattr(drill_keeping, "NEW_MISTAKES_A_DAY", 1)
    worst = folded(NUTS, tournament="7")
    deals.add(store, OWNER, [folded("Kc Kd Kh Ks"), folded(ROUGH), worst], "import")
    for _ in range(2):
        assert client.post("/api/train/mistakes").json()["due"][0] == 1
    card = f"card={due(client)['card']}"
    spot = client.get(f"/api/train/spot?{card}").json()
    assert (spot["mistake"]["deal"], spot["mistake"]["played"]) == (worst.key, "Fold")
    grade = send(client, card, bg.Raise(4))
    assert grade["mark"]["is_right"]
    assert "prizes" in grade["notes"][-1]
    assert client.post("/api/train/mistakes").json()["due"][0] == 0

    set_clock(monkeypatch, NOON + DAY)
    assert sum(client.post("/api/train/mistakes").json()["due"]) == 2
    deals.delete(store, OWNER, Filter())
    assert sum(client.post("/api/train/mistakes").json()["due"]) == 0


def test_the_daily_puzzle_is_the_same_for_everyone(client, store, monkeypatch):
    puzzle = client.get("/api/train/daily").json()["spot"]
    own = puzzle["own"]
    action = bg.Fold() if "options" in own else bg.Draw(own["hand"]["cards"])
    assert send(client, "daily=2026-03-01", action)["progress"]["daily"] is not None
    client.cookies.clear()
    assert client.get("/api/train/spot?daily=2026-03-01").json() == puzzle
    assert client.get("/api/train/daily").json()["progress"]["daily"] is None
    assert client.get("/api/train/daily?zone=780").json()["spot"] != puzzle


def test_a_card_whose_spot_is_damaged_does_not_stay_due_for_ever(client, store, monkeypatch):
    answer(client, f"{OPENING}&seed=1", right=False)
    harm = "json_remove(CAST(data AS TEXT), '$.events[0]')"
    store.write([(f"UPDATE drill_cards SET data = {harm}", ())]).result()
    set_clock(monkeypatch, NOON + DAY)
    assert client.get("/api/train/progress").json()["due"][0] == 1
    assert due(client) is None


def test_limits_damage_and_salvage(client, store, monkeypatch, tmp_path):
    monkeypatch.setattr(drills, "MOST_CARDS", 2)
    for seed in range(3):
        progress = answer(client, f"{OPENING}&seed={seed}", right=False)["progress"]
    assert progress["due"][:2] == [0, 2]
    back_up(store.path.parent, tmp_path / "saved.sqlite3", salvage=True)
    saved = drills.DrillReader(StoreReader(tmp_path / "saved.sqlite3"), OWNER)
    assert drill_keeping.progress_of(saved).rating == progress["rating"]
    assert list(saved.due_by_day().values()) == [2]

    store.write([("UPDATE drill_cards SET data = '{' WHERE id = 2", ())]).result()
    set_clock(monkeypatch, NOON + DAY)
    assert due(client)
    monkeypatch.setattr(quota, "WHOLE_DATABASE", 1)
    grade = answer(client, f"{OPENING}&seed=9", right=True)
    assert (grade["verdict"], grade["progress"]["rating"]) == ("best", progress["rating"])
    assert grade["progress"]["due"][0] == 1
    assert "this card room holds" in grade["unsaved"]


@pytest.mark.slow
def test_answering_spots_on_a_phone(phone):
    phone.goto("/train?topic=breaking&players=3&limit=fixed&seed=2")
    cards = phone.locator('[data-spot="bottom"] button')
    expect(cards).to_have_count(4)
    for card in cards.all():
        card.tap()
    expect(phone.locator("#story")).not_to_contain_text("post")
    graded = expect(phone.get_by_role("button", name="Next spot")).to_be_visible
    double_tap(phone, phone.get_by_role("button", name="Draw 4"), between=graded)
    assert "seed=2" in phone.url
    expect(phone.locator("#result .method")).to_contain_text("rollouts")
    expect(phone.locator("#controls .verdict")).to_have_text(re.compile("chart|Mistake|Blunder"))
    expect(phone.locator("#score")).to_contain_text("0 of 1")
    expect(phone.locator("#about")).to_contain_text("It comes back tomorrow")
    check_page(phone, "train-graded")

    phone.get_by_role("button", name="Filters").tap()
    phone.get_by_label("Topic").select_option("Defending the blinds")
    phone.get_by_label("Position").select_option("Button")
    expect(phone.get_by_role("alert")).to_contain_text("Only the blinds")
    check_page(phone, "train-refused")
    phone.get_by_label("Topic").select_option("Last round")
    expect(phone.locator(".stage")).to_have_text("After the last draw")
    expect(phone.locator('[data-spot="bottom"] .name')).to_contain_text("Button")
    phone.get_by_role("button", name="Filters").tap()
    phone.keyboard.press("c")
    expect(phone.locator("#score")).to_contain_text("of 2")


@pytest.mark.slow
def test_the_buttons_are_in_sight_on_the_smallest_phone(new_page):
    page = new_page(SMALL_PHONE)
    page.route("**/api/train/study*", lambda route: route.abort())
    for players, limit in [(6, "fixed"), (8, "none")]:
        page.goto(f"/train?topic=calling&players={players}&limit={limit}&seed=3")
        box = page.get_by_role("button", name="Fold").bounding_box()
        assert box["y"] + box["height"] <= SMALL_PHONE["height"]
        assert layout_faults(page) == []
        check_page(page, f"train-{players}-players")


@pytest.mark.slow
def test_the_daily_puzzle_on_the_front_page(phone):
    phone.goto("/")
    link = phone.get_by_role("link", name="Daily puzzle")
    link.scroll_into_view_if_needed()
    expect(link.locator(".card")).to_have_count(4)
    cards = "(all) => all.map((it) => it.dataset.card)"
    shown = link.locator(".card").evaluate_all(cards)
    check_page(phone, "train-front")
    link.tap()
    phone.locator("#controls .buttons button").first.tap()
    assert phone.locator('[data-spot="bottom"] .card').evaluate_all(cards) == shown
    expect(phone.locator("#controls .points")).to_be_visible()
    phone.go_back()
    link.scroll_into_view_if_needed()
    expect(link).to_contain_text(re.compile("1 day in a row.*new one tomorrow"))


def test_the_coach_names_every_opponent_in_full_on_a_narrow_phone(new_page):
    page = new_page({"width": 320, "height": 568})
    page.goto("/train/progress")
    shares = dict.fromkeys(["Badugi, 8 or better", "Three cards"], 1)
    for count in (3, 7):
        ranges = [{"player": f"Player{at}", "shares": shares} for at in range(count)]
        page.evaluate(
            """async (ranges) => {
              const { explanation } = await import("/static/coach/advice.js");
              const advice = { ranges, numbers: {}, choices: [], notes: [], why: "", method: "" };
              const panel = document.createElement("div");
              panel.className = "coach panel";
              panel.append(explanation(advice, true));
              document.querySelector("main").replaceChildren(panel);
            }""",
            ranges,
        )
        expect(page.locator(".coach")).to_have_css("display", "grid")
        assert layout_faults(page) == []
        check_page(page, f"coach-{count}-opponents")
