from collections import Counter
from itertools import combinations

import numpy as np
import pokerkit
import pytest

import badugi as bg
from badugi.cards import DECK

HANDS = list(combinations(DECK, 4))


def brute_force(hand):
    """The rule as it is written. The better hand has the lower key."""
    for size in (4, 3, 2, 1):
        keys = [
            sorted((card // 4 for card in subset), reverse=True)
            for subset in combinations(hand, size)
            if len({card // 4 for card in subset}) == len({card % 4 for card in subset}) == size
        ]
        if keys:
            return (-size, *min(keys))
    raise AssertionError


def test_every_hand_agrees_with_a_brute_force():
    keys = [brute_force(hand) for hand in HANDS]
    place_of = {key: place for place, key in enumerate(sorted(set(keys)), start=1)}
    expected = [place_of[key] for key in keys]
    assert [bg.evaluate(hand).place for hand in HANDS] == expected
    assert bg.places(np.random.default_rng(0).permuted(HANDS, axis=1)).tolist() == expected
    assert Counter(-key[0] for key in keys) == {4: 17_160, 3: 154_440, 2: 96_252, 1: 2_873}
    assert Counter(-key[0] for key in place_of) == {4: 715, 3: 286, 2: 78, 1: 13}
    for hand, key in list(zip(HANDS, keys, strict=True))[::23]:
        plays = bg.playing_cards(hand)
        assert set(plays) <= set(hand)
        assert (-len(plays), *(card.rank for card in reversed(plays))) == brute_force(plays) == key


@pytest.mark.slow
def test_every_hand_agrees_with_pokerkit():
    theirs = [next(pokerkit.Card.parse(str(card))) for card in DECK]
    ranked = map(pokerkit.BadugiHand.from_game, combinations(theirs, 4))
    pairs = {
        (bg.evaluate(hand).place, their.entry.index)
        for hand, their in zip(HANDS, ranked, strict=True)
    }
    assert sorted(pairs) == [(place, place - 1) for place in range(1, 1093)]


@pytest.mark.parametrize(
    ("hand", "name"),
    [
        ("As 2s Ah 3d", "three-card 3-2-A"),
        ("5h 9h Js 2c", "three-card J-5-2"),
        ("6d 5d 3d Qd", "one-card 3"),
        ("4s 4h 4d 4c", "one-card 4"),
        ("8d Ts 4c Kh", "K-T-8-4 badugi"),
        ("Ah 2d 4c 4s", "three-card 4-2-A"),
        ("Ac 4d 5h 6h", "three-card 5-4-A"),
        ("As 2h 2d 2c", "two-card 2-A"),
        ("Kd Kh 4d 4h", "two-card K-4"),
    ],
)
def test_names(hand, name):
    assert bg.evaluate(hand).name == name


@pytest.mark.parametrize(
    ("better", "worse"),
    [
        ("Ah 2s 3d 4c", "3h 4d 5s 6c"),
        ("9s 8h 7d 6c", "Ts Ah 2d 3c"),
        ("3c 3s 7d 9c", "3d 8d 8s 9h"),
        ("4c 4d 6c 6d", "5s 8s 8h 5h"),
        ("Kc Qd Jh Ts", "Ac 2d 3h 3s"),
    ],
)
def test_the_stronger_compares_greater(better, worse):
    assert bg.evaluate(better) > bg.evaluate(worse)
    assert bg.evaluate(worse) <= bg.evaluate(better)


def test_cards_that_do_not_play_break_no_tie():
    assert bg.evaluate("Jc 7h 7s 2d") == bg.evaluate("Kh Jd 7c 2h")


def test_dropping_the_higher_card_of_each_clash_is_not_enough():
    assert bg.playing_cards("As 2s Ah 3d") == bg.parse_cards("Ah 2s 3d")


def test_the_places_that_players_know():
    top = ["432A", "532A", "542A", "543A", "5432", "632A", "642A", "643A", "6432", "652A", "KQJT"]
    hands = [[rank + suit for rank, suit in zip(ranks, "cdhs", strict=True)] for ranks in top]
    assert [bg.evaluate(hand).place for hand in hands] == [*range(1, 11), 715]
    assert bg.evaluate("Ac 2d 3h 3s").place == 716


@pytest.mark.parametrize(
    "hand", ["As 2h 3d", "As 2h 3d 4c 5c", "", (0, 0, 5, 10), (0, 5, 10, 52), [0, 5, 10, -1], None]
)
def test_only_four_different_cards_are_a_hand(hand):
    with pytest.raises(bg.CardError):
        bg.evaluate(hand)


@pytest.mark.parametrize("dtype", ["i1", "u1", ">i2", "u2", "i4", "u4", "i8", "u8"])
def test_places_takes_any_integers_in_any_layout(dtype):
    hands = np.array([[0, 5, 10, 15], [0, 1, 2, 3], [0, 5, 10, 11]], dtype)
    assert (
        bg.places(hands).tolist() == bg.places(np.asfortranarray(hands)).tolist() == [1, 1080, 716]
    )
    assert bg.places(hands[::-2, ::-1]).tolist() == [716, 1]
    assert bg.places(hands[:0]).shape == (0,)


@pytest.mark.parametrize(
    ("hands", "message"),
    [
        ([0, 5, 10, 15], "shape"),
        ([[0, 5, 10, 15], [0]], "differ in length"),
        ([[0.0, 5, 10, 15]], "integers"),
        ([[0, 5, 10, 15]] * 20_000 + [[0, 5, 10, 256 + 15]], "row 20000: 271 is not a card"),
        ([[0, 5, 10, -241]], "row 0: -241 is not a card"),
        ([[0, 5, 10, 0]], "row 0: Ac is given twice"),
        ([[0, 0, 10, 15]], "row 0: Ac is given twice"),
    ],
)
def test_places_refuses_bad_hands(hands, message):
    with pytest.raises(bg.CardError, match=message):
        bg.places(hands)


@pytest.mark.parametrize(
    ("hand", "draws_left", "thrown"),
    [
        ("As 2h Qd Kd", 3, "Qd Kd"),
        ("As 2h Qd Kd", 2, "Qd Kd"),
        ("As 2h Qd Kd", 1, "Kd"),
        ("As 2h 8d Kd", 3, "Kd"),
        ("As 2s Ah 3d", 3, "As"),
        ("Ks Qh Jd Tc", 3, ""),
    ],
)
def test_the_usual_discard(hand, draws_left, thrown):
    assert bg.usual_discard(hand, draws_left) == bg.parse_cards(thrown)
