"""Rollouts against a walk of every line through the referee, and against real cards."""

from random import Random
from statistics import mean, stdev

import numpy as np
import pytest

import badugi as bg
from badugi.bots import load, play_deal
from badugi.coach.guidance import guidance
from badugi.coach.rollouts import play_out
from badugi.coach.showdowns import odds_after, wins_against
from badugi.game.moves import FOLD, MoveKind, move_of
from badugi.hands.draws import dealt_odds
from badugi.master.model import BUCKETS, beaten
from badugi.policy.public_deal import without_cards
from tests.coach.spots import OTHERS, ROUGH, turn

DRAW = "As 2h 3d Kd"
TO_THE_LAST_DRAW = "r c d1 d1 c r c d1 d1 c c"


def walked(deal, beliefs, seat):
    """By bucket: the seat's stack in the end, over every line that may follow."""
    view = deal.view(None)
    if deal.options is None or not view.live[seat]:
        stacks = np.full(len(BUCKETS), float(view.stacks[seat]))
        for pot in () if view.over else view.pots:
            if seat in pot.seats:
                others = [beaten(beliefs.ranges[other]) for other in pot.seats if other != seat]
                stacks += pot.chips * np.prod(others, axis=0)
        return stacks
    total, menu = 0, beliefs.menu
    for move, chances, own in zip(menu.moves, menu.mix, beliefs.played, strict=True):
        later = deal.copy()
        later.make(move)
        after = walked(later, beliefs.after(move), seat)
        if deal.actor != seat:
            total += beliefs.ranges[deal.actor] @ chances * after
        else:
            total += own * BUCKETS.before_draw(after)[move.amount * (move.kind == MoveKind.DRAW)]
    return total


@pytest.mark.parametrize(
    ("hands", "line", "table", "action"),
    [
        ([DRAW, ROUGH], TO_THE_LAST_DRAW, {}, bg.Draw("Kd")),
        ([DRAW, ROUGH], TO_THE_LAST_DRAW, {}, bg.Draw("As")),
        ([DRAW, ROUGH], "r c d1 d1 c r c d1 d1 c r", {"stacks": [200, 14]}, bg.Call()),
        (
            [ROUGH, *OTHERS[:2]],
            "6 c c d0 d1 d2 c c d0 d1 d1 c c d0 d1 d1",
            {"stacks": [40, 30, 6], "limit": "none"},
            bg.Raise(7),
        ),
    ],
)
def test_rollouts_agree_with_a_walk_of_every_line(hands, line, table, action):
    view = turn(hands, line, **table)
    guide, move, holds = guidance(view, use_solver=False), move_of(action), odds_after(view, action)
    deal = without_cards(view)
    deal.make(move)
    stacks = walked(deal, guide.beliefs.after(move), view.seat)
    exact = (holds @ stacks[BUCKETS.of_strength] - view.stacks[view.seat]) / view.rules.big_blind

    # With many samples there is little luck left. With one each, it must still be fair.
    assert play_out(guide, move, holds, 4, 300, 1).mean() == pytest.approx(exact, abs=0.02)
    runs = play_out(guide, move, holds, 600, 1, 1)
    assert runs.mean() == pytest.approx(exact, abs=4 * runs.std() / len(runs) ** 0.5 + 1e-3)


@pytest.mark.slow
def test_rollouts_agree_with_real_cards():
    """Only roughly: the model forgets which cards are gone."""
    hand, results = "As 2h 3d 4c", []
    view = bg.RecordedDeal(bg.Rules(), [200] * 3, hands=["", "", hand]).view(2)
    for seed in range(1200):
        deal = bg.resume(view.events, seed=seed)
        deal.apply(bg.Raise(4))
        results.append(play_deal(deal, [load("master", seed)] * 3).payoffs[2] / 2)
    runs = play_out(guidance(view), move_of(bg.Raise(4)), odds_after(view, bg.Call()), 16, 64, 1)
    assert runs.mean() == pytest.approx(mean(results), abs=0.3 + 3 * stdev(results) / 1200**0.5)


def test_the_chance_at_a_showdown_is_near_that_of_real_cards():
    view, random, wins = turn([DRAW, ROUGH], "r c d0 d1 c c d0 d1 c c"), Random(1), []
    for _ in range(2000):
        deck = [card for card in bg.cards.DECK if card not in view.hand]
        random.shuffle(deck)
        theirs = deck[:4]
        thrown = bg.usual_discard(theirs, 1)
        theirs = [card for card in theirs if card not in thrown] + deck[4 : 4 + len(thrown)]
        ours = [*view.hand[:3], deck[10]]
        wins.append(bg.evaluate(ours).place < bg.evaluate(theirs).place)
    found = wins_against(view, {1: dealt_odds()}, 1)[bg.evaluate(DRAW).place - 1]
    assert found == pytest.approx(mean(wins), abs=0.04)


def test_a_fold_by_the_last_opponent_is_counted_exactly():
    view = turn([ROUGH, DRAW], f"{TO_THE_LAST_DRAW} d0 d1 r r r", stacks=[200, 200])
    guide, cap = guidance(view, use_solver=False), bg.Raise(16)
    assert FOLD in guide.outlook.moves
    runs = play_out(guide, move_of(cap), odds_after(view, cap), 8, 1, 1)
    assert runs.std() == pytest.approx(0, abs=1e-6)
