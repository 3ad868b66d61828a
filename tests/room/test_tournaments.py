"""A tournament in the room, from its registration to its result."""

import asyncio
import json

import pytest
from pydantic import TypeAdapter

from badugi.errors import BadugiError
from badugi.room import hurry, live
from badugi.room.connection import Connection
from badugi.room.deadlines import Deadline
from badugi.room.frames import Frame
from badugi.room.live_table import LiveTable
from badugi.room.new_tournament import NewSitAndGo, NewTournament
from badugi.room.refusals import Refused
from badugi.room.timing import Allowance
from badugi.store import deals, tables
from tests.room.harness import DATE, Guest, StillClock, heads_up, levels, table, tournament
from tests.room.test_stored_form import version_1_state

pytestmark = pytest.mark.anyio


async def seated(place, count):
    """Ann and the others, each at their table, with the first deals dealt."""
    guests = [await place.guest("ann")]
    for number in range(1, count):
        guests.append(await place.guest(f"visitor {number}"))
        await guests[-1].do("register", name=f"P{number}")
    if guests[0].state["tournament"]["status"] == "registering":
        await guests[0].do("start")
    await place.wait(0)
    return guests


def told(guest):
    return guest.state["tournament"]


def notices(guest):
    return [line["text"] for frame in guest.frames for line in frame.get("chat", ())]


async def shove(guests):
    """All in at every turn, until these guests' deals have ended."""
    while actor := next((guest for guest in guests if guest.has_turn), None):
        options = actor.state["options"]
        if options["drawing"]:
            await actor.act("draw")
        elif options["raise_to"]:
            await actor.act("raise", to=options["raise_to"]["most"])
        else:
            await actor.act("call")


async def shove_until(place, guests, is_done):
    """Deals may tie, so it can take several."""
    await shove(guests)
    while not is_done():
        await place.wait(4)
        await shove(guests)


@pytest.mark.slow
async def test_a_sit_and_go_ends_with_a_place_for_each_and_then_sleeps(tmp_path):
    async with tournament(tmp_path) as place:
        place.id = await place.room.hold(NewSitAndGo(name="Ann", seats=3).game("ann"))
        ann = await place.guest("ann")
        assert len({player["level"] for player in ann.state["table"]["players"]}) == 3
        assert "once only bots" in await ann.try_to("skip")
        await ann.do("sit_out")
        while told(ann)["entry"]["table"]:
            await place.wait(20)
        if told(ann)["status"] == "running":
            await ann.do("skip")
            await place.wait(0)
        page = (await place.on_page("ann")).page
        assert page["tournament"]["status"] == "finished"
        assert [row["place"] for row in page["entrants"]["rows"]] in ([1, 2, 3], [1, 2, 2])
        assert page["entry"]["place"] == told(ann)["entry"]["place"]

        reader = TypeAdapter(Frame)
        for frame in [*ann.frames[:30], ann.state, page]:
            read = reader.validate_json(json.dumps(frame), strict=True)
            assert reader.dump_python(read, mode="json") == frame

        again = await place.room.rematch(place.id, "ann")
        await place.visits.aclose()
        assert list(place.room.awake) == [again]


@pytest.mark.parametrize(
    ("fields", "reason"),
    [
        ({"schedule": levels(8, 4)}, "the big blind falls in level 2"),
        ({"schedule": levels(200)}, "cannot pay the first big blind"),
        ({"start": DATE - 1}, "in the past"),
        ({"start": DATE + 10**9}, "at most a year"),
        ({"start": "now"}, "takes 2 entrants to start"),
        ({"entrants": 501}, "500"),
        ({"bots": 6}, "you and 6 bots are more than the 6 entrants"),
        ({"entrants": 7, "clock": 0}, "need a clock"),
        ({"prizes": [1, 2]}, "from first place down"),
        ({"late_entry": True, "entries_close_after": 99}, "the level that closes entries"),
    ],
)
def test_a_tournament_that_cannot_work_is_refused(fields, reason):
    with pytest.raises(BadugiError, match=reason):
        NewTournament(**{"name": "Ann", "entrants": 6, **fields}).game("ann", DATE)


async def test_entries_are_taken_once_and_until_they_close(tmp_path):
    async with tournament(tmp_path, late_entry=True, entries_close_after=1, clock=600) as place:
        bob, cy, di = [await place.on_page(name) for name in ("bob", "cy", "di")]
        await bob.do("register", name="Bob")
        assert "already" in await bob.try_to("register", name="Robert")
        assert "is taken" in await cy.try_to("register", name="bob")
        await bob.do("leave")
        assert (bob.page["entry"], bob.page["tournament"]["entries"]) == (None, 1)
        await bob.do("register", name="Bob")
        assert "only the host" in await bob.try_to("start")
        ann = await place.guest("ann")
        await ann.do("start")
        await place.wait(59)
        await cy.do("register", name="Cy")
        assert (cy.page["entry"]["table"], cy.page["entry"]["stack"]) == (1, 100)
        await place.wait(2)
        assert await di.try_to("register", name="Di") == "entries closed at the end of level 1"
        assert di.page["cannot_enter"] == "entries closed at the end of level 1"
        for type, fields in [("top_up", {}), ("adjust", {"player": 1, "chips": 5})]:
            assert "nobody buys chips" in await ann.try_to(type, **fields)
        assert "its schedule" in await ann.try_to("configure", settings={"big_blind": 50})


async def test_it_starts_when_full(tmp_path):
    async with tournament(tmp_path, entrants=3, bots=1, start="full") as place:
        bob = await place.on_page("bob")
        assert bob.page["tournament"]["status"] == "registering"
        await bob.do("register", name="Bob")
        assert bob.page["tournament"]["status"] == "running"


@pytest.mark.parametrize(("bots", "status"), [(1, "running"), (0, "called_off")])
async def test_it_starts_at_its_time_by_itself_or_is_called_off(tmp_path, bots, status):
    async with tournament(tmp_path, bots=bots, start=DATE + 900) as place:
        await place.restart(down_for=100)
        assert not place.room.awake
        await place.wait(799)
        assert place.room.stored(place.id).director.status == "registering"
        await place.wait(2)
        assert place.room.stored(place.id).director.status == status
        said = notices(await place.guest("ann"))
        assert ("The tournament is called off, with too few entrants" in said) == (not bots)


async def test_the_schedule_is_fitted_to_those_who_came(tmp_path):
    async with tournament(tmp_path, entrants=200, bots=5, schedule=None, minutes=180) as place:
        ann = await place.on_page("ann")
        planned = ann.page["terms"]["plan"]["schedule"]
        await ann.do("start")
        fitted = ann.page["terms"]["plan"]["schedule"]
        assert fitted["levels"][-1]["big_blind"] < planned["levels"][-1]["big_blind"]


async def test_the_level_counts_only_time_in_play_and_survives_a_kill(tmp_path):
    async with tournament(tmp_path, clock=600) as place:
        ann, bob = await seated(place, 2)
        await place.wait(10)
        await ann.do("pause")
        await place.wait(600)
        await ann.do("add_time", seconds=120)
        await ann.do("start")
        await place.wait(1)
        await (ann if ann.has_turn else bob).act("call")
        before = ann.state
        assert told(ann)["countdown"] == 169
        await place.restart(down_for=3600)
        ann = await place.guest("ann")
        assert (told(ann)["countdown"], ann.state["own"]) == (169, before["own"])
        await place.visits.aclose()
        await place.wait(100)
        await place.restart()
        assert 69 <= told(await place.guest("ann"))["countdown"] <= 72


async def test_a_new_level_and_a_break_wait_for_the_next_deal(tmp_path):
    async with tournament(tmp_path, schedule=levels(2, 10, break_seconds=30), clock=600) as place:
        guests = ann, _ = await seated(place, 2)
        await place.wait(61)
        assert (told(ann)["on_break"], ann.state["deal"]["pot"]) == (True, 3)
        await next(guest for guest in guests if guest.has_turn).act("fold")
        await place.wait(28)
        assert (told(ann)["waits_for"], ann.state["deal"]["number"]) == ("break", 1)
        await place.wait(4)
        assert (told(ann)["level"]["name"], ann.state["deal"]["pot"]) == ("5/10", 15)
        await next(guest for guest in guests if guest.has_turn).act("fold")
        records = deals.at_table(place.room.store, place.id, "ann", before=9, most=9)
        assert [(each.level, each.rules.big_blind) for each in records.values()] == [
            (2, 10),
            (1, 2),
        ]
        assert all(record.tournament for record in records.values())


async def test_the_absent_are_blinded_out_with_nobody_connected(tmp_path):
    async with tournament(tmp_path, schedule=levels(50, 100), clock=0) as place:
        await seated(place, 2)
        await place.visits.aclose()
        for _ in range(100):
            await place.wait(30)
        assert not place.room.awake
        standings = place.room.stored(place.id).director.standings()
        assert [(each.place, each.stack) for each in standings] == [(1, 200), (2, 0)]


async def test_one_who_is_moved_sees_the_result_and_then_their_new_table(tmp_path):
    async with tournament(tmp_path, entrants=4, seats=2, clock=600) as place:
        guests = await seated(place, 4)
        first, second = ([each for each in guests if told(each)["table"] == n] for n in (1, 2))
        watcher = await place.guest("watcher", table=2)
        await shove_until(place, first, lambda: told(first[0])["players_left"] == 3)
        await shove_until(place, second, lambda: told(second[0])["players_left"] == 2)
        winner, loser = sorted(second, key=lambda each: -told(each)["entry"]["stack"])
        assert (told(winner)["table"], told(winner)["entry"]["table"]) == (2, 1)
        assert "hand" in winner.state["deal"]["seats"][0]
        assert f"{winner.me['name']} moves to table 1" in notices(winner)
        await place.wait(11)
        assert [told(each)["table"] for each in (winner, loser, watcher)] == [1, 1, 1]
        assert winner.state["own"]["hand"]
        assert winner.state["events"]["start"] == 0
        assert (loser.state["own"], watcher.state["own"]) == (None, None)
        assert told(loser)["entry"]["place"] in (3, 4)


async def test_the_last_table_shows_what_each_stack_is_worth(tmp_path):
    async with tournament(tmp_path, prizes=[70, 30]) as place:
        guests = await seated(place, 2)
        await next(guest for guest in guests if guest.has_turn).act("fold")
        rows = (await place.on_page("eve")).page["entrants"]["rows"]
        assert [row["equity"] for row in rows] == pytest.approx([50.2, 49.8])  # 30 + 40 * 101/200


async def test_the_host_ends_it_and_those_left_are_placed_by_their_chips(tmp_path):
    async with tournament(tmp_path) as place:
        guests = await seated(place, 3)
        await guests[0].do("pause")
        await guests[0].do("end")
        assert told(guests[0])["ending"]
        while actor := next((guest for guest in guests if guest.has_turn), None):
            await actor.act("fold")
        places = {guest.me["stack"]: told(guest)["entry"]["place"] for guest in guests}
        assert places == {101: 1, 100: 2, 99: 3}
        assert "only an entrant" in str(await refusal(place.room.rematch(place.id, "eve")))
        again = await place.room.rematch(place.id, "visitor 1")
        assert await place.room.rematch(place.id, "ann") == again == told(guests[2])["rematch"]


async def refusal(awaitable):
    with pytest.raises(Refused) as caught:
        await awaitable
    return caught.value


async def test_a_reentry_gets_a_new_stack_and_its_own_place(tmp_path):
    async with tournament(tmp_path, reentries=1, entries_close_after=3, clock=600) as place:
        guests = await seated(place, 3)
        await next(guest for guest in guests if guest.has_turn).act("fold")
        rivals = [guest for guest in guests if guest.state["own"]["seat"] < 2]
        await shove(rivals)
        for loser in (guest for guest in rivals if not guest.me["stack"]):  # none, after a tie
            assert (told(loser)["entry"]["place"], told(loser)["cannot_enter"]) == (None, None)
            await loser.do("register", name=loser.me["name"])
            assert [loser.me[key] for key in ("stack", "bought", "net")] == [100, 200, -100]
            assert (told(loser)["entries"], told(loser)["players_left"]) == (4, 3)


async def test_bots_by_themselves_hurry_once_nobody_watches(tmp_path):
    fields = {"entrants": 14, "bots": 14, "plays": False, "bot_level": "easy", "start": "now"}
    async with tournament(tmp_path, schedule=levels(20, 40, length=300), **fields) as place:
        page = await place.on_page("ann")
        async with place.room.visit(place.id, "eve") as visit:
            await place.wait(14)
            assert not told(Guest(*visit))["hurried"]
        await place.wait(14)
        rows = page.page["entrants"]["rows"]
        assert (page.page["tournament"]["status"], rows[0]["stack"]) == ("finished", 1400)


@pytest.mark.parametrize("unit", ["seconds", "deals"])
async def test_bots_in_a_hurry_cut_long_levels_short(tmp_path, unit):
    schedule = levels(2, 10**6, length=86_400, stack=10**6, limit="fixed") | {"unit": unit}
    fields = {"bots": 2, "plays": False, "bot_level": "easy", "start": "now"}
    async with tournament(tmp_path, schedule=schedule, **fields) as place:
        game = place.game
        while game.director.clock.number == 1:
            hurry.play_on(game, DATE)
            assert game.director.deals <= 10


async def test_it_pauses_and_sleeps_once_it_has_long_been_deserted(tmp_path, monkeypatch):
    monkeypatch.setattr(live, "_PAUSED_AFTER", 60)
    async with tournament(tmp_path, clock=600) as place:
        await seated(place, 2)
        await place.wait(70)
        await place.visits.aclose()
        await place.wait(55)
        assert not place.game.paused
        await place.wait(10)
        assert not place.room.awake
        ann = await place.guest("ann")
        assert told(ann)["paused"]
        assert "Nobody has been here" in notices(ann)[-1]
        await ann.do("start")
        await place.wait(10)
        assert told(ann)["ticking"]


async def test_a_deal_is_stored_however_many_levels_a_turn_has_lasted(tmp_path):
    async with tournament(tmp_path) as place:
        guests = await seated(place, 2)
        place.game.tables[1].current.level = 5000
        await next(guest for guest in guests if guest.has_turn).act("fold")
        assert deals.at_table(place.room.store, place.id, "ann", before=9, most=9)[1].level == 3999


async def test_the_page_is_no_larger_for_a_field_ten_times_the_size(tmp_path):
    sizes = []
    for field in (50, 500):
        async with tournament(tmp_path, entrants=field, bots=field - 1, start="now") as place:
            ann = await place.on_page("ann")
            await ann.do("browse", find="otter 7")
            assert "Otter 7" in [row["name"] for row in ann.page["entrants"]["rows"]]
            await ann.do("browse", entrants=20, tables=0)
            assert (ann.page["terms"], ann.page["entrants"]["total"]) == (None, field)
            sizes.append(len(json.dumps(ann.page)))
    assert sizes[1] < 1.03 * sizes[0]


async def test_a_turn_and_an_empty_chair_call_a_player_on_any_page(tmp_path):
    async with tournament(tmp_path, title="Friday") as place:
        guests = await seated(place, 2)
        actor = next(guest for guest in guests if guest.has_turn)
        elsewhere = Guest(None, Connection(actor.connection.visitor, place.room.allowance()))
        with place.room.calls.listening(elsewhere.connection):
            await place.wait(30)
            await actor.do("come_back")
        call = {"id": place.id, "title": "Friday", "reason": "turn", "left": 30}
        chair = call | {"reason": "chair", "left": None}
        assert [frame["calls"] for frame in elsewhere.frames] == [[call], [chair], []]


async def test_actions_at_many_tables_share_one_write_and_fail_together(tmp_path, monkeypatch):
    async with tournament(tmp_path, entrants=12, seats=2) as place:
        actors = [guest for guest in await seated(place, 12) if guest.has_turn]
        turns = [actor.state["deal"]["turn"] for actor in actors]

        async def all_call():
            calls = [
                actor.try_to("act", turn=turn, action="call")
                for actor, turn in zip(actors, turns, strict=True)
            ]
            return await asyncio.gather(*calls)

        with place.failing_writes():
            assert all(await all_call())
        writes, write = [], place.room.store.write
        monkeypatch.setattr(place.room.store, "write", lambda it: writes.append(it) or write(it))
        assert await all_call() == [None] * 6
        assert len(writes) <= 2  # the first, and those that came while it was stored
        stored = place.room.stored(place.id).tables.values()
        assert [table.current.deal.view(None).pot for table in stored] == [4] * 6


async def test_nobody_seizes_a_large_tournament_unless_its_host_has_left_it_paused(tmp_path):
    async with tournament(tmp_path, entrants=20, clock=600) as place:
        bob = await place.on_page("bob")
        await bob.do("register", name="Bob")
        await place.wait(61)
        assert "only while it is paused" in await bob.try_to("take_host")
        async with place.room.visit_page(place.id, "ann") as visit:
            ann = Guest(*visit)
            await ann.do("start")
            await ann.do("pause")
        await place.wait(61)
        await bob.do("take_host")


# Rising blinds


async def test_a_released_table_with_rising_blinds_goes_on_in_mid_deal(tmp_path):
    state = version_1_state() | {"level_seconds": 100.0}
    state["settings"]["blinds_every"] = 5
    for player, visitor in zip(state["players"], ("ann", "bob"), strict=True):
        player |= {"visitor": visitor, "topping_up": True}
    async with table(tmp_path) as place:
        tables.save(place.room.store, place.id, state).result()
        ann, bob = await place.guest("ann"), await place.guest("bob")
        assert sorted(ann.state["own"]["hand"]["cards"]) == sorted(["Ah", "3c", "As", "Ks"])
        assert (ann.state["deal"]["turn"], ann.state["table"]["blinds_in"]) == ("2.5", 200)
        await bob.act("draw")
        assert tables.load(place.room.store, place.id) is None
        await place.restart()
        ann, bob = await place.guest("ann"), await place.guest("bob")
        await ann.act("raise", to=2)
        await bob.act("fold")
        assert [(each.me["stack"], each.me["net"]) for each in (ann, bob)] == [(206, 6), (194, -6)]


async def test_with_rising_blinds_one_who_sits_out_is_dealt_in_and_loses(tmp_path):
    async with table(tmp_path, limit="none", stack=4, blinds_every=1) as place:
        ann, bob = await heads_up(place)
        assert "nobody buys chips" in await ann.try_to("top_up")
        await ann.do("sit_out")
        while not bob.state["table"]["ended"]:
            await shove([bob])
            await place.wait(2)
        places = {guest.me["stack"]: told(guest)["entry"]["place"] for guest in (ann, bob)}
        assert places == {8: 1, 0: 2}


@pytest.mark.parametrize("is_paused", [False, True])
async def test_removing_the_last_rival_ends_it(tmp_path, is_paused):
    async with table(tmp_path, blinds_every=5) as place:
        ann, bob = await heads_up(place)
        if is_paused:
            await ann.do("pause")
        await ann.do("remove", player=1)
        await ann.act("fold")
        assert [told(guest)["entry"]["place"] for guest in (ann, bob)] == [1, 2]


async def test_a_cash_game_becomes_one_with_its_stacks_and_its_blinds_in_order(tmp_path):
    async with table(tmp_path) as place:
        ann, bob = await heads_up(place)
        await ann.do("adjust", player=0, chips=50)
        await ann.act("fold")
        await ann.do("configure", settings={"blinds_every": 2})
        await place.restart()
        ann, bob = await place.guest("ann"), await place.guest("bob")
        await place.wait(2)
        assert (ann.me["stack"], ann.me["net"], told(ann)["average_stack"]) == (249, -1, 225)
        assert (bob.has_turn, bob.state["deal"]["number"]) == (True, 2)
        cy = await place.guest("cy", "Cy")
        assert (cy.me["stack"], cy.state["table"]["blinds_in"]) == (200, 118)


async def test_an_entrant_who_is_let_back_plays_on(tmp_path):
    async with tournament(tmp_path) as place:
        ann, removed, _ = await seated(place, 3)
        await ann.do("remove", player=1)
        await ann.do("readmit", player=1)
        await place.restart()
        removed = await place.guest("visitor 1")
        await removed.do("come_back")
        assert (removed.me["status"], told(removed)["entry"]["removed"]) == ("playing", False)


@pytest.mark.parametrize(("entrants", "is_offered"), [(6, True), (12, False)])
async def test_taking_over_as_host_is_offered_only_where_it_is_granted(
    tmp_path, entrants, is_offered
):
    async with tournament(tmp_path, entrants=entrants, schedule=levels(2, length=600)) as place:
        await seated(place, 2)
        await place.visits.aclose()
        guest = await place.guest("visitor 1")
        await place.wait(61)
        assert guest.state["table"]["needs_host"] == is_offered
        assert (await guest.try_to("take_host") is None) == is_offered


async def test_bots_that_fill_a_table_count_against_the_allowance_for_new_tables(tmp_path):
    async with tournament(tmp_path, entrants=20, seats=2) as place:
        allowance = Allowance(place.room.clock, per_second=0, burst=1)
        async with place.room.visit_page(place.id, "ann", allowance) as visit:
            ann = Guest(*visit)
            answers = [await ann.try_to("add_bot") for _ in range(6)]
        assert answers == [None] * 5 + ["too many new tables: wait a minute"]


async def test_a_deadline_that_rings_during_a_step_that_comes_to_nothing_rings_again():
    clock, steps = StillClock(), []

    async def take_step(deadline):
        steps.append(deadline)
        if len(steps) == 1:  # another table's deal ends meanwhile, and the same deadline is set
            table.set_alarm()
            await clock.run(0)

    table = LiveTable(clock, None, take_step)
    table.deadlines._delay = Deadline("delay", "1.9", 0, 0)
    table.set_alarm()
    await clock.run(1)
    assert len(steps) == 2
