"""The review pages, in Chromium."""

import os
import re

import pytest
from playwright.sync_api import expect

import badugi as bg
from badugi.history import read
from badugi.odds.first_use import warm_up
from tests.history.conftest import CASH, PHH
from tests.web.browser import DESKTOP, PHONE, check_page, double_tap, layout_faults
from tests.web.tables import sit_at, stage

pytestmark = pytest.mark.slow

NARROWEST = {"width": 320, "height": 568}
MARKUP = "<img src=x> & Cy"
HAND_OVER = """([kind, text]) => {
  const data = new DataTransfer();
  if (kind === "drop") data.items.add(new File([text], "dropped.txt"));
  else data.setData("text/plain", text);
  const options = { dataTransfer: data, clipboardData: data, bubbles: true };
  document.body.dispatchEvent(new (kind === "drop" ? DragEvent : ClipboardEvent)(kind, options));
}"""


def press(page, name):
    page.get_by_role("button", name=name).last.click()


def expect_import(page, added, known, skipped):
    expect(page.get_by_role("button", name="Done")).to_be_visible()
    expect(page.locator(".counts b")).to_have_text([str(added), str(known), str(skipped)])


def check_both(page, name):
    """A desktop too, when pictures are wanted: each check costs a second or more."""
    page.set_viewport_size(NARROWEST)
    assert layout_faults(page) == []
    for size in (DESKTOP, NARROWEST, PHONE) if os.environ.get("SCREENSHOTS") else (PHONE,):
        page.set_viewport_size(size)
        check_page(page, name)


def until_the_last_bet(view):
    if view.round < 4:
        return bg.Draw() if view.drawing else view.options.check_or_call
    return None if view.options.call else bg.Raise(4)


def test_play_review_import_replay_and_train(new_page, server, tmp_path):
    hands = ["5s6h7d8c", "As2h3d4c"]
    page = new_page(PHONE)
    sit_at(page, stage(server, "journey", ["Bo", "Ann"], [200, 200], hands, until_the_last_bet))
    press(page, "Fold")
    review = page.locator("#controls").get_by_role("link", name="Review")
    page.goto(review.get_attribute("href"))  # a click would open another tab
    expect(page.locator("#title")).to_have_text("Fixed limit, blinds 1/2 · −1 bb")
    blunder = page.locator("#coach").get_by_role("button", name=re.compile("Fold.*Blunder"))
    expect(blunder).to_be_visible()
    blunder.click()
    expect(page.locator("#moves [aria-current]")).to_have_text("Bobets 4")
    expect(page.locator('[data-spot="top"] .card.back')).to_have_count(4)  # never shown
    check_both(page, "review")

    (tmp_path / "night.txt").write_text(CASH, encoding="utf-8")
    page.get_by_role("link", name="Back to your deals").click()
    expect(page.locator("#deals a")).to_have_count(1)
    press(page, "Import")
    page.locator("[type=file]").first.set_input_files(tmp_path / "night.txt")
    expect_import(page, 1, 0, 0)
    press(page, "Done")
    expect(page.locator("#deals a")).to_have_count(2)
    check_both(page, "deals")

    warm_up()
    page.route("**/api/coach/**", lambda route: route.abort())  # its rollouts are dear
    page.get_by_role("link", name="blinds $0.10/$0.25").click()
    expect(page.locator(".pot")).to_have_text("Pot $0.35")
    press(page, "Step forward")
    expect(page.locator(".pot")).to_have_text("Pot $0.85")
    page.keyboard.press("End")
    expect(page.locator(".prize")).to_have_text(["Wins $1.30", "Wins $1.80"])
    page.get_by_role("slider").fill("4")  # Ann has drawn to a 9, and Cy holds a 6
    page.keyboard.press("ArrowDown")
    expect(page.locator(".holders")).to_have_text(re.compile(r"Ann<?\d%Cy>?9\d%"))
    page.keyboard.press("h")
    expect(page.locator(".holders")).to_have_count(0)

    page.goto("/train?topic=opening&players=2&position=Button&seed=1")
    expect(page.locator("#controls")).to_contain_text("What do you do?")
    press(page, "Fold")
    expect(page.locator("#controls .verdict")).to_be_visible()
    expect(page.locator("#score")).to_contain_text("of 1")
    check_both(page, "trainer")


def test_deals_are_imported_filtered_summed_up_exported_and_deleted(phone, tmp_path):
    page, cash = phone, CASH.replace("Cy", MARKUP)
    folder = tmp_path / "histories"
    (folder / "May").mkdir(parents=True)
    (folder / "May" / "cash.txt").write_text(cash + "\n" + CASH[:400], encoding="utf-8")
    (folder / "notes.pdf").write_text("not a history")
    page.goto("/review")
    press(page, "Bring your histories")
    page.locator("[webkitdirectory]").set_input_files(folder)
    expect_import(page, 1, 0, 1)
    line = cash.count("\n") + 2
    expect(page.locator(".skips span")).to_have_text(f"histories/May/cash.txt, line {line}")
    page.evaluate(HAND_OVER, ["drop", cash])
    expect_import(page, 0, 1, 0)
    page.evaluate(HAND_OVER, ["paste", PHH])
    expect_import(page, 1, 0, 0)
    press(page, "Done")
    expect(page.locator("#deals a")).to_have_count(2)

    page.get_by_role("link", name="Statistics").click()
    expect(page.locator("#habits")).to_contain_text("2 of 2 showdowns")
    page.get_by_role("link", name=MARKUP).click()
    expect(page.locator("#headline")).to_contain_text("+$1.10")
    check_both(page, "statistics")

    page.get_by_role("link", name="Deals", exact=True).click()  # and the player stays chosen
    expect(page.locator("#total")).to_have_text(f"1 deal of {MARKUP} · +4.4 bb")
    press(page, "Find their mistakes")
    expect(page.locator("#summary h2")).to_have_text(f"What {MARKUP}'s mistakes cost")
    expect(page.locator("#summary")).to_contain_text("in 0 decisions")  # the cards are Ann's
    check_both(page, "their-deals")
    page.locator("#deals a").click()
    expect(page.locator("#coach")).to_contain_text(f"Coach on {MARKUP}{MARKUP} has no decision")
    page.go_back()
    press(page, "Export")
    with page.expect_download() as download:
        page.get_by_role("link", name="Download PHH").click()
    assert [record.names[2] for record in read(download.value.path())] == [MARKUP]
    press(page, "Close")
    press(page, "Delete")
    press(page, "Delete this deal")
    expect(page.locator("#deals")).to_have_text("No deal matches these filters.")
    page.get_by_text("Filters").first.click()
    press(page, "Clear filters")
    expect(page.locator("#deals a")).to_have_count(1)


def test_a_live_deal_is_entered_through_a_slip_and_a_reload(page):
    def step(key, prompt):
        page.keyboard.press(key)
        expect(page.locator("#prompt")).to_have_text(prompt)

    page.goto("/review/enter")
    page.get_by_label("Your first four cards").fill("as 2H 7d")
    press(page, "king of diamonds")
    press(page, "Enter the action")
    expect(page.locator("#prompt")).to_have_text("What did Lojack do?")
    step("s", "What did you do?")
    step("r", "What did Small blind do?")
    step("c", "What did Big blind do?")
    step("u", "What did Small blind do?")
    step("f", "What did Big blind do?")
    page.reload()
    expect(page.locator("#prompt")).to_have_text("What did Big blind do?")
    step("c", "How many did Big blind draw?")
    step("2", "Tap the cards that you threw")
    step("4", "What did you get?")
    press(page, "ace of spades")
    press(page, "Draw 1")
    expect(page.get_by_role("alert")).to_contain_text("As is in two places")
    press(page, "four of clubs")
    check_page(page, "entry")
    press(page, "Draw 1")
    expect(page.locator("#prompt")).to_have_text("What did Big blind do?")
    step("c", "What did you do?")
    step("r", "What did Big blind do?")
    step("f", "The deal is over")
    page.route("**/api/coach/**", lambda route: route.abort())  # its rollouts are dear
    press(page, "Save and review")
    expect(page).to_have_url(re.compile("/review/deal/"))
    expect(page.locator("#title")).to_have_text("Fixed limit, blinds 1/2 · +2.5 bb")
    expect(page.locator("#moves")).to_contain_text("draws 1 4forK")


def test_an_entry_keeps_the_seat_takes_one_tap_once_and_has_an_unseen_winner(phone):
    page, prompt = phone, phone.locator("#prompt")
    page.goto("/review/enter")
    players, seat = page.get_by_label("Players"), page.get_by_label("Your seat")
    seat.select_option(label="Cutoff")
    players.select_option("3")
    expect(seat).to_have_value("")  # there is no cutoff now
    seat.select_option(label="Big blind")
    players.select_option("2")
    assert seat.locator("option:checked").text_content() == "Big blind"
    page.get_by_label("Your first four cards").fill("as 2h 7d kc")
    check_both(page, "entry-setup")
    press(page, "Enter the action")
    raising = page.get_by_role("button", name="Raise")
    double_tap(page, raising, lambda: expect(prompt).to_have_text("What did you do?"))
    for key in "c00cc00cc00ccs":
        moves = page.locator("#moves .move").count()
        page.keyboard.press(key)
        expect(page.locator("#moves .move")).to_have_count(moves + 1)
    expect(prompt).to_have_text("What did Button show?")
    check_both(page, "entry-showdown")
    page.keyboard.press("w")
    expect(page.locator("#choices")).to_contain_text("Button wins the pot of 8")
    expect(page.locator("#moves .move").last).to_contain_text("wins, cards not known")
