"""A visitor's own program at a table, or in a tournament."""

import pytest

from badugi.game.codec import from_data
from badugi.game.events import Event
from badugi.game.replaying import replay
from badugi.room.refusals import Refused
from tests.room.harness import table, tournament

pytestmark = pytest.mark.anyio


async def seated_bot(place, type="join"):
    bot = await place.guest("bot")
    await bot.do(type, name="Botty", bot=True)
    return bot


@pytest.mark.parametrize(("venue", "type"), [(table, "join"), (tournament, "register")])
async def test_it_is_refused_until_the_host_allows_it_and_then_marked_for_good(
    tmp_path, venue, type
):
    async with venue(tmp_path) as place:
        ann, bot = await place.guest("ann"), await place.guest("bot")
        assert "does not allow guest bots" in await bot.try_to(type, name="Botty", bot=True)
        assert bot.state["you"] is None
        await ann.do("configure", settings={"guest_bots": True})
        await bot.do(type, name="Botty", bot=True)
        await bot.do("join", name="Human")
        assert "a cookie of its own" in await ann.try_to("join", name="Ann", bot=True)
        assert "cannot be the host" in await ann.try_to("make_host", player=1)

        await ann.do("configure", settings={"guest_bots": False})
        await place.restart()
        bot = await place.guest("bot")
        assert (bot.me["guest_bot"], bot.me["level"]) == (True, None)
        await bot.do("join", name="Botty", bot=True)
        await bot.do("leave")
        assert "does not allow guest bots" in await bot.try_to(type, name="Botty")


async def test_it_is_on_a_clock_at_a_table_that_has_none_and_never_takes_over(tmp_path):
    async with table(tmp_path, ["easy"], guest_bots=True, clock=0) as place:
        await (await place.guest("ann")).do("leave")
        await place.visits.aclose()
        bot = await seated_bot(place)
        while not bot.has_turn:
            await place.wait(1)
        turn = bot.state["deal"]["turn"]
        await place.wait(28)
        assert bot.state["deal"]["turn"] == turn  # the server does not play for it
        await place.wait(60)
        assert bot.me["status"] == "away"
        assert "cannot be the host" in await bot.try_to("take_host")


async def test_its_frames_rebuild_its_view_and_the_next_deal_does_not_wait_for_it(tmp_path):
    async with table(tmp_path, guest_bots=True) as place:
        ann, bot = await place.guest("ann"), await seated_bot(place)
        await place.wait(0)
        assert not place.game.may_hint
        while actor := next((each for each in (ann, bot) if each.has_turn), None):
            rows = [
                row for frame in bot.frames for row in (frame.get("events") or {}).get("list", ())
            ]
            seat = bot.state["own"]["seat"]
            view = replay([from_data(Event, row) for row in rows]).view(seat)
            real = place.game.current.deal.view(seat)
            assert (view.events, view.hand, view.options) == (real.events, real.hand, real.options)
            options = actor.state["options"]
            if options["drawing"]:
                await actor.act("draw", cards=actor.state["own"]["hand"]["cards"][:2])
            else:
                await actor.act("call" if options["call"] else "check")
        await ann.do("next")
        await place.wait(0)
        assert bot.state["deal"]["number"] == 2


async def test_a_tournament_is_not_hurried_past_it_and_it_gets_no_rematch(tmp_path):
    async with tournament(tmp_path, guest_bots=True, plays=False, bots=2) as place:
        ann = await place.on_page("ann")
        await seated_bot(place, "register")
        await ann.do("start")
        assert "once only bots" in await ann.try_to("skip")
        rows = ann.page["entrants"]["rows"]
        assert [row["name"] for row in rows if row["guest_bot"]] == ["Botty"]
        await ann.do("end")
        with pytest.raises(Refused, match="cannot be the host"):
            await place.room.rematch(place.id, "bot")
