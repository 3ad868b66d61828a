"""The best response, against figures that can be had without it. The solver's tests have more."""

from functools import partial

import numpy as np
import pytest

from badugi import BadugiError, Deal, Rules
from badugi.arena.following import follower_of
from badugi.hands.discards import kept_ranks
from badugi.hands.draws import dealt_odds, odds_after_draw
from badugi.policy.best_response import best_response
from badugi.ranking import STRENGTHS

pytestmark = pytest.mark.slow  # its kernels take long to compile


def respond(bot, stack=200, **options):
    started = Deal(Rules(limit="fixed"), [stack, stack]).view(None).started
    follow = partial(follower_of, f"tests.policy.made_up:{bot}", started, 0)
    return best_response(follow, started, **options)


def test_always_folding_loses_the_blinds():
    found = respond("Folder")
    assert found.by_seat == pytest.approx((500, 1000))
    assert (found.mbb_per_deal, found.margin) == pytest.approx((750, 0))


def all_in_against_a_pat_hand():
    """With one big blind each, only the draws matter, and whether the button pays to see them."""
    dealt = dealt_odds()
    wins = 1 - dealt.cumsum() + dealt / 2
    for _ in range(3):
        draws = [
            [odds_after_draw(kept_ranks(it, n), n) @ wins for it in STRENGTHS] for n in (1, 2, 3, 4)
        ]
        wins = np.max([wins, *draws], axis=0)
    mbb = 1000 * (2 * wins - 1)
    return dealt @ mbb, dealt @ np.maximum(mbb, -500)


def test_it_draws_as_well_as_can_be_when_all_in():
    assert respond("Always", 2).by_seat == pytest.approx(all_in_against_a_pat_hand(), abs=0.01)


def test_workers_find_the_same_and_tell_their_progress():
    shares = []
    found = respond("Always", 2, workers=2, progress=shares.append)
    assert found.by_seat == pytest.approx(all_in_against_a_pat_hand(), abs=0.01)
    assert shares == sorted(shares)
    assert (shares[0] < 0.2, shares[-1]) == (True, 1)


def test_a_policy_that_fails_in_a_worker_is_named():
    with pytest.raises(BadugiError, match=r"policy of .*FailsLate raised ZeroDivisionError"):
        respond("FailsLate", workers=2)
