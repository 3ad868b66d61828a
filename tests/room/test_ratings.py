"""Points and ratings, against figures that are worked out apart from them."""

from math import exp, log, sqrt
from random import Random

import pytest

from badugi.bots.levels import LEVELS
from badugi.room.results.points import points_by_place
from badugi.room.results.rating import BOT_RATINGS, NEWCOMER, Finisher, rerate
from badugi.store.ratings import Rating


def among_bots(place, entries, level="medium"):
    return [
        Finisher(nth, "ann") if nth == place else Finisher(nth, level=level)
        for nth in range(1, entries + 1)
    ]


def test_the_points_are_those_that_the_page_states():
    assert list(points_by_place(range(1, 7), 6).values()) == [24, 17, 14, 12, 11, 10]
    assert points_by_place([1], 50) == {1: 71}
    assert points_by_place([1, 2, 2, 4], 4) == {1: 20, 2: 13, 4: 10}  # 14.1 and 11.5, shared
    assert points_by_place([16], 25) == {16: 13}  # 12.5


def test_every_level_has_a_rating():
    assert BOT_RATINGS.keys() == LEVELS.keys()


def test_a_win_heads_up_moves_a_rating_as_weng_and_lin_say():
    variance, scale = 80**2 + 3**2, 400 / log(10)
    c = sqrt(variance + 3**2 + scale**2)
    expected = 1 / (1 + exp((BOT_RATINGS["hard"] - 1450) / c))
    [(rating, change)] = rerate(among_bots(1, 2, "hard"), {"ann": Rating(1450, 80)}).values()
    assert change == pytest.approx(variance / c * (1 - expected))
    assert rating.mean == pytest.approx(1450 + change)
    shrinking = 1 - variance / c**2 * expected * (1 - expected)
    assert rating.deviation == pytest.approx(sqrt(variance * shrinking))


@pytest.mark.parametrize("entries", [2, 6, 11, 500])
def test_a_better_place_never_earns_less_and_no_field_throws_a_rating_far(entries):
    places = sorted({*range(1, entries, max(1, entries // 23)), entries})
    changes = [rerate(among_bots(place, entries), {})["ann"].change for place in places]
    assert changes == sorted(changes, reverse=True)
    assert -NEWCOMER.deviation < changes[-1] < 0 < changes[0] < 1.5 * NEWCOMER.deviation


def test_all_of_a_large_field_are_rated_and_equals_who_tie_move_alike():
    rerated = rerate([Finisher(place, str(place)) for place in range(1, 502)], {})
    assert len(rerated) == 501
    assert sum(it.change for it in rerated.values()) == pytest.approx(0, abs=1e-6)
    tie = rerate([Finisher(1, "ann"), Finisher(2, "bob"), Finisher(2, "cy")], {})
    assert tie["bob"].change == pytest.approx(tie["cy"].change)
    assert tie["bob"].change < 0 < tie["ann"].change


@pytest.mark.parametrize("strength", [1300, 1700])
def test_a_lone_player_comes_to_their_true_strength(strength):
    luck, ratings = Random(strength), {}
    for _ in range(150):
        field = [(strength, None)] + [(BOT_RATINGS[it], it) for it in luck.choices([*LEVELS], k=5)]
        field.sort(key=lambda it: -luck.expovariate(10 ** (-it[0] / 400)))  # the time until out
        finishers = [
            Finisher(place, "" if level else "ann", level)
            for place, (_, level) in enumerate(field, 1)
        ]
        ratings = {"ann": rerate(finishers, ratings)["ann"].rating}
    assert abs(ratings["ann"].mean - strength) < 2 * ratings["ann"].deviation < 70
