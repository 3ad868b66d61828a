"""The coach's routes, and its panels in Chromium."""

import json
import re
import subprocess
import sys

import pytest
from playwright.sync_api import expect

from badugi import coach
from badugi.coach.reports import summary_json
from badugi.coach.results import PRIZES_NOTE
from badugi.history import Record
from badugi.store import deals
from badugi.web.visitors import COOKIE, visitor_of
from tests.coach.spots import HOPELESS, NUTS, OTHERS, ROUGH, dealt
from tests.web.browser import check_page

pytestmark = pytest.mark.slow

SECRET = "c" * 43
NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "<b>Flo</b>"]
SLOW = 60_000  # ms: the coach's process has to start


def keep(store, hand, line, seat=0):
    deal = dealt([hand, *OTHERS, ROUGH], line)
    record = Record(deal.events, NAMES, seat=seat)
    deals.add(store, visitor_of(SECRET), [record], "import")
    return record


def test_a_deal_is_graded_only_for_its_owner(client):
    record = keep(client.app.state.room.store, NUTS, "f f f r f f")
    url = f"/api/coach/deals/{record.key}"
    assert client.get(url).status_code == client.get(f"{url}/6").status_code == 404
    client.cookies.clear()
    client.cookies.set(COOKIE, SECRET)
    (turn,) = client.get(url).json()["turns"]
    assert client.get(f"{url}/{turn['event']}?effort=quick").json()["verdict"] == "blunder"
    assert "no decision" in client.get(f"{url}/5").json()["error"]
    assert client.get(f"{url}/6?effort=deep").status_code == 400


def test_a_nights_summary_ends_as_the_librarys(client):
    store = client.app.state.room.store
    own = [keep(store, NUTS, "f f f r f f"), keep(store, HOPELESS, "f f f f f")]
    everyones = keep(store, NUTS, "f f f f f", seat=None)
    chosen = {"keys": [record.key for record in [*own, everyones, own[0]]]}
    assert client.post("/api/coach/summary", json=chosen).status_code == 404
    client.cookies.clear()
    client.cookies.set(COOKIE, SECRET)
    assert client.post("/api/coach/summary", json={"keys": ["a"] * 101}).status_code == 400

    answer = client.post("/api/coach/summary", json=chosen)
    first, *_, last = map(json.loads, answer.text.splitlines())
    assert (first["progress"], first["summary"]["decisions"]) == ("Deal 1 of 3…", 0)
    assert (last["progress"], last["ownerless"]) == (None, 1)
    expected = coach.summarize(each for record in own for each in coach.review(record))
    assert last["summary"] == summary_json(expected)
    assert [(each["key"], each["verdict"]) for each in last["costliest"]] == [
        (own[0].key, "blunder")
    ]


def test_the_routes_load_no_strategy():
    code = "import sys, badugi.web.pages.train; sys.exit('badugi.bots.expert' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


def test_hints_are_for_a_table_of_bots(client):
    level = next(iter(client.get("/api/levels").json()))
    new = {"name": "Ann", "bots": [level], "settings": {"seats": 3, "clock": 0}}
    table = client.post("/api/tables", json=new).json()["id"]
    url = f"/api/coach/hint/{table}?effort=quick"
    assert client.get(url).status_code == 404
    with client.websocket_connect(f"ws://localhost/api/tables/{table}/socket") as socket:
        socket.receive_text()
        game = client.app.state.room.awake[table].game
        assert "your own turn" in client.get(url).json()["error"]
        game.deal(0)
        if game.actor.level:
            game.act(game.current.deal.options.check_or_call)
        own = game.current.deal.view(game.current.deal.actor).hand
        hint = client.get(url).json()
        assert hint["hand"]["cards"] == [str(card) for card in own]
        assert PRIZES_NOTE not in hint["notes"]
        game.join("another visitor", "Bo", sit=True)
        assert client.get(url).status_code == 403


@pytest.fixture
def owner(new_page, site):
    def open_page(*viewport, **options):
        page = new_page(*viewport, **options)
        page.context.add_cookies([{"name": COOKIE, "value": SECRET, "url": site}])
        return page

    return open_page


def test_from_the_summary_to_the_mistake(owner, server):
    keep(server.room.store, NUTS, "f f f r c f d0 d0 c r f")
    page = owner()
    page.goto("/review")
    page.locator("#sum-up").click()
    worst = page.locator(".summary .decisions a").first
    expect(worst).to_contain_text("Blunder", timeout=SLOW)
    expect(page.locator(".summary .total")).to_have_text("Done", timeout=SLOW)
    expect(page.locator(".kinds li").first).to_contain_text("Folding at a good price")
    check_page(page, "coach-summary")

    worst.click()
    opened = page.locator('.decisions li:has([aria-expanded="true"])')
    expect(opened).to_contain_text(
        re.compile("4-3-2-A badugi wins (over )?9.% of showdowns"), timeout=SLOW
    )
    expect(opened.locator(".ranges thead")).to_contain_text("<b>Flo</b>")
    expect(page.locator(".coach .total")).to_contain_text("big blinds", timeout=SLOW)
    check_page(page, "coach-deal")
    page.locator(".decisions button").first.click()
    expect(opened).to_contain_text("Before the draw")
    expect(page.locator(".felt .stage")).to_have_text("Before the draw")

    page.go_back()
    expect(worst).to_contain_text("Blunder")


def test_a_hint_at_the_table(phone):
    level = next(iter(phone.request.get("/api/levels").json()))
    new = {"name": "Ann", "bots": [level], "start": True, "settings": {"clock": 0}}
    phone.add_init_script("localStorage.introduced = true")
    phone.goto(f"/t/{phone.request.post('/api/tables', data=new).json()['id']}")
    phone.get_by_role("button", name="Hint").tap(timeout=SLOW)
    advice = phone.locator("dialog .lead")
    expect(advice).to_contain_text(re.compile("Fold|Check|Call|Raise"), timeout=SLOW)
    check_page(phone, "coach-hint")
