import numpy as np
import pytest

from badugi.solver.cfr import Learner, best_response
from badugi.solver.exploitability import measure, rows_of
from badugi.solver.model import badugi_form
from badugi.solver.presets import PRESETS
from badugi.solver.tree import CUT_NODE
from badugi.solver.tree_walk import MAX_CHILDREN, MAX_DEPTH
from tests.solver import slow
from tests.solver.toys import kuhn, leduc


@pytest.mark.parametrize(("make", "value"), [(kuhn, -1 / 18), (leduc, -0.085606)])
def test_toy_games_are_solved_to_their_known_values(make, value):
    game = make()
    learner = Learner(game)
    for _ in range(1500):
        learner.iterate()
    first, second = (best_response(game, learner.average, seat).value for seat in (0, 1))
    assert -second <= value <= first
    assert first + second < 4e-4


@pytest.mark.parametrize(("make", "exploitability"), [(kuhn, 11 / 24), (leduc, 2.373611)])
def test_uniform_play_is_as_exploitable_as_is_known(make, exploitability):
    game = make()
    values = [best_response(game, Learner(game).average, seat).value for seat in (0, 1)]
    assert np.mean(values) == pytest.approx(exploitability, abs=1e-5)


@pytest.mark.slow
def test_the_best_response_agrees_with_a_plain_slow_one(tiny):
    figures, _ = measure(tiny.shape, rows_of(tiny), threads=2)
    assert figures == tiny.exploitability
    assert figures.big_blind == pytest.approx(1000 * slow.best_response(tiny, 0), abs=0.01)
    assert figures.button == pytest.approx(1000 * slow.best_response(tiny, 1), abs=0.01)


def test_the_number_of_threads_changes_nothing():
    learners = [Learner(badugi_form(PRESETS["tiny"].shape)) for _ in range(2)]
    for threads, learner in zip((1, 3), learners, strict=True):
        for _ in range(4):
            learner.iterate(threads=threads)
    assert learners[0].sums.any()
    assert np.array_equal(learners[0].sums, learners[1].sums)


def test_a_finer_tolerance_packs_larger_and_loses_less(trained, tiny):
    fine, unpacked = trained.pack(1e-6), trained.exploitability().mbb_per_deal
    assert fine.exploitability.mbb_per_deal == pytest.approx(unpacked, abs=0.5)
    assert tiny.exploitability.mbb_per_deal > unpacked + 5
    assert sum(map(len, fine.packed_parts)) > 2 * sum(map(len, tiny.packed_parts))


def test_the_largest_tree_fits_the_kernels_stack():
    parts, depths = PRESETS["full"].shape.parts, {}

    def depth(node):
        assert len(node.children) <= MAX_CHILDREN
        if node not in depths:
            depths[node] = 1 + max(map(depth, node.children), default=node.kind == CUT_NODE)
        return depths[node]

    assert max(map(depth, parts)) < MAX_DEPTH
