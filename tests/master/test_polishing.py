"""The toll on folding, and what it does for `master` where bets are large."""

from dataclasses import replace
from functools import partial

import numpy as np
import pytest

import badugi as bg
from badugi.game.moves import MoveKind
from badugi.master import kernels
from badugi.master.learning import NetworkLearner
from badugi.master.model import STAGES
from badugi.master.policy import shipped_policy
from badugi.master.self_play import SelfPlay
from badugi.master.training import POLISHING
from badugi.policy import batch
from badugi.policy import play as compiled
from tests.game.play import play

TO_ROUND_TWO = "6 c d1 d1"
TO_THE_LAST_ROUND = f"{TO_ROUND_TWO} c c d1 d1 c c d1 d1"


def after(line, stacks=(200, 200), limit="none"):
    return play(bg.RecordedDeal(bg.Rules(limit=limit), stacks), line)


def toll(line, staked, stacks=(200, 200)):
    """For the turn after a line: the toll, as a function of the share that folds."""
    deal = after(line, stacks)
    deals = batch.posted(deal.events[:1])
    compiled.start(deals)
    for move in deal.view(None).moves:
        compiled.advance(deals, *(np.array([part], np.int64) for part in move))
    return partial(kernels.toll_on_folding, deals[0], staked)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("bets", "staked", "stacks", "even", "call"),
    [
        ("12", 12, (200, 200), 12 / 24, 12),
        ("2", 2, (200, 200), 2 / 14, 2),
        ("c 6 30", 30, (200, 200), 30 / 48, 24),
        ("12 24 36", 24, (200, 200), 24 / 72, 12),
        ("100", 100, (200, 30), 24 / 36, 24),
        ("12 13", 13, (200, 19), 13 / 37, 1),
    ],
)
def test_the_toll_turns_where_a_bluff_breaks_even(bets, staked, stacks, even, call):
    last = toll(f"{TO_THE_LAST_ROUND} {bets}", staked, stacks)
    assert -call < last(0) <= last(even - 0.01) < 0 < last(even + 0.01) <= last(1) < call
    early = toll(f"{TO_ROUND_TWO} {bets}", staked, stacks)
    assert early(0) == early(even - 0.01) == 0 < early(even + 0.01) <= early(1) < call


@pytest.mark.slow
def test_only_a_lone_defender_after_a_draw_pays_the_toll():
    assert toll("6", 5)(1) == toll(TO_ROUND_TWO, 4)(1) == 0
    bet_into_two = "6 c c d1 d1 d1 9"
    assert toll(bet_into_two, 9, [200] * 3)(1) == 0 < toll(f"{bet_into_two} f", 9, [200] * 3)(1)


def test_rare_choices_are_kept_where_bets_are_large():
    def rarest(limit):
        mix = shipped_policy().read(after("r c d1 d1 r", limit=limit).view(None)).mix
        return mix[mix > 0].min()

    assert 0.03 <= rarest("none") < 0.05 < 0.1 <= rarest("fixed")


@pytest.mark.slow
@pytest.mark.parametrize("leak", [-2, 2], ids=["folding too little", "folding too much"])
def test_polishing_pushes_harder_against_a_planted_leak(leak, monkeypatch):
    def slope_at_folding(polishing):
        networks = shipped_policy().networks.by_family["big-bet"]
        learner = NetworkLearner(networks, replace(POLISHING, polishing=polishing))
        learner.networks[-1].base[MoveKind.FOLD] += leak
        by_stage, random = {}, np.random.default_rng(0)
        monkeypatch.setattr(
            learner, "_update", lambda stage, waves, rate: by_stage.update({stage: waves})
        )
        players = SelfPlay("big-bet", learner.networks, random)
        learner.step(after("").events[:1] * 64, players, 0, random)
        return sum(wave.base[MoveKind.FOLD].sum() for wave in by_stage[STAGES - 1])

    assert slope_at_folding(True) / leak > 1.2 * slope_at_folding(False) / leak > 0


@pytest.mark.parametrize("bet", ["5", "12", "R"])
def test_a_bluff_wins_little_from_master_when_both_have_drawn_to_the_end(bet):
    """The bettor has more misses than it can bluff with, so in theory a bluff wins nothing."""
    deal = after(f"{TO_THE_LAST_ROUND} {bet}")
    outlook, options = shipped_policy().read(deal.view(None)), deal.options
    folds = outlook.chances(MoveKind.FOLD) @ outlook.ranges[deal.actor]
    pot = deal.view(None).pot - options.call
    assert folds * pot - (1 - folds) * options.call < 0.35 * pot
