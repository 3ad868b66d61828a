"""A club's games, the owner's closing of a game, and seats whose visitor has gone or merged."""

import json

import pytest

from badugi.room.new_table import NewTable
from badugi.room.new_tournament import NewTournament
from badugi.room.refusals import MembersOnly, Refused
from badugi.room.settings import Settings
from badugi.store import deals, tables, tournaments
from tests.room.harness import DATE, heads_up, levels, table, tournament

pytestmark = pytest.mark.anyio


async def hold_for_club(place, game, members, organisers=()):
    """`members` and `organisers` may be changed afterwards."""
    place.room.admits_to_club = lambda club, visitor: club == "club" and visitor in members
    place.room.organises_club = lambda club, visitor: club == "club" and visitor in organisers
    game.give_to_club("club", members_only=True)
    place.id = await place.room.hold(game)


def weekly(**fields):
    new = NewTournament(name="The club", entrants=6, schedule=levels(2, 4), **fields)
    return new.game(None, DATE)


def nets(game):
    return {each.name: game.line_of(each).net(game.stack_of(each)) for each in game.roster}


async def test_one_who_stops_being_a_member_is_cut_off_and_loses_their_chair(tmp_path):
    async with table(tmp_path) as place:
        members = {"ann", "bob"}
        await hold_for_club(place, NewTable(name="Ann", start=True).game("ann"), members)
        with pytest.raises(MembersOnly):
            await place.guest("cy")
        assert not place.room.awake
        ann, bob = await heads_up(place)
        for setting in ("listed", "guest_bots"):
            assert "members only" in await ann.try_to("configure", settings={setting: True})

        members.remove("bob")
        await place.room.recheck_access("bob")
        await bob.live.receive(bob.connection, '{"type": "come_back", "id": 9}')
        await ann.act("fold")
        *_, last, end = bob.connection.outbox._queue
        assert (json.loads(last)["type"], end) == ("closed", None)
        assert [each["status"] for each in ann.state["table"]["players"]] == ["playing", "unseated"]
        assert nets(place.game) == {"Ann": -1, "Bob": 1}
        assert not ann.connection.is_cut_off

        members.clear()
        await place.room.recheck_access(club="club")
        assert ann.connection.is_cut_off


async def test_a_clubs_tournament_runs_with_no_host_and_its_organisers_may_act(tmp_path):
    async with table(tmp_path) as place:
        members, organisers = {"ann", "bob", "cy", "dee"}, {"dee"}
        await hold_for_club(place, weekly(start=DATE + 3600), members, organisers)
        for name in ("Ann", "Bob", "Cy"):
            await (await place.on_page(name.lower())).do("register", name=name)
        await place.visits.aclose()
        members.remove("cy")
        await place.room.recheck_access("cy")  # while it sleeps
        await place.wait(3600)
        ann, dee = await place.guest("ann"), await place.on_page("dee")
        assert (ann.state["tournament"]["status"], ann.state["tournament"]["entries"]) == (
            "running",
            2,
        )
        assert (ann.state["may_host"], dee.page["may_host"]) == (False, True)
        assert "only the host" in await ann.try_to("pause")
        assert "only while it is paused" in await ann.try_to("take_host")
        await dee.do("add_time", seconds=60)
        assert "An organiser adds 1 minute" in str(ann.frames)

        organisers.symmetric_difference_update({"ann", "dee"})
        await place.room.recheck_access(club="club")
        assert (ann.state["may_host"], dee.page["may_host"]) == (True, False)
        assert await dee.try_to("pause")
        await ann.do("end")
        await ann.do("sit_out")
        await place.wait(120)
        rematch = place.room.stored(await place.room.rematch(place.id, "bob"))
        assert (rematch.club, rematch.members_of) == (None, "club")


async def test_a_game_whose_id_is_chosen_is_made_once(tmp_path):
    async with table(tmp_path) as place:
        for title in ("First", "Second"):
            assert await place.room.hold(weekly(title=title), "chosen") == "chosen"
        assert place.room.stored("chosen").title == "First"


async def test_a_table_stays_for_members_when_its_blinds_rise(tmp_path):
    async with table(tmp_path) as place:
        new = NewTable(name="Ann", start=True, settings=Settings(blinds_every=5))
        await hold_for_club(place, new.game("ann"), {"ann", "bob"})
        await heads_up(place)
        game = place.room.stored_tournament(place.id)
        assert (game.club, game.members_of) == ("club", "club")


@pytest.mark.parametrize("is_asleep", [False, True])
async def test_closing_a_table_voids_its_deal_and_keeps_the_ledger(tmp_path, is_asleep):
    async with table(tmp_path) as place:
        ann, bob = await heads_up(place)
        await ann.act("fold")
        await place.wait(4)
        await bob.act("raise", to=4)
        if is_asleep:
            await place.visits.aclose()
        for _ in range(2):
            await place.room.close_game(place.id)
        await place.restart()
        ann = await place.guest("ann")
        assert (ann.state["deal"], ann.state["table"]["closed"]) == (None, True)
        assert nets(place.game) == {"Ann": -1, "Bob": 1}
        assert "owner has closed" in await ann.try_to("start")
        assert list(deals.at_table(place.room.store, place.id, "ann", before=9, most=9)) == [1]


async def test_closing_a_tournament_places_everyone_at_once_with_all_the_chips(tmp_path):
    async with tournament(tmp_path, entrants=9, seats=3, bots=8, start="now") as place:
        ann = await place.on_page("ann")
        await place.wait(1)
        assert sum(bool(each.actor) for each in place.game.tables.values()) == 3
        await place.room.close_game(place.id)
        await place.wait(20)
        assert "owner has closed" in await ann.try_to("register", name="Ann")
        await place.restart()
        page = (await place.on_page("ann")).page
        assert page["tournament"]["status"] == "finished"
        assert [(row["place"], row["stack"]) for row in page["entrants"]["rows"]] == [(1, 100)] * 9
        assert place.game.director.deals == 0  # so it scores in no season
        with pytest.raises(Refused, match="owner has closed"):
            await place.room.rematch(place.id, "ann")


@pytest.mark.parametrize("venue", [table, tournament])
async def test_a_forgotten_host_leaves_no_name_and_is_replaced(tmp_path, venue):
    async with venue(tmp_path) as place:
        ann, bob = await place.guest("ann"), await place.guest("bob", "Bob")
        cy = await place.guest("cy", "Cy")
        await ann.do("start")
        await place.wait(0)
        await ann.do("chat", text="my secret")
        await place.room.forget("ann")
        assert ann.connection.is_cut_off
        stored = str([each.load(place.room.store, place.id) for each in (tables, tournaments)])
        assert not any(word in stored for word in ("Ann", "'ann'", "my secret"))
        assert (bob.state["may_host"], cy.state["may_host"]) == (True, False)

        await place.room.forget("cy")
        await place.wait(40)
        game = place.room.stored(place.id)
        assert list(nets(game)) == ["Former player", "Bob", "Former player 2"]
        assert sum(nets(game).values()) == 0


async def test_a_game_with_nobody_left_to_host_it_ends(tmp_path):
    async with tournament(tmp_path, listed=True, start=DATE + 3600, bots=3) as place:
        await place.room.forget("ann")
        assert place.room.stored(place.id).director.status == "called_off"
        assert place.room.listed_games() == []


async def test_a_guests_seat_follows_it_into_a_profile_in_mid_deal(tmp_path):
    async with table(tmp_path) as place:
        ann, _ = await heads_up(place)
        hand = ann.state["own"]["hand"]
        await (await place.guest("profile")).do("join", name="Phone", sit=False)
        await place.room.hand_over("ann", "profile")
        await place.restart()
        profile, guest = await place.guest("profile"), await place.guest("ann")
        assert (profile.state["own"]["hand"], profile.state["may_host"]) == (hand, True)
        assert guest.state["you"] is None


async def test_a_merge_leaves_one_chair_and_escapes_no_removal(tmp_path):
    async with table(tmp_path) as place:
        ann, bob = await place.guest("ann"), await place.guest("bob", "Bob")
        await place.guest("phone", "Phone")
        await place.room.hand_over("phone", "bob")
        assert [each.name for each in place.game.seated] == ["Ann", "Bob"]
        await place.guest("laptop", "Laptop")
        await ann.do("remove", player=3)
        await place.room.hand_over("laptop", "bob")
        assert (bob.me["removed_by"], bob.me["status"]) == ("Ann", "unseated")


async def test_a_stranger_who_is_refused_just_before_the_start_does_not_hold_it_up(tmp_path):
    async with table(tmp_path) as place:
        await hold_for_club(place, weekly(start=DATE + 100, bots=2), members=())
        await place.wait(45)
        assert not place.room.awake
        with pytest.raises(MembersOnly):
            await place.guest("cy")
        await place.wait(55)
        assert place.room.stored(place.id).began == DATE + 100
