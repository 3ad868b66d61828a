import subprocess
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from random import Random

import pytest

import badugi as bg
from badugi.bots import load, play_deal
from badugi.bots.solver import SolverBot, misfit
from badugi.solver import look_up


class Wild:
    """Takes every line but folding, and draws any number."""

    def __init__(self, seed):
        self.random = Random(seed)

    def act(self, view):
        if view.drawing:
            return bg.Draw(view.hand[: self.random.randrange(5)])
        if view.options.raise_to and self.random.random() < 0.5:
            return bg.Raise(view.options.raise_to[0])
        return view.options.check_or_call


def test_it_never_acts_illegally_whatever_the_line_and_the_stacks():
    random, bots = Random(0), [load("solver", 0), Wild(0)]
    for seed in range(300):
        rules = bg.Rules(small_blind=random.choice([2, 3]), big_blind=6)
        stacks = [random.choice([random.randint(1, 60), 600]) for _ in bots]
        assert play_deal(bg.Deal(rules, stacks, seed=seed), random.sample(bots, 2)).over


@pytest.mark.parametrize(
    ("rules", "players"), [(bg.Rules(), 3), (bg.Rules(limit="none"), 2), (bg.Rules(ante=1), 2)]
)
def test_elsewhere_it_says_so_and_plays_as_master(rules, players):
    assert "plays as master" in misfit(rules, players)

    def events(name):
        bots = [load(name, seat) for seat in range(players)]
        return [play_deal(bg.Deal(rules, [200] * players, seed=n), bots).events for n in range(3)]

    assert events("solver") == events("master")


def test_usual_cash_blinds_fit():
    assert misfit(bg.Rules(), 2) is misfit(bg.Rules(small_blind=10, big_blind=25), 2) is None


def test_it_mixes_as_the_strategy_says():
    spot = look_up()
    views = (bg.Deal(bg.Rules(), [200, 200], seed=seed).view(1) for seed in range(1000))
    view = next(view for view in views if spot.mix[bg.evaluate(view.hand).place - 1].max() < 0.8)
    bot = load("solver", 0)
    seen = Counter(bot.act(view) for _ in range(2000))
    for choice in spot.choices(view.hand):
        assert seen[choice.action(view.options)] / 2000 == pytest.approx(choice.chance, abs=0.04)


def test_a_seed_repeats_even_with_tables_on_several_threads(tiny):
    def table(_):
        bots = [SolverBot(seat, strategy=tiny) for seat in range(2)]
        deals = (bg.Deal(bg.Rules(cap=1), [200, 200], seed=seed) for seed in range(40))
        return [play_deal(deal, bots).events for deal in deals]

    with ThreadPoolExecutor(3) as pool:
        first, *others = pool.map(table, range(3))
    assert others == [first, first]


def test_playing_needs_no_numba():
    script = (
        "import sys, badugi as bg; from badugi.bots import load, play_deal;"
        "play_deal(bg.Deal(bg.Rules(), [200, 200], seed=1), [load('solver', 0), load('caller')]);"
        "sys.exit('numba' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
