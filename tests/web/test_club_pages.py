"""A club in a browser: making it, inviting, joining and planning games."""

import re
from datetime import date, timedelta

import pytest
import vobject
from playwright.sync_api import expect

from tests.web.browser import check_page, layout_faults, press
from tests.web.clubs import add_members
from tests.web.people import keep_games
from tests.web.serving import ask, running

pytestmark = pytest.mark.slow
SMALL_PHONE = {"width": 360, "height": 740}


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """Friends can reach it, so it gives links."""
    with running(tmp_path_factory.mktemp("site"), public_url="https://cards.example") as server:
        yield server


def look(page, name):
    assert not layout_faults(page)
    check_page(page, f"club-{name}")


def make_profile(page, name):
    page.get_by_label("Your name").fill(name)
    press(page, "Keep my games")
    press(page, "I have kept it")


def take_link(page):
    link = page.get_by_role("textbox", name="Link").input_value()
    press(page, "Close")
    return link.removeprefix("https://cards.example")


def test_a_club_is_made_joined_and_given_a_weekly_game(new_page, site):
    ann = new_page(timezone_id="Asia/Calcutta", locale="en-GB")  # a former name of the zone
    ann.goto("/clubs")
    press(ann, "Make a club")
    make_profile(ann, "Ann")
    ann.get_by_label("Club's name").fill("Four <i>Suits</i>")
    expect(ann.get_by_label("Time zone")).to_have_value(re.compile("Asia/(Kolkata|Calcutta)"))
    press(ann, "Make the club")
    expect(ann.get_by_role("heading", level=1)).to_have_text("Four <i>Suits</i>")
    look(ann, "new")
    press(ann, "Invite")
    link = take_link(ann)

    bob = new_page(SMALL_PHONE, timezone_id="Asia/Seoul", locale="en-GB", has_touch=True)
    bob.goto(link)
    expect(bob.get_by_text("You are invited to")).to_be_visible()
    look(bob, "invited")
    press(bob, "Join the club")
    make_profile(bob, "Bob")
    expect(bob.get_by_text("2 members")).to_be_visible()

    first = date.today() + timedelta(3)
    ann.get_by_role("link", name="New tournament").click()
    ann.get_by_label("Tournament's name").fill("The weekly")
    ann.get_by_label("Date and time").fill(f"{first}T19:30")
    ann.get_by_label("Repeats").select_option("weekly")
    look(ann, "tournament")
    press(ann, "Create the tournament")
    expect(ann.locator("#coming li")).to_contain_text(["19:30"])
    press(ann, "New table")
    ann.get_by_label("Starts").select_option("At a time")
    ann.get_by_label("Date and time").fill(f"{first + timedelta(1)}T20:00")
    ann.get_by_label("Who may come").select_option("anyone")
    look(ann, "table")
    press(ann, "Create the table")
    expect(ann.locator("#coming li")).to_have_count(2)
    press(ann, "New table")
    press(ann, "Create the table")
    ann.wait_for_url("**/t/*")
    ann.goto("/")
    ann.get_by_role("link", name="Four <i>Suits</i> 2 members").click()

    press(ann, "Dates")
    look(ann, "dates")
    ann.get_by_role("button", name="Skip").nth(1).click()
    press(ann, "Call it off")
    expect(ann.get_by_role("dialog")).to_have_count(0)
    look(ann, "home")
    bob.reload()
    expect(bob.locator("#coming li").first).to_contain_text("23:00")  # on his own clock
    expect(bob.locator("#running li")).to_contain_text(["1 of 6"])
    expect(bob.get_by_role("button", name=re.compile("Invite|New table|Call off"))).to_have_count(0)
    look(bob, "home")
    press(bob, "Calendar")
    events = vobject.readOne(ask("GET", site + take_link(bob)).text).vevent_list
    days = [(event.dtstart.value.date() - first).days for event in events]
    assert days[:4] == [0, 1, 14, 21]
    bob.get_by_role("link", name="Enter The weekly").click()
    press(bob, "Register")
    press(bob, "Register")
    expect(ann.locator("#coming li").first).to_contain_text("1 of 18")


def test_an_organiser_finds_one_member_among_two_thousand(new_page, server):
    page = new_page(SMALL_PHONE, has_touch=True, timezone_id="Europe/London")
    keep_games(page, "Olga")
    new = {"name": "The Wednesday Night Lowball Society", "time_zone": "Europe/London"}
    club = page.request.post("/api/clubs", data=new).json()["id"]
    add_members(server.room.store, club, 1998)
    friend = new_page()
    keep_games(friend, "Zoë")
    secret = page.request.post(f"/api/clubs/{club}/invitation").json()["path"].partition("#")[2]
    assert friend.request.post("/api/join", data={"secret": secret}).ok
    weekly = {"starts": f"{date.today() + timedelta(2)}T19:00", "repeat": "weekly"}
    weekly["tournament"] = {"name": "Olga", "entrants": 200}
    assert page.request.post(f"/api/clubs/{club}/games", data=weekly).ok
    page.goto(f"/club/{club}")
    expect(page.get_by_text("2,000 members")).to_be_visible()
    look(page, "large")
    page.get_by_role("link", name="Members").click()
    press(page, "Next")
    expect(page.get_by_text("51–100 of 2,000")).to_be_visible()
    page.get_by_label("Find a member").fill("ZOË")
    press(page, "Manage Zoë")
    press(page, "Make an organiser")
    expect(page.locator("#members li")).to_have_text([re.compile("Zoë Organiser")])
    look(page, "members")
    press(page, "Leave")
    press(page, "Leave")
    page.wait_for_url("**/clubs")
    friend.goto(f"/club/{club}/members")
    expect(friend.get_by_role("heading", name="1,999 members")).to_be_visible()
    look(friend, "members")
