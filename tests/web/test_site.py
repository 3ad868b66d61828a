"""What holds for every page of the site."""

import os
import re
from pathlib import Path
from urllib.parse import urldefrag

from playwright.sync_api import expect

import badugi as bg
from badugi.web import pages
from badugi.web.shell import STATIC
from tests.web.browser import check_page, layout_faults
from tests.web.owners import first_link, secret_in
from tests.web.people import keep_games
from tests.web.tables import sit_at, stage

SIZES = [(320, 568), (390, 844), (667, 375), (1440, 900)]
MANUAL = sorted(path.stem for path in Path(__file__).parents[2].glob("docs/*.md"))
NAMES = ["Bartholomew", "Christabel", "Demetrius", "Ermintrude", "Fitzwilliam", "Annabelle"]
HANDS = ["5s6h7d8c", "KsKhKdKc", "QsQhQdQc", "JsJhJdJc", "TsThTdTc", "As2h3d4c"]
LINKS = "links => links.map(link => link.href || link.src)"


def routes():
    """The path of everything that a browser can be sent to."""
    return [
        route.path
        for module in pages.modules()
        for route in module.router.routes
        if "GET" in getattr(route, "methods", ()) and not route.path.startswith("/api/")
    ]


def until_the_button(view):
    return None if view.seat == len(view.stacks) - 1 else bg.Raise(view.options.raise_to[0])


def club_with_a_season(page):
    new = {"name": "The Wednesday Night Lowball Society", "time_zone": "UTC"}
    club = page.request.post("/api/clubs", data=new).json()["id"]
    new = {"name": "Spring", "first_day": "2020-03-01", "last_day": "2020-05-31"}
    return club, page.request.post(f"/api/clubs/{club}/seasons", data=new).json()["id"]


def addresses(page, server):
    """Every route's addresses, for an owner with a stored deal and a table in play."""
    sit_at(page, stage(server, "over", NAMES[-2:], [200] * 2, HANDS[-2:], until_the_button))
    page.get_by_role("button", name="Fold").last.click()
    expect(page.locator("#controls").get_by_role("link", name="Review")).to_be_visible()
    page.goto("/review/room/over/1")
    stored_deal = page.url
    stakes = {"limit": "pot", "small_blind": 250, "big_blind": 500, "blinds_every": 10}
    stage(server, "live", NAMES, [125_000] * 6, HANDS, until_the_button, **stakes)
    profile = keep_games(page, "Annabelle")
    page.request.post("/api/welcome", data=secret_in(first_link(server)))
    club, season = club_with_a_season(page)
    examples = {
        "/p/{profile_id}": [f"/p/{profile}"],
        "/club/{club_id}": [f"/club/{club}"],
        "/club/{club_id}/members": [f"/club/{club}/members"],
        "/club/{club_id}/tournament": [f"/club/{club}/tournament"],
        "/club/{club_id}/seasons/{season_id}": [f"/club/{club}/seasons/{season}"],
        "/calendar/{secret}.ics": [page.request.post(f"/api/clubs/{club}/feed").json()["path"]],
        "/t/{table_id}": ["/t/live"],
        "/tournament/{tournament_id}": ["/tournament/live"],
        "/tournament/{tournament_id}/clock": ["/tournament/live/clock"],
        "/review/room/{table_id}/{number}": ["/review/room/over/1"],
        "/review/deal/{key}": [stored_deal],
        "/bomb": ["/bomb", "/bomb?rule_seed=1#6dQh8s7h"],
        "/odds": ["/odds?hand=As2h3dKs&hand=9s8h7d6c", "/odds?view=draw", "/odds?view=starting"],
        "/solver": ["/solver?line=raise-call&hand=8s7h5dKd&view=values"],
        "/board": ["/board?players=8&limit=none&line=call-call-raise-call&hand=752"],
        "/board/deal/{key}": [stored_deal.replace("/review/", "/board/")],
        "/train": ["/train?topic=last&players=2&seed=1"],
        "/learn/{name}": [f"/learn/{name}" for name in MANUAL],
    }
    found = [address for path in routes() for address in examples.get(path, [path])]
    assert not [address for address in found if "{" in address], "a new route needs an example"
    return found


def keep_pictures(page, stem):
    for scheme in ("dark", "light"):
        page.emulate_media(color_scheme=scheme)
        page.screenshot(path=f"{stem}-{scheme}.png", full_page=True)


def test_every_page_fits_every_screen_and_no_link_is_dead(page, server):
    faults, anchors, links = [], {}, {}
    for address in addresses(page, server):
        answer = page.request.get(address)
        is_page = "html" in answer.headers["content-type"]
        assert answer.ok, address
        if not is_page or "content-disposition" in answer.headers or answer.url in anchors:
            continue
        page.goto(address)
        if not address.startswith("/learn"):  # the manual asks the server nothing
            page.wait_for_load_state("networkidle", timeout=120_000)
        expect(page.locator(".thinking:visible, [aria-busy=true]:visible")).to_have_count(0)
        for width, height in SIZES:
            page.set_viewport_size({"width": width, "height": height})
            faults += [f"{address} at {width}: {fault}" for fault in layout_faults(page)]
            if folder := os.environ.get("SCREENSHOTS"):
                name = re.sub(r"\W", "-", address)[:30]
                keep_pictures(page, Path(folder) / f"site{name}-{width}")
        ids = page.locator("[id]").evaluate_all("all => all.map(it => it.id)")
        for url in (answer.url, page.url):  # a page may rewrite its address
            anchors[urldefrag(url).url] = ids
        for link in page.locator("a[href], img").evaluate_all(LINKS):
            links[link] = address

    for link, address in links.items():
        target, anchor = urldefrag(link)
        if not target.startswith(server.url):
            continue  # another site, which the tests do not visit
        is_there = target in anchors or page.request.get(target).ok
        if not is_there or (anchor and anchor not in anchors.get(target, [])):
            faults.append(f"{address}: the link to {link} is dead")
    assert not faults, "\n".join(faults)


def test_the_check_of_layout_sees_each_kind_of_fault(page):
    page.set_content(
        """<p id=cut style="width: 3em; overflow: hidden">Pot&nbsp;12,500</p>
        <p id=menu style="width: 3em; overflow: auto">Unbreakable</p>
        <p style="width: 2000px">Fits: 7</p>"""
    )
    assert layout_faults(page) == [
        "the page is 2008 wide",
        '12,500 of "Pot\xa012,500" is cut off by #cut',
        "#menu scrolls sideways",
    ]


def test_a_missing_page_offers_the_way_back(phone):
    assert phone.goto("/nowhere").status == 404
    check_page(phone, "missing")


def test_the_guide_is_a_page_of_the_site(phone, client):
    phone.goto("/learn/guide")
    check_page(phone, "guide")
    odds_page = phone.get_by_role("link", name="odds page")
    expect(odds_page).to_have_attribute("href", re.compile(r"^/odds\?view=discard"))
    phone.get_by_role("article").get_by_role("link", name="rules").click()
    assert phone.title() == "The rules of Badugi · Badugi"
    assert client.get("/learn/..%2Fpyproject.toml").status_code == 404


def test_no_style_needs_light_dark_which_older_safaris_lack():
    sheets = STATIC.glob("**/*.css")
    assert [sheet.name for sheet in sheets if "light-dark(" in sheet.read_text("utf-8")] == []


def test_colours_follow_the_system_until_the_visitor_chooses(new_page):
    page = new_page(color_scheme="dark")
    page.goto("/learn/guide")
    expect(page.locator("body")).to_have_css("background-color", "rgb(20, 23, 26)")
    page.click("#theme")
    expect(page.locator("body")).to_have_css("background-color", "rgb(244, 242, 237)")
    page.emulate_media(color_scheme="light")
    page.click("#theme")
    expect(page.locator("body")).to_have_css("background-color", "rgb(20, 23, 26)")
