from random import Random

import pytest

import badugi as bg
from tests.game.play import any_action, check_down


def seating(table):
    check_down(table.start(seed=1))
    table.finish()
    return table.chairs


def test_the_button_moves_clockwise():
    table = bg.Table(bg.Rules(), {0: 200, 3: 200, 5: 200})
    assert [seating(table) for _ in range(4)] == [(3, 5, 0), (5, 0, 3), (0, 3, 5), (3, 5, 0)]


def test_nobody_skips_the_big_blind_or_pays_it_twice_as_players_come_and_go():
    random, table = Random(1), bg.Table(bg.Rules(limit="none"))
    brought, last = 0, None
    for seed in range(600):
        chair = random.randrange(8)
        if chair not in table.stacks:
            table.join(chair, 30)
            brought += 30
        elif random.random() < 0.3:
            table.sitting_out ^= {chair}
        else:
            brought -= table.leave(chair)
        ready = [c for c, stack in table.stacks.items() if stack and c not in table.sitting_out]
        if len(ready) < 2:
            with pytest.raises(bg.RulesError, match="2 players with chips"):
                table.start()
            continue
        deal = table.start(seed)
        big = table.chairs[next(post.seat for post in deal.events[0].posts if post.kind == "big")]
        assert sorted(table.chairs) == sorted(ready)
        assert last is None or big == min(ready, key=lambda chair: (chair - last - 1) % 8)
        last = big
        while not deal.over:
            deal.apply(any_action(deal, random))
        table.finish()
        assert sum(table.stacks.values()) == brought


def test_one_who_sits_out_for_each_big_blind_posts_it_on_coming_back():
    table, posted = bg.Table(bg.Rules(), dict.fromkeys(range(4), 200)), []
    for _ in range(12):
        table.sitting_out = {0} if table.next_big_blind(table.stacks) == 0 else set()
        deal = table.start(seed=1)
        posted += [post for post in deal.events[0].posts if table.chairs[post.seat] == 0]
        check_down(deal)
        table.finish()
    assert [(post.kind, post.chips) for post in posted] == [("live", 2)] * 3


def test_a_live_post_takes_the_place_of_a_small_blind():
    table = bg.Table(bg.Rules(small_blind=2, big_blind=5), {0: 200, 1: 200})
    table.owes_blind = {0, 1}
    assert table.start().view(None).bets == (5, 5)
    assert not table.owes_blind


def test_chips_in_a_deal_stay_in_it():
    table = bg.Table(bg.Rules(), {0: 200, 1: 200})
    table.start()
    table.join(2, 50)
    for refused in (
        table.start,
        table.finish,
        lambda: table.leave(0),
        lambda: table.add_chips(1, 5),
        lambda: table.add_chips(2, -51),
        lambda: table.join(2, 50),
        lambda: table.join(8, 50),
    ):
        with pytest.raises(bg.RulesError):
            refused()
    assert table.stacks == {0: 200, 1: 200, 2: 50}
