"""An evening of the owner's, in Chromium."""

import pytest
from playwright.sync_api import expect

from tests.web.browser import DESKTOP, check_page, layout_faults, press
from tests.web.owners import first_link
from tests.web.people import keep_games

pytestmark = pytest.mark.slow
SMALL_PHONE = {"width": 360, "height": 740}


def look_at(page, name):
    expect(page.locator("[aria-busy=true]")).to_have_count(0)
    for size in (DESKTOP, SMALL_PHONE):
        page.set_viewport_size(size)
        assert not layout_faults(page)
        check_page(page, name)


def make_profile(page, name):
    page.get_by_role("dialog").get_by_role("textbox").fill(name)
    press(page, "Keep my games")
    press(page, "I have kept it")


def shared_link(page):
    """It is at the public address, which the test does not have."""
    link = page.get_by_role("dialog").get_by_label("Link", exact=True).input_value()
    page.keyboard.press("Escape")
    return link.removeprefix("https://cards.example.org")


def heading(page):
    return expect(page.get_by_role("heading", level=1))


def test_a_guest_becomes_the_owner_and_keeps_order(server, new_page):
    server.network.public_url = "https://cards.example.org"
    olive, ann, mallory, phone = (new_page() for _ in range(4))
    keep_games(mallory, "<b>Mallory</b>")
    table = {"name": "Mallory", "settings": {"title": "Cheap watches <here>"}}
    mallory.goto(f"/t/{mallory.request.post('/api/tables', data=table).json()['id']}")
    expect(mallory.locator(".chair").first).to_be_visible()

    olive.goto(first_link(server).removeprefix(server.network.public_url))
    heading(olive).to_have_text("Run this card room")
    look_at(olive, "owner-claim")
    press(olive, "Become the owner")
    make_profile(olive, "Olive")
    heading(olive).to_have_text("Run the site")
    look_at(olive, "owner-page")

    press(olive, "Close Cheap watches <here>")
    press(olive, "Close the game")
    expect(olive.locator("#games")).to_contain_text("Nobody is playing")
    press(olive, "Manage <b>Mallory</b>")
    look_at(olive, "owner-manage")
    press(olive, "Bar")
    expect(mallory.get_by_text("has barred your profile").first).to_be_visible()
    mallory.reload()
    heading(mallory).to_have_text("You cannot play here")
    mallory.get_by_role("link", name="download or delete it").click()
    expect(mallory.locator("#own :is(button, a)")).to_have_text(["Sign out", "Download", "Delete"])
    look_at(mallory, "owner-barred-profile")

    olive.locator("#access").get_by_role("button", name="Close").click()
    look_at(olive, "owner-closing")
    press(olive, "Close the site")
    expect(olive.locator("#access")).to_contain_text("Invited people only")
    assert ann.goto("/").status == 403
    look_at(ann, "owner-closed")
    press(olive, "Make a link")
    ann.goto(shared_link(olive))
    press(ann, "Come in")
    make_profile(ann, "Ann")
    expect(ann).to_have_title("Play Badugi · Badugi")

    olive.get_by_label("Find a name").fill("ann")
    press(olive, "Manage Ann")
    press(olive, "Make a link")
    phone.goto(shared_link(olive))
    press(phone, "Sign in on this device")
    heading(phone).to_have_text("Ann")
