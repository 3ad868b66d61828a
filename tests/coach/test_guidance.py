import subprocess
import sys

import numpy as np
import pytest

import badugi as bg
from badugi.coach import edition
from badugi.coach.guidance import guidance
from tests.coach.spots import NUTS, OTHERS, ROUGH, dealt, turn

SIX = [NUTS, *OTHERS, ROUGH]


def test_the_solver_speaks_only_where_it_applies():
    def speaker(hands=(NUTS, ROUGH), use_solver=True, **table):
        return guidance(turn(hands, "", **table), use_solver=use_solver).strategy

    assert speaker() == "solver"
    others = [
        speaker(use_solver=False),
        speaker(SIX),
        speaker(limit="pot"),
        speaker(stacks=[200, 9]),
    ]
    assert set(others) == {"master"}
    assert guidance(dealt([NUTS, ROUGH], "f").view(None)) is None


def test_every_seat_and_a_spectator_get_the_same():
    deal = dealt(SIX, "r f f f f c d1")
    assert len({id(guidance(deal.view(seat))) for seat in (None, 1, 2, 4)}) == 1


@pytest.mark.parametrize("limit", ["fixed", "none"])
def test_first_values_are_in_big_blinds(limit):
    """At the last call, the best hand wins the pot and the worst loses the call."""
    view = turn([ROUGH, NUTS], "r c d1 d1 c r c d1 d1 c c d1 d1 r", limit=limit, stacks=[24, 24])
    guide = guidance(view, use_solver=False)
    fold, call = guide.values[:, :2].T
    assert not fold.any()
    assert call[0] == pytest.approx(view.pot / 2, rel=0.15)
    assert call[-1] == pytest.approx(-view.options.call / 2, abs=0.1 * view.pot / 2)


def test_the_solvers_values_for_all_hands_are_those_for_each():
    guide = guidance(turn([NUTS, ROUGH], "r c d2 d1 c r c d1 d1 c c"))
    for hand in (ROUGH, "As 2h 3d Kd", "As 2h 2d 9s"):
        row = guide.values[bg.evaluate(hand).place - 1]
        for count, choice in enumerate(guide.spot.choices(hand)):
            keeps_idle_cards = 0 < count < 4 - bg.evaluate(hand).size
            expected = np.nan if keeps_idle_cards else choice.value
            assert row[count] == pytest.approx(expected, abs=1e-4, nan_ok=True)


def test_a_line_that_is_never_taken_still_gives_a_range():
    usual = guidance(turn(SIX, "r f f f f c d2 d1"))
    assert not usual.is_rare_line
    guide = guidance(turn(SIX, "r r r f f f f c d4"))  # a reraise, and then four cards
    assert guide.is_rare_line
    assert guide.strayed[3]
    assert guide.outlook.ranges.sum(axis=1) == pytest.approx(1)
    assert guide.outlook.ranges.max() < 0.5


def test_the_edition_follows_the_files(monkeypatch, tmp_path):
    def with_ending(ending):
        for name in edition._STRATEGIES:
            (tmp_path / name).parent.mkdir(exist_ok=True)
            (tmp_path / name).write_bytes(bytes(40) + ending)
        return edition.edition.__wrapped__()

    monkeypatch.setattr(edition, "files", lambda package: tmp_path)
    assert with_ending(b"a") == with_ending(b"a") != with_ending(b"b")


@pytest.mark.slow
def test_a_first_grade_loads_no_numba():
    code = (
        "import sys, badugi as bg; from badugi import coach;"
        "coach.grade(bg.Deal(bg.Rules(), [200] * 6).view(2), bg.Call(), effort='quick');"
        "sys.exit('numba' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", code], check=False).returncode == 0
