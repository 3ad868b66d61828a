"""`badugi seat`, against a real server."""

import asyncio
import json
import re
import signal
import socket
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

import badugi as bg
from badugi.bots import load
from badugi.bots.caller import CallerBot
from badugi.room.new_table import NewTable
from badugi.terminal.guest_bot.link import Link
from badugi.terminal.guest_bot.seat import GuestSeat
from badugi.terminal.guest_bot.visit import Visit
from tests.bots.programs import EXAMPLE, assert_all_gone, needs_node, pids_in, shell_bot, wait_until
from tests.web.serving import ask, running
from tests.web.sockets import Player, new_table

WELCOMING = {"guest_bots": True, "clock": 600, "fast": True}


@pytest.fixture(scope="module")
def quick(tmp_path_factory):
    with running(tmp_path_factory.mktemp("quick"), speed=15) as server:
        yield server


def say(server, game, *types, **fields):
    """As Ann, the host. Gives her state after that."""

    async def visit():
        ann = await Player.connect(server.url, game, "Ann")
        for type in types:
            assert (await ann.ask(type, **fields))["type"] == "done"
        await ann.socket.close()
        return ann.state

    return asyncio.run(visit())


def on_its_loop(server, coroutine):
    return asyncio.run_coroutine_threadsafe(coroutine, server.servers[0].get_loop()).result()


def table_with_a_bot(server, **settings):
    """Ann has left her chair to an easy bot, and started it."""
    game = new_table(server.url, "Ann", settings=WELCOMING | settings, bots=["easy"])
    say(server, game, "leave", "start")
    return game, f"{server.url}/t/{game}"


def player_named(name, server, game):
    players = say(server, game)["table"]["players"]
    return next((player for player in players if player["name"] == name), None)


@contextmanager
def seated(bot, link, name="Guest", deals=None):
    """Gives the lines that it tells, and its seat. At the end it has left."""
    told, link = [], Link.parse(link)
    with link.identity(name) as identity, ThreadPoolExecutor(1) as thread:
        visit = Visit(link, *identity, told.append, deals)
        playing = thread.submit(visit.play, bot)
        try:
            yield told, visit.seat
        finally:
            visit.seat.leave()
            playing.result()


@pytest.mark.slow
def test_a_bot_is_marked_plays_tops_up_and_leaves_and_gets_its_place_back(cli, quick):
    game, link = table_with_a_bot(quick, stack=2)
    nets = []
    for _ in range(2):
        code, out, err = cli("seat", "maniac", link, "--deals", 5, "--json")
        assert (code, json.loads(out)["deals"], err.count("\nDeal ")) == (0, 5, 5)
        nets.append(json.loads(out)["net"])
    guests = [each for each in say(quick, game)["table"]["players"] if each["guest_bot"]]
    assert [guest["name"] for guest in guests] == ["maniac"]
    assert guests[0]["status"] in ("leaving", "unseated")
    # It may have been dealt in once more, as it left.
    assert abs(guests[0]["net"] - sum(nets)) <= 2 * 2


def test_a_bot_gets_the_referees_own_views(quick):
    game, link = table_with_a_bot(quick)
    differences, calls = [], []

    class Compares(CallerBot):
        def act(self, view):
            calls.append("act")
            differences.append(view != quick.room.awake[game].game.current.deal.view(view.seat))
            return super().act(view)

        def finish(self, view):
            calls.append("finish" if view.over else "early")

    with seated(Compares(), link, deals=2) as (_, seat):
        wait_until(lambda: seat.is_done)
    assert calls == (["act"] * 7 + ["finish"]) * 2
    assert not any(differences)


def test_bots_follow_their_moves_to_the_end_of_a_tournament(quick):
    fields = {"entrants": 4, "seats": 2, "limit": "none", "plays": False, "start": "full"}
    game = new_table(quick.url, "Ann", "tournaments", **fields, **WELCOMING)
    link = f"{quick.url}/tournament/{game}"

    class Shoves(CallerBot):
        def act(self, view):
            most = view.options.raise_to[-1:]
            return bg.Raise(most[0]) if most else super().act(view)

    with (
        seated(Shoves(), link) as a,
        seated(Shoves(), link) as b,
        seated(Shoves(), link) as c,
        seated(Shoves(), link) as d,
    ):
        lines, seats = zip(a, b, c, d, strict=True)
        wait_until(lambda: all(seat.is_done for seat in seats))
    assert [seat.name for seat in seats] == ["Guest", "Guest 2", "Guest 3", "Guest 4"]
    stack = say(quick, game)["table"]["settings"]["stack"]
    by_place = sorted(seats, key=lambda seat: seat.place)
    assert [seat.net for seat in by_place] == [3 * stack, -stack, -stack, -stack]
    assert f"{by_place[0].name} finishes 1st of 4." in lines[seats.index(by_place[0])]
    assert any(sum("plays at table" in line for line in told) == 2 for told in lines)


def test_a_bot_waits_for_a_chair_and_ends_when_it_is_removed(quick):
    game = new_table(quick.url, "Ann", settings=WELCOMING | {"seats": 2}, bots=["easy"])
    with seated(load("book"), f"{quick.url}/t/{game}") as (told, seat):
        wait_until(lambda: told)
        say(quick, game, "leave")
        wait_until(lambda: len(told) == 2)
        say(quick, game, "remove", player=player_named("Guest", quick, game)["id"])
        wait_until(lambda: seat.is_done)
    assert told == [
        "The table is full, so Guest waits for a chair.",
        "Guest sits at Fixed limit, blinds 1/2.",
        "Ann has removed Guest.",
    ]


def test_a_bot_ends_when_the_owner_closes_its_game_and_cannot_come_back(cli, quick):
    game = new_table(quick.url, "Ann", settings=WELCOMING)
    link = f"{quick.url}/t/{game}"
    with seated(load("book"), link) as (told, seat):
        wait_until(lambda: told)
        way = Link.parse(link)
        with way.identity("Away") as (name, secret), way.connect(secret) as away:
            away.send(json.dumps({"type": "join", "id": 1, "name": name, "bot": True}))
            away.send(json.dumps({"type": "sit_out", "id": 2}))
            wait_until(lambda: json.loads(away.recv(60)) == {"type": "done", "id": 2})
        on_its_loop(quick, quick.room.close_game(game))
        wait_until(lambda: seat.is_done)
    assert told[1:] == ["The server's owner has closed this game."]
    code, _, err = cli("seat", "book", link, "--name", "Away")
    assert (code, err) == (2, "badugi: the server's owner has closed this game\n")


def test_a_refusal_that_keeps_coming_is_told_once(quick):
    _, link = table_with_a_bot(quick)
    with Link.parse(link).connect("r" * 43) as connection:
        connection.send(json.dumps({"type": "join", "id": 1, "name": "Rex", "bot": True}))
        state = {}
        while not state.get("you"):
            state = json.loads(connection.recv(60))
    state["table"]["players"][state["you"]["id"]]["status"] = "away"
    told, counts = [], []
    seat = GuestSeat("Rex", told.append, lambda task: None)
    seat.hear(state | {"events": None, "deal": None}, now=0)
    for now in range(3):
        seat.hear({"type": "refused", "id": seat.next_message(now)["id"], "reason": "no"}, now)
        counts.append(len(told))
    assert (counts, told) == ([0, 1, 1], ["The room refuses `come_back`: no. Trying again..."])


def test_a_bot_is_told_why_it_cannot_play_where_a_profile_is_needed(cli, quick, monkeypatch):
    game = NewTable(name="Ann").game("ann")
    game.give_to_club("club", members_only=True)
    members = f"{quick.url}/t/{on_its_loop(quick, quick.room.hold(game))}"
    _, anybodys = table_with_a_bot(quick)
    for link, is_closed, cause in [(members, False, "members"), (anybodys, True, "invited")]:
        monkeypatch.setattr(quick.site, "is_closed", is_closed)
        code, _, err = cli("seat", "book", link)
        assert code == 2
        assert re.fullmatch(f".*{cause}.* A guest bot has no profile, so it cannot play .*\n", err)


def test_a_late_bot_is_acted_for_before_the_clock_runs_out_and_an_absent_one_comes_back(quick):
    _, link = table_with_a_bot(quick)
    told, tasks, state = [], [], None
    seat = GuestSeat("Slow", told.append, tasks.append)
    with Link.parse(link).connect("s" * 43) as connection:
        while not (tasks and seat.has_joined):
            frame = json.loads(connection.recv(60))
            seat.hear(frame, now=0)
            if message := seat.next_message(now=0):
                connection.send(json.dumps(message))
            state = frame if frame["type"] == "state" else state
    left = state["timer"]["left"]
    assert seat.next_message(left - 3) is None
    stand_in = seat.next_message(left - 1)
    assert stand_in["action"] == ("fold" if state["options"]["call"] else "check")
    assert told[-1] == f"Deal 1: Slow is late: made to {stand_in['action']}."
    assert not seat.awaits(tasks[0])

    seat.lose_connection()
    state["table"]["players"][state["you"]["id"]]["status"] = "away"
    seat.hear(state, now=0)
    assert seat.next_message(now=0)["type"] == "come_back"


def test_a_failing_bot_is_named_and_leaves_its_chair(cli, quick, tmp_path, monkeypatch):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    game, link = table_with_a_bot(quick)
    name = shell_bot(tmp_path)
    script = tmp_path / "bot.sh"
    script.write_text(
        re.sub(r'\{"type":"(call|check)"', '{"type":"raise","to":7', script.read_text())
    )
    code, out, err = cli("seat", name, link)
    assert (code, out.splitlines()[-1]) == (2, "bot leaves.")
    assert re.search(r'bot.sh acted illegally.* It sent `.*"to":7}`. To repeat it: sh', err)
    assert player_named("bot", quick, game)["status"] in ("leaving", "unseated")
    assert_all_gone(tmp_path)


def test_each_refusal_is_one_line(cli, quick):
    _, link = table_with_a_bot(quick)
    plain = new_table(quick.url, "Ann")
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))  # taken, but not listening
        for arguments, cause in [
            (["book", quick.url], "not the link of a table"),
            (["book", "http://127.0.0.1:port/t/x"], "not the link of a table"),
            (["book", f"127.0.0.1:{ours.getsockname()[1]}/t/x"], "cannot reach a card room"),
            (["book", f"{quick.url}/t/nowhere"], "no table"),
            (["book", f"{quick.url}/t/{plain}"], "does not allow guest bots"),
            (["book", link, "--name", "Ann"], "the name Ann is taken"),
            (["book", link, "--name", ""], "a name"),
            (["nobody", link], "there is no bot"),
        ]:
            code, out, err = cli("seat", *arguments)
            assert (code, out, err.count("\n")) == (2, "", 1)
            assert cause in err


def test_no_visitor_can_make_the_server_run_a_program(quick, tmp_path):
    name = shell_bot(tmp_path)
    for route, body in [
        ("tables", {"bots": [name]}),
        ("tournaments", {"entrants": 2, "bots": 1, "bot_level": name}),
    ]:
        answer = ask("POST", f"{quick.url}/api/{route}", json={"name": "Ann", **body})
        assert "there is no level" in answer.json()["error"]

    async def add_bot():
        ann = await Player.connect(quick.url, new_table(quick.url, "Ann"), "Ann")
        async with ann.socket:
            return await ann.ask("add_bot", level=name)

    assert "there is no level" in asyncio.run(add_bot())["reason"]
    assert not pids_in(tmp_path)


@pytest.mark.slow
@needs_node
def test_a_person_plays_the_example_across_a_restart_of_the_server(new_page, tmp_path):
    from playwright.sync_api import expect

    from tests.web.browser import check_page
    from tests.web.tables import call_down, own_cards

    page, folder = new_page(), tmp_path / "server"
    page.add_init_script("localStorage.introduced = true")
    with running(folder) as server:
        url, table = server.url, {"name": "Ann", "settings": WELCOMING, "start": True}
        link = f"{url}/t/{page.request.post(f'{url}/api/tables', data=table).json()['id']}"
        page.goto(link)
        command = subprocess.Popen(
            [sys.executable, "-m", "badugi", "seat", EXAMPLE, link, "--name", "Shark"],
            stdout=subprocess.PIPE,
            text=True,
            preexec_fn=lambda: signal.signal(signal.SIGINT, signal.SIG_DFL),
        )
        try:
            # The bot may fold its first deals at once, but Ann's turn comes.
            expect(page.locator("#controls.my-turn")).to_be_visible()
            hand = own_cards(page)
            number = server.room.awake[link.rpartition("/")[2]].game.current.number
            check_page(page, "guest-bot")
        except BaseException:
            command.kill()
            raise
    with command:
        try:
            expect(page.locator("#trouble")).to_contain_text("Reconnecting")
            with running(folder, int(url.rpartition(":")[2])):
                expect(page.locator("#trouble")).to_be_empty()
                assert own_cards(page) == hand
                told = []
                while "Connected again.\n" not in told:
                    told.append(next(command.stdout))
                call_down([page])
                assert next(command.stdout).startswith(f"Deal {number}: ")
                command.send_signal(signal.SIGINT)
                rest = command.stdout.read()
                assert (command.wait(), "Shark leaves.\n" in rest) == (130, True)
                assert "late" not in "".join(told) + rest
                expect(page.locator("#lines")).to_contain_text("Shark")
                page.close()
        finally:
            command.kill()
