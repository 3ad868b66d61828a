import warnings
from dataclasses import replace
from decimal import Decimal
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from pokerkit import Automation, FixedLimitBadugi, HandHistory

import badugi as bg
from badugi.bots import load, play_deal
from badugi.history import Record, export, read_text, to_phh, to_stars
from tests.game.play import check_down

WRITERS = pytest.mark.parametrize("writer", [to_phh, to_stars])


def test_the_sample_has_the_hard_cases(played):
    events = [event for record in played for event in record.events]
    assert any(isinstance(event, bg.Drew) and event.reshuffled for event in events)
    assert any(isinstance(event, bg.Won) and event.pot > 2 for event in events)
    assert any(post.chips == 0 for record in played for post in record.started.posts)


def test_phh_gives_back_the_very_same_records(played):
    for ours, back in zip(played, read_text("".join(export(played, to="phh"))), strict=True):
        assert back == ours


def test_pokerstars_text_gives_back_the_actions_results_and_cards(played):
    for ours, back in zip(played, read_text("".join(export(played, to="stars"))), strict=True):
        assert isinstance(back, Record), back
        # The text states no cap, nor a blind or an ante that nobody could pay in full.
        assert back.started.stacks == ours.started.stacks
        assert back.started.posts == ours.started.posts
        assert (back.rules.limit, back.rules.big_blind) == (ours.rules.limit, ours.rules.big_blind)
        assert replace(back, events=(ours.started, *back.events[1:])) == ours
        assert back.key == ours.key


def test_a_small_blind_that_also_posts_keeps_its_chips_in_phh(one):
    posts = [bg.Post(0, "small", 2), bg.Post(1, "big", 4), bg.Post(0, "live", 2)]
    deal = bg.RecordedDeal(bg.Rules(small_blind=2, big_blind=4), [50] * 3, posts=posts)
    for action in (bg.Raise(8), bg.Fold(), bg.Fold()):
        deal.apply(action)
    back = one(to_phh(Record(deal.events, "abc")))
    assert (back.rules, back.nets) == (deal.rules, (-4, -4, 8))


@WRITERS
def test_a_live_post_for_all_of_a_stack_comes_back(writer, one):
    rules = bg.Rules(limit="pot", small_blind=5, big_blind=10)
    posts = [bg.Post(0, "big", 10), bg.Post(1, "live", 10)]
    deal = check_down(bg.Deal(rules, [284, 4], posts=posts, seed=1))
    assert one(writer(Record(deal.events, "ab"))).payoffs == deal.payoffs


@WRITERS
def test_newcomers_posts_and_a_missing_small_blind_come_back(writer, one):
    posts = [(0, "big", 4), (1, "dead", 2), (2, "dead", 2), (2, "live", 4)]
    rules = bg.Rules(small_blind=2, big_blind=4)
    deal = bg.RecordedDeal(rules, [50] * 3, posts=[bg.Post(*post) for post in posts])
    for action in (bg.Fold(), bg.Raise(8), bg.Fold()):
        deal.apply(action)
    record = Record(deal.events, "abc")
    assert one(writer(record)) == replace(record, table="Badugi" if writer is to_stars else "")
    assert record.nets == (-4, -2, 6)


@WRITERS
def test_an_odd_chip_keeps_its_worth(writer, one):
    deal = bg.RecordedDeal(bg.Rules(), [50] * 3, hands=["", "As2h3d4c", "Ah2s3c4d"])
    for action in (bg.Call(), bg.Fold()):
        deal.apply(action)
    while deal.options:
        deal.apply(bg.Draw() if deal.options.drawing else bg.Check())
    deal.show(1)
    deal.show(2)
    record = Record(deal.events, "abc", currency="USD", chip=Decimal("0.25"))
    back = one(writer(record))
    assert (back.nets, back.rake, back.key) == ((-0.25, 0.25, 0), 0, record.key)


@WRITERS
def test_an_export_holds_no_card_that_the_seat_did_not_see(writer):
    deal = bg.Deal(bg.Rules(), [50] * 3, seed=1)
    deal.apply(bg.Fold())
    deal.apply(bg.Call())
    deal.apply(bg.Check())
    for seat in (0, 1):
        deal.apply(bg.Draw(deal.view(seat).hand[:2]))
    deal.apply(bg.Fold())
    view = deal.view(0)
    text = writer(Record(deal.events, "ABC", seat=0, id="1"))
    assert text == writer(Record(view.events, "ABC", id="1"))
    named = {card for card in map(bg.Card, range(52)) if str(card) in text.replace("1st", "")}
    assert named == {*view.hand, *view.discards}


AWKWARD = [
    "a: folds", "Dealt to a", "a", "a [As]", 'a said, "b', "Seat 1: a", "*** SUMMARY ***", "[1]",
    "a (button)", "a (5 in chips)", 'variant = "FB"', "<b>é€😀", "Hand cancelled", "a  b", "\\",
    "Table 'a' Seat #1 is the button", "a collected 1 from pot", "Total pot 1 | Rake 0",
]  # fmt: skip


@WRITERS
def test_awkward_names_come_back_as_they_were(writer, played, one):
    chance = Random(1)
    for record in played[:100]:
        record = replace(record, names=chance.sample(AWKWARD, len(record.names)))
        back = one(writer(record))
        assert (back.names, back.events[1:]) == (record.names, record.events[1:])


@settings(max_examples=50)
@given(st.lists(st.text() | st.just("\nPokerStars Hand #1: x"), min_size=9, max_size=9))
def test_any_name_survives_phh_and_cannot_break_pokerstars_text(played, one, names):
    record = next(record for record in played if len(record.names) == 8)
    record = replace(record, names=names[:8], table=names[8], id=names[8])
    assert one(to_phh(record)) == record
    back = one(to_stars(record))
    assert (back.nets, back.key) == (record.nets, record.key)


@pytest.mark.filterwarnings("ignore::UserWarning")  # of PokerKit's own burnt cards
def test_pokerkit_replays_our_phh_to_the_same_stacks():
    chance = Random(2)
    bots = [load(name, seed=2) for name in ("random", "book", "caller")]
    for seed in range(60):
        players = chance.randint(2, 6)
        rules = bg.Rules(small_blind=60, big_blind=120, ante=chance.choice([0, 60]))  # no odd chips
        deal = bg.Deal(rules, [9000] * players, seed=seed)
        play_deal(deal, chance.choices(bots, k=players))
        events = chance.choice([deal, deal.view(0)]).events
        history = HandHistory.loads(to_phh(Record(events, "abcdef"[:players])))
        steps = list(history.state_actions)
        assert [action for _, action in steps if action] == history.actions
        assert tuple(steps[-1][0].stacks) == deal.stacks


def test_we_replay_pokerkits_phh_to_the_same_stacks(one, monkeypatch):
    chance = Random(3)
    monkeypatch.setattr("pokerkit.state.shuffle", chance.shuffle)
    monkeypatch.setattr("pokerkit.utilities.shuffle", chance.shuffle)
    game = FixedLimitBadugi(tuple(Automation), True, 0, (60, 120), 120, 240)
    for _ in range(25):
        state = game(9000, chance.randint(2, 8))
        with warnings.catch_warnings(action="ignore"):
            while state.status:
                if state.can_stand_pat_or_discard():
                    hand = state.hole_cards[state.stand_patter_or_discarder_index]
                    state.stand_pat_or_discard(hand[: chance.randint(0, 4)])
                elif chance.random() < 0.4 and state.can_complete_bet_or_raise_to():
                    state.complete_bet_or_raise_to()
                elif chance.random() < 0.1 and state.can_fold():
                    state.fold()
                else:
                    state.check_or_call()
        record = one(HandHistory.from_game_state(game, state).dumps())
        assert record.payoffs == tuple(state.payoffs)


def test_a_showdown_won_unseen_comes_back(one):
    deal = check_down(bg.RecordedDeal(bg.Rules(), [50, 50], hands=["As2h3d4c", ""]))
    deal.muck(0, "As2h3d4c")
    deal.muck(1)
    record = Record(deal.events, "ab", table="Live")
    assert one(to_phh(record)) == one(to_stars(record)) == record
    assert "b: doesn't show hand" in to_stars(record)


@pytest.mark.parametrize("to", ["phh", "stars"])
def test_a_note_between_deals_is_passed_over(played, to):
    text = "\n# Left out: 1 deal, which is damaged\n\n".join(["", *export(played[:2], to=to), ""])
    assert [record.key for record in read_text(text)] == [record.key for record in played[:2]]
