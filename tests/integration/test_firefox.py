"""A whole deal in Debian's Firefox ESR, as a guest on a home network."""

import asyncio

import pytest

from tests.integration.deals import call_down
from tests.integration.firefox import firefox
from tests.web.sockets import Player, new_table

pytestmark = pytest.mark.slow
TURN = "#controls.my-turn button:enabled"
OWN_CARDS = '[data-spot="bottom"] .card'


async def cards_on(page):
    cards = f"[...document.querySelectorAll('{OWN_CARDS}')].map((it) => it.dataset.card).join()"
    return set((await page.evaluate(cards))["value"].split(","))


async def play_as_big_blind(page):
    """Raise once, and draw one card each time. Gives the last hand."""
    for bet in ("Raise", "Check", "Check"):
        await page.click(TURN, bet)
        await page.find(TURN, "Stand pat")
        before = await cards_on(page)
        await page.click(OWN_CARDS)
        await page.click(TURN, "Draw 1")
        await page.find(TURN, "Check")
        hand = await cards_on(page)
        assert (len(hand), len(hand & before)) == (4, 3)
    await page.type("c")
    return hand


def test_a_guest_plays_a_deal(home, tmp_path):
    host, guest = home.add("10.0.0.5"), home.add("10.0.0.9")
    own, friends = host.serve("--host", "0.0.0.0")

    async def play():
        async with firefox(guest, tmp_path / "profile") as page:
            with host.inside():
                table_id = new_table(own, "ann", settings={"clock": 0})
                ann = await Player.connect(own, table_id, "ann")
            await page.open(f"{friends}/t/{table_id}")
            await page.click("dialog button", "Skip")
            await page.click("input[name=name]")
            await page.type("Bo")
            await page.click("dialog button", "Take a seat")
            while len(ann.state["table"]["players"]) < 2:
                await ann.receive()
            await ann.ask("start")
            _, hand = await asyncio.gather(call_down(ann), play_as_big_blind(page))
            deal = ann.state["deal"]
            bo = deal["seats"][0]
            assert (deal["stage"], deal["pot"], bo["drawn"]) == ("Showdown", 8, [1, 1, 1])
            assert (bo["name"], set(bo["hand"]["cards"])) == ("Bo", hand)
            result = {0: "ann wins", 4: "", 8: "You win"}[bo.get("won", 0)]
            await page.find("#lines .result", result)
            await page.keep_picture("firefox")
            assert page.errors == []

    asyncio.run(asyncio.wait_for(play(), 300))
