"""A profile in the browser, from a guest of version 1 to the loss of every device."""

import json
import re

import pytest
from playwright.sync_api import expect

from tests.store.test_migrations import RELEASED, write_version1
from tests.web.browser import DESKTOP, check_page, layout_faults, press
from tests.web.serving import running
from tests.web.tables import own_cards, sit_at

pytestmark = pytest.mark.slow
ANN, BOB = RELEASED["seats"]
SMALL_PHONE = {"width": 360, "height": 740}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """It names itself as its public address, or it would make no link for another device."""
    with running(write_version1(tmp_path_factory.mktemp("site"))) as server:
        server.network.public_url = server.url
        yield server


def check_at_both_sizes(page, name):
    own_size = page.viewport_size
    for size in sorted((DESKTOP, SMALL_PHONE), key=own_size.__eq__):
        page.set_viewport_size(size)
        check_page(page, name)


def deals_of(page):
    return [deal["key"] for deal in page.request.get("/api/review/deals").json()["deals"]]


def keep_the_code(page):
    code = page.locator(".recovery-code").inner_text()
    press(page, "I have kept it")
    return code


def test_a_guest_keeps_their_games_adds_a_phone_loses_both_and_recovers(new_page, site):
    table = f"{site}/t/{RELEASED['table']}"
    laptop, phone, bob = new_page(), new_page(SMALL_PHONE, has_touch=True), new_page(SMALL_PHONE)
    sit_at(laptop, table, ANN)
    cards, before = own_cards(laptop), deals_of(laptop)
    assert sorted(cards) == sorted(RELEASED["seats"][ANN]["own"]["hand"]["cards"])

    laptop.get_by_role("link", name="Your profile").click()
    expect(laptop.get_by_text("This browser has 19 deals and 1 table.")).to_be_visible()
    check_at_both_sizes(laptop, "profile-offer")
    laptop.get_by_label("Your name").fill("Ann")
    press(laptop, "Keep my games")
    expect(laptop.locator("#devices li")).to_have_count(1)
    check_at_both_sizes(laptop, "profile-code")
    code = keep_the_code(laptop)
    assert deals_of(laptop) == before

    # The phone joins in mid-deal, and both hold the same cards.
    laptop.goto(table)
    press(laptop, "Menu")
    press(laptop, "Move to another device")
    link = laptop.get_by_label("Link", exact=True).input_value()
    check_at_both_sizes(laptop, "profile-link")
    press(laptop, "Close")
    asked = []
    phone.on("request", lambda it: asked.append(it.url + it.headers.get("referer", "")))
    phone.add_init_script("localStorage.introduced = true")
    phone.goto(link)
    expect(phone.get_by_role("heading", name="Sign in as Ann?")).to_be_visible()
    check_at_both_sizes(phone, "profile-sign-in")
    press(phone, "Sign in on this device")
    phone.wait_for_url(table)
    assert own_cards(phone) == own_cards(laptop) == cards
    assert not [text for text in asked if link.partition("#")[2] in text]
    sit_at(bob, table, BOB)
    press(bob, re.compile("^(Stand pat|Draw)"))
    press(phone, re.compile("^(Stand pat|Draw)"))
    press(bob, "Check")
    expect(laptop.locator("#controls.my-turn").get_by_role("button", name="Check")).to_be_visible()

    # Both are lost. A new computer gets in by the code, and shuts them out.
    new = new_page()
    new.goto("/me")
    new.get_by_role("link", name="Sign in").click()
    new.get_by_label("Recovery code").fill("AAAA-BBBB")
    press(new, "Sign in")
    expect(new.locator(".toast")).to_contain_text("does not work")
    check_at_both_sizes(new, "profile-recover")
    new.get_by_label("Recovery code").fill(code.lower())
    press(new, "Sign in")
    assert keep_the_code(new) != code
    expect(new.locator("#devices li")).to_have_count(3)
    check_at_both_sizes(new, "profile")
    for left in (2, 1):
        new.get_by_role("button", name="Sign out").first.click()
        press(new, "Sign out")
        expect(new.locator("#devices li")).to_have_count(left)
    for lost in (laptop, phone):
        expect(lost.locator(".chair .card[data-card]")).to_have_count(0)
        assert deals_of(lost) == []
    assert deals_of(new) == before
    new.goto("/")
    press(new, "Host a game")
    expect(new.get_by_label("Your name")).to_have_value("Ann")

    # Bøb's browser has deals of its own.
    other = new_page()
    other.goto("/me")
    other.get_by_label("Your name").fill("<i>WWWWWWWWWWWWWWWWW")
    press(other, "Keep my games")
    keep_the_code(other)
    press(other, "Add a device")
    bob.goto(other.get_by_label("Link", exact=True).input_value())
    press(bob, "Sign in on this device")
    expect(bob.get_by_text("this device has 2 deals and 1 table")).to_be_visible()
    check_at_both_sizes(bob, "profile-merge")
    bob.get_by_role("link", name="Not now").click()
    press(bob, "Add them to my profile")
    expect(bob.locator(".offer")).to_have_count(0)
    with bob.expect_download() as download:
        bob.get_by_role("link", name="Download").click()
    assert len(json.loads(download.value.path().read_text())["deals"]) == len(deals_of(other)) == 2
    bob.set_viewport_size({"width": 320, "height": 568})
    assert not layout_faults(bob)
    bob.set_viewport_size(SMALL_PHONE)

    press(bob, "Delete")
    bob.get_by_label("to confirm").fill("<i>WWWWWWWWWWWWWWWWW")
    check_at_both_sizes(bob, "profile-delete")
    press(bob, "Delete for good")
    bob.wait_for_url(f"{site}/")
    new.goto(table)
    expect(new.locator(".chair").get_by_text("Former player")).to_be_visible()
