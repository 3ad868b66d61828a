"""Worked cases of the rules. Stacks are in seat order, and amounts are "to" amounts."""

import copy
import pickle

import pytest

import badugi as bg
from tests.game.play import check_down, deck_with, play

BEST, SAME, SECOND, THIRD, WORST = "Ac2d3h4s", "Ad2h3s4c", "5c6d7h8s", "9cTdJhQs", "KcKdKhKs"


def start(limit, stacks, blinds=(5, 10), hands=(), **more):
    rules = bg.Rules(limit=limit, small_blind=blinds[0], big_blind=blinds[1], **more)
    return bg.Deal(rules, stacks, seed=1, deck=deck_with(*hands) if hands else None)


def of_kind(deal, kind):
    return [event for event in deal.events if isinstance(event, kind)]


@pytest.mark.parametrize(
    ("limit", "stacks", "script", "actor", "call", "raises"),
    [
        ("fixed", [999] * 3, "20 30 40", 2, 20, None),
        ("fixed", [999] * 2, "20 30 40", 0, 10, None),
        ("fixed", [200, 27, 200], "c c c  10 17 c", 0, 7, (20, 20)),
        ("fixed", [200, 23, 200], "c c c  10 13 c", 0, 3, None),
        ("fixed", [200, 7, 200], "", 2, 10, (20, 20)),
        ("fixed", [100, 100, 15], "15 20 30", 0, 10, (40, 40)),
        ("fixed", [200, 200, 200], "c c", 1, 0, (20, 20)),
        ("fixed", [200, 28, 200], "c c c  c 10 c", 0, 10, (20, 20)),
        ("fixed", [200, 200, 200, 200, 18], "c c c c c  c c c c 8", 0, 8, (10, 10)),
        ("pot", [500] * 4, "", 2, 10, (20, 35)),
        ("pot", [500] * 4, "35", 3, 35, (60, 120)),
        ("half-pot", [500] * 4, "", 2, 10, (20, 22)),
        ("half-pot", [100, 3, 100], "", 2, 10, (20, 22)),
        ("none", [100, 13, 20], "c c 13", 2, 3, None),
        ("none", [100, 13, 100], "c c c  c 3 c", 0, 3, None),
        ("none", [100, 100, 15], "15 c", 1, 5, (25, 100)),
        ("none", [7, 100], "", 1, 5, None),
        ("none", [45, 500, 500], "35", 0, 30, (45, 45)),
        ("none", [26, 32, 500, 500], "20 c 26 32", 2, 12, (42, 500)),
    ],
)
def test_what_is_offered(limit, stacks, script, actor, call, raises):
    deal = play(start(limit, stacks), script)
    amounts = range(raises[0], raises[1] + 1) if raises else range(0)
    assert (deal.actor, deal.options) == (actor, bg.Options(False, call, amounts))


def test_a_short_all_in_does_not_reopen_the_betting():
    deal = play(start("none", [25, 200, 20, 200], (1, 2)), "20 c 25 c")
    assert (deal.actor, deal.options) == (3, bg.Options(False, 5, range(0)))


def test_heads_up_the_button_acts_first_only_before_the_draw():
    deal = check_down(start("fixed", [999, 999]))
    assert [event.seat for event in of_kind(deal, bg.Called | bg.Checked)] == [1, 0] + [0, 1] * 3
    assert [event.seat for event in of_kind(deal, bg.Drew)] == [0, 1] * 3
    assert play(start("fixed", [999, 999]), "c c  10 c  20 c  20 c").over


def test_a_deal_may_open_at_the_first_draw():
    deal = start("none", [3, 100])
    assert (deal.actor, deal.options.drawing, deal.stacks) == (0, True, (0, 97))


def test_the_last_player_with_chips_is_not_asked():
    deal = play(start("none", [100, 100, 10]), "c c c  f")
    assert (deal.actor, deal.options.drawing) == (1, True)


@pytest.mark.parametrize(
    ("limit", "blinds", "stacks", "hands", "script", "after"),
    [
        ("fixed", (5, 10), [100, 100, 16], [SECOND, THIRD, BEST], "c c c 10 c c", (88, 80, 48)),
        ("none", (1, 2), [120, 100, 80], [BEST, SECOND, THIRD], "80 120 f", (202, 98, 0)),
        (
            "none", (1, 2), [20, 20, 60, 60], [BEST, SAME, SECOND, THIRD], "60 c c c",
            (40, 40, 80, 0),
        ),
        (
            "none", (1, 2), [100, 100, 3, 6, 9], [BEST, SAME, SECOND, THIRD, WORST], "3 6 9 c c",
            (110, 108, 0, 0, 0),
        ),
    ],
)  # fmt: skip
def test_payouts(limit, blinds, stacks, hands, script, after):
    assert check_down(play(start(limit, stacks, blinds, hands), script)).stacks == after


def test_what_nobody_matched_is_returned_and_all_in_players_still_draw():
    deal = check_down(play(start("none", [120, 100, 80], (1, 2)), "80 120 f"))
    assert of_kind(deal, bg.Returned) == [bg.Returned(0, 40)]
    assert deal.view(None).draws == ((0, 0, 0), (), (0, 0, 0))


def test_each_all_in_closes_a_pot():
    deal = play(start("none", [100, 100, 3, 6, 9], (1, 2)), "3 6 9 c c")
    assert [(pot.chips, pot.seats) for pot in deal.view(0).pots] == [
        (15, (0, 1, 2, 3, 4)),
        (12, (0, 1, 3, 4)),
        (9, (0, 1, 4)),
    ]


def test_an_ante_is_in_the_pot_but_no_part_of_a_bet():
    deal = start("pot", [100, 2, 100], hands=[SECOND, BEST, THIRD], ante=3)
    assert (deal.view(2).pot, deal.view(2).bets) == (13, (5, 0, 0))
    assert deal.options == bg.Options(False, 10, range(20, 44))
    assert check_down(deal).payoffs == (9, 4, -13)


@pytest.mark.parametrize(("last_round", "order"), [("c c c", [0, 1, 2]), ("20 40 c c", [1, 2, 0])])
def test_the_last_raiser_shows_first(last_round, order):
    deal = play(start("fixed", [200] * 3), "c c c  c c c  c c 20 c c " + last_round)
    assert [event.seat for event in of_kind(deal, bg.Showed)] == order


def test_a_winner_by_folds_shows_only_by_choice():
    deal = start("fixed", [200] * 3, hands=[BEST, SECOND, THIRD])
    with pytest.raises(bg.IllegalAction, match="once the deal is over"):
        deal.show(1)
    play(deal, "f f")
    assert (deal.payoffs, deal.view(0).shown, deal.options) == ((-5, 5, 0), {}, None)
    deal.show(1)
    assert deal.view(0).shown == {1: bg.parse_cards(SECOND)}
    assert bg.replay(deal.view(0).events).view(0) == deal.view(0)


def test_cards_come_off_the_top_with_none_burned():
    deal = bg.Deal(bg.Rules(), [200, 200], deck=deck_with(WORST, SECOND, then="As 2h 3d"))
    play(deal, "c c").apply(bg.Draw("Kd Kh"))
    deal.apply(bg.Draw("8s"))
    assert deal.view(0).hand == bg.parse_cards("As 2h Kc Ks")
    assert deal.view(1).hand == bg.parse_cards("3d 5c 6d 7h")
    assert deal.view(0).discards == bg.parse_cards("Kd Kh")


@pytest.mark.parametrize(
    ("build", "message"),
    [
        (lambda: bg.Rules(limit="no"), "fixed, pot, half-pot, none"),
        (lambda: bg.Rules(small_blind=3), "at most the big blind"),
        (lambda: bg.Rules(small_blind=0), "1 or more"),
        (lambda: bg.Rules(big_blind=2.5), "whole number"),
        (lambda: bg.Rules(ante=-1), "0 or more"),
        (lambda: bg.Rules(cap=0), "1 or more"),
        (lambda: bg.Deal(bg.Rules(), [200]), "2 to 8 players, not 1"),
        (lambda: bg.Deal(bg.Rules(), [200] * 9), "2 to 8 players, not 9"),
        (lambda: bg.Deal(bg.Rules(), {1: 200, 2: 200}), "a stack for each player"),
        (lambda: bg.Table(bg.Rules(), [200, 200]), "by chair"),
        (lambda: bg.Deal(bg.Rules(), [200, 0]), "a stack must be"),
    ],
)
def test_impossible_games_are_refused(build, message):
    with pytest.raises(bg.RulesError, match=message):
        build()


def test_a_refusal_says_what_is_allowed():
    with pytest.raises(bg.IllegalAction, match="fold, call 10 or raise to between 20 and 35"):
        start("pot", [500] * 4).apply(bg.Raise(36))


@pytest.mark.parametrize(
    "clone", [copy.copy, copy.deepcopy, lambda x: pickle.loads(pickle.dumps(x))]
)
def test_a_deal_survives_every_way_of_copying(clone):
    deal = play(start("fixed", [200, 200]), "c c")
    assert clone(deal).view(0) == clone(deal.view(0)) == deal.view(0)
    assert check_down(clone(deal)).events == check_down(deal).events
