"""The coach's routes, and its panels in Chromium."""

import asyncio
import re
from concurrent.futures import ThreadPoolExecutor

import pytest
from playwright.sync_api import expect

from badugi.history import Record
from badugi.store import deals
from badugi.web.coach.worker import MOST_FOR_ONE, ask
from badugi.web.visitors import COOKIE, visitor_of
from tests.coach.spots import NUTS, OTHERS, ROUGH, dealt
from tests.web.browser import check_page

SECRET = "c" * 43
NAMES = ["Ann", "Bo", "Cy", "Di", "Ed", "<b>Flo</b>"]
SLOW = 60_000  # ms: the coach's process has to start


def keep(store, hand, line):
    deal = dealt([hand, *OTHERS, ROUGH], line)
    record = Record(deal.events, NAMES, seat=0)
    deals.add(store, visitor_of(SECRET), [record], "import")
    return record


def test_a_deal_is_graded_only_for_its_owner(client):
    record = keep(client.app.state.room.store, NUTS, "fffrf f")
    url = f"/api/coach/deals/{record.key}"
    assert client.get(url).status_code == client.get(f"{url}/6").status_code == 404
    client.cookies.clear()
    client.cookies.set(COOKIE, SECRET)
    (turn,) = client.get(url).json()["turns"]
    assert client.get(f"{url}/{turn['event']}?effort=quick").json()["verdict"] == "blunder"
    assert "no decision" in client.get(f"{url}/5").json()["error"]
    assert client.get(f"{url}/6?effort=deep").status_code == 400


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
            game.act(game.played.deal.options.check_or_call)
        own = game.played.deal.view(game.played.deal.actor).hand
        assert client.get(url).json()["hand"]["cards"] == [str(card) for card in own]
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
    keep(server.room.store, NUTS, "fffrcf 00 crf")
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
    expect(opened).to_contain_text("4-3-2-A badugi wins over 99% of showdowns", timeout=SLOW)
    expect(opened.locator(".ranges thead")).to_contain_text("<b>Flo</b>")
    expect(page.locator(".coach .total")).to_contain_text("big blinds", timeout=SLOW)
    check_page(page, "coach-deal")
    page.locator(".decisions button").first.click()
    expect(opened).to_contain_text("Opening bets")
    expect(page.locator(".felt .stage")).to_have_text("First draw next")


def test_a_hint_at_the_table(phone):
    level = next(iter(phone.request.get("/api/levels").json()))
    new = {"name": "Ann", "bots": [level], "start": True, "settings": {"clock": 0}}
    phone.add_init_script("localStorage.introduced = true")
    phone.goto(f"/t/{phone.request.post('/api/tables', data=new).json()['id']}")
    phone.get_by_role("button", name="Hint").tap(timeout=SLOW)
    advice = phone.locator("dialog .lead")
    expect(advice).to_contain_text(re.compile("Fold|Check|Call|Raise"), timeout=SLOW)
    check_page(phone, "coach-hint")


def test_one_visitor_cannot_fill_the_queue():
    async def crowd():
        visitors = ["greedy"] * (MOST_FOR_ONE + 2) + ["other"]
        jobs = [ask(visitor, "charts", 3, "fixed") for visitor in visitors]
        return await asyncio.gather(*jobs, return_exceptions=True)

    with ThreadPoolExecutor(1) as thread:  # Playwright may hold this thread's event loop
        answers = thread.submit(asyncio.run, crowd()).result()
    refused = [getattr(answer, "status_code", None) for answer in answers]
    assert refused == [None] * MOST_FOR_ONE + [429, 429, None]
