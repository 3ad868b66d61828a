import pytest

import badugi as bg
from tests.game.play import check_down, play

RULES = bg.Rules(small_blind=5, big_blind=10)
BLINDS = [bg.Post(0, "small", 5), bg.Post(1, "big", 10)]


def test_a_live_post_keeps_its_option_and_a_dead_one_is_only_in_the_pot():
    posts = [*BLINDS, bg.Post(2, "dead", 5), bg.Post(2, "live", 10)]
    deal = bg.RecordedDeal(RULES, [100] * 4, posts=posts)
    assert (deal.actor, deal.options) == (2, bg.Options(False, 0, range(20, 21)))
    assert play(deal, "c f f f").payoffs == (-5, -10, 15, 0)


def test_with_no_small_blind_the_betting_starts_left_of_the_big_one():
    deal = bg.RecordedDeal(RULES, [100] * 3, posts=[bg.Post(0, "big", 10)])
    assert (deal.actor, deal.view(None).pot) == (1, 10)


def test_a_mucked_hand_wins_only_what_nobody_else_claims():
    deal = check_down(play(bg.RecordedDeal(RULES, [100, 100, 10]), "c 20 c"))
    deal.muck(0, "Ac 2d 3h 4s")
    deal.muck(1)
    deal.show(2, "Kc Kd Kh Ks")
    assert deal.stacks == (80, 100, 30)
    assert bg.replay(deal.events).events == deal.events


def test_unknown_cards_are_drawn_by_their_count():
    deal = play(bg.RecordedDeal(RULES, [100, 100], hands=["", "Ac 2d 3h Kh"]), "c c")
    deal.draw(2)
    with pytest.raises(bg.IllegalAction):
        deal.draw(1, "Qs")
    with pytest.raises(bg.CardError, match="Ac is in two places"):
        deal.draw(1, "Kh", "Ac")
    deal.draw(1, "Kh", "4s")
    check_down(deal)
    with pytest.raises(bg.CardError, match="Kh is in two places"):
        deal.show(0, "Kh 5c 6d 7s")
    deal.show(0, "Qh 5c 6d 7s")
    deal.show(1)
    assert (deal.payoffs, deal.view(None).draws) == ((-10, 10), ((2, 0, 0), (1, 0, 0)))


def test_a_record_that_cannot_have_happened_is_refused():
    events = play(bg.Deal(RULES, [100] * 3, seed=1), "f f").events
    for wrong in (bg.Won(0, 10, 0), bg.Won(1, 11, 0), bg.Folded(1, 1)):
        with pytest.raises(bg.IllegalAction):
            bg.replay([*events[:-1], wrong])
    with pytest.raises(bg.BadugiError, match="begins with"):
        bg.replay(events[1:])
