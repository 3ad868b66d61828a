import json
import random
from collections import Counter
from itertools import combinations
from statistics import mean

import numpy as np
import pytest

import badugi as bg
from badugi.arena.luck import luck_in
from badugi.bots import load, play_deal
from badugi.cards import DECK
from badugi.game.dealer import Dealer
from badugi.game.events import Drew
from badugi.master.model import family_of
from benchmarks.arena import scores_of, within_margin


def luck_of(deal):
    return luck_in(family_of(deal.rules.limit)).in_deal(deal.events)


def turns_to_draw(players, limit, stack, seed):
    """A deal at each draw, with the draw that is about to be made."""
    deal = bg.Deal(bg.Rules(limit=limit), [stack] * players, seed=seed, duplicate=True)
    bots = [load(name, seed) for name in ["maniac", "caller", "book", "caller"] * 2]
    while not deal.over:
        action = bots[deal.actor].act(deal.view(deal.actor))
        if isinstance(action, bg.Draw) and action.cards:
            yield deal.copy(), action
        deal.apply(action)


def after_each_draw(deal, draw):
    """The deal after the referee has dealt each set of cards that is in the real stub."""
    for cards in combinations(deal._cards.stub, len(draw.cards)):
        twin = deal.copy()
        twin._cards._streams = (cards,) * len(deal.stacks)
        twin.apply(draw)
        yield twin


@pytest.mark.parametrize(
    ("players", "limit", "stack", "count"),
    [(2, "fixed", 200, 1), (2, "none", 9, 1), (3, "pot", 2000, 1), (6, "fixed", 200, 2)],
)
def test_a_draws_luck_adds_up_to_nothing_over_all_the_cards_that_could_come(
    players, limit, stack, count
):
    turns = (turn for seed in range(99) for turn in turns_to_draw(players, limit, stack, seed))
    rounds = {1, 2, 3}
    for deal, draw in turns:
        round, could_come = deal.view(None).round, len(deal._cards.stub)
        if round in rounds and len(draw.cards) == count < could_come and not deal._cards._shuffles:
            lucks = np.array([luck_of(it) for it in after_each_draw(deal, draw)]) - luck_of(deal)
            assert lucks.mean(axis=0) == pytest.approx(0, abs=1e-6 * deal.view(None).pot)
            assert lucks.sum(axis=1) == pytest.approx(0, abs=1e-9)
            if lucks.std() > 0.01:
                rounds.remove(round)
        if not rounds:
            return
    pytest.fail(f"no draw was found in rounds {rounds}")


@pytest.mark.parametrize("count", [3, 4])
def test_so_does_that_of_a_large_draw(count):
    deal = bg.Deal(bg.Rules(), [2] * 8, seed=1, duplicate=True)
    while not deal.options.drawing:
        deal.apply(bg.Call())
    for thrown in (4, 4, 4, count):  # which leaves eight cards for the last
        before, draw = deal.copy(), bg.Draw(deal.view(deal.actor).hand[:thrown])
        deal.apply(draw)
    lucks = np.array([luck_of(it) for it in after_each_draw(before, draw)]) - luck_of(before)
    assert lucks.std() > 0.01
    assert lucks.mean(axis=0) == pytest.approx(0, abs=1e-5)


def test_the_duplicate_dealer_takes_cards_by_their_place_so_each_is_as_likely():
    def places_drawn(deck):
        dealer, chance = Dealer(None, deck, duplicate=True), random.Random(0)
        dealer.deal(4)
        for turn in range(12):
            seat = turn % 4
            thrown = tuple(chance.sample(dealer.hands[seat], 4 - seat))
            yield {deck.index(card) for card in dealer.draw(seat, 1, thrown, [True] * 4).received}

    decks = [random.Random(seed).sample(DECK, 52) for seed in range(20)]
    assert all(list(places_drawn(deck)) == list(places_drawn(decks[0])) for deck in decks)


def test_draws_after_a_reshuffle_have_no_luck():
    deal = bg.Deal(bg.Rules(), [200] * 8, seed=0, duplicate=True)
    events = play_deal(deal, [load("caller")] * 8).events
    first = next(at for at, it in enumerate(events) if isinstance(it, Drew) and it.reshuffled)
    assert Counter(type(it) for it in events[first + 1 :])[Drew]
    assert luck_of(deal).any()
    assert (luck_of(deal) == luck_in("fixed").in_deal(events[:first])).all()


def test_all_in_on_the_last_draw_the_luck_is_the_pot_less_the_equity():
    """A-2-3 has 7 outs against a jack-high badugi, of 44: the 4 to the 10 of spades."""
    top = bg.parse_cards("Js Ac 9d 2d 8h 3h 7c Kc 4s")
    deal = bg.Deal(bg.Rules(), [2, 2], deck=[*top, *(card for card in DECK if card not in top)])
    deal.apply(bg.Call())
    for thrown in ("", "", "", "", "", "Kc"):
        deal.apply(bg.Draw(bg.parse_cards(thrown)))
    assert deal.payoffs == (-2, 2)
    assert deal.payoffs[1] - luck_of(deal)[1] == pytest.approx(4 * 7 / 44 - 2, abs=1e-5)


def test_short_matches_keep_their_mean_and_are_covered_by_their_margins():
    plain, adjusted = scores_of(("book", "caller"), bg.Rules(), deals=20, seeds=range(40))
    gaps = np.array([a.bb_per_100 - b.bb_per_100 for a, b in zip(plain, adjusted, strict=True)])
    assert abs(gaps.mean()) < 2.5 * gaps.std() / len(gaps) ** 0.5
    assert within_margin(adjusted, mean(it.bb_per_100 for it in adjusted)) >= 0.85
    assert mean(it.margin for it in adjusted) < 0.7 * mean(it.margin for it in plain)


@pytest.mark.slow
def test_it_can_be_switched_off_and_changes_nothing_else(cli):
    command = ("match", "book", "caller", "--deals", 100, "--seed", 1, "--workers", 1, "--json")
    report, without = (json.loads(cli(*command, *more)[1]) for more in ((), ("--no-adjust",)))
    assert [score["name"] for score in report["adjusted"]] == ["book", "caller"]
    assert report["adjusted"][0]["margin"] < report["bots"][0]["margin"]
    assert without == report | {"adjusted": None}
