"""What the host has decided holds, and everyone can see it."""

import pytest

from tests.room.harness import heads_up, table

pytestmark = pytest.mark.anyio


def line_of(guest):
    return [guest.me[key] for key in ("stack", "bought", "cashed")]


async def test_a_removed_player_is_told_by_whom_and_stays_out_until_let_back(tmp_path):
    async with table(tmp_path, clock=0) as place:
        ann, bob = await heads_up(place)
        await bob.do("move")
        code, phone = bob.state["you"]["move_code"], await place.guest("phone")
        await ann.do("remove", player=1)
        assert "Ann has removed you" in str(await bob.try_to("come_back"))
        assert bob.me["removed_by"] == "Ann"
        assert await phone.try_to("take_over", code=code)
        await ann.act("raise", to=4)
        await place.wait(1)
        await ann.do("end")
        assert bob.me["chair"] is None
        for type, fields in [
            ("chat", {"text": "hi"}),
            ("join", {"name": "Rob", "sit": False}),
            ("join", {"name": "Bob"}),
            ("move", {}),
        ]:
            assert "Ann has removed you" in await bob.try_to(type, **fields)
        await ann.do("readmit", player=1)
        await bob.do("join", name="Bob")


async def test_a_locked_table_hears_only_those_with_a_chair_and_the_host(tmp_path):
    async with table(tmp_path) as place:
        ann, bob = await place.guest("ann"), await place.guest("bob", "Bob")
        await ann.do("lock")
        await bob.do("chat", text="hi")
        await bob.do("leave")
        await ann.do("leave")
        await ann.do("chat", text="bye")
        assert "locked" in str(await bob.try_to("chat", text="hi"))
        assert "locked" in str(await bob.try_to("join", name="Rob", sit=False))


@pytest.mark.parametrize(
    ("requests", "line"),
    [
        ([-50, "top_up"], [200, 249, 50]),
        (["top_up", -50], [151, 200, 50]),
        ([50, -50], [201, 250, 50]),
        ([50, "leave"], [0, 250, 251]),
    ],
)
async def test_all_that_is_ordered_in_a_deal_is_done_in_that_order(tmp_path, requests, line):
    async with table(tmp_path) as place:
        ann, bob = await heads_up(place)
        for request in requests:
            is_chips = isinstance(request, int)
            await (ann.do("adjust", player=1, chips=request) if is_chips else bob.do(request))
        await ann.act("fold")
        assert line_of(bob) == line


async def test_an_adjustment_that_waits_is_announced(tmp_path):
    async with table(tmp_path) as place:
        ann, bob = await heads_up(place)
        await ann.do("adjust", player=1, chips=50)
        assert [line["text"] for line in bob.state["chat"]] == ["Bob gets +50 after this deal"]
        assert bob.me["pending"] == 50


async def test_a_top_up_that_cannot_bring_chips_is_refused_in_a_deal_too(tmp_path):
    async with table(tmp_path) as place:
        ann = await place.guest("ann")
        await ann.do("adjust", player=0, chips=100)
        await heads_up(place)
        assert "you have that already" in str(await ann.try_to("top_up"))


async def test_the_table_is_named_for_the_stakes_that_hold_now(tmp_path):
    async with table(tmp_path) as place:
        ann, _ = await heads_up(place)
        await ann.do("configure", settings={"small_blind": 5, "big_blind": 10})
        assert ann.state["table"]["name"] == "Fixed limit, blinds 1/2"
        await ann.act("fold")
        assert ann.state["table"]["name"] == "Fixed limit, blinds 5/10"
