from itertools import combinations
from random import Random

import pytest

from badugi import evaluate, parse_cards, places, playing_cards
from badugi.cards import DECK
from badugi.hands.discards import discard_for, kept_ranks
from badugi.hands.masks import cards_of, mask_of, sets_of
from badugi.hands.table import all_hands

# Few ranks, so that ties between the cards that could play are common.
HANDS = [*combinations(DECK[:12], 4), *(Random(seed).sample(DECK, 4) for seed in range(1500))]


@pytest.mark.parametrize("size", [0, 1, 2, 3])
def test_sets_are_every_choice_of_cards_in_rising_order(size):
    assert sets_of(size).tolist() == sorted(map(mask_of, combinations(DECK, size)))


def test_a_card_given_twice_counts_once():
    assert cards_of(mask_of([51, 0, 51])) == parse_cards("Ac Ks")


def test_every_place_in_the_table_is_that_of_its_cards():
    table = all_hands()
    assert len(set(table.masks.tolist())) == len(table) == 270_725
    assert (table.places == places(table.cards.T)).all()


def test_the_table_agrees_with_the_referee():
    table = all_hands()
    for hand, index in zip(HANDS, table.index_of([mask_of(each) for each in HANDS]), strict=True):
        assert table.cards[:, index].tolist() == sorted(hand)
        assert table.places[index] == evaluate(hand).place


def test_a_draw_keeps_the_lowest_cards_that_play():
    for hand in HANDS[::5]:
        for count in range(5):
            thrown = discard_for(tuple(hand), count)
            kept = playing_cards(hand)[: 4 - count]
            assert len(thrown) == count
            assert set(thrown) <= set(hand) - set(kept)
            assert kept_ranks(evaluate(hand), count) == tuple(card.rank for card in kept[::-1])


@pytest.mark.parametrize(
    ("count", "thrown"), [(0, ""), (1, "Ks"), (2, "9s Ks"), (3, "5h 9s Ks"), (4, "As 5h 9s Ks")]
)
def test_idle_cards_go_first_from_the_top_down(count, thrown):
    assert discard_for(parse_cards("9s As Ks 5h"), count) == parse_cards(thrown)
