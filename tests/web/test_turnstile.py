import asyncio

from badugi.web.turnstile import Turnstile


def scope(kind="http", method="GET", **more):
    return {"type": kind, "method": method, **more}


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
        calls = [gate(scope(kind, name=name), None, None) for name, kind in kinds.items()]
        await asyncio.gather(*calls, return_exceptions=True)

    asyncio.run(asyncio.wait_for(crowd(), 60))
    assert ", ".join(steps) == "a in, table in, a out, table out, b in, b out, c in, c out"


def test_a_request_that_waits_gives_up_its_turn():
    async def crowd():
        all_are_in = asyncio.Barrier(5)
        gate = Turnstile(lambda *_: all_are_in.wait(), turn_seconds=0.001)
        await asyncio.gather(*(gate(scope(), None, None) for _ in range(5)))

    asyncio.run(asyncio.wait_for(crowd(), 60))


def test_uploads_that_have_stalled_hold_up_nobody():
    async def crowd():
        rest_of_the_body = asyncio.Event()

        async def app(scope, receive, _):
            if scope["method"] == "POST":
                await receive()
            rest_of_the_body.set()

        gate = Turnstile(app, turn_seconds=600)
        uploads = [gate(scope(method="POST"), rest_of_the_body.wait, None) for _ in range(5)]
        await asyncio.gather(*uploads, gate(scope(), None, None))

    asyncio.run(asyncio.wait_for(crowd(), 60))
