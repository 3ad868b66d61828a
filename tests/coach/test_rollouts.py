"""The arrays of worlds, against the referee and against closed forms."""

from random import Random

import numpy as np
import pytest

import badugi as bg
from badugi.bots import load
from badugi.bots.expert import bot as expert
from badugi.bots.expert.ranges import Ranges
from badugi.bots.expert.reading import read
from badugi.cards import DECK
from badugi.coach import estimates
from badugi.coach.luck import Luck
from badugi.coach.rollouts import play_out, sincere
from badugi.coach.worlds import MASKS, PLACES, Guesser, mask_of
from tests.coach.spots import OTHERS, ROUGH, turn

DRAW = "As 2h 3d Kd"


def worlds_for(view, count):
    return Guesser(view, Ranges(view).weights).worlds(count, [1])


def cards_of(hand):
    return tuple(card for card in DECK if MASKS[hand] >> card & 1)


def test_a_draw_keeps_the_lowest_cards_that_play():
    view = turn([ROUGH, DRAW], "")
    for count in (1, 2, 3):
        worlds = worlds_for(view, 300)
        before = [cards_of(hand) for hand in worlds.hands[0]]
        keeps = 4 - count
        at = np.flatnonzero([bg.evaluate(hand).size >= keeps for hand in before])
        worlds.draw(at, 0, count, view.live)
        for world in at:
            after = cards_of(worlds.hands[0][world])
            assert set(after) & set(before[world]) == set(bg.playing_cards(before[world])[:keeps])
            assert PLACES[worlds.hands[0][world]] == bg.evaluate(after).place


def test_eight_players_drawing_four_never_share_a_card_or_get_their_own_back():
    view = bg.Deal(bg.Rules(), [200] * 8, seed=1).view(2)
    worlds = worlds_for(view, 200)
    had = {seat: MASKS[hands] for seat, hands in worlds.hands.items()}
    for seat in [*range(8)] * 3:
        worlds.draw(worlds.all, seat, 4, view.live)
        assert not (MASKS[worlds.hands[seat]] & had[seat]).any()
        had[seat] = had[seat] | MASKS[worlds.hands[seat]]
        held = np.bitwise_or.reduce([MASKS[hands] for hands in worlds.hands.values()])
        assert (np.bitwise_count(held) == 32).all()


def test_a_thrown_out_is_dead():
    """Of the ten clubs that make A-2-3 a badugi, the king has been thrown."""
    deal = bg.RecordedDeal(bg.Rules(), [200, 200], hands=["As 2h 3d Kc", ""])
    deal.apply(bg.Call())
    deal.apply(bg.Check())
    deal.draw(1, "Kc", "Qs")
    deal.draw(0)
    view = deal.view(0)
    any_hand = np.bincount(PLACES - 1) / len(PLACES)
    worlds = Guesser(view, {1: any_hand}).worlds(20_000, [1])
    worlds.draw(worlds.all, 0, 1, view.live)
    assert (PLACES[worlds.hands[0]] <= 715).mean() == pytest.approx(9 / 47, abs=0.008)


def test_hands_are_guessed_from_the_range():
    view = turn([DRAW, ROUGH], "rc 10 cr")
    guessed = PLACES[worlds_for(view, 20_000).hands[1]]
    expected = Ranges(view).weights[1].cumsum()
    assert (
        np.abs(np.bincount(guessed - 1, minlength=1092).cumsum() / 20_000 - expected).max() < 0.015
    )


def by_the_referee(view, action, count):
    """One deal at a time, with real cards."""
    ranges, random, bot, gains = Ranges(view), Random(1), load("expert", 1), []
    for seed in range(count):
        deal = bg.resume(view.events, hands=ranges.sample(random), seed=seed)
        deal.apply(action)
        while not deal.over:
            now = deal.view(deal.actor)
            if now.seat == view.seat:
                row = expert.choose(sincere(read(now)), now, random)
                deal.apply(expert.action(read(now), now, row))
            else:
                deal.apply(bot.act(now))
        gains.append((deal.stacks[view.seat] - view.stacks[view.seat]) / view.rules.big_blind)
    return np.array(gains)


@pytest.mark.parametrize(
    ("hands", "line", "stacks"),
    [
        ([DRAW, ROUGH], "rc 10 cc 00 cc", None),
        ([OTHERS[0], ROUGH, DRAW], "rcc 201 cc 101 r", [200, 200, 4]),
    ],
)
def test_rollouts_agree_with_the_referee(hands, line, stacks):
    view = turn(hands, line, stacks=stacks)
    action = bg.Draw(bg.usual_discard(view.hand, 1)) if view.drawing else bg.Call()
    ours = play_out(view, action, worlds_for(view, 6000)).gains
    theirs = by_the_referee(view, action, 900)
    error = (ours.var() / len(ours) + theirs.var() / len(theirs)) ** 0.5
    assert error < 0.2
    assert abs(ours.mean() - theirs.mean()) < 3 * error


def test_luck_is_nothing_on_average_and_explains_most_of_a_showdown():
    view = turn([DRAW, ROUGH], "rc 00 cc 00 cc")
    worlds = worlds_for(view, 8000)
    luck = Luck(0, worlds)
    luck.draw(view, worlds.all, 1, mask_of(bg.parse_cards("As 2h 3d")))
    won = worlds.share(worlds.all, 0, [0, 1]) * view.pot
    assert abs(luck.chips.mean()) < 3 * luck.chips.std() / 8000**0.5
    assert np.corrcoef(won, luck.chips)[0, 1] > 0.6


def test_equal_choices_are_seldom_told_apart_however_often_one_looks():
    random, alarms, lucky = np.random.default_rng(1), 0, 0
    for _ in range(300):
        gains = random.exponential(4, (4, 1000))
        looks = [estimates.compare(gains[:, :count], 4) for count in (16, 64, 176, 432, 1000)]
        alarms += any((values - values[0] > margins[0]).any() for values, margins in looks)
        lucky += looks[-1][0].argmax() != 0
    assert lucky > 200
    assert alarms <= 15


def test_a_real_difference_is_found():
    luck = np.random.default_rng(1).normal(0, 4, (3, 1000))
    values, margins = estimates.compare([10 * luck[0] + luck[1], 10 * luck[0] + luck[2] + 1], 4)
    assert values[1] - values[0] > margins[1, 0], "the luck that they share must cancel"
