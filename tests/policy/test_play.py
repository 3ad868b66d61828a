"""Compiled play, against the referee."""

from random import Random

import numpy as np
import pytest

import badugi as bg
from badugi.game.moves import move_of
from badugi.game.rules import LIMITS
from badugi.hands.draws import dealt_odds
from badugi.policy import batch, play
from tests.game.play import any_action, check_down
from tests.game.play import play as script


def short_stacked(random, limit):
    big_blind = random.randint(1, 10)
    rules = bg.Rules(
        limit=limit,
        small_blind=random.randint(1, big_blind),
        big_blind=big_blind,
        ante=random.choice([0, 0, 1, 4]),
        cap=random.choice([4, 4, 1, 3]),
    )
    players = random.randint(2, 8)
    stacks = [random.randint(1, random.choice([25, 300])) for _ in range(players)]
    posts = None
    if players > 3 and random.random() < 0.2:
        posts = [bg.Post(1, "big", big_blind), bg.Post(3, "dead", 1), bg.Post(3, "live", big_blind)]
    return bg.Deal(rules, stacks, seed=random.getrandbits(32), posts=posts)


def compiled(deal):
    record = batch.posted([deal.events[0]])
    play.start(record)
    for move in deal.view(None).moves:
        play.advance(record, np.array([move.kind], np.int64), np.array([move.amount]))
    return record


def winnings(record, beaten):
    """By seat and hand, given how often each hand beats each seat."""
    won = np.zeros((1, batch.SEATS, beaten.shape[1]), np.float32)
    rows = np.minimum(np.arange(batch.SEATS), len(beaten) - 1)[None]
    play.winnings(record, np.array([0]), rows, beaten.astype(np.float32), won)
    return won[0]


def assert_same_turn(record, deal):
    view, options = deal.view(None), deal.options
    seats, allowed = slice(len(view.live)), options.raise_to or [0]
    names = ("actor", "round", "drawing", "pot", "bet", "call", "least", "most")
    wanted = (view.actor, view.round, view.drawing, view.pot, options.bet, options.call)
    assert tuple(record[name] for name in names) == (*wanted, allowed[0], allowed[-1])
    for name in ("stacks", "bets", "live"):
        assert tuple(record[name][seats].tolist()) == getattr(view, name)


@pytest.mark.parametrize("limit", LIMITS)
def test_it_agrees_with_the_referee_turn_by_turn_and_chip_by_chip(limit):
    random, side_pots = Random(limit), 0
    for _ in range(750):
        deal = short_stacked(random, limit)
        record = compiled(deal)
        while not deal.over:
            assert_same_turn(record[0], deal)
            action = any_action(deal, random)
            deal.apply(action)
            kind, amount = move_of(action)
            play.advance(record, np.array([kind], np.int64), np.array([amount]))
        assert record[0]["actor"] == batch.NOBODY

        view = deal.view(None)
        places = np.array([bg.evaluate(deal.view(s).hand).place for s in range(len(view.live))])
        if len({*places[list(view.live)]}) == sum(view.live):  # a tie has odd chips
            won = winnings(record, places[None, :] < places[:, None]).diagonal()
            assert tuple(record[0]["stacks"][: len(places)] + won) == deal.stacks
            side_pots += len(view.pots) > 1
    assert side_pots > 200


def test_expected_winnings_agree_with_sampled_ones():
    """Hands are drawn independently, as in the model, and the referee's `award` shares the pots."""
    from badugi.game.pots import award
    from badugi.ranking import STRENGTHS

    deal = bg.Deal(bg.Rules(limit="none"), [60, 60, 7, 25], seed=0)
    check_down(script(deal, "7 25 60 c"))
    ranges = np.array([dealt_odds() * np.linspace(1, 0, 1092) ** power for power in range(4)])
    ranges /= ranges.sum(axis=1, keepdims=True)
    beaten = 1 - ranges.cumsum(axis=1) + ranges / 2
    expected = (winnings(compiled(deal), beaten)[:4] * ranges).sum(axis=1)

    random, pots = np.random.default_rng(0), deal.view(None).pots
    hands = np.array([random.choice(1092, 5000, p=chances) for chances in ranges]).T
    sampled = np.zeros(hands.shape)
    for row, held in zip(sampled, hands, strict=True):
        for won in award(pots, dict(enumerate(STRENGTHS[at] for at in held)), []):
            row[won.seat] += won.chips
    assert (abs(sampled.mean(axis=0) - expected) < 3 * sampled.std(axis=0) / 5000**0.5).all()
    assert expected.sum() == pytest.approx(152, abs=0.01)
