from random import Random

import pytest

import badugi as bg
from tests.game.peer import pokerkit_game

# A multiple of every number of winners, so that no pot has an odd chip: PokerKit gives those away
# differently.
CHIP = 840


def text(cards):
    return "".join(map(str, cards))


def choose(deal, random, spare_cards):
    options = deal.options
    if options.drawing:  # stop short of a reshuffle, where PokerKit has other rules
        count = min(random.randint(0, 3), spare_cards)
        return bg.Draw(random.sample(deal.view(deal.actor).hand, count))
    chance = random.random()
    if chance < 0.3 and options.raise_to:
        return bg.Raise(random.choice(options.raise_to[::CHIP][:20]))
    return bg.Fold() if chance > 0.7 and options.call else options.check_or_call


@pytest.mark.parametrize("limit", ["fixed", "pot", "none"])
def test_deep_stack_deals_agree_with_pokerkit_turn_by_turn(limit):
    random = Random(limit)
    for seed in range(700):
        rules = bg.Rules(limit=limit, small_blind=CHIP, big_blind=2 * CHIP, ante=seed % 2 * CHIP)
        stacks = [10**9 * CHIP] * random.randint(2, 8)
        ours, theirs = bg.Deal(rules, stacks, seed=seed), pokerkit_game(rules)(stacks, len(stacks))
        for seat, hand in enumerate(ours.events[1].hands):
            theirs.deal_hole(text(hand), seat)
        spare_cards, owed = 52 - 4 * len(stacks), []
        while not ours.over:
            options, action = ours.options, choose(ours, random, spare_cards)
            assert list(ours.stacks) == theirs.stacks
            if options.drawing:
                seat = ours.actor
                assert seat == theirs.stand_patter_or_discarder_index
                ours.apply(action)
                theirs.stand_pat_or_discard(text(action.cards))
                spare_cards -= len(action.cards)
                owed += [(ours.events[-1].received, seat)] if action.cards else []
                while owed and not ours.options.drawing:
                    cards, seat = owed.pop(0)
                    theirs.deal_hole(text(cards), seat)
                continue
            least = theirs.min_completion_betting_or_raising_to_amount
            most = theirs.max_completion_betting_or_raising_to_amount
            assert (ours.actor, options.call) == (
                theirs.actor_index,
                theirs.checking_or_calling_amount,
            )
            assert options.raise_to == (range(0) if least is None else range(least, most + 1))
            ours.apply(action)
            if isinstance(action, bg.Raise):
                theirs.complete_bet_or_raise_to(action.to)
            elif isinstance(action, bg.Fold):
                theirs.fold()
            else:
                theirs.check_or_call()
        assert (theirs.status, theirs.stacks) == (False, list(ours.stacks))
