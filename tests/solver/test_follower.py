"""The solver's strategy under the best response that serves every policy."""

import numpy as np
import pytest

from badugi import Deal, Rules
from badugi.bots.solver_policy import SolverPolicy
from badugi.policy import batch, play
from badugi.policy.best_response import best_response, size_of_walk
from badugi.policy.deal_by_deal import DealByDeal
from badugi.policy.followers import ILLEGAL
from badugi.solver import load_strategy
from badugi.solver.follower import SolverFollower


def table(cap):
    return Deal(Rules(limit="fixed", cap=cap), [200, 200]).view(None).started


@pytest.mark.slow
def test_the_best_response_is_the_solvers_own(tiny):
    found, own = best_response(lambda: SolverFollower(tiny), table(1), least=0), tiny.exploitability
    assert found.by_seat == pytest.approx((own.big_blind, own.button), abs=0.05)
    assert found.margin == 0
    assert size_of_walk(SolverFollower(tiny), table(1))[0] == pytest.approx(found.turns, rel=0.5)


@pytest.mark.slow
def test_the_margin_bounds_what_skipping_lines_does(tiny):
    found = best_response(lambda: SolverFollower(tiny), table(1), least=20)
    assert 0.1 < abs(found.mbb_per_deal - tiny.exploitability.mbb_per_deal) <= found.margin


def test_the_quick_follower_has_the_mixes_of_the_policy():
    followers = SolverFollower(load_strategy()), DealByDeal.of_policy(SolverPolicy().read)
    random, first = np.random.default_rng(0), np.array([0])
    for _ in range(5):
        deals, memories = batch.posted([table(4)]), [it.begin([table(4)]) for it in followers]
        play.start(deals)
        while deals["actor"][0] != batch.NOBODY:
            quick, slow = (
                it.menus(deals, own) for it, own in zip(followers, memories, strict=True)
            )
            columns = len(quick.kinds)
            assert (quick.amounts == slow.amounts[:, :columns]).all()
            assert np.allclose(quick.mix, slow.mix[:, :columns], atol=1e-6)
            [going_on] = ((quick.amounts[0] != ILLEGAL) & (quick.kinds != 0)).nonzero()
            column = random.choice(going_on, 1)
            move = quick.kinds[column], quick.amounts[0, column]
            memories = [menus.after(first, *move) for menus in (quick, slow)]
            play.advance(deals, *move)
