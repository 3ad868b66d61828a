"""What holds in every deal, over all limits and table sizes, with short stacks."""

from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import badugi as bg
from badugi.cards import DECK
from badugi.game.events import Acted, action_of
from badugi.game.rules import LIMITS
from tests.game.play import any_action, play


@st.composite
def games(draw):
    """Rules, stacks, and a seed for the cards and the play."""
    big_blind = draw(st.integers(1, 10))
    rules = bg.Rules(
        limit=draw(st.sampled_from(LIMITS)),
        small_blind=draw(st.integers(1, big_blind)),
        big_blind=big_blind,
        ante=draw(st.sampled_from([0, 0, 1, 4])),
        cap=draw(st.sampled_from([4, 4, 1, 3])),
    )
    players = draw(st.integers(2, 8))
    stacks = [draw(st.integers(1, 25) | st.integers(26, 300)) for _ in range(players)]
    return rules, stacks, draw(st.integers(0, 2**32))


def moments(game):
    """The deal before each action, and at its end."""
    rules, stacks, seed = game
    deal, random = bg.Deal(rules, stacks, seed=seed), Random(seed)
    for _ in range(1000):
        yield deal
        if deal.over:
            return
        deal.apply(any_action(deal, random))
    raise AssertionError("the deal does not end")


def ended(game):
    return list(moments(game))[-1]


def cards_in(thing):
    """Every card anywhere inside a view, whatever fields it may gain."""
    if isinstance(thing, bg.Card):
        return {thing}
    if hasattr(thing, "__dataclass_fields__"):
        thing = tuple(getattr(thing, name) for name in thing.__dataclass_fields__)
    return set().union(*map(cards_in, thing)) if isinstance(thing, tuple) else set()


@settings(max_examples=300)
@given(games())
def test_chips_and_cards_are_conserved(game):
    stacks = game[1]
    for deal in moments(game):
        views = [deal.view(seat) for seat in range(len(stacks))]
        assert min(deal.stacks) >= 0
        assert sum(deal.stacks) + views[0].pot == sum(stacks)
        held = [card for view in views if view.live[view.seat] for card in view.hand]
        assert len(set(held)) == len(held) == 4 * sum(views[0].live)
        assert not any(set(view.hand) & set(view.discards) for view in views)
    assert sum(deal.payoffs) == 0
    assert sum(pot.chips for pot in views[0].pots) == sum(won.chips for won in views[0].wins)
    for seat, net in enumerate(deal.payoffs):  # nobody wins more from another than they could lose
        assert net <= sum(min(stacks[seat], other) for other in stacks) - stacks[seat]


@settings(max_examples=60)
@given(games())
def test_each_offered_action_is_accepted_and_each_other_is_refused(game):
    for deal in moments(game):
        options, before = deal.options, deal.view(deal.actor)
        is_betting, is_drawing = bool(options and not options.drawing), before.drawing
        amounts = options.raise_to if options else range(0)
        edges = {
            0,
            -1,
            max(before.bets),
            amounts.start - 1,
            amounts.start,
            amounts.stop - 1,
            amounts.stop,
        }
        stranger = next(card for card in DECK if card not in before.hand)
        for action, is_offered in [
            (bg.Fold(), is_betting),
            (bg.Check(), is_betting and not options.call),
            (bg.Call(), is_betting and options.call),
            *((bg.Raise(to), to in amounts) for to in edges),
            (bg.Raise(float(amounts.start)), False),
            (bg.Draw(), is_drawing),
            (bg.Draw(before.hand), is_drawing),
            (bg.Draw([stranger]), False),
            (bg.Draw((before.hand or DECK)[:1] * 2), False),
            ("fold", False),
        ]:
            if is_offered:
                deal.copy().apply(action)
            else:
                with pytest.raises(bg.IllegalAction):
                    deal.apply(action)
        assert deal.view(deal.actor) == before
    assert deal.events == ended(game).events  # neither refusals nor copies disturbed it


@settings(max_examples=40)
@given(games())
def test_a_deal_resumed_from_any_prefix_ends_the_same(game):
    events = ended(game).events
    for length in range(1, len(events) + 1):
        deal = bg.resume(events[:length], seed=game[2])
        for event in events[length:]:
            if isinstance(event, Acted):
                deal.apply(action_of(event))
        assert deal.events == events


@settings(max_examples=150)
@given(games())
def test_a_deal_replayed_from_any_view_ends_the_same(game):
    deal = ended(game)
    for seat in [*range(len(game[1])), None]:
        again = bg.replay(deal.view(seat).events)
        assert (again.over, again.stacks) == (True, deal.stacks)
        assert again.view(seat) == deal.view(seat)


@settings(max_examples=40)
@given(games())
def test_a_view_holds_no_card_that_its_seat_may_not_know(game):
    known = {seat: set() for seat in [*range(len(game[1])), None]}
    for deal in moments(game):
        hands = [deal.view(seat).hand for seat in range(len(game[1]))]
        live = [hand for hand, alive in zip(hands, deal.view(None).live, strict=True) if alive]
        for seat, cards in known.items():
            cards.update(() if seat is None else hands[seat])
            if deal.over and len(live) > 1:
                cards.update(*live)
            assert cards_in(deal.view(seat)) == cards


@settings(max_examples=60)
@given(games())
def test_a_view_with_guessed_cards_plays_on(game):
    random = Random(0)
    for deal in moments(game):
        if deal.over or random.random() < 0.7:
            continue
        view = deal.view(deal.actor)
        others = [seat for seat, alive in enumerate(view.live) if alive and seat != view.seat]
        guess = random.sample([card for card in DECK if card not in cards_in(view)], 4)
        twin = bg.resume(view.events, hands={others[0]: guess}, seed=1)
        assert (twin.view(view.seat), twin.view(others[0]).hand) == (view, tuple(sorted(guess)))
        while not twin.over:
            live = [seat for seat, alive in enumerate(twin.view(None).live) if alive]
            assert len({card for seat in live for card in twin.view(seat).hand}) == 4 * len(live)
            twin.apply(any_action(twin, random))
        assert not set(twin.view(view.seat).hand) & set(view.discards)


@pytest.mark.parametrize("duplicate", [False, True])
def test_eight_players_draw_four_cards_three_times(duplicate):
    for seed in range(50):
        deal = bg.Deal(bg.Rules(), [200] * 8, seed=seed, duplicate=duplicate)
        while not deal.over:
            view = deal.view(deal.actor)
            deal.apply(bg.Draw(view.hand) if view.drawing else view.options.check_or_call)
        views = [deal.view(seat) for seat in range(8)]
        assert len({card for view in views for card in view.hand}) == 32
        assert all(len({*view.hand, *view.discards}) == 16 for view in views)
        draws = [event for event in deal.events if isinstance(event, bg.Drew)]
        assert [draw.reshuffled for draw in draws[:6]] == [False] * 5 + [True]


def test_duplicate_deals_give_a_seat_the_same_cards_whatever_the_other_draws():
    hands = set()
    for count in range(5):
        deal = play(bg.Deal(bg.Rules(), [200, 200], seed=3, duplicate=True), "c c")
        deal.apply(bg.Draw(deal.view(0).hand[:count]))
        deal.apply(bg.Draw(deal.view(1).hand))
        hands.add(deal.view(1).hand)
    assert len(hands) == 1


def test_seeded_shuffles_are_even():
    counts = [0] * 52
    for seed in range(2600):
        for card in bg.Deal(bg.Rules(), [9, 9], seed=seed).view(0).hand:
            counts[card] += 1
    assert 25 < sum((count - 200) ** 2 / 200 for count in counts) < 88  # chi-squared, 51 degrees


def test_without_a_seed_deals_differ():
    assert bg.Deal(bg.Rules(), [9] * 8).events != bg.Deal(bg.Rules(), [9] * 8).events
