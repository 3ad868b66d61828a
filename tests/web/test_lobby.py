"""The lobby, guest bots and members' games, through the site's routes and in a browser."""

import pytest
from playwright.sync_api import expect
from starlette.websockets import WebSocketDisconnect
from websockets.sync.client import connect

from badugi.room.new_tournament import NewTournament
from badugi.web import pages
from tests.web.browser import check_page, layout_faults, press
from tests.web.clubs import join, make_club, post
from tests.web.people import guest, person, socket_of
from tests.web.sockets import cookie, new_table


def game_routes(id):
    """The method and path of each route that names a game. A socket's method is None."""
    for module in pages.modules():
        for route in module.router.routes:
            path = route.path.replace("{table_id}", id).replace("{tournament_id}", id)
            if id in path and "{" not in path:
                yield next(iter(getattr(route, "methods", [None]))), path


def test_every_route_of_a_members_game_refuses_everyone_else(client):
    ann, bob, stranger = person(client, "Ann"), person(client, "Bob"), guest(client)
    club, room = make_club(ann), client.app.state.room
    join(ann, bob, club)
    game = NewTournament(name="Ann", title="Secret night", entrants=6).game(ann.visitor, 0)
    game.give_to_club(club, members_only=True)
    id = client.portal.call(room.hold, game)
    stranger.get("/")

    routes = list(game_routes(id))
    assert len(routes) >= 9
    for method, path in routes:
        if method:
            answer = stranger.request(method, path, json={})
            assert answer.status_code == (404 if "hint" in path else 403), path
            assert "Secret night" not in answer.text
            assert "only for the members" not in bob.request(method, path, json={}).text
            continue
        with socket_of(stranger, path) as socket:
            assert "only for the members" in socket.receive_json()["reason"]
        with socket_of(bob, path) as socket:
            assert socket.receive_json()["type"] in ("state", "tournament")

    with socket_of(bob, f"/api/tournaments/{id}/socket") as socket:
        socket.send_json({"type": "register", "id": 1, "name": "Bob"})
        while socket.receive_json()["type"] != "done":
            pass
        post(bob, f"clubs/{club}/leave")
        while socket.receive_json()["type"] != "closed":
            pass
        with pytest.raises(WebSocketDisconnect) as closing:
            socket.receive_json()
        assert closing.value.code == 1008
    assert bob.get("/api/tables").json() == {"tables": []}
    assert len(room.stored(id).director.entries) == 1


def test_the_lobby_names_only_listed_games_and_files_mark_a_guest_bot(client):
    private = post(client, "tables", name="Ann")["id"]
    listed = post(client, "tournaments", name="Ann", entrants=4, listed=True, guest_bots=True)["id"]
    bot = guest(client)
    answer = bot.get("/api/lobby")
    assert [game["id"] for game in answer.json()["games"]] == [listed]
    assert private not in answer.text

    with socket_of(bot, f"/api/tables/{listed}/socket") as socket:
        socket.send_json({"type": "join", "id": 1, "name": "Botty", "bot": True})
        while socket.receive_json()["type"] != "done":
            pass
        assert bot.get("/api/lobby").json()["games"][0]["is_awake"]
    assert "Botty (guest bot)," in bot.get(f"/api/tables/{listed}/ledger.csv").text
    rows = bot.get(f"/api/tournaments/{listed}/results.csv").text.splitlines()
    assert {row.split(",")[1]: row.split(",")[-1] for row in rows[1:]} == {
        "Ann": "",
        "Botty": "guest",
    }


def test_a_stranger_finds_a_listed_table_and_sits_with_a_guest_bot(page, phone, server):
    for each in (page, phone):
        each.add_init_script("localStorage.introduced = true")
    phone.goto("/lobby")
    expect(phone.get_by_text("No game is listed now")).to_be_visible()
    page.goto("/")
    press(page, "Host a game")
    expect(page.locator("#lobby")).to_be_hidden()
    page.get_by_label("Your name").fill("Ann")
    page.get_by_label("Table's name").fill("<b>Open</b> table")
    page.get_by_label("List it in the lobby").check()
    page.get_by_label("Allow guest bots").check()
    press(page, "Create the table")
    expect(page.locator("#subtitle")).to_contain_text("in the lobby")
    press(page, "Close")

    url, next_week = server.url, int(server.room.clock.date()) + 7 * 24 * 3600
    full = {"listed": True, "seats": 3, "limit": "none", "small_blind": 25, "big_blind": 50}
    new_table(url, "Bartholomew", settings=full, bots=["easy"] * 2, start=True)
    night = {"title": "The long Sunday night championship", "start": next_week, "bots": 11}
    new_table(url, "Cy", "tournaments", entrants=40, listed=True, **night)
    new_table(url, "Dee", "tournaments", entrants=6, listed=True, start="full")
    socket = f"{url.replace('http', 'ws')}/api/tables/{page.url.rpartition('/')[2]}/socket"
    with connect(socket, additional_headers=cookie("bot"), proxy=None, max_queue=None) as bot:
        bot.send('{"type": "join", "id": 1, "name": "Botty", "bot": true}')
        expect(page.locator(".chair", has_text="Botty")).to_contain_text("guest bot")
        phone.goto("/")
        expect(phone.get_by_role("link", name="Lobby: 4 games")).to_be_visible()
        check_page(phone, "lobby-link")
        phone.locator("#lobby").click()
        expect(phone.locator("li", has_text="<b>Open</b> table")).to_contain_text("2 of 6, 1 bot")
        expect(phone.locator("li", has_text="Bartholomew")).to_contain_text("Nobody is playing")
        for size in ({"width": 1440, "height": 900}, {"width": 360, "height": 667}):
            phone.set_viewport_size(size)
            check_page(phone, "lobby")
            assert not layout_faults(phone)
        phone.get_by_role("link", name="Join <b>Open</b> table").click()
        phone.get_by_label("Your name").fill("Bob")
        press(phone, "Take a seat")
        press(page, "Start")
        expect(phone.locator(".chair .card").first).to_be_visible()

    page.locator("#menu").click()
    press(page, "Lobby and guest bots")
    page.get_by_label("List it in the lobby").uncheck()
    check_page(page, "lobby-unlisting")
    press(page, "Save")
    expect(page.locator("#subtitle")).not_to_contain_text("in the lobby")
    assert len(page.request.get("/api/lobby").json()["games"]) == 3
