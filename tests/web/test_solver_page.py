import re

import pytest
from playwright.sync_api import expect

from badugi.solver import look_up
from tests.web.browser import check_page, double_tap

pytestmark = pytest.mark.slow

PATIENCE = 60_000  # the first answer waits for a worker, and the first values for a kernel


def test_the_routes_give_the_librarys_figures(client):
    spot = look_up("raise")
    answer = client.get("/api/solver/spot", params={"line": "raise"}).json()
    assert answer["all"]["mix"] == (spot.ranges[0] @ spot.mix).round(4).tolist()
    [best] = client.get("/api/solver/hands?line=raise&cell=4:43").json()["hands"]
    assert (best["place"], best["values"]) == (1, spot.values[0].round(3).tolist())
    for address in ("spot?line=pat", "hands?cell=9:99", "find?hand=AsAs", "find?hand=AAA"):
        assert client.get(f"/api/solver/{address}").status_code == 400


def test_clicking_through_a_line_and_back(page):
    page.goto("/solver")
    expect(page.locator("#detail table")).to_be_visible(timeout=PATIENCE)
    expect(page.locator("#questions [aria-current]")).to_have_text("Which hands to open")
    check_page(page, "solver")

    for action in ("raise", "call", "draw2"):
        page.locator(f"#actions [data-action={action}]").click()
        expect(page).to_have_url(re.compile(f"{action}$"))
        expect(page.locator("#line a").last).to_have_attribute("data-action", action)
    expect(page.locator("#heading")).to_have_text("The button's first draw")
    page.go_back()
    expect(page.locator("#heading")).to_have_text("The big blind's first draw")

    page.get_by_role("button", name="Values").click()
    cell = page.locator("#grids [value='4:43']")
    expect(cell).to_have_attribute("title", re.compile("big blinds$"))
    cell.click()
    page.keyboard.press("ArrowDown")
    expect(page.locator("#detail h2")).to_have_text("5-3 badugis")


def test_the_address_holds_the_line_and_the_hand(phone):
    phone.goto("/solver?line=raise-call")
    expect(phone.locator("#heading")).to_have_text("The big blind's first draw", timeout=PATIENCE)
    phone.get_by_label("Find a hand").fill("K♣ 3♦ 2♥ A♠")
    phone.keyboard.press("Enter")
    found = phone.locator("#detail [aria-current=true] th")
    expect(found).to_have_text("K-3-2-A", timeout=PATIENCE)
    phone.reload()
    expect(found).to_have_text("K-3-2-A")
    expect(phone.locator("#own")).to_contain_text("not in the range; best is")
    check_page(phone, "solver-hand")

    phone.get_by_label("Find a hand").fill("<b>")
    phone.keyboard.press("Enter")
    expect(phone.locator("#unfound")).to_contain_text("is not a card")


def test_a_line_that_cannot_happen_leaves_a_way_on(page):
    page.goto("/solver?line=raise-pat")
    expect(page.locator("#fault")).to_contain_text(
        "the big blind may fold, call or raise", timeout=PATIENCE
    )
    page.get_by_role("link", name="When to snow").click()
    expect(page.locator("#facts")).to_contain_text("Snows")
    expect(page.locator("#fault")).to_be_hidden()


def test_one_tap_takes_one_step_and_old_advice_does_not_stay(phone):
    phone.goto("/solver?line=raise-call&hand=8s7h5d")
    own, heading = phone.locator("#own"), phone.locator("#heading")
    expect(own).to_contain_text("draw 1", timeout=PATIENCE)
    phone.get_by_role("button", name="Values").tap()
    entries = phone.evaluate("history.length")
    draw_2 = phone.locator("#actions [data-action=draw2]")

    def moved_on():
        expect(heading).to_have_text("The button's first draw")
        expect(phone.locator("#answer")).to_have_attribute("aria-busy", "false")

    double_tap(phone, draw_2, between=moved_on)
    assert phone.evaluate("history.length") == entries + 1
    expect(own).to_be_in_viewport(ratio=1)
    phone.reload()
    expect(phone.locator("#views [aria-pressed=true]")).to_have_text("Values")
    expect(phone.locator("#detail table")).to_be_visible()

    held = []
    phone.route("**/api/solver/spot?*", lambda route: held.append(route))
    with phone.expect_request("**/api/solver/spot?*"):
        phone.locator("#actions [data-action=draw1]").tap()
    expect(phone.locator("#answer")).to_have_class(re.compile("stale"))
    expect(phone.locator("#detail table")).to_have_count(0)
    held[0].abort()
    expect(phone.locator("#fault")).to_have_text("The server cannot be reached.")
    expect(own).to_be_hidden()
    expect(phone.locator("#grids")).to_be_hidden()
