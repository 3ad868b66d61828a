"""Which games the lobby lists, and what it says of them."""

import pytest

from badugi.room import lobby
from badugi.room.new_table import NewTable
from badugi.room.settings import Settings
from badugi.store import listings
from tests.room.harness import DATE, heads_up, table, tournament

pytestmark = pytest.mark.anyio


def listed(place, *fields):
    return [tuple(getattr(each, name) for name in fields) for each in place.room.listed_games()]


async def test_a_table_is_listed_only_while_its_host_says_so_and_it_has_not_ended(tmp_path):
    async with table(tmp_path, ["easy"], seats=3, limit="pot") as place:
        ann, bob = await place.guest("ann"), await place.guest("bob")
        await bob.do("join", name="Bob", sit=False)
        assert "only the host" in await bob.try_to("configure", settings={"listed": True})
        assert listed(place) == []
        await ann.do("configure", settings={"listed": True})
        about = ("id", "host", "stakes", "status", "seats", "players", "bots", "is_open")
        assert listed(place, *about) == [
            (place.id, "Ann", "Pot limit, blinds 1/2", "running", 3, 2, 1, True)
        ]
        await bob.do("join", name="Bob")
        assert listed(place, "players", "is_open") == [(3, False)]
        await ann.do("configure", settings={"listed": False})
        assert listed(place) == []
        await ann.do("configure", settings={"listed": True})
        await ann.do("end")
        assert listed(place) == []
        await ann.do("start")
        assert listed(place, "id") == [(place.id,)]


async def test_a_deserted_table_drops_out_until_somebody_comes(tmp_path):
    async with table(tmp_path, listed=True) as place:
        await place.restart(down_for=lobby.DESERTED_AFTER / 2)
        assert listed(place, "id") == [(place.id,)]
        await place.wait(lobby.DESERTED_AFTER)
        assert listed(place) == []
        await place.guest("ann")
        await place.wait(2 * lobby.DESERTED_AFTER)
        assert listed(place, "id") == [(place.id,)]


async def test_a_merge_or_a_deletion_is_no_sign_of_life(tmp_path):
    async with table(tmp_path, listed=True) as place:
        await (await place.guest("bob")).do("join", name="Bob")
        await place.restart(down_for=lobby.DESERTED_AFTER / 2)
        await place.room.forget("bob")
        assert listed(place, "players") == [(1,)]
        await place.wait(lobby.DESERTED_AFTER)
        await place.room.hand_over("ann", "profile")
        assert listed(place) == []


async def test_a_listing_that_cannot_be_stored_is_not_shown(tmp_path):
    async with table(tmp_path) as place:
        ann = await place.guest("ann")
        with place.failing_writes():
            assert await ann.try_to("configure", settings={"listed": True})
        assert listed(place) == []
        await ann.do("configure", settings={"listed": True})
        assert listed(place, "id") == [(place.id,)]


async def test_a_tournament_with_a_set_time_stays_listed_until_it_is_over(tmp_path):
    start = DATE + 7 * 24 * 3600
    async with tournament(tmp_path, listed=True, start=start, bots=2) as place:
        await place.restart(down_for=start - DATE - 10)
        about = ("kind", "status", "starts_at", "players", "is_open")
        assert listed(place, *about) == [("tournament", "waiting", start, 3, True)]
        await place.wait(10)
        assert listed(place, *about) == [("tournament", "running", None, 3, False)]
        await place.room.close_game(place.id)
        assert listed(place) == []


async def test_a_table_whose_blinds_rise_keeps_its_listing_as_a_tournament(tmp_path):
    async with table(tmp_path, listed=True, blinds_every=5) as place:
        await heads_up(place)
        assert listed(place, "id", "kind") == [(place.id, "tournament")]


async def test_the_rematch_of_a_listed_tournament_is_private_and_registers_its_players(tmp_path):
    async with tournament(tmp_path, listed=True, entrants=3) as place:
        ann, bob = await place.guest("ann"), await place.guest("bob", "Bob")
        await ann.do("start")
        await ann.do("end")
        rematch = await place.room.rematch(place.id, "ann")
        assert bob.state["tournament"]["rematch"] == rematch
        watchers = [await place.guest("cy"), await place.on_page("cy")]
        assert all(rematch not in str(each.frames) for each in watchers)
        assert listed(place) == []

        for _ in range(2):
            assert await place.room.rematch(place.id, "bob") == rematch
        game = place.room.stored(rematch)
        assert [player.name for player in game.roster if game.takes_part(player)] == ["Ann", "Bob"]


async def test_a_clubs_games_are_on_its_own_list_and_not_in_the_lobby(tmp_path):
    async with table(tmp_path) as place:
        game = NewTable(name="Ann", settings=Settings(title="Friday")).game(None)
        game.give_to_club("club", members_only=True)
        id = await place.room.hold(game)
        (row,) = listings.of_club(place.room.store, "club")
        assert (row.id, row.title, row.members_only, row.players) == (id, "Friday", True, 0)
        assert listed(place) == listings.of_club(place.room.store, "other") == []
