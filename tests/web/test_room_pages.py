import re
import socket

import pytest
from playwright.sync_api import expect

import badugi as bg
from tests.web.browser import HOME_NETWORK_NAME, PHONE, check_page, press
from tests.web.serving import running
from tests.web.tables import call_down, own_cards, sit_at, stage

pytestmark = pytest.mark.slow

HANDS = ["2c5d6s8h", "3c4d9sJh", "As2hQdKd"]


def until_the_button_draws(view):
    if view.drawing:
        return None if view.seat == len(view.live) - 1 else bg.Draw()
    return view.options.check_or_call


def all_in(view):
    if view.drawing:
        return bg.Draw()
    return bg.Raise(200) if view.options.raise_to else view.options.check_or_call


def test_a_newcomer_finishes_a_deal_against_bots(new_page, tmp_path):
    with running(tmp_path, speed=20) as server:
        page = new_page(PHONE)
        page.goto(server.url)
        expect(page.get_by_role("button", name="Play now")).to_be_visible()
        check_page(page, "lobby")
        press(page, "Play now")
        expect(page.get_by_role("dialog", name="Badugi in a minute")).to_be_visible()
        check_page(page, "intro")
        for name in ("Next", "Next", "Next", "Play"):
            page.get_by_role("dialog").get_by_role("button", name=name).click()
        expect(page).to_have_title(re.compile("Your turn"))
        call_down([page])
        press(page, "Log and chat")
        press(page, "Earlier")
        page.get_by_text("Deal 1", exact=True).first.click()
        expect(page.locator("#lines .result").first).to_contain_text(re.compile("win|split"))
        page.goto(server.url)
        expect(page.locator("#tables")).to_contain_text("With Otter, Heron, Badger")
        page.close()


def test_two_browsers_play_through_a_link_on_a_home_network(new_page, tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    home, name = f"http://{HOME_NETWORK_NAME}:{port}", "<img src=x> & Bo"
    host, guest = new_page(), new_page(PHONE)
    with running(tmp_path, port, public_url=home):
        host.goto(home)
        assert host.evaluate("isSecureContext") is False
        press(host, "Host a game")
        host.get_by_label("Your name").fill("Ann")
        host.get_by_label("Limit").last.select_option("pot")
        check_page(host, "host")
        press(host, "Create the table")
        press(host, "Skip")
        press(host, "Copy link")
        expect(host.get_by_role("alert")).to_have_text("The link is copied.")
        check_page(host, "invite")
        host.keyboard.press("Escape")
        press(host, "Chat")
        host.get_by_label("Message").press("Control+V")
        link = host.get_by_label("Message").input_value()
        assert link.startswith(f"{home}/t/")

        guest.goto(link)
        press(guest, "Skip")
        guest.get_by_label("Your name").fill(name)
        press(guest, "Take a seat")
        press(guest, "Log and chat")
        press(guest, "Chat")
        guest.get_by_label("Message").fill("<b>hello</b>")
        press(guest, "Send")
        press(guest, "Log and chat")
        expect(host.locator("#lines")).to_contain_text(f"{name} <b>hello</b>")
        press(host, "Start")
        hands = own_cards(host), own_cards(guest)
        assert len({*hands[0], *hands[1]}) == 8

    expect(guest.locator("#trouble")).to_contain_text("Reconnecting")
    with running(tmp_path, port, public_url=home):
        for page in (host, guest):
            expect(page.locator("#trouble")).to_be_empty(timeout=15_000)
        assert (own_cards(host), own_cards(guest)) == hands
        press(host, "Table menu")
        check_page(host, "menu")
        press(host, "End game")
        call_down([host, guest])
        press(guest, "Standings")
        expect(guest.get_by_role("dialog", name="Standings")).to_contain_text(name)
        check_page(guest, "standings")
        host.close(), guest.close()


def test_a_reload_in_mid_draw_returns_to_the_same_cards(page, server):
    sit_at(page, stage(server, "reload", "ABC", [200] * 3, HANDS, until_the_button_draws))
    press(page, "king of diamonds, does not play")
    expect(page.get_by_role("button", name="Draw 1")).to_be_visible()
    page.reload()
    assert own_cards(page) == ["As", "2h", "Qd", "Kd"]
    press(page, "Usual")
    press(page, "Draw 2")
    expect(page.locator(".thrown").get_by_role("img")).to_have_count(2)
    assert {"As", "2h"} == {"As", "2h", "Qd", "Kd"} & set(own_cards(page))


def test_a_side_pot(page, server):
    def until_the_last_draw(view):
        if view.drawing:
            return None if (view.seat, view.round) == (2, 3) else bg.Draw()
        return (
            bg.Raise(50) if view.options.raise_to and view.seat == 2 else view.options.check_or_call
        )

    url = stage(server, "side", "ABC", [10, 50, 200], HANDS, until_the_last_draw, limit="none")
    sit_at(page, url)
    expect(page.locator(".sides")).to_have_text("Main 30 · Side 80")
    press(page, "Stand pat")
    expect(page.locator("#controls .result")).to_have_text(
        [
            "A wins the main pot of 30. 8-6-5-2 badugi beats J-9-4-3 badugi: "
            "its top card is lower, 8 against J.",
            "B wins the side pot of 80. J-9-4-3 badugi beats three-card Q-2-A: "
            "four cards beat three.",
        ]
    )


def test_a_choice_in_advance_is_played_unless_the_price_changes(new_page, server):
    def until_the_second_round(view):
        return (
            None if view.round == 2 else bg.Draw() if view.drawing else view.options.check_or_call
        )

    url = stage(server, "plans", "AB", [200] * 2, HANDS[1:], until_the_second_round)
    page, other = new_page(), new_page()
    sit_at(page, url)
    sit_at(other, url, secret="A" * 43)
    press(page, "Check, when my turn comes")
    press(other, "Check")
    press(page, "Stand pat, when my turn comes")
    press(other, "Stand pat")
    press(page, "Check, when my turn comes")
    press(other, "Bet 4")
    expect(page.get_by_role("button", name="Call 4", exact=True)).to_be_visible()
    expect(page.locator("#controls")).to_contain_text("Your turn")


def test_a_deal_by_keyboard_alone(page, tmp_path):
    def play_the_turn(page):
        is_drawing = page.get_by_text("Your draw.").count()
        for key in "4d" if is_drawing else "c":
            page.keyboard.press(key)

    with running(tmp_path, speed=20) as server:
        page.goto(server.url)
        page.get_by_role("button", name="Play now").wait_for()
        while page.evaluate("document.activeElement.textContent") != "Play now":
            page.keyboard.press("Tab")
        page.keyboard.press("Enter")
        page.get_by_role("dialog").wait_for()
        page.keyboard.press("Escape")
        expect(page.locator("#speech")).to_contain_text("Your turn. You hold")
        call_down([page], play_the_turn)
        expect(page.locator("#speech")).to_contain_text(re.compile("win|split"))
        page.close()


def test_a_press_that_follows_too_soon_on_another_does_nothing(page, server):
    sit_at(page, stage(server, "double", "AB", [200] * 2, HANDS[1:], lambda view: None))
    page.locator("#controls:not(.settling)").wait_for()
    page.get_by_role("button", name="Fold").click()
    expect(page.get_by_role("button", name="Show cards")).to_be_visible()
    page.evaluate("""() => {
        const controls = document.getElementById("controls");
        controls.querySelector('[aria-keyshortcuts="N"]').click();
        document.dispatchEvent(new KeyboardEvent("keydown", { key: "s" }));
    }""")
    expect(page.get_by_role("button", name="Ready")).to_be_disabled()
    expect(page.get_by_role("button", name="Show cards")).to_be_visible()


def test_one_tap_acts_once_and_the_hosts_word_shows(new_page, server):
    url = stage(server, "word", "AB", [200] * 2, HANDS[1:], lambda view: None)
    host, guest = new_page(), new_page(PHONE)
    sit_at(host, url)
    sit_at(guest, url, secret="A" * 43)

    def from_the_menu(*names):
        for name in ("Table menu", *names):
            press(host, name)

    def press_twice_at_once(name):
        host.get_by_role("button", name=name, exact=True).evaluate("b => { b.click(); b.click() }")

    from_the_menu("Players and stacks", "Manage A")
    press_twice_at_once("Add")
    expect(host.get_by_role("dialog", name="Ledger")).to_contain_text("+20 after this deal")
    expect(guest.locator("#subtitle")).to_contain_text("+20 after this deal")
    host.keyboard.press("Escape")

    from_the_menu("Name, stakes and clock")
    host.get_by_label("Seats").select_option("4")
    press(host, "Save")
    from_the_menu("Add a bot")
    press_twice_at_once("Seat the bot")
    from_the_menu("Players and stacks", "Manage A")
    press(host, "Remove from the table")
    expect(guest.locator("#controls")).to_have_text("B has removed you from the table.")
    expect(host.get_by_role("dialog").get_by_role("rowheader")).to_have_count(3)
    press(guest, "Table menu")
    expect(guest.locator("dialog .menu button").first).to_have_text("Ledger")


def test_a_move_link_works_in_a_tab_that_watches_and_a_watcher_has_no_standing(new_page, server):
    url = stage(server, "move", "AB", [200] * 2, HANDS[1:], all_in, limit="none")
    host, phone = new_page(), new_page(PHONE)
    sit_at(host, url)
    expect(host.locator('[data-spot="bottom"] .figures b')).to_have_text("0")
    sit_at(phone, url, secret="p" * 43)
    phone.get_by_label("Your name").fill("Phone")
    press(phone, "Just watch")
    for name in ("Table menu", "End game"):
        press(host, name)
    standings = phone.get_by_role("dialog", name="Standings")
    expect(standings.get_by_role("rowheader")).to_have_text(["A ", "B host"])

    game = server.room.awake["move"].game
    game.host.player.make_move_code()
    phone.evaluate("code => { location.hash = `move=${code}` }", game.host.player.move_code)
    expect(phone.get_by_role("button", name="Play on")).to_be_visible()
    expect(host.locator(".toast")).to_have_text("Your seat has moved to another device.")


def test_the_felt_shows_a_bots_stack_as_adjusted_between_deals(page, server):
    sit_at(page, stage(server, "bot", "AB", [200] * 2, HANDS[1:], all_in, bots="A", limit="none"))
    stacks = page.locator(".chair .figures b")
    expect(stacks).to_have_text(["0", "400"])
    for name in ("Table menu", "Players and stacks", "Manage A", "Take away"):
        press(page, name)
    expect(stacks).to_have_text(["0", "380"])


def test_a_full_table_has_a_waiting_list(new_page, server):
    url = stage(server, "full", "AB", [200] * 2, HANDS[1:], lambda view: None)
    host, phone = new_page(), new_page(PHONE)
    sit_at(host, url)
    for name in ("Table menu", "Name, stakes and clock"):
        press(host, name)
    host.get_by_label("Table's name").fill("<b>Fridays")
    press(host, "Save")
    sit_at(phone, url, secret="p" * 43)
    expect(phone.locator("#title")).to_have_text("<b>Fridays")
    phone.get_by_label("Your name").fill("Pat")
    press(phone, "Join the waiting list")
    expect(phone.locator("#controls")).to_contain_text("You are 1st on the waiting list.")
    expect(host.locator("#subtitle")).to_contain_text("1 on the waiting list")
    check_page(phone, "waiting-list")
    for name in ("Fold", "Table menu", "Leave the chair"):
        press(host, name)
    expect(phone.locator('[data-spot="bottom"] .name')).to_have_text("Pat")


def test_tables_against_bots_never_crowd_out_one_with_friends(client):
    friends = client.post("/api/tables", json={"name": "Ann"}).json()["id"]
    for _ in range(7):
        client.post("/api/tables", json={"name": "Ann", "bots": ["easy"], "start": True})
    store = client.app.state.room.store
    store.write([("UPDATE members SET joined = 0 WHERE table_id = ?", [friends])]).result()
    listed = [table["id"] for table in client.get("/api/tables").json()["tables"]]
    assert (len(listed), listed[-1]) == (7, friends)
