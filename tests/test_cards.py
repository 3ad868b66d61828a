import copy
import pickle

import pytest

import badugi as bg


@pytest.mark.parametrize(
    "text",
    [
        "As 2h Td 4c",
        "As2hTd4c",
        "as 2H 10d 4C",
        "AS2H10D4C",
        "A♠ 2♥ T♦ 4♣",
        "A♤2♡10♢4♧",
        "A♠️ 2❤️ 10♦️ 4♣️",
        "A ♠️ 2 ♥️ 10 ♦️ 4 ♣️",
        "[As, 2h, Td, 4c]",
        "(As-2h–Td—4c)",
        "['As', '2h', 'Td', '4c']",
        "\ufeff As\u00a02h\tTd 4c\r\n",
        "Ａｓ，２ｈ，Ｔｄ，４ｃ",
    ],
)
def test_cards_are_read_as_people_type_them(text):
    assert bg.parse_cards(text) == (3, 6, 37, 12)


@pytest.mark.parametrize(
    ("cards", "message"),
    [
        ("As 1h", "'1h' is not a card"),
        ("As 2x", "'2x' is not a card"),
        ("As2", "'2' is not a card"),
        ("As as", "As is given twice"),
        ([52], "0 to 51"),
        ([-1], "0 to 51"),
        ([1.0], "0 to 51"),
        (["As2h"], "not one card"),
        (None, "expected a list of cards"),
    ],
)
def test_bad_cards_are_named(cards, message):
    with pytest.raises(bg.CardError, match=message):
        bg.parse_cards(cards)


def test_a_card_is_an_integer_that_is_always_true():
    ace = bg.Card("Ac")
    assert (ace, bool(ace), f"{ace:>3}", f"{ace:d}", repr(ace)) == (
        0,
        True,
        " Ac",
        "0",
        "Card('Ac')",
    )
    assert (bg.Card(51).rank, bg.Card(51).suit, str(bg.Card(51))) == (12, 3, "Ks")
    assert pickle.loads(pickle.dumps(ace)) is copy.deepcopy(ace) is ace
