import json
from random import Random

import pytest

from badugi.bots.caller import CallerBot
from badugi.room import room as limits
from badugi.room.connection import MAX_BACKLOG
from badugi.room.stored_form import to_state
from tests.room.harness import Guest, choose, heads_up, table

pytestmark = pytest.mark.anyio


async def test_bad_messages_are_refused_and_change_nothing(tmp_path):
    async with table(tmp_path) as place:
        ann, bob = await heads_up(place)
        stranger, turn = await place.guest("eve"), ann.state["deal"]["turn"]
        before = to_state(place.room.stored(place.id))
        for guest, type, fields, reason in [
            (bob, "act", {"turn": turn, "action": "fold"}, "not your turn"),
            (stranger, "act", {"turn": turn, "action": "fold"}, "join the table first"),
            (ann, "act", {"turn": "0.1", "action": "fold"}, "moved on"),
            (ann, "act", {"turn": turn, "action": "raise", "to": 5}, "raise to 4"),
            (ann, "act", {"turn": turn, "action": "raise", "to": "4"}, "malformed (to:"),
            (ann, "act", {"turn": turn, "action": "draw", "cards": ["Zz"]}, "not a card"),
            (ann, "dance", {}, "malformed"),
            (ann, "show", {}, "after a deal"),
            (ann, "chat", {"text": "x" * 301}, "1 to 300"),
            (ann, "add_bot", {"level": "os:system"}, "no level 'os:system'"),
            (ann, "adjust", {"player": 1, "chips": -201}, "between 0 and"),
            (ann, "adjust", {"player": -1, "chips": 1}, "no such player"),
            (ann, "configure", {"settings": {"small_blind": 3}}, "at most the big blind"),
            (bob, "pause", {}, "only the host"),
            (bob, "remove", {"player": 0}, "only the host"),
            (stranger, "join", {"name": "ANN"}, "is taken"),
            (stranger, "join", {"name": "\u202e\u200b"}, "1 to 20"),
            (stranger, "join", {"name": "Eve", "chair": 0}, "not free"),
            (stranger, "take_over", {"code": "é"}, "has been used"),
        ]:
            assert reason in await guest.try_to(type, **fields)
        for text in ("", "[]", "{", "null", b"\xff", "[" * 2000, '{"type": "leave"}'):
            assert "malformed" in await bob.send(text)
        await bob.send(json.dumps({"type": "leave", "id": 2**70}))
        assert (bob.frames[-1]["type"], bob.frames[-1]["id"]) == ("refused", None)
        for game in (ann.live.game, place.room.stored(place.id)):
            assert to_state(game) == before


async def test_a_doubled_message_counts_once_and_a_flood_is_refused(tmp_path):
    async with table(tmp_path) as place:
        ann = await place.guest("ann")
        message = json.dumps({"type": "adjust", "id": 0, "player": 0, "chips": 50})
        assert [await ann.send(message) for _ in "12"] == [
            None,
            "that message has been sent already",
        ]
        assert ann.me["stack"] == 250
        answers = [await ann.try_to("chat", text="hi") for _ in range(limits.MESSAGE_BURST)]
        assert answers[-3:] == [None, *["too many messages: wait a moment"] * 2]


async def test_the_clock_acts_and_sits_the_player_out_until_they_return(tmp_path):
    async with table(tmp_path) as place:
        ann, bob = await heads_up(place)
        await ann.act("call")
        await place.wait(29.9)
        assert bob.has_turn
        await place.wait(0.2)
        assert bob.me["out"]
        assert bob.state["deal"]["drawing"]
        usual = bob.state["own"]["usual"]
        await place.wait(1)
        assert bob.state["own"]["discards"] == usual
        await ann.act("draw")
        await place.wait(1)
        await ann.act("raise", to=2)
        await place.wait(100)
        assert (ann.me["net"], ann.state["deal"]["number"]) == (2, 1)
        await bob.do("come_back")
        await place.wait(5)
        assert ann.state["deal"]["number"] == 2


async def test_a_lone_person_has_no_clock_and_a_pause_stops_everything(tmp_path):
    async with table(tmp_path, bots=["easy"]) as place:
        ann = await place.guest("ann")
        await place.wait(3600)
        assert (ann.has_turn, ann.state["timer"]) == (True, None)
        await ann.act("call")
        await ann.do("pause")
        await place.wait(3600)
        assert not ann.state["deal"]["drawing"]
        await ann.do("start")
        await place.wait(3)
        assert (ann.has_turn, ann.state["deal"]["drawing"]) == (True, True)


async def test_changes_to_chips_and_stakes_wait_for_the_end_of_the_deal(tmp_path):
    async with table(tmp_path) as place:
        ann, bob = await heads_up(place)
        await ann.do("configure", settings={"limit": "pot", "small_blind": 5, "big_blind": 10})
        await ann.do("adjust", player=1, chips=-50)
        assert (bob.me["stack"], ann.state["own"]["options"]["call"]) == (200, 1)
        await ann.act("fold")
        assert [bob.me[key] for key in ("stack", "bought", "cashed", "net")] == [151, 200, 50, 1]
        await place.wait(4)
        assert bob.state["own"]["options"]["call"] == 5


async def test_blinds_rise_with_time_in_play_and_the_game_ends_after_its_deal(tmp_path):
    async with table(tmp_path, blinds_every=1, clock=0) as place:
        ann, bob = await heads_up(place)
        await ann.do("pause")
        await place.wait(600)
        await ann.do("start")
        await ann.act("fold")
        await place.wait(60)
        assert ann.state["deal"]["pot"] == 3
        await bob.act("fold")
        await place.wait(5)
        assert ann.state["deal"]["pot"] == 6
        await ann.do("end")
        await ann.act("fold")
        await place.wait(60)
        assert (ann.state["deal"]["number"], ann.me["net"]) == (3, -2)


async def test_the_host_locks_removes_and_hands_over(tmp_path):
    async with table(tmp_path, clock=0) as place:
        ann, bob = await heads_up(place)
        await ann.act("raise", to=4)
        await ann.do("lock")
        await ann.do("remove", player=1)
        await place.wait(1)
        assert (bob.me["chair"], bob.me["net"]) == (None, -2)
        assert "removed" in await bob.try_to("join", name="Bob")
        await ann.do("readmit", player=1)
        assert "locked" in await bob.try_to("join", name="Bob")
        await ann.do("make_host", player=1)
        assert "only the host" in await ann.try_to("unlock")
        await bob.do("unlock")


async def test_a_seat_moves_to_another_device_once(tmp_path):
    async with table(tmp_path) as place:
        ann, bob = await heads_up(place)
        hand = ann.state["own"]["hand"]
        await ann.do("move")
        code, phone = ann.state["you"]["move_code"], await place.guest("ann's phone")
        assert code not in json.dumps([bob.frames, phone.frames])
        await phone.do("take_over", code=code)
        assert (phone.state["own"]["hand"], ann.state["own"]) == (hand, None)
        assert "has been used" in await ann.try_to("take_over", code=code)


async def test_a_seat_moves_to_a_device_that_watches_but_not_to_one_that_plays(tmp_path):
    async with table(tmp_path) as place:
        ann, bob = await heads_up(place)
        phone = await place.guest("ann's phone")
        await phone.do("join", name="Phone", sit=False)
        await ann.do("move")
        code = ann.state["you"]["move_code"]
        assert "leave that chair" in await bob.try_to("take_over", code=code)
        await phone.do("take_over", code=code)
        assert (phone.me["name"], phone.has_turn) == ("Ann", True)


async def test_a_full_disk_refuses_the_action_and_play_goes_on_afterwards(tmp_path):
    async with table(tmp_path, bots=["easy"]) as place:
        ann = await place.guest("ann")
        await place.wait(0)
        await ann.act("call")
        before, writer = ann.state, place.room.store._connection
        pages = writer.execute("PRAGMA page_count").fetchone()[0]
        writer.execute(f"PRAGMA max_page_count = {pages}")
        for _ in range(25):
            if reason := await ann.try_to("chat", text="♠" * 300):
                break
        assert reason == (
            "that was not done, since the server cannot write to the database: "
            "database or disk is full"
        )
        assert ann.live.game.chat == place.room.stored(place.id).chat

        writer.execute("PRAGMA query_only = ON")
        await place.wait(20)  # the bot's turn cannot be stored either
        assert ann.state["deal"] == before["deal"]
        writer.execute("PRAGMA query_only = OFF")
        writer.execute("PRAGMA max_page_count = 100000")
        await place.wait(10)
        assert (ann.has_turn, ann.state["own"]["hand"]) == (True, before["own"]["hand"])


async def test_a_stalled_client_is_cut_off_and_holds_nobody_up(tmp_path):
    async with table(tmp_path) as place:
        ann, stalled = await place.guest("ann"), await place.guest("bob")
        for _ in range(2 * MAX_BACKLOG):
            await ann.do("chat", text="hello")
            await place.wait(1)
        outbox = stalled.connection.outbox
        assert [outbox.get_nowait() for _ in range(outbox.qsize())][MAX_BACKLOG:] == [None]


async def test_a_table_sleeps_when_all_have_gone_and_wakes_as_it_was(tmp_path):
    async with table(tmp_path) as place:
        ann, _ = await heads_up(place)
        await place.visits.aclose()
        await place.wait(3600)
        assert not place.room.awake
        again = await place.guest("ann")
        assert (again.has_turn, again.state["own"]) == (True, ann.state["own"])


async def test_a_table_outlives_its_host(tmp_path):
    async with table(tmp_path) as place:
        async with place.room.visit(place.id, "ann") as visit:
            bob = await place.guest("bob", "Bob")
            await Guest(*visit).do("pause")
            await place.wait(100)
        await place.wait(59)
        assert "gone a minute" in await bob.try_to("take_host")
        await place.wait(1)
        await bob.do("take_host")
        await bob.do("start")


async def test_a_shorter_clock_starts_afresh_and_other_settings_stay(tmp_path):
    async with table(tmp_path, clock=120, big_blind=4) as place:
        ann, _ = await heads_up(place)
        await place.wait(100)
        await ann.do("configure", settings={"clock": 15, "seats": 2})
        await place.wait(14)
        assert (ann.has_turn, ann.state["table"]["chairs"]) == (True, [0, 3])
        assert ann.state["table"]["settings"]["big_blind"] == 4


async def test_leaving_can_be_called_off_and_a_top_up_counts_the_deals_loss(tmp_path):
    async with table(tmp_path, limit="none") as place:
        ann, bob = await heads_up(place)
        await ann.act("raise", to=150)
        for type in ("leave", "come_back", "top_up"):
            await ann.do(type)
        await bob.act("raise", to=200)
        await ann.act("fold")
        assert [ann.me[key] for key in ("chair", "stack", "bought", "net")] == [0, 200, 350, -150]


async def test_with_rising_blinds_the_game_ends_when_one_player_has_all_the_chips(tmp_path):
    async with table(tmp_path, bots=["easy"], limit="none", stack=2, blinds_every=5) as place:
        ann = await place.guest("ann")
        for _ in range(500):
            await place.wait(1)
            if ann.has_turn:
                await ann.act(**choose(ann.state, Random(0)))
        assert ann.state["table"]["ended"]
        assert sorted(line["stack"] for line in ann.state["table"]["players"]) == [0, 4]


async def test_bots_hear_how_each_deal_ended(tmp_path, monkeypatch):
    heard = []
    monkeypatch.setattr(CallerBot, "finish", lambda _, view: heard.append(view), raising=False)
    async with table(tmp_path, bots=["easy"]) as place:
        ann = await place.guest("ann")
        await place.wait(0)
        await ann.act("fold")
        await place.wait(10)
        assert [(view.over, view.seat) for view in heard] == [(True, 0)]


async def test_leaving_and_coming_back_wins_no_time(tmp_path):
    async with table(tmp_path) as place:
        ann, _ = await heads_up(place)
        await place.wait(20)
        await ann.do("leave")
        await ann.do("come_back")
        assert ann.state["timer"] == {"left": 10, "of": 30}
        await place.wait(10)
        assert ann.me["status"] == "away"


async def test_a_player_has_one_status_from_which_the_flags_follow(tmp_path):
    def standing():
        return ann.me["status"], [flag for flag in ("out", "away", "leaving") if ann.me[flag]]

    async with table(tmp_path) as place:
        ann, bob = await heads_up(place)
        await ann.act("call")
        await bob.act("check")
        await bob.act("draw")
        assert standing() == ("playing", [])
        await ann.do("sit_out")
        assert standing() == ("sitting_out", ["out"])
        await place.wait(30)
        await ann.do("sit_out")
        assert standing() == ("away", ["out", "away"])
        await ann.do("leave")
        await ann.do("sit_out")
        assert standing() == ("leaving", ["leaving"])
        await bob.act("raise", to=2)
        await place.wait(1)
        assert standing() == ("unseated", [])


async def test_a_bot_that_is_out_of_chips_buys_in_again(tmp_path):
    async with table(tmp_path, bots=["easy"]) as place:
        ann = await place.guest("ann")
        await ann.do("adjust", player=1, chips=-200)
        await place.guest("bob", "Bob")
        await place.wait(0)
        await ann.act("fold")
        assert ann.state["table"]["players"][1]["stack"] == 200
