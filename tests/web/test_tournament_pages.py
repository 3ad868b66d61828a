"""Tournaments in the browser, as their players and hosts meet them."""

import csv
import re
import time
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect

import badugi as bg
from badugi.room.timing import Clock
from tests.web.browser import DESKTOP, PHONE, check_page, layout_faults, press
from tests.web.serving import running
from tests.web.tables import sit_at, stage

pytestmark = pytest.mark.slow

# Presses the first of these buttons that the panel offers, in the order of `labels`.
PLAY_ON = """(labels) => {
  window.player = setInterval(() => {
    const buttons = [...document.querySelectorAll("#controls .buttons > button:not(.plan)")];
    const offered = (label) => buttons.find((button) => button.textContent.startsWith(label));
    labels.map(offered).find(Boolean)?.click();
  }, 100);
}"""
MEEKLY = ["I'm back", "Call", "Check", "Stand pat"]
BOLDLY = ["Raise", "Bet", "All", *MEEKLY]
# Toasts come and go too fast for a busy machine to catch.
NOTE_TOASTS = """() => {
  window.toasts = [];
  new MutationObserver((changes) => {
    const added = changes.flatMap((change) => [...change.addedNodes]);
    toasts.push(...added.filter((it) => it.matches?.(".toast")).map((it) => it.textContent));
  }).observe(document.body, { childList: true, subtree: true });
}"""
LONG = 240_000  # milliseconds, for a whole tournament


@pytest.fixture
def speed_up(monkeypatch):
    """The next server keeps real time until this is called, so no game outruns a page's loading."""
    gear = SimpleNamespace(speed=1, offset=0)

    class GearedClock(Clock):
        def now(self):
            return time.monotonic() * gear.speed + gear.offset

        def later(self, seconds, callback):
            return super().later(seconds / gear.speed, callback)

    def shift(speed):
        nonlocal gear
        gear = SimpleNamespace(speed=speed, offset=GearedClock().now() - time.monotonic() * speed)

    monkeypatch.setattr("badugi.web.server.Clock", GearedClock)
    return shift


def check_both_sizes(page, name):
    own = page.viewport_size
    for size in (PHONE, DESKTOP):
        page.set_viewport_size(size)
        check_page(page, name)
    page.set_viewport_size({"width": 320, "height": 568})
    assert layout_faults(page) == []
    page.set_viewport_size(own)


def introduced(page):
    page.add_init_script("if (location.host) localStorage.introduced = true")
    return page


def host(page, url, **choices):
    """Make a tournament as the page's visitor, and give the address of its page."""
    answer = page.request.post(f"{url}/api/tournaments", data={"name": "Ann", **choices})
    assert answer.ok, answer.text()
    return f"{url}/tournament/{answer.json()['id']}"


def register(page, link, name):
    page.goto(link)
    press(page, "Register")
    page.get_by_label("Your name").fill(name)
    press(page, "Register")
    expect(page.locator("#position")).to_contain_text(f"You are registered as {name}.")


def one_level(stack, big_blind, limit="none"):
    level = {"small_blind": big_blind // 2, "big_blind": big_blind, "ante": 0}
    levels = [level | {"length": 86_400, "break_seconds": 0}]
    return {"limit": limit, "stack": stack, "unit": "seconds", "levels": levels}


def test_a_newcomer_on_a_phone_plays_a_sit_and_go_to_the_end(new_page, tmp_path, speed_up):
    with running(tmp_path) as server:
        page = new_page(PHONE, has_touch=True, is_mobile=True)
        page.goto(server.url)
        page.get_by_role("button", name="Sit-and-go").tap()
        check_both_sizes(page, "lobby-sit-and-go")
        page.get_by_role("button", name="Play now").tap()
        page.get_by_role("dialog").get_by_role("button", name="Skip").tap()
        first = page.url
        expect(page).to_have_title(re.compile("Your turn"), timeout=LONG)
        figures = r"\d\w\w of \d left[\d,]+ average[\d,/]+ level \d+[\d,/]+ in \d+:\d\d"
        expect(page.locator("#progress")).to_have_text(re.compile(figures))
        check_both_sizes(page, "sit-and-go")

        speed_up(25)
        page.evaluate(PLAY_ON, MEEKLY)
        ending = page.get_by_role("dialog", name="Standings")
        outcome = re.compile(r"You finished \d\w\w of 6\.|You win the tournament!")
        expect(ending).to_contain_text(outcome, timeout=LONG)
        ending.get_by_role("button", name="Skip").evaluate_all("all => all[0]?.click()")
        expect(ending.get_by_role("columnheader")).to_have_text(
            ["#", "Player", "Prize"], timeout=LONG
        )
        expect(ending.get_by_role("rowheader")).to_have_count(6)
        own_place = ending.locator(".own .rank").inner_text()
        expect(ending.locator(".medal")).to_have_text(re.compile(rf"^{own_place}\w\w$"))
        check_both_sizes(page, "sit-and-go-result")

        ending.get_by_role("link", name="Review your deals").tap()
        expect(page.locator("main a[href^='/review/deal/']").first).to_be_visible()
        page.goto(first)
        ending.get_by_role("button", name="Rematch").tap()
        expect(page).not_to_have_url(first)
        expect(page.locator("#progress")).to_contain_text("left")
        page.close()


def test_three_browsers_play_two_tables_and_one_is_moved_and_one_walks_away(
    new_page, tmp_path, speed_up
):
    """A fourth registers and never comes. Each table then has one who plays, and must win it."""
    with running(tmp_path) as server:
        pages = {"Ann": new_page(), "Bo": new_page(PHONE), "<i>Cy": new_page(PHONE)}
        ann, bo, cy = map(introduced, pages.values())
        link = host(
            ann, server.url, title="Friday night", entrants=4, seats=2, clock=240, fast=True,
            schedule=one_level(600, 200),
        )  # fmt: skip
        absentee = new_page()
        for page, name in ((absentee, "Di"), (bo, "Bo"), (cy, "<i>Cy")):
            register(page, link, name)
        absentee.close()
        ann.goto(link)
        expect(ann.locator("#entrants").get_by_role("rowheader")).to_have_count(4)
        check_both_sizes(ann, "registering")
        press(ann, "Start now")

        for page in pages.values():
            expect(page.locator("#subtitle")).to_contain_text("Table")
            page.evaluate(NOTE_TOASTS)
        tables = {name: page.locator("#subtitle").inner_text() for name, page in pages.items()}
        assert len(set(tables.values())) == 2
        walker = next(n for n in ("Bo", "<i>Cy") if [*tables.values()].count(tables[n]) == 2)
        pages[walker].goto("about:blank")
        players = [page for name, page in pages.items() if name != walker]
        for name in ("Table menu", "Pause"):
            press(ann, name)
        expect(ann.locator("#controls")).to_contain_text("paused")
        speed_up(15)
        for page in players:
            page.evaluate(PLAY_ON, BOLDLY)
            page.evaluate("""new MutationObserver((_, observer) => {
                if (!subtitle.textContent.startsWith("Last table")) return;
                clearInterval(player);
                observer.disconnect();
            }).observe(subtitle, { childList: true })""")
        press(ann, "Resume")

        for page in players:
            expect(page.locator("#subtitle")).to_contain_text("Last table", timeout=LONG)
        speed_up(1)  # so that nobody runs out of time before the pause
        # The move is shown only after the old table's result. A reload would have lost `toasts`.
        deadline = time.monotonic() + LONG / 1000
        moved = "You have moved to the last table."
        while not any(moved in it.evaluate("toasts") for it in players):
            assert time.monotonic() < deadline, "the move was never announced"
            ann.wait_for_timeout(100)
        for name in ("Table menu", "Pause"):
            press(ann, name)
        check_both_sizes(players[1], "last-table")
        watcher = pages[walker]
        watcher.goto(link)
        expect(watcher.locator("#position")).to_have_text(re.compile("You finished (3rd|4th) of 4"))
        shares = watcher.locator("#entrants tbody tr:not(.out) td:last-child").all_inner_texts()
        assert sum(float(share.rstrip("%")) for share in shares) == pytest.approx(100, abs=0.02)
        check_both_sizes(watcher, "running")

        for page in players:
            page.evaluate(PLAY_ON, BOLDLY)
        speed_up(15)
        press(ann, "Resume")
        expect(watcher.get_by_role("heading", name="Results")).to_be_visible(timeout=LONG)
        check_both_sizes(watcher, "results")
        outcomes = [page.get_by_role("dialog").locator("h3").inner_text() for page in players]
        assert sorted(outcomes) == ["You finished 2nd of 4.", "You win the tournament!"]
        with watcher.expect_download() as download:
            watcher.get_by_role("link", name="Download as CSV").click()
        rows = list(csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines()))
        assert {row["Player"].lstrip("'") for row in rows[2:]} == {walker, "Di"}
        for page in pages.values():
            page.close()


def test_once_out_you_may_watch_or_skip_to_the_result(new_page, server):
    def until_the_last_draw(view):
        if view.drawing:
            return None if (view.seat, view.round) == (2, 3) else bg.Draw()
        return view.options.check_or_call

    hands = ["2c5d6s8h", "3c4d9sJh", "KsKhKdKc"]
    url = stage(
        server, "out", "ABC", [300, 300, 2], hands, until_the_last_draw, "AB", blinds_every=1
    )
    page = new_page(PHONE, color_scheme="dark")
    sit_at(page, url)
    press(page, "Stand pat")
    ending = page.get_by_role("dialog", name="Standings")
    expect(ending).to_contain_text("You finished 3rd of 3.")
    check_both_sizes(page, "out")
    press(page, "Watch")
    expect(page.locator("#progress")).to_contain_text("2 left of 3")
    press(page, "Skip to the result")
    expect(page.locator("#controls").get_by_role("button", name="Rematch")).to_be_visible()
    check_both_sizes(page, "over")


def test_the_host_edits_a_schedule_and_runs_a_large_field(page):
    page.goto("/")
    page.get_by_role("link", name="Host a tournament").click()
    for label, text in [("Tournament's name", "Club night"), ("Your name", "Ann")]:
        page.get_by_label(label).fill(text)
    page.get_by_label("Most entrants").fill("60")
    page.get_by_label("Bots among them").fill("44")
    page.get_by_label("Their level").select_option("easy")
    page.get_by_label("I play too").uncheck()
    expect(page.locator("#schedule .stack:not(.stale) table")).to_be_visible()
    check_both_sizes(page, "host-form")

    press(page, "Edit")
    big_blind = page.get_by_label("Big blind, level 1", exact=True)
    big_blind.fill("9000")
    big_blind.blur()
    expect(page.locator("#schedule").get_by_role("alert")).to_contain_text("falls in level 2")
    big_blind.fill("60")
    page.get_by_label("Small blind, level 1", exact=True).fill("30")
    page.get_by_label("Break after, level 1", exact=True).fill("7")
    levels = page.get_by_role("button", name="Remove level").count()
    press(page, "Add a level")
    expect(page.locator("#schedule")).to_contain_text(f"{levels + 1} levels")
    page.get_by_label("Starts").select_option("time")
    page.get_by_label("Date and time").fill("2020-01-01T20:00")
    page.get_by_text("Late entry, prizes").click()
    page.get_by_label("Prizes").fill("1,000 500, 250")
    press(page, "Create the tournament")
    expect(page.locator("#refusal")).to_contain_text("in the past")
    check_both_sizes(page, "host-form-edited")
    page.get_by_label("Starts").select_option("host")
    press(page, "Create the tournament")

    expect(page.locator("#prizes b")).to_have_text(["1,000", "500", "250"])
    expect(page.locator("#schedule tbody tr").nth(0)).to_contain_text("60/120")
    expect(page.locator("#schedule tbody tr").nth(1)).to_have_text("Break7 min")
    for shown in ("21–40 of 44", "41–44 of 44"):
        press(page, "Later entrants")
        expect(page.locator("#entrant-pages")).to_contain_text(shown)
    last = page.locator("#entrants bdi").last.inner_text()
    press(page, "Earlier entrants")
    expect(page.locator("#entrant-pages")).to_contain_text("21–40")
    page.get_by_label("Find a player").fill(last)
    for name in ("Find", f"Manage {last}", "Remove from the tournament", "Start now", "Pause"):
        press(page, name)
    expect(page.locator("#figures")).to_contain_text("43 of 43")
    expect(page.locator("#heading")).to_contain_text("Paused")
    minutes = int(page.locator(".time").inner_text().split(":")[0])
    for name in ("Add time", "10 min"):
        press(page, name)
    expect(page.locator(".time")).to_have_text(re.compile(rf"^{minutes + 10}:"))
    check_both_sizes(page, "large-field")

    link = page.url
    page.get_by_role("link", name="Clock").click()
    expect(page.get_by_role("timer")).to_have_text(re.compile(rf"^{minutes + 10}:"))
    check_both_sizes(page, "live-clock")
    introduced(page).goto(link)
    page.get_by_role("link", name="Table 3").click()
    expect(page.locator("#subtitle")).to_contain_text("Table 3")
    for name in ("Table menu", "End it now", "End the tournament"):
        press(page, name)
    expect(page.get_by_role("dialog", name="Standings")).to_contain_text("Prize")


def test_your_turn_reaches_you_on_another_page(new_page, server):
    hands = ["2c5d6s8h", "As2hQdKd"]
    url = stage(server, "call", "AB", [200] * 2, hands, lambda view: None, title="Our game")
    button, other = new_page(), new_page(PHONE)
    sit_at(button, url)
    sit_at(other, url, secret="A" * 43)
    expect(other.locator("#title")).to_have_text("Our game")
    other.goto("/learn/rules")
    expect(other.locator("#calls")).to_be_empty()
    press(button, "Call")
    expect(other).to_have_title(re.compile("Your turn"))
    expect(other.locator("#calls")).to_contain_text("Our game")
    check_both_sizes(other, "called")
    other.locator("#calls").get_by_role("link").click()
    expect(other.locator("#controls")).to_contain_text("Your turn")
    expect(other.locator("#calls")).to_be_empty()


def test_the_clock_for_real_cards_keeps_time_through_a_reload(page):
    page.clock.install()
    page.goto("/clock")
    page.get_by_label("Tournament's name").fill("Kitchen table")
    page.get_by_label("Players").fill("8")
    page.get_by_label("Players").blur()
    press(page, "Edit")
    edits = {"Starting stack": "6000", "Minutes, level 1": "10", "Break after, level 1": "30"}
    for label, text in edits.items():
        page.get_by_label(label, exact=True).fill(text)
    press(page, "Show the clock")
    expect(page.get_by_role("timer")).to_have_text("10:00")
    press(page, "+1 min")
    expect(page.get_by_role("timer")).to_have_text("11:00")
    for left in (7, 6):
        page.keyboard.press("o")
        expect(page.locator(".facts")).to_contain_text(f"Players {left} of 8")
    expect(page.locator(".facts")).to_contain_text("Average stack 8,000")
    press(page, "Start")
    check_both_sizes(page, "clock")
    page.clock.fast_forward("15:00")
    page.reload()
    expect(page.locator(".top p")).to_have_text("Break")
    expect(page.get_by_role("timer")).to_have_text(re.compile(r"^2[0-5]:"))
    press(page, "Level ›")
    expect(page.locator(".top p")).to_have_text("Level 2")
