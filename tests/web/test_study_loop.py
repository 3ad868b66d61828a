"""The whole loop of study in Chromium: import, find a leak, drill it, come back, and analyse."""

import re
from datetime import timedelta

import pytest
from playwright.sync_api import expect

import badugi as bg
from badugi.history import Record, write
from tests.coach.spots import NUTS, OTHERS, dealt
from tests.web.browser import DESKTOP, PHONE, check_page
from tests.web.trainer import NOON, an_action, set_clock, view_named

pytestmark = pytest.mark.slow

DEVICES = {
    "phone": {"viewport": PHONE, "has_touch": True, "is_mobile": True},
    "desktop": {"viewport": DESKTOP},
}
DOUBLE_TAP_MS = 450


def night():
    """On the button, Hero limps with a dozen good draws, and once folds the best hand there is."""
    hands = [f"{top}s {low}h Ad Kd" for top in "4568" for low in "23"]
    hands += [f"{top}s 3h 2d Kd" for top in "4568"]
    limps = [dealt([*OTHERS[:2], hand], "c f c d3 d1 f") for hand in hands]
    return [
        Record(deal.events, ["Ann", "Bo", "Hero"], id=str(number), seat=2)
        for number, deal in enumerate([*limps, dealt([*OTHERS[:2], NUTS], "f f")])
    ]


def press(page, target):
    """Not so soon after the last press that it would be the second half of a double tap."""
    page.wait_for_timeout(DOUBLE_TAP_MS)
    target.tap() if page.viewport_size == PHONE else target.click()


def link(page, name):
    return page.get_by_role("link", name=name).first


def next_spot(page):
    with page.expect_response("**/api/train/spot?*") as dealt_spot:
        press(page, page.get_by_role("button", name="Next spot"))
    return dealt_spot.value


def answer(page, action):
    key = {"fold": "F", "raise": "R"}.get(action.tag, "C")
    press(page, page.locator(f"#controls [aria-keyshortcuts={key}]"))
    expect(page.locator("#controls .verdict")).to_be_visible()


def answer_fresh(page, address, *, right):
    view = view_named(address)
    answer(page, an_action(view, right=right))
    return view


@pytest.mark.parametrize("device", DEVICES)
def test_import_find_a_leak_drill_it_come_back_and_branch(new_page, device, tmp_path, monkeypatch):
    page = new_page(**DEVICES[device], timezone_id="America/Los_Angeles")
    set_clock(monkeypatch, NOON)
    write(night(), tmp_path / "night.phhs")
    page.goto("/review/leaks")
    press(page, page.get_by_role("button", name="Import").first)
    page.locator("input[type=file]").first.set_input_files(tmp_path / "night.phhs")
    press(page, page.get_by_role("button", name="Done"))
    limping = page.locator(".leak", has_text="Limping")
    expect(limping).to_contain_text("You limped")
    expect(page.locator(".thinking")).to_have_count(0)

    # A set of five, of which the first two are missed.
    press(page, link(limping, "Drill it"))
    expect(page.locator("#about h2")).to_have_text("Leak: Limping")
    check_page(page, "loop-drill")
    missed = [answer_fresh(page, page.url, right=False)]
    missed.append(answer_fresh(page, next_spot(page).url, right=False))
    for _ in range(3):
        answer_fresh(page, next_spot(page).url, right=True)
    expect(page.locator("#about")).to_contain_text("The set is done, and the next is due tomorrow")
    expect(page.locator("#result .method")).to_be_visible()
    check_page(page, "loop-drilled")

    # A day later the leak is due, and the two spots, and the mistakes from the deals.
    set_clock(monkeypatch, NOON + timedelta(days=1))
    page.goto("/")
    link(page, "Daily puzzle").scroll_into_view_if_needed()
    expect(link(page, "Daily puzzle")).to_contain_text(re.compile(r"1 day in a row · \d+ drills"))
    press(page, link(page, "Train"))
    press(page, link(page, "Progress"))
    expect(link(page, "Limping")).to_contain_text("Due today")
    with page.expect_response("**/api/train/spot?*") as first:
        press(page, link(page, "Start"))
    spot, titles, blunder = first.value, [], None
    while True:
        own = spot.json()
        if own["leak"]:
            answer_fresh(page, spot.url, right=True)
        elif not own["mistake"]:
            view = missed.pop(0)
            assert own["own"]["hand"]["cards"] == [str(card) for card in view.hand]
            answer(page, an_action(view, right=True))
        elif "options" in own["own"]:
            answer(page, bg.Raise(4) if own["mistake"]["played"] == "Fold" else bg.Call())
        else:
            press(page, page.get_by_role("button", name="Stand pat"))
        expect(page.locator("#about p").first).to_be_visible()
        titles.append(page.locator("#about h2").text_content())
        if own["mistake"] and own["mistake"]["played"] == "Fold" and not blunder:
            blunder = link(page, "In the deal").get_attribute("href")
            check_page(page, "loop-own-mistake")
        if not page.locator("#tabs .count").text_content():
            break
        spot = next_spot(page)
    assert (titles.count("Leak: Limping"), titles.count("A spot that you missed")) == (5, 2)
    press(page, page.get_by_role("button", name="Next spot"))
    expect(page.locator("#rest")).to_contain_text("All done for today")
    check_page(page, "loop-done")
    press(page, link(page, "Progress"))
    expect(page.locator(".tile", has_text="Streak")).to_contain_text("2 days")
    expect(link(page, "Limping")).to_contain_text(re.compile(r"Due in \d days"))
    check_page(page, "loop-progress")

    # What if that hand had been raised?
    page.goto(blunder)
    press(page, link(page, "Analyse"))
    expect(page.locator("#own")).to_contain_text("4-3-2-A badugi")
    press(page, page.locator("#actions [data-action=raise]").first)
    expect(page).to_have_url(re.compile("line=raise"))
    expect(page.locator("#heading")).to_have_text("The small blind acts before the draw")
    check_page(page, "loop-branch")
