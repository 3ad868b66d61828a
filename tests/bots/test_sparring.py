import pytest

import badugi as bg
from badugi.bots import load, play_deal
from badugi.game.rules import LIMITS


@pytest.mark.parametrize("limit", LIMITS)
def test_maniac_raises_whenever_it_may(limit):
    maniac, other = load("maniac"), load("random", seed=1)
    for seed in range(20):
        deal = bg.Deal(bg.Rules(limit=limit), [200, 35, 90], seed=seed)
        while not deal.over:
            view = deal.view(deal.actor)
            action = (other if deal.actor else maniac).act(view)
            assert deal.actor or isinstance(action, bg.Raise) == bool(view.options.raise_to)
            deal.apply(action)


@pytest.mark.parametrize("limit", LIMITS)
def test_snower_stands_pat_and_bets_every_round(limit):
    for seed in range(10):
        deal = bg.Deal(bg.Rules(limit=limit), [2000, 2000], seed=seed)
        play_deal(deal, [load("caller"), load("snower")])
        assert deal.view(1).draws[1] == (0, 0, 0)
        assert [e.round for e in deal.events if isinstance(e, bg.Raised)] == [1, 2, 3, 4]


@pytest.mark.parametrize(
    ("hand", "answer"), [("Ks Qs Js Ts", bg.Fold()), ("Ks Qh Jd Tc", bg.Call())]
)
def test_snower_gives_up_a_snow_that_is_bet_into(hand, answer):
    deal = bg.RecordedDeal(bg.Rules(), [200, 200], hands=["", hand])
    for action in (bg.Call(), bg.Check(), bg.Draw(), bg.Draw(), bg.Raise(2)):
        deal.apply(action)
    assert load("snower").act(deal.view(1)) == answer
