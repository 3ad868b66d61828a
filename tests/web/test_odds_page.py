import subprocess
import sys

import pytest
from playwright.sync_api import expect

from badugi.web.pages import odds
from tests.web.browser import check_page

pytestmark = pytest.mark.slow

PATIENCE = 60_000  # the first answer waits for a worker to start, and for kernels to compile


def test_the_servers_own_process_loads_no_numpy_for_the_odds_or_the_solver():
    code = "import sys; from badugi.web.pages import odds, solver; sys.exit('numpy' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0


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


@pytest.mark.parametrize(
    ("job", "arguments"),
    [
        (odds._draw, [odds.OddsQuestion(hand=["As2h3d"])]),
        (odds._equity, [odds.OddsQuestion(hand=["any", "any"]), 1]),
        (odds._discard, [odds.OddsQuestion(hand=["As2h3dKs", "any"]), 1]),
        (odds._starting, []),
    ],
)
def test_each_job_stops_when_the_runner_says_that_nobody_waits(job, arguments, monkeypatch):
    def stop(_):
        raise InterruptedError

    monkeypatch.setattr(odds, "stop_if_unwanted", stop)
    with pytest.raises(InterruptedError):
        job(*arguments)


def test_the_page_hangs_up_when_a_newer_keystroke_replaces_its_question(page):
    page.route("**/api/odds/**", lambda route: None)  # never answered
    page.goto("/odds")
    expect(page.get_by_role("status")).to_contain_text("compiles")
    with page.expect_event("requestfailed", lambda request: "/api/odds/equity" in request.url):
        page.get_by_label("Player 1", exact=True).fill("")


def test_typing_updates_the_answer_and_the_address(page):
    page.goto("/odds")
    second, answer = page.get_by_label("Player 2", exact=True), page.locator("#answer")
    second.fill("9s 8h 7d 6c")
    expect(answer).to_contain_text("31.00%", timeout=PATIENCE)
    page.get_by_label("Stand pat on").select_option("K")
    expect(answer).to_contain_text("28.10%")
    page.reload()
    expect(answer).to_contain_text("28.10%")
    check_page(page, "odds-equity")

    second.fill("<b>x</b>")
    expect(page.get_by_role("status")).to_contain_text("'<b>x</b>' is neither cards nor a range")
    expect(answer).to_be_hidden()


def test_a_tip_can_be_tried_and_the_outs_match_their_tiles(page):
    page.goto("/odds?hand=As2hQdKd&hand=7c5d3sJs")
    page.get_by_role("button", name="Try it").click(timeout=PATIENCE)
    expect(page.get_by_label("Player 1", exact=True)).to_have_value("As2hQdKd@keep=8")
    expect(page.locator(".big").first).to_contain_text("43.")
    page.get_by_role("button", name="Outs").click()
    expect(page.locator("#answer")).to_contain_text("none above 8")

    page.get_by_label("Your hand", exact=True).fill("A23")
    page.get_by_label("Stand pat on").select_option("8")
    expect(page.locator(".outs")).to_contain_text("5 outs, of 49")
    page.get_by_label("Your hand", exact=True).fill("As2h3dKs")
    expect(page.locator(".tile").first).to_have_text("First draw10.4%8.6 to 1")
    page.get_by_role("button", name="Share").click()
    expect(page.get_by_role("dialog")).to_contain_text("only this computer")


def test_a_phone_picks_cards_and_ranges(phone):
    phone.goto("/odds?hand=&hand=&draws=0")
    for card in ("Js", "3h", "Kd", "Kd", "2d", "Ac"):
        phone.locator(f"#deck [data-card='{card}']").tap()
    phone.get_by_role("button", name="Drawn badugi").tap()
    expect(phone.locator(".figure").first).to_have_text("29.5%", timeout=PATIENCE)
    assert "hand=Js3h2dAc&hand=hit:tri:7" in phone.url

    for view, text in (("Discard", "Stand pat"), ("Outs", "100.0%"), ("Starting hands", "1.95%")):
        phone.get_by_role("button", name=view, exact=True).tap()
        expect(phone.locator("#answer")).to_contain_text(text, timeout=PATIENCE)
        check_page(phone, f"odds-{view.split()[0].lower()}")

    phone.get_by_role("button", name="Outs").tap()
    phone.get_by_label("Your hand", exact=True).fill("As2h3dKs")
    expect(phone.get_by_text("20.8%").first).to_be_in_viewport(ratio=1)
    phone.get_by_label("Your hand", exact=True).fill("Asxx")
    expect(phone.get_by_text("is not a card")).to_be_in_viewport(ratio=1)
