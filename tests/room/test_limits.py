"""Each limit at its real size: the last that is allowed, and the first that is refused."""

import asyncio
from contextlib import AsyncExitStack

import pytest

from badugi.room.new_table import NewTable
from badugi.room.refusals import Refused
from tests.room.harness import table

pytestmark = pytest.mark.anyio


async def new_tables(room, count):
    made = (room.hold(NewTable(name="Ann").game("ann")) for _ in range(count))
    return await asyncio.gather(*made)


async def check_full_at(most, room, ids, reason):
    """Connect to each of these tables in turn, and then to one more, before and after one goes."""
    assert len(ids) == most + 1
    async with AsyncExitStack() as visits:
        for id in ids[: most - 1]:
            await visits.enter_async_context(room.visit(id, "eve"))
        async with room.visit(ids[most - 1], "eve"):
            with pytest.raises(Refused, match=reason):
                await visits.enter_async_context(room.visit(ids[most], "eve"))
        await visits.enter_async_context(room.visit(ids[most], "eve"))


async def test_connections_at_a_table(tmp_path):
    async with table(tmp_path) as place:
        await check_full_at(60, place.room, [place.id] * 61, "this table is full")


async def test_tables_awake(tmp_path):
    async with table(tmp_path) as place:
        await check_full_at(500, place.room, await new_tables(place.room, 501), "500 tables")


async def test_connections_to_the_server(tmp_path):
    async with table(tmp_path) as place:
        ids = await new_tables(place.room, 400) * 5 + [place.id]
        await check_full_at(2000, place.room, ids, "2,000 connections")


async def test_players_in_a_ledger(tmp_path):
    async with table(tmp_path) as place:
        game = place.room.stored(place.id)
    for number in range(2, 101):
        game.join(f"visitor {number}", f"Guest {number}", sit=False)
    with pytest.raises(Refused, match="holds 100 players"):
        game.join("visitor 101", "Guest 101", sit=False)
    with pytest.raises(Refused, match="holds 100 players"):
        game.add_bot("easy")


async def test_names_chat_and_stacks(tmp_path):
    async with table(tmp_path) as place:
        ann = await place.guest("ann")
        await ann.do("join", name="x" * 20)
        assert "1 to 20" in await ann.try_to("join", name="x" * 21)
        await ann.do("chat", text="x" * 300)
        assert "1 to 300" in await ann.try_to("chat", text="x" * 301)
        for to_the_bound, beyond in [(10**9 - 200, 1), (-(10**9), -1)]:
            await ann.do("adjust", player=0, chips=to_the_bound)
            assert "between 0 and" in await ann.try_to("adjust", player=0, chips=beyond)


async def test_lines_of_chat_kept(tmp_path):
    async with table(tmp_path) as place:
        ann = await place.guest("ann")
        for number in range(61):
            await ann.do("chat", text=str(number))
            await place.wait(1)
        lines = (await place.guest("bob")).state["chat"]
        assert [line["text"] for line in lines] == [str(number) for number in range(1, 61)]
