"""What the rest of the project asks the referee, so as not to work it out again."""

import json
from dataclasses import dataclass
from random import Random
from typing import ClassVar

import pytest

import badugi as bg
from badugi.game import codec
from badugi.game.events import Acted, action_of, seen_by
from badugi.game.moves import move_of
from badugi.game.rules import LIMITS
from tests.game.play import any_action, check_down, play


def moments():
    """Deals at every kind of table, before each action and at their end."""
    random = Random(0)
    for seed in range(40):
        rules = bg.Rules(limit=LIMITS[seed % 4], small_blind=2, big_blind=5, ante=seed % 3)
        stacks = [random.choice([3, 20, 200]) for _ in range(2 + seed % 7)]
        deal = bg.Deal(rules, stacks, seed=seed)
        while not deal.over:
            yield deal
            deal.apply(any_action(deal, random))
        yield deal


def through_json(data):
    return json.loads(json.dumps(data))


def test_payoffs_and_what_a_seat_saw_follow_from_the_events():
    for deal in moments():
        starts = deal.events[0].stacks
        assert deal.payoffs == tuple(a - b for a, b in zip(deal.stacks, starts, strict=True))
        for seat in (None, 0, 1):
            assert seen_by(seat, deal.events) == deal.view(seat).events


def test_moves_alone_lead_to_the_same_chips():
    for deal in filter(lambda deal: deal.over, moments()):
        view = deal.view(None)
        assert view.moves == [move_of(action_of(e)) for e in deal.events if isinstance(e, Acted)]
        bare = bg.RecordedDeal(deal.rules, view.started.stacks)
        for move in view.moves:
            bare.make(move)
        assert bare.view(None).events == view.events[: len(bare.events)]
        assert bare.phase == ("showdown" if sum(view.live) > 1 else "over")


def test_the_codec_gives_back_what_it_was_given():
    for deal in moments():
        if deal.over:
            events = list(deal.events)
            assert codec.from_rows(through_json(codec.to_rows(events))) == events
            actions = [action_of(event) for event in events if isinstance(event, Acted)]
            for kind, values in ((bg.Event, events), (bg.Action, actions)):
                data = through_json([codec.to_data(value) for value in values])
                assert [codec.from_data(kind, each) for each in data] == values
        else:
            options = codec.from_data(bg.Options, through_json(codec.to_data(deal.options)))
            assert (options, options.bet) == (deal.options, deal.options.bet)


def test_data_names_its_fields_and_a_row_lists_them():
    draw = bg.Drew(1, 2, 1, bg.parse_cards("Kd"), bg.parse_cards("2c"), False)
    assert codec.to_rows([draw]) == [["draw", 1, 2, 1, "Kd", "2c", False]]
    assert codec.to_data(draw) == {
        "type": "draw", "seat": 1, "round": 2, "count": 1,
        "discarded": ["Kd"], "received": ["2c"], "reshuffled": False,
    }  # fmt: skip


def test_a_new_kind_of_event_needs_only_its_class():
    @dataclass(frozen=True)
    class Straddled:
        tag: ClassVar = "straddle"
        seat: int
        chips: int = 4

    data = codec.to_data(Straddled(2))
    assert codec.from_data(bg.Event | Straddled, data) == Straddled(2, 4)
    assert codec.from_data(Straddled, {"seat": 2, "unknown": 1}) == Straddled(2, 4)


@pytest.mark.parametrize(
    "data", [[], {"type": "dance"}, {"type": "fold"}, {"type": "show", "seat": 0, "cards": ["Zz"]}]
)
def test_data_of_another_shape_is_refused(data):
    with pytest.raises(bg.BadugiError):
        codec.from_data(bg.Event, data)


@pytest.mark.parametrize(
    ("stacks", "script", "pot_raise"),
    [
        ([500] * 4, "", 35),
        ([500] * 4, "35", 120),
        ([500, 3, 500], "", 35),
        ([500, 500, 30], "", 30),
    ],
)
@pytest.mark.parametrize("limit", ["pot", "none"])
def test_the_pot_raise_is_the_most_that_pot_limit_allows(limit, stacks, script, pot_raise):
    deal = play(bg.Deal(bg.Rules(limit=limit, small_blind=5, big_blind=10), stacks), script)
    assert deal.options.pot_raise() == pot_raise


def test_only_a_rounds_first_wager_after_the_blinds_is_a_bet():
    deal = bg.Deal(bg.Rules(), [50, 50], seed=0)
    assert not deal.options.is_bet
    assert play(deal, "r c d0 d0").options.is_bet
    assert not play(deal, "r").options.is_bet
    raises = [event for event in play(deal, "r").events if isinstance(event, bg.Raised)]
    assert [event.is_bet for event in raises] == [False, True, False]


def test_a_view_that_cannot_decide_says_so():
    deal = bg.Deal(bg.Rules(), [50, 50], seed=0)
    with pytest.raises(bg.IllegalAction, match="to act"):
        _ = deal.view(0).own_options
    with pytest.raises(bg.BadugiError, match="spectator"):
        _ = deal.view(None).own_seat


def test_a_record_resumed_at_its_showdown_is_played_out():
    recorded = check_down(bg.RecordedDeal(bg.Rules(), [50, 50], hands=["As 2h 3d 4c", ""]))
    deal = bg.resume(recorded.events, hands={1: "Kc Kd Kh Ks"})
    assert (recorded.phase, deal.phase, type(deal)) == ("showdown", "over", bg.Deal)
    assert deal.payoffs == (2, -2)
