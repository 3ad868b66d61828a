import threading
import time

import httpx2
import pytest
from playwright.sync_api import expect

from badugi.odds import reports, starting
from badugi.odds.compiling import warm_up
from badugi.web.pages import odds
from tests.web.browser import check_page

EQUITY = "/api/odds/equity?hand=any&hand=any"


@pytest.fixture(autouse=True)
def _compiled():
    warm_up()


def test_the_address_of_the_page_is_the_question_to_the_server(client):
    answer = client.get("/api/odds/equity?view=equity&hand=As2h3dKs&hand=9s8h7d6c&pat=K").json()
    assert answer["equity"][0] == pytest.approx(0.2810, abs=5e-5)
    answer = client.get("/api/odds/draw?hand=As2h3dKs&hand=any&draws=1&dead=4c").json()
    assert answer["badugi_by_draw"] == pytest.approx([9 / 47])
    refusal = client.get("/api/odds/discard?hand=As2h3dKs&hand=As")
    assert refusal.status_code == 400
    assert "As is in two places" in refusal.json()["error"]


def test_a_heavy_question_is_cut_short_and_says_so_in_its_margin(client, monkeypatch):
    monkeypatch.setattr(odds, "SECONDS", 0.01)
    answer = client.get("/api/odds/equity?" + "&".join(["hand=tri:7"] * 8)).json()
    assert answer["margin"] > 0.01


@pytest.fixture
def endless(monkeypatch):
    """Makes equity go on until it is dropped or released, and counts the runs."""

    class Runs:
        started, dropped, release = [], threading.Event(), threading.Event()

    def report(query, *, progress, **_):
        Runs.started.append(query)
        try:
            while not Runs.release.wait(0.01):
                progress(0)
        except Exception:
            Runs.dropped.set()
            raise
        return {}

    monkeypatch.setattr(reports, "equity_report", report)
    yield Runs
    Runs.release.set()


def test_work_stops_when_a_newer_keystroke_replaces_it(page, endless):
    page.goto("/odds")
    expect(page.get_by_role("status")).to_contain_text("compiles")
    page.get_by_label("Player 1", exact=True).fill("")
    assert endless.dropped.wait(10)


def test_few_run_at_once_and_the_server_still_answers(site, endless, monkeypatch):
    monkeypatch.setattr(odds, "_places", threading.BoundedSemaphore(odds.WORKERS + 1))
    statuses = []
    with httpx2.Client(base_url=site, trust_env=False, timeout=20) as http:
        askers = [
            threading.Thread(target=lambda: statuses.append(http.get(EQUITY).status_code))
            for _ in range(odds.WORKERS + 2)
        ]
        for asker in askers:
            asker.start()
        deadline = time.monotonic() + 10
        while not (statuses and len(endless.started) >= odds.WORKERS):
            assert time.monotonic() < deadline
            time.sleep(0.01)
        assert http.get("/odds").status_code == 200
        assert (statuses, len(endless.started)) == ([503], odds.WORKERS)
        endless.release.set()
        for asker in askers:
            asker.join()
    assert statuses[1:] == [200] * (odds.WORKERS + 1)


def test_typing_updates_the_answer_and_the_address(page):
    page.goto("/odds")
    second, answer = page.get_by_label("Player 2", exact=True), page.locator("#answer")
    second.fill("9s 8h 7d 6c")
    expect(answer).to_contain_text("31.00%")
    page.get_by_label("Stand pat on").select_option("K")
    expect(answer).to_contain_text("28.10%")
    page.reload()
    expect(answer).to_contain_text("28.10%")
    check_page(page, "odds-equity")

    second.fill("<b>x</b>")
    expect(page.get_by_role("status")).to_contain_text("'<b>x</b>' is neither cards nor a range")
    expect(answer).to_be_hidden()


def test_a_tip_can_be_tried(page):
    page.goto("/odds?hand=As2hQdKd&hand=7c5d3sJs")
    page.get_by_role("button", name="Try it").click()
    expect(page.get_by_label("Player 1", exact=True)).to_have_value("As2hQdKd@keep=8")
    expect(page.locator(".big").first).to_contain_text("43.")


def test_a_phone_picks_cards_and_ranges(phone, monkeypatch):
    monkeypatch.setattr(starting, "MARGIN", 0.1)
    monkeypatch.setattr(starting, "_row", starting._row.__wrapped__)
    phone.goto("/odds?hand=&hand=&draws=0")
    for card in ("Js", "3h", "Kd", "Kd", "2d", "Ac"):
        phone.locator(f"#deck [data-card='{card}']").tap()
    phone.get_by_role("button", name="Drawn badugi").tap()
    expect(phone.locator(".figure").first).to_have_text("29.5%")
    assert "hand=Js3h2dAc&hand=hit:tri:7" in phone.url

    for view, text in (("Discard", "Stand pat"), ("Outs", "100.0%"), ("Starting hands", "1.95%")):
        phone.get_by_role("button", name=view, exact=True).tap()
        expect(phone.locator("#answer")).to_contain_text(text, timeout=20_000)
        check_page(phone, f"odds-{view.split()[0].lower()}")
