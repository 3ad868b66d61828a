import numpy as np
import pytest

import badugi as bg
from badugi.solver import LineError, load_strategy, look_up, why_not
from badugi.solver.chart import QUESTIONS
from badugi.solver.lines import follow, parse_line
from badugi.solver.strategy import SHIPPED
from tests.solver import slow


def played(line, rules=None, stacks=(200, 200)):
    deal = bg.Deal(rules or bg.Rules(), stacks, seed=0)
    for word in line.split():
        deal = slow.after(deal, word)
    return deal


@pytest.mark.parametrize(
    "line",
    ["call", "call check draw2", "call check draw1 draw2 check", "call check pat draw1 bet call"],
)
@pytest.mark.slow
def test_values_agree_with_the_slow_best_response(tiny, line):
    deal = played(line, bg.Rules(cap=1))
    view = deal.view(deal.actor)
    spot = look_up(view, strategy=tiny)
    theirs = spot.ranges[1 - view.seat].astype(np.float32)
    expected = np.array(slow.options(tiny, deal, theirs)).T - deal.payoffs[view.seat] / 2
    for hand in ("As 2h 3d 4c", "Ks Qh 3d 2c", "As 2h 7d 7s", "2s 5h 9s 9h", "4s 6s 9s Js"):
        values = [choice.value for choice in spot.choices(hand)]
        assert values == pytest.approx(expected[bg.evaluate(hand).place - 1], abs=0.003)
    assert spot.values.max(axis=1) == pytest.approx(expected.max(axis=1), abs=0.003)


def test_ranges_follow_bayes_rule_and_the_draw_odds():
    start, drawing, drawn = map(look_up, ["", "raise call draw1", "raise call draw1 draw2"])
    raisers = slow.DEALT * start.mix[:, 2]
    assert drawing.ranges[1] == pytest.approx(raisers / raisers.sum(), abs=1e-6)
    after = (raisers * drawing.mix[:, 2]) @ slow.drawing(2)
    assert drawn.reach[1] == pytest.approx(after.sum(), rel=1e-4)
    assert drawn.ranges[1] == pytest.approx(after / after.sum(), abs=1e-6)


def test_the_shipped_values_add_up_to_the_measured_best_response():
    strategy = load_strategy()
    button = 1000 * (slow.DEALT @ look_up().values.max(axis=1) - 0.5)
    assert button == pytest.approx(strategy.exploitability.button, abs=0.5)


def test_the_shipped_strategy_keeps_its_promises():
    figures = load_strategy().exploitability
    assert SHIPPED.stat().st_size <= 25_000_000
    assert figures.mbb_per_deal <= 20
    assert -figures.big_blind < 86 < figures.button


@pytest.mark.parametrize("question", QUESTIONS.values())
def test_the_questions_lead_to_lines_that_are_played(question):
    assert look_up(question["line"]).strayed == (False, False)


def test_any_discard_has_a_value():
    spot, hand = look_up("raise call"), "As 2h 3d Kd"
    right, wrong = (spot.value(hand, bg.Draw(card)) for card in ("Kd", "As"))
    assert right == spot.choices(hand)[1].value > wrong + 0.5
    with pytest.raises(bg.IllegalAction):
        spot.value(hand, bg.Draw("Qc"))
    with pytest.raises(LineError, match="may pat, draw1"):
        spot.value(hand, bg.Fold())


def test_choices_are_legal_and_their_chances_add_up():
    for line in ("", "raise", "raise call", "raise call draw4 draw1 check", "call check pat"):
        deal = played(line)
        view = deal.view(deal.actor)
        choices = look_up(view).choices(view.hand)
        for choice in choices:
            deal.copy().apply(choice.action(view.options))
        chances = [choice.chance for choice in choices]
        assert set(chances) == {None} or sum(chances) == pytest.approx(1)


def test_a_smaller_small_blind_makes_only_the_first_call_dearer():
    views = [played("", bg.Rules(small_blind=small, big_blind=50)).view(1) for small in (25, 20)]
    half, less = (look_up(view).values for view in views)
    assert half - less == pytest.approx(np.tile([0, 0.1, 0.1], (1092, 1)), abs=1e-5)


def test_an_opponent_who_has_left_the_strategy_leaves_no_values():
    spot = look_up("raise raise raise call draw4 pat check")
    assert spot.strayed == (True, False)
    assert spot.values is spot.value("As 2h 3d 4c", bg.Check()) is None


def test_a_hand_that_never_comes_here_has_values_and_no_mix():
    choices = look_up("raise call").choices("Ks Qh Jd 8c")
    assert {choice.chance for choice in choices} == {None}
    assert choices[0].value > choices[4].value + 1 > 1


@pytest.mark.parametrize(("ending", "pot"), [("call", 14), ("fold", 12), ("raise call", 18)])
def test_the_last_call_is_in_the_pot(ending, pot):
    line = "raise call draw2 draw1 check bet call draw1 draw1 check bet call draw1 draw1 check bet"
    assert look_up(f"{line} {ending}").pot == pot


def test_a_finished_line_has_only_ranges():
    spot = look_up("raise fold")
    assert (spot.seat, spot.values, spot.choices("As 2h 3d 4c")) == (None, None, ())
    assert spot.ranges[0, 0] == 0 < spot.ranges[1, 0]


@pytest.mark.parametrize(
    "text",
    ["Limp, RAISE, calls, draw 2, stands pat", "call-raise-call-draw2-pat", "call raise call 2/0"],
)
def test_lines_are_read_as_people_type_them(text):
    assert parse_line(text) == ("call", "raise", "call", "draw2", "pat")


@pytest.mark.parametrize(
    ("line", "reason"),
    [
        ("check", "'check' cannot come at the start: the button may fold, call or raise"),
        ("raise raise raise raise", "the big blind may fold or call"),
        ("fold call", "the deal is over"),
        ("call check draw5", "may pat, draw1, draw2, draw3 or draw4"),
        ("call " * 1000, "too long"),
    ],
)
def test_a_line_that_cannot_happen(line, reason):
    with pytest.raises(LineError, match=reason):
        look_up(line)


@pytest.mark.parametrize(
    ("rules", "stacks", "line", "reason"),
    [
        (bg.Rules(), [200] * 3, "", "two players, not 3"),
        (bg.Rules(limit="pot"), [200] * 2, "", "not pot limit"),
        (bg.Rules(ante=1), [200] * 2, "", "no ante"),
        (bg.Rules(cap=5), [200] * 2, "", "4 bets, not 5"),
        (bg.Rules(small_blind=2), [200] * 2, "", "about half"),
        (bg.Rules(), [4, 200], "raise", "out of chips"),
        (bg.Rules(), [200, 3], "raise call pat pat pat pat pat pat", "all-in"),
    ],
)
def test_where_the_strategy_does_not_apply(rules, stacks, line, reason):
    deal = played(line, rules, stacks)
    view = deal.view(deal.actor)
    assert reason in why_not(view)
    with pytest.raises(LineError, match=reason):
        look_up(view)


def test_the_best_badugi_never_folds_or_draws_after_any_line():
    strategy, random = load_strategy(), np.random.default_rng(0)
    for _ in range(500):
        [position] = follow(strategy.shape.parts, ["raise", "call", "draw1", "pat"])[-1:]
        while actions := position.node.actions:
            mix = dict(zip(actions, strategy.mix(position, 1), strict=True))
            assert (mix.get("fold", 0), mix.get("pat", 1)) == (0, 1)
            position = position.after(random.choice([a for a in actions if a != "fold"]))
