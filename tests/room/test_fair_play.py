"""Nobody escapes the blinds or the clock, loses a turn unfairly, or passes for another."""

import pytest

from badugi.room.refusals import Refused
from tests.room.harness import heads_up, table

pytestmark = pytest.mark.anyio


async def three_people(place):
    """Ann has the button, Bob the small blind and Cy the big one."""
    guests = [await place.guest(name) for name in ("ann", "bob", "cy")]
    for chair, name in ((1, "Bob"), (2, "Cy")):
        await guests[chair].do("join", name=name, chair=chair)
    await place.wait(0)
    return guests


async def fold_round(guests):
    while actor := next((guest for guest in guests if guest.has_turn), None):
        await actor.act("fold")


async def next_deal(place, guests):
    """What each player in it has posted."""
    await fold_round(guests)
    await place.wait(4)
    return {seat["name"]: seat["bet"] for seat in guests[1].state["deal"]["seats"]}


@pytest.mark.parametrize(
    ("go", "back"),
    [
        ({"type": "sit_out"}, {"type": "come_back"}),
        ({"type": "leave"}, {"type": "join", "name": "Ann", "chair": 0}),
        ({"type": "adjust", "player": 0, "chips": -200}, {"type": "top_up"}),
    ],
)
async def test_one_who_let_the_big_blind_pass_posts_it_once(tmp_path, go, back):
    async with table(tmp_path) as place:
        guests = ann, _, _ = await three_people(place)
        await fold_round(guests)
        await ann.do(**go)
        assert await next_deal(place, guests) == {"Bob": 2, "Cy": 1}
        await ann.do(**back)
        assert await next_deal(place, guests) == {"Ann": 2, "Bob": 1, "Cy": 2}
        assert await next_deal(place, guests) == {"Ann": 2, "Bob": 0, "Cy": 1}
        assert await next_deal(place, guests) == {"Ann": 1, "Bob": 2, "Cy": 0}


async def test_one_who_waits_is_dealt_in_when_the_big_blind_comes(tmp_path):
    async with table(tmp_path) as place:
        guests = ann, _, _ = await three_people(place)
        await ann.do("sit_out")
        await next_deal(place, guests)
        await ann.do("wait_for_blind")
        assert (ann.me["status"], ann.me["owes_blind"]) == ("waiting", True)
        assert await next_deal(place, guests) == {"Bob": 1, "Cy": 2}
        assert await next_deal(place, guests) == {"Ann": 2, "Bob": 0, "Cy": 1}
        assert (ann.me["status"], ann.me["owes_blind"]) == ("playing", False)


async def test_leaving_again_and_again_does_not_hold_off_the_clock(tmp_path):
    async with table(tmp_path, clock=5) as place:
        ann, _ = await heads_up(place)
        await place.wait(4.9)
        await ann.do("leave")
        await place.wait(0.2)
        assert (ann.has_turn, ann.me["status"]) == (False, "unseated")


async def test_sitting_out_and_coming_back_does_not_hold_off_the_next_deal(tmp_path):
    async with table(tmp_path) as place:
        guests = ann, bob, cy = await three_people(place)
        await fold_round(guests)
        await ann.do("next")
        await bob.do("next")
        await place.wait(3)
        await cy.do("sit_out")
        await cy.do("come_back")
        await place.wait(1)
        assert ann.state["deal"]["number"] == 2


@pytest.mark.parametrize("outage", [10, 57, 100])
async def test_an_action_that_could_not_be_stored_gets_a_fresh_clock(tmp_path, outage):
    async with table(tmp_path) as place:
        ann, _ = await heads_up(place)
        await place.wait(20)
        with place.failing_writes():
            assert await ann.try_to("act", turn=ann.state["deal"]["turn"], action="call")
            await place.wait(outage)
        await place.wait(29)
        assert ann.has_turn
        await place.wait(7)
        assert ann.me["status"] == "away"


async def test_players_and_the_host_get_in_when_watchers_fill_the_table(tmp_path):
    async with table(tmp_path) as place:
        ann, _ = await place.guest("ann"), await place.guest("bob", "Bob")
        await ann.do("leave")
        await place.visits.aclose()
        for number in range(60):
            await place.guest(f"watcher {number}")
        for visitor in ["ann"] + ["bob"] * 5:
            await place.guest(visitor)
        for visitor in ("bob", "one more watcher"):
            with pytest.raises(Refused, match="this table is full"):
                await place.guest(visitor)


async def test_invisible_characters_make_no_twin_and_no_blank(tmp_path):
    twins = ["Ann\u200d", "Ann\ufe0f", "A\u00adnn", "Ann \u0001", "Ann\u034f", "Ann\u2800"]
    twins += ["Ann \u200d", "Ann\U000e0041", "\uff21nn", "You\u200c"]
    blanks = ["\u3164", "\u2800", "\u115f\u1160", "\uffa0 \u200d"]
    async with table(tmp_path) as place:
        ann, eve = await place.guest("ann"), await place.guest("eve")
        for name in twins:
            assert "is taken" in str(await eve.try_to("join", name=name)), ascii(name)
        for text in blanks:
            assert "1 to 20" in str(await eve.try_to("join", name=text)), ascii(text)
            assert "1 to 300" in str(await ann.try_to("chat", text=text)), ascii(text)
        for text in ("\U0001f469\u200d\U0001f680", "\u2764\ufe0f", "\u0645\u06cc\u200c\u0631"):
            await eve.do("join", name=text)
            await eve.do("chat", text=text)
            assert ann.state["chat"][-1] | {"number": 0} == {
                "number": 0,
                "name": text,
                "text": text,
            }


@pytest.mark.parametrize("small", [4 * 10**8, 10**9])
async def test_rising_blinds_stop_at_the_limit(tmp_path, small):
    blinds = {"small_blind": small, "big_blind": max(small, 8 * 10**8), "blinds_every": 1}
    async with table(tmp_path, stack=10**9, clock=0, **blinds) as place:
        ann, _ = await heads_up(place)
        await place.wait(60)
        told = ann.state["table"]["settings"]
        assert (told["small_blind"], told["big_blind"]) == (max(small, 5 * 10**8), 10**9)
        await ann.do("configure", settings={"clock": 15})
