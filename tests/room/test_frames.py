import json
import re
from pathlib import Path
from random import Random

import pytest
from pydantic import TypeAdapter

from badugi.game.actions import Options
from badugi.game.codec import from_data
from badugi.game.events import Event
from badugi.game.replaying import replay
from badugi.game.table import Table
from badugi.room import messages
from badugi.room.frames import Frame
from tests.room.harness import Guest, choose, heads_up, table

pytestmark = pytest.mark.anyio
PROTOCOL = (Path(__file__).parents[2] / "docs" / "protocol.md").read_text("utf-8")


async def play(place, steps, random):
    """Four people and a watcher, with short stacks. Yields them after each step."""
    guests = [await place.guest("ann")] + [await place.guest(name, name) for name in "bcd"]
    guests.append(await place.guest("watcher"))
    for _ in range(steps):
        await place.wait(2)
        if actor := next((guest for guest in guests if guest.has_turn), None):
            await actor.act(**choose(actor.state, random))
        else:
            for guest in guests:
                await guest.try_to(random.choice(["top_up", "top_up", "show"]))
        yield guests


def events_told(guest):
    events = []
    for new in filter(None, (frame.get("events") for frame in guest.frames)):
        assert new["start"] in (0, len(events))
        events[new["start"] :] = new["list"]
    return [from_data(Event, data) for data in events]


async def test_a_client_rebuilds_its_view_from_frames_alone(tmp_path):
    async with table(tmp_path, limit="none", stack=60, clock=0, fast=True) as place:
        async for guests in play(place, 100, Random(1)):
            for guest in guests:
                own, options = guest.state["own"], guest.state["options"]
                seat = own["seat"] if own else None
                referees = guest.live.game.current.deal.view(seat)
                assert replay(events_told(guest)).view(seat) == referees
                assert (options and from_data(Options, options)) == referees.options
        assert guests[0].state["deal"]["number"] > 2


async def test_one_who_has_followed_all_along_knows_what_a_newcomer_is_told(tmp_path):
    random = Random(2)
    async with table(tmp_path, limit="none", clock=0) as place:
        async for guests in play(place, 150, random):
            guest, lines = random.choice(guests), []
            async with place.room.visit(place.id, guest.connection.visitor) as visit:
                fresh = Guest(*visit).state
            for log in filter(None, (frame.get("log") for frame in guest.frames)):
                lines = log["lines"] if log["afresh"] else lines + log["lines"]
            assert (guest.state["own"], lines) == (fresh["own"], fresh["log"]["lines"])


async def test_frames_are_what_their_types_say(tmp_path):
    async with table(tmp_path, limit="none", stack=20, clock=0, blinds_every=1) as place:
        steps = [guests async for guests in play(place, 60, Random(3))]
    reader = TypeAdapter(Frame)
    for frame in steps[-1][0].frames:
        read = reader.validate_json(json.dumps(frame), strict=True)
        assert reader.dump_python(read, mode="json") == frame  # so no key is left undeclared


async def test_the_manual_shows_a_real_message_and_frame(tmp_path, monkeypatch):
    message, frame = re.findall(r"```json\n(.*?)```", PROTOCOL, re.DOTALL)
    start = Table.start
    monkeypatch.setattr(Table, "start", lambda table: start(table, seed=1))
    async with table(tmp_path, seats=2) as place:
        ann, bob = await heads_up(place)
        assert await ann.send(message) is None
        assert bob.state == json.loads(frame)


def test_the_manual_names_every_key_and_kind():
    def names_in(schema):
        for kind in schema["$defs"].values():
            for key, value in kind.get("properties", {}).items():
                yield key
                if key in ("type", "status", "action"):
                    yield from value.get("enum") or [value["const"]]

    in_code_spans = re.findall(r"`([^`\n]+)`", PROTOCOL)
    documented = set(re.findall(r"\w+", " ".join(in_code_spans)))
    for kind in (Frame, messages.Message):
        assert set(names_in(TypeAdapter(kind).json_schema())) - documented == set()
