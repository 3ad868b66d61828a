import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from random import Random

import numpy as np
import pytest

import badugi as bg
from badugi.arena import Match, rl
from badugi.arena.rl_encoding import LAYOUT
from badugi.game.rules import LIMITS, POKERSTARS

checks = pytest.importorskip("pettingzoo.test")

TABLES = [(players, limit, ()) for players in range(2, 9) for limit in LIMITS]
TABLES += [(2, "fixed", ["book"]), (6, "none", ["book", "random", "snower", "expert"])]


@pytest.mark.filterwarnings("ignore::UserWarning")  # it frowns on any dict, as masks require
@pytest.mark.parametrize(("players", "limit", "opponents"), TABLES)
def test_pettingzoos_own_checks(players, limit, opponents):
    def make():
        return rl.env(players=players, rules=bg.Rules(limit=limit), opponents=opponents)

    checks.api_test(make(), num_cycles=30)
    checks.seed_test(make, num_cycles=30)


@pytest.mark.parametrize("limit", LIMITS)
def test_the_mask_allows_just_what_the_referee_does_each_once(limit):
    random = Random(limit)
    for seed in range(12):
        deal = bg.Deal(bg.Rules(limit=limit), [random.randint(1, 60) for _ in range(3)], seed=seed)
        while not deal.over:
            view = deal.view(deal.actor)
            actions = [rl.decode(view, n) for n in np.flatnonzero(rl.action_mask(view))]
            assert len(set(actions)) == len(actions)
            for action in actions:
                deal.copy().apply(action)
            amounts = {action.to for action in actions if isinstance(action, bg.Raise)}
            assert amounts >= {*view.options.raise_to[:1], *view.options.raise_to[-1:]}
            assert not rl.action_mask(deal.view((deal.actor + 1) % 3)).any()
            deal.apply(random.choice(actions))


def test_an_observation_is_as_documented_and_blind_to_other_cards():
    def observed(other):
        deal = bg.RecordedDeal(bg.Rules(), [40, 40], hands=["As 2h 3d 3c", other])
        for action in (bg.Raise(4), bg.Call()):
            deal.apply(action)
        deal.draw(1, "3d", "Kd")
        deal.draw(2, other[:5])
        return rl.encode(deal.view(0))

    flat = observed("4s 5s 6s 7s")
    assert (flat == observed("Kh Qh Jh Th")).all()
    assert np.flatnonzero(flat[:18]).tolist() == [0, 13 + 3, 17]  # an ace, a spade, and it plays
    assert np.flatnonzero(flat[77:129]).tolist() == [bg.Card("3d")]
    rival = flat[143 + 39 : 143 + 2 * 39]
    assert rival[:5].tolist() == [1, 1, 0, 1, 0]
    assert rival[8:13].tolist() == [0, 0, 1, 0, 0]
    assert rival[23:27] == pytest.approx([0, 0, 0.5, 2 / 22])
    manual = (Path(__file__).parents[2] / "docs/rl.md").read_text()
    for _, offset in LAYOUT.fields.values():
        assert f"\n| {offset // 4} |" in manual


def test_rewards_are_big_blinds_and_a_refused_action_changes_nothing():
    env = rl.env(render_mode="ansi")
    env.reset(seed=1)
    button = env.agent_selection
    for action in (rl.ACTIONS.index("stand pat"), -1, 99, None, 1.5, np.ones(1), np.ones(2, int)):
        with pytest.raises(bg.IllegalAction, match=r"allows \[0, 1, 2\]"):
            env.step(action)
    env.step(np.array([rl.ACTIONS.index("fold")], np.uint8))
    assert sorted(env.rewards.values()) == [env.rewards[button], 0.5] == [-0.5, 0.5]
    assert f"{button} folds" in env.render()


@pytest.mark.parametrize(
    "options",
    [{"players": 9}, {"opponents": ["book"] * 2}, {"opponents": ["nobody"]}, {"stack": 0}],
)
def test_bad_tables_are_refused(options):
    with pytest.raises(bg.BadugiError):
        rl.env(**options)


@pytest.mark.parametrize("make", [rl.vector_env, rl.gymnasium_env])
@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"num_envs": 0}, "num_envs"),
        ({"num_envs": 2.5}, "num_envs"),
        ({"num_envs": 10**9}, "at most"),
        ({"players": 9}, "2 to 8"),
        ({"players": "2"}, "players"),
        ({"rules": "pot"}, "Rules"),
        ({"rules": bg.Rules(customs=POKERSTARS)}, "customs"),
        ({"stack": 0}, "stack"),
        ({"stack": [9, 9, 9]}, "2 seats"),
        ({"stack": 2**70}, "at most"),
        ({"stack": np.ones((2, 2), int)}, "a stack"),
        ({"num_envs": np.array([2])}, "num_envs"),
        pytest.param({"seed": -1}, "seed", marks=pytest.mark.slow),  # it comes after compiling
    ],
)
def test_bad_vectors_of_tables_are_refused(make, options, cause):
    with pytest.raises(bg.BadugiError, match=cause):
        make(**{"num_envs": 2} | options)


def test_the_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "pettingzoo", None)
    for make in (rl.env, lambda: rl.gymnasium_env(1)):
        with pytest.raises(bg.BadugiError, match=r"pip install 'badugi\[rl\]'"):
            make()


@pytest.mark.slow
def test_the_example_learns_to_beat_caller(folder):
    if find_spec("torch") is None:
        pytest.skip("only the example needs PyTorch")
    subprocess.run([sys.executable, "learner.py", "50000"], check=True)
    score = Match(["learner:Learner", "caller"], deals=600, seed=1).play(workers=1).bots[0]
    assert score.significant
    assert score.bb_per_100 > 0
