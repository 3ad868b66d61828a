"""Following a user's policy, and asking a bot that has none."""

import subprocess
import sys
from dataclasses import replace
from random import Random

import numpy as np
import pytest

from badugi import Deal, RecordedDeal, Rules, evaluate, replay
from badugi.arena.asking import BUCKETS, Asker, holding
from badugi.bots import load
from badugi.cards import DECK
from badugi.game.moves import CHECK_OR_CALL, FOLD, move_of
from badugi.policy import Move, MoveKind, batch, options_at, play
from badugi.policy.checking import PolicyError
from badugi.policy.deal_by_deal import DealByDeal
from tests.policy.made_up import Always, ManySizes, Timid


def first_menus(read, limit="fixed"):
    starts = [Deal(Rules(limit=limit), [200, 200]).view(None).started]
    deals, follower = batch.posted(starts), DealByDeal.of_policy(read)
    play.start(deals)
    return follower.menus(deals, follower.begin(starts))


@pytest.mark.parametrize(
    ("change", "complaint"),
    [
        (None, "gave None, so it does not apply"),
        ("call", "gave 'call', which is not an Outlook"),
        ({"mix": np.full((1092, 1), 0.9)}, "mix a row, 0, that sums to 0.9, not to 1"),
        ({"mix": np.full((1092, 1), np.nan)}, "sums to nan"),
        ({"mix": np.ones((1, 1092))}, r"mix the shape \(1, 1092\), not \(1092, 1\)"),
        ({"mix": "often"}, "not an array"),
        ({"moves": (FOLD, CHECK_OR_CALL), "mix": [[-1, 2]] * 1092}, "negative chance, -1"),
        ({"ranges": np.ones((2, 1092))}, "ranges a row, 0, that sums to 1092"),
        ({"moves": ("call",)}, "not a tuple of Move"),
        ({"moves": (Move(MoveKind.RAISE, 5),)}, r"Move\(RAISE, 5\), but the seat may .* to 4"),
        ({"moves": (Move(MoveKind.RAISE, 4.0),)}, r"Move\(RAISE, 4.0\)"),
        ({"moves": (Move(MoveKind.DRAW, 1),)}, r"Move\(DRAW, 1\)"),
    ],
)
def test_an_unsound_outlook_gets_one_line(change, complaint):
    def read(view):
        return replace(Always().read(view), **change) if isinstance(change, dict) else change

    with pytest.raises(PolicyError, match=complaint) as refusal:
        first_menus(read)
    assert "\n" not in str(refusal.value)
    assert str(refusal.value).endswith("(before the draw, seat 1 to act)")


def test_the_least_used_raises_merge_into_the_nearest():
    menus = first_menus(ManySizes().read, "none")
    assert menus.amounts.tolist() == [[-1, -1, 4, 15, 34]]
    assert menus.mix[0, :, 0] == pytest.approx([0, 0, 0.35, 0.45, 0.2])


def test_anyones_view_tells_the_actors_options():
    deal = Deal(Rules(limit="pot"), [200, 30, 90], seed=0)
    assert [options_at(deal.view(seat)) for seat in (None, 0, 1, 2)] == [deal.options] * 4


@pytest.mark.parametrize("players", [2, 8])
def test_the_referee_agrees_with_every_view_that_a_bot_is_asked_about(players):
    random = Random(0)
    for seed in range(6):
        deal = Deal(Rules(limit="fixed"), [200] * players, seed=seed)
        public = RecordedDeal(deal.rules, [200] * players)
        bots = load("caller"), load("random", seed)
        while not deal.over:
            view = holding(public.view(deal.actor), tuple(sorted(random.sample(DECK, 4))))
            assert replay(view.events).view(deal.actor) == view
            assert len(view.discards) == sum(view.draws[deal.actor])
            action = bots[view.drawing].act(deal.view(deal.actor))
            deal.apply(action)
            public.make(move_of(action))


def test_asking_finds_which_hands_a_bot_plays():
    deal = RecordedDeal(Rules(limit="fixed"), [200, 200])
    draw = Move(MoveKind.DRAW, 1)
    for move in (CHECK_OR_CALL, CHECK_OR_CALL, draw, draw, Move(MoveKind.RAISE, 2)):
        deal.make(move)
    moves, mix = Asker(Timid(), 0)(deal.view(1))
    assert moves == [FOLD, CHECK_OR_CALL]
    assert (mix[:, 1] == (BUCKETS.sizes == 4)).all()


def test_asking_again_finds_how_a_bot_mixes():
    class Coin:
        random = Random(0)

        def act(self, view):
            calls = evaluate(view.hand).size == 4 or self.random.random() < 0.25
            return view.options.check_or_call if calls else view.options.check_or_fold

    asker, view = Asker(Coin(), 0), RecordedDeal(Rules(), [200, 200]).view(1)
    for _ in range(12):
        _, mix = asker(view)
    others = mix[BUCKETS.sizes < 4, 1]
    assert others.mean() == pytest.approx(0.25, abs=0.08)
    assert others.max() < 0.8


def test_the_public_names_load_no_numba():
    code = "import sys; from badugi.policy import *; sys.exit('numba' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
