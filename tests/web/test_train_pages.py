"""The trainer."""

import re

from playwright.sync_api import expect

from tests.web.browser import check_page, double_tap, layout_faults

SLOW = 60_000  # ms: the coach's process has to start


def test_a_spot_shows_one_hand_and_refuses_what_the_rules_do(client):
    which = "topic=last&players=3&seed=1"
    spot = client.get(f"/api/train/spot?{which}").json()
    assert spot["scene"]["actor"] == spot["own"]["seat"]
    assert not any("hand" in seat for seat in spot["scene"]["seats"])
    for answer, reason in [
        ({"action": "draw"}, "cannot draw"),
        ({"action": "raise", "to": 999}, "cannot raise to 999"),
        ({"action": "draw", "cards": ["Zz"]}, "not a card"),
    ]:
        assert reason in client.post(f"/api/train/answer?{which}", json=answer).json()["error"]
    assert client.get("/api/train/spot?topic=last&players=9&seed=1").status_code == 400


def test_answering_spots_on_a_phone(phone):
    phone.goto("/train?topic=breaking&players=3&limit=fixed&seed=2")
    cards = phone.locator('[data-spot="bottom"] button')
    expect(cards).to_have_count(4, timeout=SLOW)
    for card in cards.all():
        card.tap()
    expect(phone.locator("#story")).not_to_contain_text("post")
    graded = expect(phone.get_by_role("button", name="Next spot")).to_be_visible
    double_tap(phone, phone.get_by_role("button", name="Draw 4"), between=graded)
    assert "seed=2" in phone.url
    expect(phone.locator("#result .method")).to_contain_text("rollouts", timeout=SLOW)
    expect(phone.locator("#controls .verdict")).to_have_text(re.compile("Mistake|Blunder"))
    expect(phone.locator("#score")).to_contain_text("0 of 1")
    check_page(phone, "train-graded")

    phone.get_by_role("button", name="Last round").tap()
    expect(phone.locator(".stage")).to_have_text("After the last draw", timeout=SLOW)
    phone.keyboard.press("c")
    expect(phone.locator("#score")).to_contain_text("of 2", timeout=SLOW)


def test_the_coach_names_every_opponent_in_full_on_a_narrow_phone(new_page):
    page = new_page({"width": 320, "height": 568})
    page.goto("/train")
    shares = dict.fromkeys(["Badugi, 8 or better", "Three cards"], 1)
    for count in (3, 7):
        ranges = [{"player": f"Player{at}", "shares": shares} for at in range(count)]
        page.evaluate(
            """async (ranges) => {
              const { explanation } = await import("/static/coach/advice.js");
              const advice = { ranges, numbers: {}, choices: [], why: "", method: "" };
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
