from itertools import combinations

import numpy as np
import pytest

from badugi import evaluate, parse_cards
from badugi.cards import DECK
from badugi.hands.buckets import Buckets
from badugi.hands.draws import dealt_odds, odds_after_draw
from badugi.hands.masks import mask_of
from badugi.hands.table import all_hands
from badugi.ranking import STRENGTHS, best_subset

BY_TOP_RANK = Buckets(lambda strength: strength.ranks[0])


def every_draw(kept, count):
    """The chance of each strength, by trying all new cards with the referee."""
    draws = list(combinations(set(DECK) - set(kept), count))
    rows = [best_subset((*kept, *new))[1].place - 1 for new in draws]
    return np.bincount(rows, minlength=len(STRENGTHS)) / len(draws)


@pytest.mark.parametrize(
    ("kept", "count"), [("As 2h 7d Kc", 0), ("As 2h 7d", 1), ("3h 9s", 2), ("3h 9s", 1), ("5d", 3)]
)
def test_draw_odds_agree_with_every_draw_of_real_cards(kept, count):
    cards = parse_cards(kept)
    ranks = tuple(card.rank for card in cards)
    assert odds_after_draw(ranks, count) == pytest.approx(every_draw(cards, count))


def test_the_known_counts_of_dealt_hands():
    by_size = np.add.reduceat(dealt_odds(), [0, 715, 1001, 1079]) * 270_725
    assert by_size == pytest.approx([17_160, 154_440, 96_252, 2_873])


def test_buckets_never_mix_sizes():
    assert Buckets(lambda _: "alike").sizes.tolist() == [4, 3, 2, 1]
    assert len(BY_TOP_RANK) == 10 + 11 + 12 + 13


@pytest.mark.parametrize("text", ["As 2h 3d 4c", "As 2h 9d Kd", "Ks Kh Kd Kc"])
def test_a_hand_is_in_the_bucket_of_its_strength(text):
    hand = parse_cards(text)
    bucket = BY_TOP_RANK.of(hand)
    assert evaluate(hand) in BY_TOP_RANK.runs[bucket]
    assert BY_TOP_RANK.of_hand[all_hands().index_of(mask_of(hand))] == bucket


def test_the_dealt_range_counts_the_hands_in_each_bucket():
    assert BY_TOP_RANK.dealt == pytest.approx(np.bincount(BY_TOP_RANK.of_hand) / 270_725)


@pytest.mark.parametrize(("count", "kept"), [(1, "As 2h 7d"), (2, "As 2h")])
def test_with_a_bucket_for_each_strength_a_draw_is_exact(count, kept):
    buckets = Buckets(lambda strength: strength.place)
    certain = np.eye(len(buckets))[buckets.of(parse_cards("As 2h 7d Kc"))]
    assert buckets.after_draw(certain, count) == pytest.approx(every_draw(parse_cards(kept), count))


@pytest.mark.parametrize("count", range(5))
def test_values_before_a_draw_agree_with_ranges_after_it(count):
    weights, values = np.random.default_rng(count).random((2, len(BY_TOP_RANK)))
    after = BY_TOP_RANK.after_draw(weights, count)
    assert after.sum() == pytest.approx(weights.sum())
    assert weights @ BY_TOP_RANK.before_draw(values)[count] == pytest.approx(after @ values)


def test_a_draw_must_throw_every_idle_card():
    bucket = BY_TOP_RANK.of(parse_cards("As 2h 9s Kh"))
    assert BY_TOP_RANK.may_draw[:, bucket].tolist() == [False, False, True, True, True]
