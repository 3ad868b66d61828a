"""A cash table's name, and its waiting list."""

import pytest

from tests.room.harness import heads_up, table

pytestmark = pytest.mark.anyio


async def queue(place, *names):
    guests = [await place.guest(name.lower()) for name in names]
    for guest, name in zip(guests, names, strict=True):
        await guest.do("join", name=name, wait=True)
    return guests


async def test_a_free_chair_goes_to_whoever_has_waited_longest(tmp_path):
    async with table(tmp_path, seats=2) as place:
        ann, bob = await heads_up(place)
        cy, di, _, _ = await queue(place, "Cy", "Di", "Ed", "Flo")
        assert await (await place.guest("gil")).try_to("join", name="Gil") == "the table is full"
        await cy.do("join", name="Cy", wait=True)
        await di.do("leave")
        await ann.do("remove", player=4)
        await bob.do("leave")
        assert cy.state["table"]["waiting_list"] == [2, 5]
        await place.restart()
        ann, cy = await place.guest("ann"), await place.guest("cy")
        await ann.act("fold")
        assert (cy.me["stack"], cy.state["table"]["waiting_list"]) == (200, [5])


async def test_the_list_stands_still_at_a_locked_table(tmp_path):
    async with table(tmp_path, seats=2) as place:
        ann, _ = await heads_up(place)
        (cy,) = await queue(place, "Cy")
        await ann.do("lock")
        await ann.do("configure", settings={"seats": 3})
        assert cy.me["status"] == "unseated"
        await ann.do("unlock")
        assert cy.me["status"] == "playing"


async def test_a_table_has_the_name_that_its_host_gives_it(tmp_path):
    async with table(tmp_path, title=" Friday \u202e night ") as place:
        ann = await place.guest("ann")
        assert ann.state["table"]["settings"]["title"] == "Friday night"
        assert "1 to 40" in await ann.try_to("configure", settings={"title": "x" * 41})
        await ann.do("configure", settings={"title": ""})
        assert place.room.stored(place.id).title == "Fixed limit, blinds 1/2"
