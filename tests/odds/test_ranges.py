from collections import Counter
from itertools import combinations

import numpy as np
import pytest

import badugi as bg
from badugi.cards import DECK
from badugi.hands.masks import cards_of, mask_of
from badugi.hands.table import all_hands
from badugi.odds import equity, starting
from badugi.odds.ranges import parse_range
from tests.odds import plain

LOW_AND_HIGH = [card for card in DECK if card.rank in (0, 1, 2, 4, 6, 8, 10)]
GONE = mask_of(set(DECK) - set(LOW_AND_HIGH))


def weights(text, gone=GONE):
    hands, weights = parse_range(text).hands(gone)
    return dict(zip(hands.tolist(), weights.tolist(), strict=True))


@pytest.mark.parametrize(
    ("text", "fits"),
    [
        ("any", lambda s: True),
        ("badugi:9", lambda s: s.size == 4 and s.ranks[0] <= 8),
        ("badugi:9-J", lambda s: s.size == 4 and 8 <= s.ranks[0] <= 10),
        ("badugi:95", lambda s: s.size == 4 and s.ranks[:2] <= (8, 4)),
        ("tri:7", lambda s: s.size == 3 and s.ranks[0] <= 6),
        ("two:5, one", lambda s: s.size == 1 or (s.size == 2 and s.ranks[0] <= 4)),
        ("A23", lambda s: s.ranks == (2, 1, 0)),
        ("tri:5!A23,A2", lambda s: s.ranks in ((1, 0), (4, 1, 0), (4, 2, 0), (4, 2, 1))),
        ("!badugi", lambda s: s.size < 4),
    ],
)
def test_a_range_holds_the_hands_that_it_names(text, fits):
    hands = [hand for hand in combinations(LOW_AND_HIGH, 4) if fits(plain.strength(hand))]
    assert weights(text) == dict.fromkeys(map(mask_of, hands), 1)


@pytest.mark.parametrize(
    ("clean", "typed"),
    [
        ("badugi:9-J", ["Badugi: J – 9", "badugi:J!badugi:8", "badugi:j except badugi:8"]),
        ("badugi:T", ["badugi:10", "badugi 10", "badugi-badugi:J-K"]),
        ("A23", ["3-2-A", "a 2 3", "tri:3", "three:3"]),
        ("20%", ["the best 20%", "top:20%", "top 20 %"]),
        ("tri,two", ["tri + two", "tri or two", "tri|two", "any but not badugi ! one"]),
        ("hit:tri:7", ["drew to tri:7 and hit", "drew:tri:7", "hit:tri!hit:tri:8-K"]),
    ],
)
def test_a_range_is_read_as_people_type_it(clean, typed):
    assert all(weights(text) == weights(clean) for text in typed)


def test_the_best_share_is_cut_at_a_whole_strength():
    hands = list(weights("20%", 0))
    places = bg.places([cards_of(hand) for hand in hands])
    assert (all_hands().places <= places.max()).sum() == len(hands)
    assert (places < places.max()).sum() < 0.2 * 270_725 <= len(hands)


def test_a_drawn_range_weighs_each_way_of_getting_there():
    cards = LOW_AND_HIGH[:20]
    expected = Counter()
    for hand in combinations(cards, 4):
        made, parts = plain.strength(hand), plain.best_parts(hand)
        if made.size in (2, 3) and made.ranks[0] <= 2:
            draws = list(combinations(set(cards) - set(hand), 4 - made.size))
            for kept in parts:
                for drawn in draws:
                    if plain.strength(tuple(sorted(kept + drawn))).size == 4:
                        expected[mask_of(kept + drawn)] += 1 / len(parts) / len(draws)
    gone = mask_of(set(DECK) - set(cards))
    assert weights("hit:tri:3,hit:two:3", gone) == pytest.approx(dict(expected))


def test_a_jack_trails_far_more_drawn_badugis_than_dealt_ones():
    trails = [equity(["Js3h2dAc", vs], draws=0).wins[1] for vs in ("badugi", "hit:tri:7")]
    assert trails == pytest.approx([0.29, 0.70], abs=0.01)


def test_the_kinds_of_starting_hand_cover_the_deck_once(monkeypatch):
    monkeypatch.setattr(starting, "MARGIN", 0.1)
    monkeypatch.setattr(starting, "_row", starting._row.__wrapped__)
    rows = starting.starting_hands()
    assert sum(row.combinations for row in rows) == 270_725
    dealt = [row.dealt for row in rows]
    assert np.dot(dealt, [row.heads_up for row in rows]) == pytest.approx(1 / 2, abs=0.005)
    assert np.dot(dealt, [row.four_handed for row in rows]) == pytest.approx(1 / 4, abs=0.005)
