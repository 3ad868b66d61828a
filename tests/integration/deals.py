"""A deal over real connections."""

import asyncio

from tests.web.sockets import Player, new_table


async def call_down(player):
    """Check, call and stand pat until a deal has ended."""
    while not (deal := player.state["deal"]) or deal["actor"] is not None:
        if player.has_turn:
            call = not deal["drawing"] and player.state["own"]["options"]["call"]
            action = "draw" if deal["drawing"] else "call" if call else "check"
            assert (await player.ask("act", turn=deal["turn"], action=action))["type"] == "done"
        else:
            await player.receive()


def play_a_deal(*visitors):
    """Each visitor is a machine, and the address at which it finds the room. The first hosts."""

    async def play():
        machine, url = visitors[0]
        with machine.inside():
            table_id = new_table(url, "p0", settings={"clock": 0})
        players = []
        for number, (machine, url) in enumerate(visitors):
            with machine.inside():
                players.append(await Player.connect(url, table_id, f"p{number}"))
        for guest in players[1:]:
            await guest.ask("join", name=guest.name)
        await players[0].ask("start")
        await asyncio.gather(*map(call_down, players))
        await asyncio.gather(*(player.socket.close() for player in players))
        return [player.state for player in players]

    states = asyncio.run(asyncio.wait_for(play(), 120))
    assert len({card for state in states for card in state["own"]["hand"]["cards"]}) == 8
    assert states[0]["deal"]["seats"] == states[1]["deal"]["seats"]
