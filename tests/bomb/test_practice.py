from collections import Counter

import pytest

from badugi import BadugiError, IllegalAction
from badugi.bomb import Module
from tests.bomb.reference import answer_shown

OTHER = {"left": "right", "right": "left"}


def test_a_strike_keeps_the_count_and_three_correct_choices_disarm():
    module, seen = Module(seed=1), set()
    for wanted, score in [(True, (1, 0)), (False, (1, 1)), (True, (2, 1)), (True, (3, 1))]:
        shown, answer = module.shown, answer_shown(*module.shown)
        assert module.state == "armed"
        correct, solution = module.choose(answer if wanted else OTHER[answer])
        assert (correct, (module.correct, module.strikes)) == (wanted, score)
        assert (solution.left.shown, solution.right.shown) == shown
        seen.add(shown)
    assert (module.state, len(seen)) == ("disarmed", 4)
    module.time_out()
    with pytest.raises(IllegalAction, match="disarmed"):
        module.choose("left")


@pytest.mark.parametrize("side", OTHER)
def test_either_side_is_correct_on_a_tie(side):
    seed = next(seed for seed in range(9999) if Module(seed=seed).time_out().answer == "either")
    assert Module(seed=seed).choose(side)[0]


def test_the_strike_limit_sets_the_bomb_off():
    module = Module(seed=1, strike_limit=2)
    for state in ("armed", "exploded"):
        module.choose(OTHER[answer_shown(*module.shown)])
        assert module.state == state


def test_hands_are_dealt_evenly_and_share_no_card():
    deals = [Module(seed=seed).time_out() for seed in range(8000)]
    assert all(len({*deal.left.cards, *deal.right.cards}) == 8 for deal in deals)
    counts = Counter(deal.left for deal in deals)
    chi_squared = sum(dealt**2 for dealt in counts.values()) / 10 - 8000
    assert abs(chi_squared - 799) < 160  # four standard deviations


def test_bad_input_changes_nothing():
    module = Module()
    shown = module.shown
    with pytest.raises(IllegalAction, match="'left' or 'right'"):
        module.choose("either")
    assert (module.shown, module.correct, module.strikes) == (shown, 0, 0)
    with pytest.raises(BadugiError, match="strike limit"):
        Module(strike_limit=0)
