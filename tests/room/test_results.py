"""Results are stored with their games, once."""

from random import Random

import pytest

from badugi.room.results.rating import NEWCOMER
from badugi.room.stored_game import StoredGame
from badugi.store import belongings, past_results
from badugi.store.database import Store, StoreError
from badugi.store.ratings import rating_of
from tests.room.harness import DATE, choose, heads_up, levels, table, tournament
from tests.room.outcomes import begun, finished, put_out

pytestmark = pytest.mark.anyio
FOUR = {"Ann": "ann", "Bob": "bob", "Cy": "cy", "Di": "di"}


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path) as store:
        yield store


def places(store, visitor):
    return [(it.place, it.entries, it.score) for it in past_results.of_visitor(store, visitor)]


def cash(store, visitor):
    return [(it.score, it.deals) for it in past_results.of_visitor(store, visitor)]


async def test_a_tournament_is_recorded_with_its_last_deal_and_never_again(tmp_path):
    async with tournament(tmp_path, entrants=2, clock=0, schedule=levels(50)) as place:
        store, luck = place.room.store, Random(1)
        ann, bob = await place.guest("ann"), await place.guest("bob", "Bob")
        await ann.do("start")
        while not place.game.is_over:
            assert not places(store, "ann")
            actor = next((guest for guest in (ann, bob) if guest.has_turn), None)
            await (actor.act(**choose(actor.state, luck)) if actor else place.wait(1))
        winner, loser = sorted(
            ["ann", "bob"], key=lambda it: -place.game.stack_of(place.game.roster.find(it))
        )
        rating = rating_of(store, winner)
        assert rating_of(store, loser).mean < NEWCOMER.mean < rating.mean
        await ann.do("chat", text="Good game")
        await place.restart()
        await (await place.guest("bob")).do("chat", text="Thanks")
        assert (places(store, winner), places(store, loser)) == ([(1, 2, 14)], [(2, 2, 10)])
        assert rating_of(store, winner) == rating
        assert past_results.of_visitor(store, winner)[0].time == DATE


async def test_a_result_that_cannot_be_stored_takes_its_game_with_it(store):
    stored, game = StoredGame(store, "game"), begun({"Ann": "ann", "Bob": "bob"})
    await stored.write(game)
    put_out(game, "Bob")
    fault = "CREATE TRIGGER fault AFTER INSERT ON result_lines BEGIN SELECT RAISE(ABORT, 'no'); END"
    store.write([(fault, [])]).result()
    with pytest.raises(StoreError):
        await stored.write(game)
    assert not StoredGame.load(store, "game").read().is_over
    assert rating_of(store, "ann") is None
    store.write([("DROP TRIGGER fault", [])]).result()
    await stored.write(game)
    assert places(store, "ann") == [(1, 2, 14)]


async def test_those_who_go_out_together_with_equal_stacks_share_their_points(store):
    game = begun(FOUR)
    put_out(game, "Cy", "Di")
    put_out(game, "Bob")
    await StoredGame(store, "game").write(game)
    assert [places(store, it) for it in ("bob", "cy", "di")] == [[(2, 4, 14)]] + [[(3, 4, 11)]] * 2
    assert rating_of(store, "cy") == pytest.approx(rating_of(store, "di"))


async def test_a_second_entry_scores_and_the_first_is_rated(store):
    game = begun(FOUR, reentries=1)
    put_out(game, "Di")
    game.register("di", "Di")
    for name in ("Cy", "Bob", "Ann"):
        put_out(game, name)
    await StoredGame(store, "game").write(game)
    assert (places(store, "di"), places(store, "cy")) == ([(1, 5, 22)], [(4, 5, 11)])
    assert sorted(FOUR.values(), key=lambda it: -rating_of(store, it).mean) == [*FOUR.values()]


async def test_one_that_is_ended_early_has_places_by_chips_and_rates_only_those_out(store):
    game = begun(FOUR)
    put_out(game, "Di")  # to Ann
    game.end()
    await StoredGame(store, "game").write(game)
    assert [places(store, it)[0][0] for it in FOUR.values()] == [1, 2, 2, 4]
    assert not any(rating_of(store, visitor) for visitor in ("ann", "bob", "cy"))
    await StoredGame(store, "whole").write(finished({name: name for name in FOUR}))
    assert rating_of(store, "di") == pytest.approx(rating_of(store, "Di"))


@pytest.mark.parametrize("start", ["host", "now"])
async def test_one_with_no_deal_has_no_result(tmp_path, start):
    async with tournament(tmp_path, bots=2, start=start) as place:
        game = place.room.stored(place.id)
        game.end()
        assert game.is_over
        await StoredGame.load(place.room.store, place.id).write(game)
        assert not places(place.room.store, "ann")


async def test_bots_fill_the_field_but_a_guest_bot_rates_nobody(store):
    await StoredGame(store, "first").write(finished({"Ann": "ann"}, bots=5))
    assert places(store, "ann") == [(1, 6, 24)]
    assert rating_of(store, "ann").mean > NEWCOMER.mean
    game = finished({"Bob": "bob", "Robot": "robot"})
    game.roster.find("robot").is_guest_bot = True
    await StoredGame(store, "second").write(game)
    assert (places(store, "bob"), places(store, "robot")) == ([(1, 2, 14)], [])
    assert rating_of(store, "bob") is rating_of(store, "robot") is None


async def test_a_host_gains_no_rating_by_removing_a_bot(store):
    game = begun({"Ann": "ann"}, bots=2)
    game.remove(game.roster.with_id(1))
    put_out(game, "Otter", "Heron")
    await StoredGame(store, "game").write(game)
    assert places(store, "ann") == [(1, 3, 17)]
    assert rating_of(store, "ann") is None


async def test_a_merge_keeps_the_results_and_the_surer_rating(store):
    await StoredGame(store, "both").write(finished({"Guest": "guest", "Ann": "ann"}))
    await StoredGame(store, "alone").write(finished({"Guest": "guest"}, bots=2))
    surer = rating_of(store, "guest")
    belongings.merge(store, "guest", "ann", max)
    assert places(store, "ann") == [(2, 2, 10), (1, 3, 17)]
    assert [it.rating for it in past_results.of_visitor(store, "ann")] == [None, surer.mean]
    assert (rating_of(store, "ann"), rating_of(store, "guest")) == (surer, None)
    assert not places(store, "guest")


async def test_cash_results_agree_with_the_ledger_through_shown_hands_and_restarts(tmp_path):
    async with table(tmp_path, limit="none", small_blind=2, big_blind=4, clock=0) as place:
        (ann, bob), store, luck, deals = await heads_up(place), place.room.store, Random(2), 0
        while deals < 6:
            if actor := next((guest for guest in (ann, bob) if guest.has_turn), None):
                await actor.act(**choose(actor.state, luck))
                continue
            deals += 1
            await place.restart()
            ann, bob = await place.guest("ann"), await place.guest("bob")
            for guest in (ann, bob):
                await guest.try_to("show")
                await guest.try_to("top_up")
            net = place.game.ledger.net_of(place.game.roster.find("ann"))
            assert (cash(store, "ann"), cash(store, "bob")) == (
                [(net / 4, deals)],
                [(-net / 4, deals)],
            )
            while not place.game.actor:
                await place.wait(1)


async def test_a_table_has_a_result_for_each_evening_and_none_for_a_lost_write(tmp_path):
    async with table(tmp_path, clock=0) as place:
        (ann, _), store = await heads_up(place), place.room.store
        with place.failing_writes():
            assert await ann.try_to("act", turn=ann.state["deal"]["turn"], action="fold")
        await place.wait(10)
        await ann.act("fold")
        for hours in (11, 2, 1):
            await place.restart(down_for=hours * 3600)
            guests = await place.guest("ann"), await place.guest("bob")
            while not place.game.actor:
                await place.wait(1)
            await next(guest for guest in guests if guest.has_turn).act("fold")
        assert cash(store, "ann") == [(0, 2), (0, 2)]
        assert [it.time // 3600 - DATE // 3600 for it in past_results.of_visitor(store, "ann")] == [
            0,
            13,
        ]
