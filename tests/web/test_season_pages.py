"""A club's season in a browser, from its first game to the standings and a profile's page."""

import pytest
from playwright.sync_api import expect

from badugi.game.deal import Deal
from badugi.room.tournament_table import TournamentTablePlay
from tests.game.play import deck_with
from tests.web.browser import DESKTOP, check_page, layout_faults, press
from tests.web.people import keep_games
from tests.web.test_tournament_pages import BOLDLY, LONG, PLAY_ON, introduced, one_level

pytestmark = pytest.mark.slow
SMALL_PHONE = {"width": 360, "height": 740}
HANDS = ["As2h3d4c", "5s6h7d8c", "9sThJdQc"]
TIMIDLY = ["I'm back", "Fold", "Check", "Stand pat"]


@pytest.fixture
def luckiest_first(monkeypatch):
    """Names to fill in. In every deal, each is dealt a better badugi than the next."""
    names, deal_to = [], TournamentTablePlay.deal_to

    def deal_stacked(table, lineup, time):
        deal_to(table, lineup, time)
        deck = deck_with(*(HANDS[names.index(name)] for name in table.current.names))
        table.current.deal = Deal(lineup.rules, lineup.stacks, seed=1, deck=deck)
        return table.current.deal

    monkeypatch.setattr(TournamentTablePlay, "deal_to", deal_stacked)
    return names


def post(page, path, **body):
    answer = page.request.post(f"/api/{path}", data=body)
    assert answer.ok, answer.text()
    return answer.json()


def play(club, title, styles):
    """The first page is the organiser's. Everyone enters from the club's page."""
    host, plan = next(iter(styles)), {"entrants": 3, "clock": 0, "schedule": one_level(100, 50)}
    new = {"name": "Ann", "title": title, "plays": False, "fast": True, **plan}
    id = post(host, f"clubs/{club}/games", tournament=new)["id"]
    waiting = host.context.new_page()  # it stays on the club's page
    waiting.goto(f"/club/{club}")
    expect(waiting.locator("#running")).to_contain_text(title)
    for page in styles:
        page.goto(f"/club/{club}")
        page.locator(f'a[href="/tournament/{id}"]').first.click()
        press(page, "Register")
        press(page, "Register")
        expect(page.locator("#position")).to_contain_text("You are registered")
    press(host, "Start now")
    for page, style in styles.items():
        page.wait_for_url(f"**/t/{id}")
        page.evaluate(PLAY_ON, style)
    expect(host.get_by_role("button", name="Results").last).to_be_visible(timeout=LONG)
    waiting.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(waiting.locator(".results")).to_contain_text(title)
    waiting.close()


def expect_standings(page, *rows):
    """Each row is its rank, name, games, wins and points."""
    cells = page.locator("main .people tbody").locator("th, td")
    expect(cells).to_have_text([str(cell) for row in rows for cell in row])


def look(page, name):
    assert not layout_faults(page)
    check_page(page, f"season-{name}")


def test_the_standings_after_two_tournaments_agree_with_a_count_by_hand(new_page, luckiest_first):
    ann, bob, cy = (introduced(new_page(size)) for size in (DESKTOP, SMALL_PHONE, DESKTOP))
    for page, name in ((ann, "Ann"), (bob, "Bob"), (cy, "<i>Cy")):
        keep_games(page, name)
    ann.goto("/clubs")
    press(ann, "Make a club")
    ann.get_by_label("Club's name").fill("Four Suits")
    press(ann, "Make the club")
    press(ann, "New season")
    ann.get_by_label("Name", exact=True).fill("The long season")
    ann.get_by_label("Last day").fill("2099-12-31")
    press(ann, "Start the season")
    expect(ann.get_by_text("No game counts yet.")).to_be_visible()
    club = ann.url.rpartition("/")[2]
    secret = post(ann, f"clubs/{club}/invitation")["path"].partition("#")[2]
    for page in (bob, cy):
        post(page, "join", secret=secret)

    # With 3 entries, the places give 10 √3 = 17.3, 10 √1.5 = 12.2, and 10 points.
    # All go in at once, and Ann wins. The others tie, and share 12.2 and 10: 11 each.
    luckiest_first[:] = "Ann", "Bob", "<i>Cy"
    play(club, "First Friday", {ann: BOLDLY, bob: BOLDLY, cy: BOLDLY})
    # Cy puts Bob out while Ann folds, and then takes her blinds: Cy 17, Ann 12 and Bob 10.
    luckiest_first.reverse()
    play(club, "Second Friday", {ann: TIMIDLY, bob: BOLDLY, cy: BOLDLY})
    counted = (1, "Ann", 2, 1, 17 + 12), (2, "<i>Cy", 2, 1, 11 + 17), (3, "Bob", 2, 0, 11 + 10)
    for page in (ann, bob):
        page.goto(f"/club/{club}")
        expect_standings(page, *counted)
        look(page, "club")
        page.get_by_role("link", name="Full standings").click()
        expect(page.locator(".graph path")).to_have_count(3)
        expect_standings(page, *counted)
        look(page, "standings")

    # Bob beats Di, who has no profile, in a field of 4 with real cards: 20 and 14.
    press(ann, "Add a result")
    for nth, name in enumerate(("Bob", "Di")):
        ann.get_by_label("Player", exact=True).nth(nth).fill(name)
    ann.get_by_label("Entries").fill("4")
    press(ann, "Add the result")
    expect(ann.locator("main .people tbody tr")).to_have_text(
        ["1Bob3141", "2Ann2129", "3<i>Cy2128", "4Di1014"]
    )
    press(ann, "real cards")
    press(ann, "Strike this result")
    expect_standings(ann, *counted)
    bob.reload()
    press(bob, "Struck by Ann")
    expect(bob.get_by_role("dialog")).to_contain_text("Added by Ann")
    expect(bob.get_by_role("button", name="Restore")).to_have_count(0)

    bob.get_by_role("dialog").get_by_role("link", name="Bob").click()
    expect(bob.locator("#rating")).to_contain_text("after 2 tournaments")
    expect(bob.locator("#results tr")).to_contain_text(["3rd of 3", "2nd of 3"])
    look(bob, "player")
