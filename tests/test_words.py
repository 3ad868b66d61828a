from decimal import Decimal

import pytest

import badugi as bg
from badugi.ranking import STRENGTHS
from badugi.words import hand_classes
from badugi.words.games import game_name
from badugi.words.money import in_money, signed
from badugi.words.narrator import narrate
from badugi.words.positions import position_names, positions
from tests.game.play import deck_with, play


def test_seats_are_named_as_card_rooms_name_them():
    assert position_names(2) == ["Big blind", "Button"]
    assert position_names(7)[2:] == ["UTG", "Lojack", "Hijack", "Cutoff", "Button"]
    assert position_names(8)[:4] == ["Small blind", "Big blind", "UTG", "UTG+1"]
    without_small_blind = positions(4, [bg.Post(0, "big", 2)])
    assert [it.group for it in without_small_blind] == ["big blind", "middle", "cutoff", "button"]


@pytest.mark.parametrize("name", ["COARSE_BANDS", "CHART_BANDS", "STARTING_BANDS"])
def test_every_strength_is_in_one_band(name):
    bands = getattr(hand_classes, name)
    assert [it for band in bands for it in band.strengths] == list(STRENGTHS)


def test_a_deal_is_told_in_chips_or_in_money():
    rules = bg.Rules(limit="pot", small_blind=25, big_blind=50)
    deal = bg.Deal(rules, [9000, 9000], deck=deck_with("Ac2d3hKh", "5c6d7h8s", then="4s"))
    events = play(deal, "150 c d1 d0 100 f").view(0).events
    dollars = in_money(Decimal("0.01"), "USD")
    assert [line for event in events for line in narrate(event, ["You", "Bo"], dollars)] == [
        "Bo posts the small blind, $0.25",
        "You post the big blind, $0.50",
        "Bo raises to $1.50",
        "You call $1",
        "You draw 1: 4s for Kh",
        "Bo stands pat",
        "You bet $1",
        "Bo folds",
        "You take back $1, uncalled",
    ]
    assert game_name(rules) == "Pot limit, blinds 25/50"
    assert [signed(Decimal(n), "EUR") for n in ("-0.5", "1200", "0")] == ["−€0.50", "+€1,200", "€0"]
