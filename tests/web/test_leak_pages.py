"""Leaks and stored grades on the site: the routes, and the page in Chromium."""

import json
import os
from dataclasses import replace
from pathlib import Path

import pytest
from fastapi.testclient import TestClient
from playwright.sync_api import expect

import badugi as bg
from badugi.history import Record, write
from badugi.store import deals, quota
from badugi.web.pages import coach as routes
from badugi.web.visitors import COOKIE, visitor_of
from tests.coach.planted import always_limps, planted_deals
from tests.coach.spots import HOPELESS, NUTS, OTHERS, ROUGH, dealt
from tests.web.browser import DESKTOP, check_page, layout_faults
from tests.web.tables import SECRET, stage

pytestmark = pytest.mark.slow

OWNER = visitor_of(SECRET)
NAMES = ["Ann", "Bo", "Cy"]
LIMPED = dealt([HOPELESS, OTHERS[0], ROUGH], "c f c d3 d0 f").events
FOLDED_THE_NUTS = Record(dealt([NUTS, OTHERS[0], ROUGH], "r f f").events, NAMES, seat=0)


def lines(answer):
    return [json.loads(line) for line in answer.text.splitlines()]


def leaks(client, **chosen):
    return lines(client.post("/api/coach/leaks", params=chosen))


@pytest.fixture
def store(client):
    client.cookies = {COOKIE: SECRET}
    return client.app.state.room.store


def limps(count):
    """Cy limps on the button, as Ann sees it."""
    return [Record(LIMPED, NAMES, id=str(number), seat=0) for number in range(count)]


def test_grades_are_stored_and_redone_when_the_strategy_changes(client, store, monkeypatch):
    deals.add(store, OWNER, [*limps(2), FOLDED_THE_NUTS], "import")
    first, *_, last = leaks(client)
    assert (first["progress"], first["findings"]["deals"]) == ("Graded 0 of 3…", 0)
    assert (last["progress"], last["findings"]["deals"]) == (None, 3)
    assert leaks(client) == [last]

    chosen = {"keys": [FOLDED_THE_NUTS.key]}
    *earlier, refined = lines(client.post("/api/coach/summary", json=chosen))
    assert [(it["progress"], it["summary"]["decisions"]) for it in earlier] == [
        ("Refining 1 of 1…", 1)
    ]
    assert lines(client.post("/api/coach/summary", json=chosen)) == [refined]

    monkeypatch.setattr(routes, "grader", lambda: "another")
    assert lines(client.post("/api/coach/summary", json=chosen))[0]["progress"] == "Deal 1 of 1…"


def test_damage_and_a_full_quota_cost_nothing_else(client, store, monkeypatch):
    good, bad, _ = limps(3)
    deals.add(store, OWNER, [*limps(3), Record(LIMPED, NAMES, id="nobody's")], "import")
    leaks(client)
    store.write(
        [
            ("UPDATE grades SET data = '{}'", ()),
            ("UPDATE deals SET record = '[]' WHERE key = ?", [bad.key]),
        ]
    ).result()
    monkeypatch.setattr(quota, "EACH_VISITOR", 1)
    findings = leaks(client)[-1]["findings"]
    assert (findings["deals"], findings["chosen"]) == (2, 3)
    assert leaks(client, key=good.key)[-1]["findings"]["decisions"] == 1


def test_a_scouting_report(client, store):
    deals.add(store, OWNER, limps(12), "import")
    findings = leaks(client, player="CY")[-1]["findings"]
    assert (findings["player"], findings["unseen"]) == ("Cy", findings["decisions"])
    limping = next(leak for leak in findings["leaks"] if leak["name"] == "Limping")
    assert (limping["count"], limping["chances"], limping["loss_bb"]) == (12, 12, None)
    client.cookies.clear()
    assert leaks(client, player="Cy")[-1]["findings"]["deals"] == 0


def test_terminal_deals_go_only_to_the_person_at_the_machine(client, store):
    deals.add(store, deals.TERMINAL, limps(2), "terminal")
    url = "/api/review/terminal"
    assert client.post(url).json() == {"adopted": 0}  # this client's address is not the machine's
    local = TestClient(client.app, base_url="http://localhost", client=("127.0.0.1", 1))
    local.cookies = {COOKIE: SECRET}
    assert local.post(url, headers={"X-Forwarded-For": "192.168.1.9"}).json() == {"adopted": 0}
    assert local.post(url).json() == {"adopted": 2}
    assert leaks(client, source="terminal")[-1]["findings"]["deals"] == 2


def test_no_review_opens_on_a_deal_in_play_even_after_a_fold(page, server):
    script = iter([bg.Raise(4), bg.Fold(), None])
    stage(server, "live", NAMES, [200] * 3, [NUTS, OTHERS[0], ROUGH], lambda _: next(script))
    page.context.add_cookies([{"name": COOKIE, "value": "A" * 43, "url": server.url}])  # Ann's
    assert page.request.get("/review/room/live/1").status == 404
    assert page.request.get("/api/review/keys").json() == {"keys": []}
    assert page.request.post("/api/coach/leaks").json()["findings"]["chosen"] == 0


def check_sizes(page, name):
    phone = page.viewport_size
    for size in ({"width": 320, "height": 568}, DESKTOP, phone):
        page.set_viewport_size(size)
        assert layout_faults(page) == []
        if folder := os.environ.get("SCREENSHOTS"):
            for scheme in ("dark", "light"):
                page.emulate_media(color_scheme=scheme)
                path = Path(folder) / f"{name}-{size['width']}-{scheme}.png"
                page.screenshot(path=path, full_page=True)
    check_page(page, name)


def test_import_find_a_leak_and_scout(phone, tmp_path):
    records = list(planted_deals(always_limps, 60))
    markup = "<b>Cy</b>"
    write(
        records + [replace(it, names=["Hero", "Bo", markup]) for it in limps(12)],
        tmp_path / "night.phhs",
    )
    phone.goto("/review/leaks")
    phone.get_by_role("button", name="Import").first.tap()
    phone.locator("input[type=file]").first.set_input_files(tmp_path / "night.phhs")
    phone.get_by_role("button", name="Done").tap()
    limping = phone.locator(".leak", has_text="Limping")
    expect(limping).to_contain_text("You limped")
    expect(phone.locator(".thinking")).to_have_count(0)
    check_sizes(phone, "leaks")

    limping.locator(".decisions a").first.tap()
    expect(phone.locator('.decisions li:has([aria-expanded="true"])')).to_contain_text("Call")
    phone.go_back()
    expect(limping).to_be_visible()

    phone.get_by_role("link", name=markup).tap()
    expect(phone.locator("#whose")).to_have_text(f"Scouting report on {markup}")
    expect(limping).to_contain_text("They limped 12 of 12 times")
    check_sizes(phone, "scouting")
