"""The learner's parts, each against a plain way of working out the same."""

import re
import subprocess
import sys
from dataclasses import replace
from random import Random

import numpy as np
import psutil
import pytest
from threadpoolctl import threadpool_limits

import badugi as bg
from badugi.bots.master import MasterBot
from badugi.game.moves import move_of
from badugi.game.rules import LIMITS
from badugi.master import passes
from badugi.master.follower import MasterFollower
from badugi.master.inputs import INPUTS, TRAITS
from badugi.master.learning import NetworkLearner, Recipe
from badugi.master.model import BUCKETS, HANDS, family_of
from badugi.master.network import StageNetwork, legal_logits
from badugi.master.policy import shipped_policy
from badugi.master.self_play import SelfPlay
from badugi.master.strategy import load_networks
from badugi.master.training import PLANS, FamilyTraining
from badugi.master.tree import Lessons
from badugi.policy import batch, play
from badugi.policy.followers import ILLEGAL
from badugi.solver import StrategyError
from tests.game.play import any_action
from tests.game.play import play as script

TINY = PLANS["tiny"]["fixed"]


def singles(arrays):
    return [array.astype(np.float32) for array in arrays]


def test_the_gradient_agrees_with_finite_differences():
    random = np.random.default_rng(0)
    shapes = [
        (INPUTS, 9),
        9,
        (9, 7),
        7,
        (7, 6 * (4 + TRAITS)),
        6 * (4 + TRAITS),
        (4, HANDS),
        (6, HANDS),
    ]
    network = StageNetwork(*(random.normal(size=shape) for shape in shapes))
    inputs, chances = random.random((5, INPUTS)), random.random((5, 6, HANDS))
    slopes, outputs = random.normal(size=(5, 6, HANDS)), network.run(inputs, chances).outputs

    compiled, turns = StageNetwork(*singles(network)), singles([inputs, chances])
    lessons = Lessons(*turns, *passes.run(compiled, *turns), None, None, None)
    assert lessons.outputs == pytest.approx(outputs, abs=0.01)
    for name, found in passes.gradient(compiled, lessons, *singles([slopes]))._asdict().items():
        nudge = 1e-6 * random.normal(size=found.shape)
        nudged = network._replace(**{name: getattr(network, name) + nudge})
        change = (nudged.run(inputs, chances).outputs - outputs) * slopes
        assert change.sum() == pytest.approx((found * nudge).sum(), rel=1e-3), name


@pytest.mark.parametrize("drawing", [False, True])
def test_compiled_logits_agree_with_numpys(drawing):
    random = np.random.default_rng(0)
    [outputs] = singles([random.normal(0, 8, (20, 8, HANDS))])
    amounts = np.tile(np.arange(4), (20, 1))
    if not drawing:
        amounts[::2, 0] = amounts[::3, 3] = ILLEGAL
    expected = legal_logits(outputs, amounts, drawing)
    assert np.array_equal(passes.legal_logits(outputs, amounts, drawing), expected)


@pytest.mark.slow
@pytest.mark.parametrize("limit", LIMITS)
def test_training_sees_a_deal_as_the_bot_does(limit):
    """One goes by compiled play and the other by the referee, here with bets of any size."""
    random, policy, family = Random(limit), shipped_policy(), family_of(limit)
    follower = MasterFollower(family, policy.networks.by_family[family])
    for seed in range(14):
        stacks = [random.choice([7, 40, 900]) for _ in range(2 + seed % 7)]
        deal = bg.Deal(bg.Rules(limit=limit, big_blind=4, ante=seed % 2), stacks, seed=seed)
        deals, memories = batch.posted(deal.events[:1]), follower.begin(deal.events[:1])
        play.start(deals)
        while not deal.over:
            beliefs, menus = policy.beliefs(deal.view(None)), follower.menus(deals, memories)
            is_legal = menus.amounts[0] != ILLEGAL
            moves = zip(menus.kinds[is_legal], menus.amounts[0, is_legal], strict=True)
            assert list(moves) == beliefs.menu.moves
            gaps = abs(menus.mix[0, is_legal] - beliefs.played)
            assert gaps.mean() < 0.002  # a choice at the edge of being dropped may fall either way
            action = any_action(deal, random)
            deal.apply(action)
            move = [np.array([part], np.int64) for part in move_of(action)]
            memories = menus.after(np.array([0]), *move)
            play.advance(deals, *move)


@pytest.mark.slow
def test_the_values_of_a_whole_tree_sum_to_the_pot():
    """With every move tried, one seat's gain is the other's loss: nothing leaks on the way back."""
    networks = shipped_policy().networks.by_family["fixed"]
    recipe = Recipe(widths=(9,) * 7, temperatures=(0.016, 0.016), rate=0)
    learner, random = NetworkLearner(networks, recipe), np.random.default_rng(0)
    all_in = bg.Deal(bg.Rules(ante=10), [10, 10]).events[0]  # so there are only draws to make
    learner.step([all_in], SelfPlay("fixed", learner.networks, random), 0, random)
    tree = learner._grower.tree
    assert (learner.decisions, tree.is_exact[2]) == (sum(4**turn for turn in range(6)), True)
    assert tree.values[2, :2] @ BUCKETS.dealt == pytest.approx([10, 10], abs=0.5)


def steps(training, count):
    with threadpool_limits(1):
        for _ in range(count):
            training.step()
    return training


@pytest.mark.slow
def test_a_little_training_learns_what_to_fold_in_the_last_round(tmp_path):
    """Earlier rounds wait for the values of later ones, which takes more than the tiny preset."""
    training = FamilyTraining("fixed", replace(TINY, steps=200), tmp_path / "none")
    deal = script(bg.RecordedDeal(bg.Rules(), [200, 200]), "r c d1 d1 c c d1 d1 c c d1 d1 r")
    beliefs = shipped_policy().beliefs(deal.view(None))
    folds = beliefs.menu_by(steps(training, 200).learner.networks).mix[0]
    assert folds[0] < 0.1 < 0.5 < folds[-1]


@pytest.mark.slow
@pytest.mark.parametrize("stopped", [0, 3, 5, 6, 9], ids="after {} of 5 + 4 steps".format)
def test_a_resumed_training_goes_as_it_would_have(tmp_path, stopped):
    def open_training(**changes):
        plan = replace(TINY, steps=5, polishing_steps=4)
        return FamilyTraining("big-bet", replace(plan, **changes), tmp_path / "checkpoint")

    straight = steps(open_training(), 9).learner
    steps(open_training(polishing_steps=4 * (stopped > 5)), stopped).save()
    resumed = steps(open_training(), 9 - stopped).learner
    assert (resumed.steps, resumed.decisions) == (4, straight.decisions)
    assert resumed.recipe.polishing
    assert all(map(np.array_equal, resumed.arrays(), straight.arrays()))
    with pytest.raises(StrategyError, match="is of another training"):
        open_training(seed=1)


def test_a_damaged_checkpoint_is_refused_with_what_to_do(tmp_path):
    file = tmp_path / "checkpoint"
    FamilyTraining("fixed", TINY, file).save()
    file.write_bytes(file.read_bytes()[:-10])
    with pytest.raises(StrategyError, match=r"checkpoint is cut off.* To start afresh, delete it"):
        FamilyTraining("fixed", TINY, file)


@pytest.mark.slow
def test_the_command_resumes_after_it_is_killed(tmp_path):
    out = tmp_path / "mine.networks"
    script = "from badugi import cli; from badugi.master import training as t; "
    script += "t.CHECKPOINT_SECONDS = 0.2; cli.main()"
    command = [sys.executable, "-c", script, "master", "train", "--preset", "tiny"]
    command += ["--steps", "150", "--out", out]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as first:
        assert "% trained" in first.stdout.readline()
        children = psutil.Process(first.pid).children()
        first.kill()
    assert not psutil.wait_procs(children, timeout=30)[1] or all(
        child.status() == psutil.STATUS_ZOMBIE for child in children if child.is_running()
    )
    assert not out.exists()
    said = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    assert re.match(r"Resuming after \d+ of 300 steps", said)
    assert load_networks(out).decisions > 10_000
    assert MasterBot(file=out).act(bg.Deal(bg.Rules(), [200, 200]).view(1))
