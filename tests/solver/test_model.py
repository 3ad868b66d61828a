from collections import Counter
from functools import cache
from itertools import combinations

import numpy as np
import pytest

import badugi as bg
from badugi.cards import DECK
from badugi.hands.discards import discard_for
from badugi.solver.model import badugi_form
from badugi.solver.presets import PRESETS
from badugi.solver.tree import CUT_NODE, SHOWDOWN_NODE, transition_number

FULL = PRESETS["full"].shape


def modelled(hand, count, **options):
    transition = badugi_form(FULL).transitions[transition_number(0, count, **options)]
    return transition.odds[transition.row[bg.evaluate(hand).place - 1]]


def enumerated(kept, count):
    deck = [card for card in DECK if card not in kept]
    places = Counter(bg.evaluate([*kept, *new]).place for new in combinations(deck, count))
    return np.array([places[place] for place in range(1, 1093)]) / places.total()


@pytest.mark.parametrize(
    ("hand", "count", "kept"),
    [
        ("As 2h 3d Kc", 1, "As 2h 3d"),
        ("Qd 7s 9h 9c", 1, "7s 9c Qd"),
        ("5s 8h Jd Kc", 2, "5s 8h"),
        ("Ah 4s 9s Th", 2, "Ah 4s"),
        ("3d 9d Jd Kd", 3, "3d"),
        ("6s 6h Th Qd", 3, "6h"),
    ],
)
def test_draw_odds_agree_with_every_draw_of_real_cards(hand, count, kept):
    assert modelled(hand, count) == pytest.approx(enumerated(bg.parse_cards(kept), count), abs=1e-7)


def test_or_more_throws_every_card_that_does_not_play():
    assert np.array_equal(modelled("3d 9d Jd Kd", 2, or_more=True), modelled("3d 9d Jd Kd", 3))


def test_a_card_kept_for_show_is_never_worth_more_in_the_model_than_in_fact():
    hand = bg.parse_cards("Ac 2d 2c 9d")
    kept = [card for card in hand if card not in discard_for(hand, 1)]
    deck = [card for card in DECK if card not in bg.playing_cards(hand)]
    real = np.bincount(
        [bg.evaluate([*kept, c]).place - 1 for c in deck if c not in kept], None, 1092
    )
    assert (modelled(hand, 1).cumsum() <= real.cumsum() / real.sum() + 1e-6).all()


def test_the_tree_has_the_size_that_counting_gives():
    @cache
    def count(node, kind):
        return (node.kind == kind) + sum(count(child, kind) for child in node.children)

    trunk, *branches = FULL.parts
    assert count(trunk, CUT_NODE) == len(branches) == 7 * 4 * 4
    assert sum(count(root, SHOWDOWN_NODE) for root in branches) == 112 * (9 * 3 * 3) ** 2 * 9
