import asyncio

from badugi.web.turnstile import Turnstile


def test_requests_come_in_one_by_one_and_a_table_does_not_wait():
    steps = []

    async def app(scope, *_):
        steps.append(f"{scope['name']} in")
        await asyncio.sleep(0)
        steps.append(f"{scope['name']} out")
        if scope["name"] == "a":
            raise KeyError

    async def crowd():
        gate = Turnstile(app, turn_seconds=600)
        kinds = {"a": "http", "b": "http", "c": "http", "table": "websocket"}
        calls = [gate({"type": kind, "name": name}, None, None) for name, kind in kinds.items()]
        await asyncio.gather(*calls, return_exceptions=True)

    asyncio.run(asyncio.wait_for(crowd(), 60))
    assert ", ".join(steps) == "a in, table in, a out, table out, b in, b out, c in, c out"


def test_a_request_that_waits_gives_up_its_turn():
    async def crowd():
        all_are_in = asyncio.Barrier(5)
        gate = Turnstile(lambda *_: all_are_in.wait(), turn_seconds=0.001)
        await asyncio.gather(*(gate({"type": "http"}, None, None) for _ in range(5)))

    asyncio.run(asyncio.wait_for(crowd(), 60))
