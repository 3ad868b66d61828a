"""The arrays of samples, against the referee and against closed forms."""

from random import Random

import numpy as np
import pytest

import badugi as bg
from badugi.bots import load
from badugi.bots.expert.bot import choose
from badugi.bots.expert.policy import experts_outlook
from badugi.bots.expert.range_reading import read
from badugi.coach import estimates
from badugi.coach.draw_luck import DrawLuck
from badugi.coach.rollouts import play_out, without_new_bluffs
from badugi.coach.sampled_deals import DealSampler, opponents_ranges
from badugi.hands import masks
from badugi.hands.table import all_hands
from badugi.policy.protocol import action_for
from badugi.ranking import STRENGTHS
from tests.coach.spots import OTHERS, ROUGH, turn

DRAW = "As 2h 3d Kd"
MASKS, PLACES = all_hands().masks, all_hands().places


def ranges_in(view):
    return opponents_ranges(view, experts_outlook(view))


def samples_for(view, count):
    return DealSampler(view, ranges_in(view)).sample(count, [1])


def cards_of(hand):
    return masks.cards_of(int(MASKS[hand]))


def test_a_draw_keeps_the_lowest_cards_that_play():
    view = turn([ROUGH, DRAW], "")
    for count in (1, 2, 3):
        samples = samples_for(view, 300)
        before = [cards_of(hand) for hand in samples.hands[0]]
        keeps = 4 - count
        at = np.flatnonzero([bg.evaluate(hand).size >= keeps for hand in before])
        samples.draw(at, 0, count, view.live)
        for sample in at:
            after = cards_of(samples.hands[0][sample])
            assert set(after) & set(before[sample]) == set(bg.playing_cards(before[sample])[:keeps])
            assert PLACES[samples.hands[0][sample]] == bg.evaluate(after).place


def test_eight_players_drawing_four_never_share_a_card_or_get_their_own_back():
    view = bg.Deal(bg.Rules(), [200] * 8, seed=1).view(2)
    samples = samples_for(view, 200)
    had = {seat: MASKS[hands] for seat, hands in samples.hands.items()}
    for seat in [*range(8)] * 3:
        samples.draw(samples.all, seat, 4, view.live)
        assert not (MASKS[samples.hands[seat]] & had[seat]).any()
        had[seat] = had[seat] | MASKS[samples.hands[seat]]
        held = np.bitwise_or.reduce([MASKS[hands] for hands in samples.hands.values()])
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
    samples = DealSampler(view, {1: any_hand}).sample(20_000, [1])
    samples.draw(samples.all, 0, 1, view.live)
    assert (PLACES[samples.hands[0]] <= 715).mean() == pytest.approx(9 / 47, abs=0.008)


def test_hands_are_guessed_from_the_range():
    view = turn([DRAW, ROUGH], "r c d1 d0 c r")
    guessed = PLACES[samples_for(view, 20_000).hands[1]]
    expected = ranges_in(view)[1].cumsum()
    assert (
        np.abs(np.bincount(guessed - 1, minlength=1092).cumsum() / 20_000 - expected).max() < 0.015
    )


def guessed_hands(view):
    """Endless hands for the opponents: each from its own range, and again if any card is shared."""
    random, seen = Random(2), {*view.hand, *view.discards}
    dealt = np.bincount(PLACES - 1)
    totals = {
        seat: list((weights / dealt)[PLACES - 1].cumsum())
        for seat, weights in enumerate(experts_outlook(view).ranges)
        if view.live[seat] and seat != view.seat
    }
    while True:
        hands = {
            seat: cards_of(random.choices(range(len(MASKS)), cum_weights=running)[0])
            for seat, running in totals.items()
        }
        if len(seen.union(*hands.values())) == len(seen) + 4 * len(hands):
            yield hands


def test_ranges_allow_for_the_cards_that_the_seat_holds():
    four_aces = turn(["Ac Ad Ah As", ROUGH], "r")
    weights = ranges_in(four_aces)[1]
    assert weights.sum() == pytest.approx(1)
    has_an_ace = np.array([0 in strength.ranks for strength in STRENGTHS])
    assert not weights[has_an_ace].any()
    assert experts_outlook(four_aces).ranges[1, has_an_ace].sum() > 0.2


def by_the_referee(view, action, count):
    """One deal at a time, with real cards."""
    bot, random, gains = load("expert", 1), Random(1), []
    for seed, hands in zip(range(count), guessed_hands(view), strict=False):
        deal = bg.resume(view.events, hands=hands, seed=seed)
        deal.apply(action)
        while not deal.over:
            now = deal.view(deal.actor)
            if now.seat == view.seat:
                row = choose(without_new_bluffs(read(now)), now, random)
                deal.apply(action_for(now, read(now).move_in(row)))
            else:
                deal.apply(bot.act(now))
        gains.append((deal.stacks[view.seat] - view.stacks[view.seat]) / view.rules.big_blind)
    return np.array(gains)


@pytest.mark.parametrize(
    ("hands", "line", "stacks"),
    [
        ([DRAW, ROUGH], "r c d1 d0 c c d0 d0 c c", None),
        ([OTHERS[0], ROUGH, DRAW], "r c c d2 d0 d1 c c d1 d0 d1 r", [200, 200, 4]),
    ],
)
def test_rollouts_agree_with_the_referee(hands, line, stacks):
    view = turn(hands, line, stacks=stacks)
    action = bg.Draw(bg.usual_discard(view.hand, 1)) if view.drawing else bg.Call()
    ours = play_out(view, action, samples_for(view, 6000)).gains
    theirs = by_the_referee(view, action, 900)
    error = (ours.var() / len(ours) + theirs.var() / len(theirs)) ** 0.5
    assert error < 0.2
    assert abs(ours.mean() - theirs.mean()) < 3 * error


def test_luck_is_nothing_on_average_and_explains_most_of_a_showdown():
    view = turn([DRAW, ROUGH], "r c d0 d0 c c d0 d0 c c")
    samples = samples_for(view, 8000)
    luck = DrawLuck(0, samples)
    luck.draw(view, samples.all, 1, masks.mask_of(bg.parse_cards("As 2h 3d")))
    won = samples.share(samples.all, 0, [0, 1]) * view.pot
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
