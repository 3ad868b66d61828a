import re

import pytest
from playwright.sync_api import expect

import badugi as bg
from badugi.solver import look_up
from tests.web.browser import check_page, double_tap
from tests.web.tables import sit_at, stage

pytestmark = pytest.mark.slow

HANDS = ["KsKhKdKc", "QsQhQdQc", "As2h7dJd"]
THIRD_ROUND = "raise-fold-call-draw2-draw1-check-bet-call-draw1-draw1"


def tile(page, action):
    return page.locator(f"#actions [data-action={action}]").first


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def test_the_solvers_routes_give_the_librarys_figures(client):
    spot = look_up("raise")
    answer = client.get("/api/solver/spot", params={"line": "raise"}).json()
    assert answer["all"]["mix"] == (spot.ranges[0] @ spot.mix).round(4).tolist()
    [best] = client.get("/api/solver/hands?line=raise&cell=4:43").json()["hands"]
    assert (best["place"], best["values"]) == (1, spot.values[0].round(3).tolist())
    for address in ("spot?line=pat", "hands?cell=9:99", "find?hand=AsAs", "find?hand=AAA"):
        assert client.get(f"/api/solver/{address}").status_code == 400


def test_the_opening_charts_are_still_served_as_json(client):
    first, *_, button, _ = client.get("/api/train/charts?players=6").json()["charts"]
    spot = client.get("/api/board/spot?line=fold-fold-fold").json()
    assert (first["seat"], button["seat"]) == ("Lojack", "Button")
    assert button["mix"][0] == pytest.approx(spot["all"]["mix"][0], abs=1e-3)


def test_clicking_through_a_line_and_back(page):
    page.goto("/solver")
    expect(page.locator("#source")).to_have_text("Solved")
    expect(page.locator(".kinds [aria-current]")).to_have_text("Opening")
    expect(page.locator("#detail strong").first).to_be_visible()
    check_page(page, "board")

    for action in ("raise", "call", "draw2"):
        tile(page, action).click()
        expect(page).to_have_url(re.compile(f"{action}$"))
    heading = page.locator("#heading")
    expect(heading).to_have_text("The button's first draw")
    page.keyboard.press("Home")
    expect(heading).to_have_text("The button acts before the draw")
    expect(page.locator("#line .ahead")).to_have_count(3)
    page.go_back()
    expect(heading).to_have_text("The big blind's first draw")

    press(page, "Values")
    cell = page.locator("#grids [value='4:43']")
    expect(cell).to_have_attribute("aria-label", re.compile("big blinds$"))
    cell.click()
    page.keyboard.press("ArrowRight")
    expect(page.locator("#detail h2")).to_have_text("5-3 badugis")
    page.locator("#grids [value='3:72']").hover()
    expect(page.locator("#detail h2")).to_have_text("Three-card 7-2 hands")


def test_presets_follow_the_table_and_print_for_every_seat(page):
    page.goto("/train/charts")
    page.get_by_role("link", name="Facing a raise").click()
    page.get_by_role("navigation", name="Against").get_by_role("link", name="LJ").click()
    expect(page).to_have_url(re.compile("line=raise-fold-fold$"))
    page.get_by_label("Limit").select_option("pot")
    expect(page).to_have_url(re.compile(r"limit=pot&line=raise[\d.]+-fold-fold$"))
    page.evaluate("() => { window.print = () => {}; }")
    press(page, "Print")
    seats = ("Hijack", "Cutoff", "Button")
    titles = [f"Facing a raise: {seat} against Lojack" for seat in seats]
    expect(page.locator("#sheet h2")).to_have_text(titles)
    page.emulate_media(media="print")
    expect(page.locator("#sheet .cell").first).to_be_visible()
    expect(page.locator("#answer")).to_be_hidden()
    page.emulate_media(media="screen")
    page.get_by_label("Players").select_option("8")
    expect(page.locator("#line a")).to_have_count(6)
    expect(page.locator(".kinds [aria-current]")).to_have_text("Facing a raise")


def test_what_cannot_be_is_refused_beside_its_field_and_the_spot_stays(phone):
    phone.goto("/board?players=3&limit=none&line=call-raise8")
    heading = phone.locator("#heading")
    expect(heading).to_have_text("The big blind acts before the draw")
    address = phone.url
    for text, reason in (("lots", "is not a stack"), ("5", "raise to between 2 and 5")):
        phone.fill("#stacks", text)
        phone.keyboard.press("Enter")
        expect(phone.locator("#table-fault")).to_contain_text(reason)
    phone.fill("#size", "9")
    phone.keyboard.press("Enter")
    expect(phone.locator("#size-fault")).to_contain_text("between 15 and 100")
    for button, field, text, reason in [
        ("Choose a hand", "Cards", "<b>", "is not a card"),
        ("Edit stacks or line", "Line", "raise 8 pat", "the small blind may fold, call or raise"),
    ]:
        press(phone, button)
        phone.locator("dialog").get_by_label(re.compile(f"^{field}")).fill(text)
        phone.locator("dialog form").last.evaluate("form => form.requestSubmit()")
        expect(phone.locator("dialog .error").last).to_contain_text(reason)
        check_page(phone, f"board-{field.lower()}")
        phone.keyboard.press("Escape")
    assert phone.url == address
    expect(heading).to_have_text("The big blind acts before the draw")

    phone.goto("/solver?line=raise-pat&hand=K32A")
    expect(phone.locator("#fault")).to_contain_text("the big blind may fold, call or raise")
    expect(phone.locator("#line a")).to_have_count(2)


def test_one_tap_takes_one_step(phone):
    phone.goto("/solver?line=raise-call&hand=8s7h5d&view=values")
    expect(phone.locator("#own")).to_contain_text("draw 1")
    entries = phone.evaluate("history.length")

    def moved_on():
        expect(phone.locator("#heading")).to_have_text("The button's first draw")
        expect(phone.locator("#answer")).to_have_attribute("aria-busy", "false")

    double_tap(phone, tile(phone, "draw2"), between=moved_on)
    assert phone.evaluate("history.length") == entries + 1
    phone.reload()
    expect(phone.locator("#views [aria-pressed=true]")).to_have_text("Values")
    address = phone.url
    phone.route("**/api/board/spot?*", lambda route: route.abort())
    tile(phone, "draw1").tap()
    expect(phone.locator("#fault")).to_have_text("The server cannot be reached.")
    assert phone.url == address
    moved_on()


def test_solving_from_here_with_an_edited_range(phone):
    phone.goto(f"/board?players=3&line={THIRD_ROUND}")
    expect(phone.locator("#source")).to_have_text("Learned")
    press(phone, "Solve from here")
    theirs = phone.get_by_label("Button's range")
    theirs.fill("nuts")
    expect(phone.locator("dialog .error").nth(1)).to_contain_text("neither cards nor a range")
    theirs.fill("played")
    phone.get_by_label("Badugi, 8 or better").last.uncheck()
    expect(theirs).to_have_value("played !badugi:4-8")
    expect(phone.locator(".bands").last.locator("b").first).to_have_text("0%")
    check_page(phone, "board-solve")
    press(phone, "Solve")
    solved = re.compile(r"Solved: within 0\.[0-2]\d% of the pot")
    expect(phone.locator("#source")).to_have_text(solved)
    tile(phone, "check").tap()
    expect(phone.locator("#heading")).to_have_text("The button acts after the second draw")
    phone.reload()
    expect(phone.locator("#source")).to_have_text(solved)
    expect(phone.get_by_role("row", name="Badugi, 8 or better").locator("td").nth(1)).to_have_text(
        "0%"
    )


def limp_raise_fold(view):
    return [bg.Call(), bg.Raise(4), bg.Fold(), None][len(view.moves)]


@pytest.mark.parametrize("device", ["page", "phone"])
def test_a_deal_is_branched_once_it_has_ended_and_played_on(request, server, device):
    page = request.getfixturevalue(device)
    names = ["Ann", "Bob", "Cy"]
    sit_at(page, stage(server, device, names, [200] * 3, HANDS, limp_raise_fold))
    fold = page.get_by_role("button", name="Fold").last
    expect(fold).to_be_visible()
    for query, status in [
        ("players=3&stacks=40&line=limp-raise-fold", 403),
        ("players=5&hand=Jd7d2hAs", 403),
        ("players=3&line=raise", 200),
    ]:
        assert page.request.get(f"/api/board/spot?{query}").status == status, query
    fold.click()
    expect(page.locator("#controls").get_by_role("link", name="Review")).to_be_visible()

    page.goto(f"/review/room/{device}/1")
    page.get_by_role("link", name="Analyse").click()
    expect(page.locator("#own")).to_contain_text("Three-card 7-2-A")
    expect(page.locator("#line [aria-current]")).to_have_text("BTNLimp")
    tile(page, "raise").click()
    for action, count in (("fold", 3), ("call", 4), ("draw2", 5), ("draw1", 6)):
        expect(page.locator("#line a")).to_have_count(count - 1)
        page.wait_for_timeout(450)  # or the next tap is the second half of a double one
        tile(page, action).click()
    expect(page).to_have_url(re.compile(r"raise-fold-call-draw2-draw1&seat=2&hand=As2h7dJd_\w{8}"))

    press(page, "Change hand")
    page.get_by_label("Cards, or the ranks").fill("As 2h 7d 8c")
    press(page, "Show this hand")
    expect(page.locator("#own")).to_contain_text("8-7-2-A badugi")
    press(page, "Edit stacks or line")
    page.locator("dialog").get_by_label("Big blind").fill("6")
    press(page, "Set the stacks")
    expect(page.get_by_role("row", name="Stack")).to_have_text(re.compile("Stack498"))
    check_page(page, "board-branch")

    press(page, "Play on")
    offers = page.locator(".controls button")
    while "Play it again" not in offers.first.text_content():
        with page.expect_response("**/api/board/play?*"):
            offers.filter(has_text=re.compile("Check|Call|Stand pat")).press("Enter")
        page.wait_for_timeout(100)
    expect(page.locator(".says")).to_contain_text("the pot")
    check_page(page, "board-play")
    press(page, "Study this line")
    expect(page.locator("#line .ahead").first).to_be_attached()
    page.get_by_role("link", name="Back to the deal").click()
    expect(page.locator("#felt")).to_be_visible()
