import re
from dataclasses import replace
from random import Random
from statistics import mean

import numpy as np
import pytest

import badugi as bg
from badugi import coach, solver
from badugi.bots.expert.policy import ExpertPolicy
from badugi.coach import estimates, grading, guidance
from badugi.coach.charts import opening_charts
from badugi.coach.choices import is_dominated
from badugi.coach.facts import Facts
from badugi.coach.reasons import explain, percent
from badugi.coach.results import MISTAKE_NAMES, PRIZES_NOTE
from badugi.coach.reviewing import turns
from badugi.game.rules import LIMITS
from badugi.hands.masks import cards_of
from badugi.hands.table import all_hands
from badugi.history import Record
from badugi.policy.protocol import action_for
from tests.coach.spots import HOPELESS, NUTS, OTHERS, ROUGH, dealt, played, turn


def forget():
    estimates._rollouts.cache_clear()
    guidance._guidance.cache_clear()


# Seat 0 holds the hand. Six-handed, all fold to the button, and the big blind folds too.
TABLES = {
    "solver": (lambda hand: [hand, ROUGH], "r c", "fixed"),
    "six-handed": (lambda hand: [hand, *OTHERS, ROUGH], "f f f r c f", "fixed"),
    "no limit": (lambda hand: [hand, ROUGH], "r c", "none"),
}


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize(
    ("hand", "line", "blunder", "kind"),
    [
        (NUTS, "d0 d0 c r", bg.Fold(), "tight-fold"),
        (NUTS, "d0 d0 r c d0 d0 r c", bg.Draw("4s"), "bad-break"),
        (HOPELESS, "d0 d0 r c d0 d0 r c d0 d0 c r", bg.Call(), "loose-call"),
    ],
)
def test_planted_blunders(table, hand, line, blunder, kind):
    hands, opening, limit = TABLES[table]
    view = turn(hands(hand), f"{opening} {line}", limit=limit)
    grade = coach.grade(view, blunder, effort="quick")
    assert grade.source == ("solver" if table == "solver" else "rollouts")
    assert grade.loss_bb > max(grade.margin_bb, 0.9)
    assert grade.kind == kind
    assert bg.evaluate(hand).name.lower() in grade.why.lower()
    assert coach.grade(view, grade.best, effort="quick").loss_bb == 0


def test_the_sentence_gives_the_price_and_the_chance():
    view = turn([HOPELESS, *OTHERS, ROUGH], "f f f r c f d0 d0 r c d0 d0 r c d0 d0 c r")
    grade = coach.grade(view, bg.Call())
    assert (view.pot, view.options.call) == (26, 4)
    assert grade.numbers["price"] == pytest.approx(4 / 30)
    assert grade.loss_bb == pytest.approx(2, abs=0.01)
    assert grade.why.startswith("Fold: one-card K wins under 1% of showdowns, and a ")
    assert sum(grade.ranges[5].values()) == pytest.approx(1)


@pytest.mark.parametrize("players", [2, 6])
def test_cards_that_the_player_could_not_see_change_no_grade(players):
    def grades(others, line):
        forget()
        deal = dealt(["As 2h 8c Kd", *others[-(players - 1) :]], line)
        record = Record(deal.events, "abcdef"[:players])
        found = coach.review(record, player="a", effort="quick")
        return [decision.grade for decision in found], deal.payoffs[0]

    line = ("r c" if players == 2 else "f f f r c f") + " d0 d0 c c d0 d0 c c d0 d0 c r c"
    first, lost = grades([*OTHERS, ROUGH], line)
    second, won = grades([ROUGH, *OTHERS], line)
    assert lost < 0 < won
    assert len(first) == 8
    assert first == second


def test_a_grade_does_not_depend_on_what_was_asked_before():
    view = turn([ROUGH, *OTHERS, NUTS], "f f f r c f d0 d0 r c d0 d0 r r")
    forget()
    fresh = coach.grade(view, bg.Fold())
    forget()
    coach.advise(view)
    coach.grade(view, bg.Call(), effort="quick")
    assert coach.grade(view, bg.Fold()) == fresh


def test_either_side_of_a_mix_is_best():
    """Against a pat hand's last bet, the solver catches snows only some of the time."""
    line = "raise call draw2 pat check bet call draw1 pat check bet call draw1 pat check bet"
    spot = solver.look_up(line)
    is_mixed = (spot.mix[:, :2].min(axis=1) > 0.25) & (spot.ranges[0] > 1e-3)
    [index, *_] = np.flatnonzero(is_mixed[all_hands().places - 1])
    public = turn([NUTS, ROUGH], "r c d2 d0 c r c d1 d0 c r c d1 d0 c r")
    view = replace(public, hand=cards_of(int(all_hands().masks[index])))
    grades = [coach.grade(view, action) for action in (bg.Fold(), bg.Call())]
    assert [grade.verdict for grade in grades] == ["best", "best"]
    assert "mixes here" in grades[0].why


def test_rollouts_take_over_when_the_opponent_leaves_the_strategy():
    view = turn([NUTS, ROUGH], "r r r c d0 d4 r r r r c d0 d4")
    advice = coach.advise(view, effort="quick")
    assert advice.source == "rollouts"
    assert advice.method.startswith("The opponent has left the solver's strategy.")


@pytest.mark.parametrize(("best", "players", "deals"), [("solver", 2, 6), ("master", 6, 3)])
def test_random_loses_more_than_a_good_player(best, players, deals):
    def mean_loss(name):
        losses = []
        for seed in range(deals):
            seat = seed % players
            record = played(
                [name if at == seat else best for at in range(players)], seed, seat=seat
            )
            losses += [each.grade.loss_bb for each in coach.review(record, effort="quick")]
        return mean(losses)

    assert mean_loss("random") > mean_loss(best) + 0.1


@pytest.mark.parametrize(("limit", "stacks"), [("pot", [5, 9, 200]), ("fixed", [3, 12])])
def test_every_grade_of_wild_play_holds_together(limit, stacks):
    deal = bg.Deal(bg.Rules(limit=limit, ante=1), stacks, seed=1)
    bots = [bg.bots.load(name, 1) for name in ("random", "maniac", "caller")]
    bg.bots.play_deal(deal, bots[: len(stacks)])
    decisions = coach.review(Record(deal.events, "abc"[: len(stacks)]), effort="quick")
    for decision in decisions:
        grade = decision.grade
        values = {choice.action: choice.value for choice in grade.choices}
        gap = values[grade.best] - values[grade.played]
        assert grade.loss_bb == pytest.approx(max(gap, 0) if grade.kind else 0)
        is_mistake = gap > grade.margin_bb or is_dominated(decision.view, grade.played)
        assert is_mistake == (grade.kind in MISTAKE_NAMES)
        assert (grade.best == grade.played) == (grade.verdict in ("best", "fine"))
        assert values.get(bg.Fold(), 0) == pytest.approx(0, abs=1e-9)
        for choice in grade.choices:
            bg.replay(decision.view.events).apply(choice.action)

    summary = coach.summarize(decisions)
    losses = [decision.grade.loss_bb for decision in summary.mistakes]
    assert losses == sorted(losses, reverse=True)
    assert summary.loss_bb == pytest.approx(sum(losses))


def first_seat(limit, players, stack, hand):
    hands = [hand if seat == min(2, players - 1) else "" for seat in range(players)]
    deal = bg.RecordedDeal(bg.Rules(limit=limit), [stack] * players, hands=hands)
    return deal.view(deal.actor)


@pytest.mark.parametrize("limit", LIMITS)
def test_grades_agree_with_the_charts(limit):
    hands = ["As 2h 3d Kd", "7s 6h 2d 2c", "Ks Qh 8d 2c", "As 2h 9s 9h", ROUGH]
    for hand, (players, stack) in zip(
        hands, [(2, 20), (3, 200), (6, 20), (6, 200), (8, 200)], strict=True
    ):
        view = first_seat(limit, players, stack, hand)
        outlook = guidance.guidance(view).outlook
        mix = outlook.mix[bg.evaluate(hand).place - 1]
        for move, chance in zip(outlook.moves, mix, strict=True):
            grade = coach.grade(view, action_for(view, move), effort="quick")
            if chance:
                assert grade.verdict in (("best",) if chance >= 0.5 else ("best", "fine"))
            elif not outlook.chances(move.kind)[bg.evaluate(hand).place - 1]:
                assert grade.verdict not in ("best", "fine")


@pytest.mark.parametrize("limit", LIMITS)
def test_opening_junk_is_never_passed(limit):
    for players, stack in [(3, 20), (6, 200), (8, 20)]:
        view = first_seat(limit, players, stack, "Kc Qc Jd Jc")
        for action in (bg.Call(), bg.Raise(view.options.pot_raise())):
            grade = coach.grade(view, action, effort="quick")
            assert grade.verdict not in ("best", "fine")
            assert grade.best == bg.Fold()


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize(
    ("hand", "thrown", "fault"),
    [
        ("As 2h 2d Ks", "Ks", "a pair"),
        ("As 2h 5h Ks", "Ks", "two of a suit"),
        ("As 2h 7d 8d", "7d", "a lower card"),
    ],
)
def test_a_dominated_discard_is_always_flagged(table, hand, thrown, fault):
    hands, opening, limit = TABLES[table]
    others = [each.replace("7d", "3d").replace("8d", "4d") for each in hands(hand)[1:]]
    view = turn([hand, *others], opening, limit=limit)
    grade = coach.grade(view, bg.Draw(thrown), effort="quick")
    assert grade.kind == "wrong-discard"
    assert fault in grade.why


def test_a_dominated_choice_is_flagged_even_where_its_value_is_the_highest(monkeypatch):
    """With a hand that the solver never has here, there is no mix to go by."""
    view = turn(["As 2h 2d Ks", ROUGH], "r r c")
    actions = [bg.Draw(), bg.Draw("Ks"), bg.Draw("2d Ks")]
    found = estimates.Estimate(actions, np.array([1.0, 3, 2]), np.zeros((3, 3)), [None] * 3)
    monkeypatch.setattr(grading, "estimate", lambda *_: found)
    grade = coach.grade(view, bg.Draw("Ks"), use_solver=False)
    assert (grade.verdict, grade.best, grade.loss_bb) == ("inaccuracy", bg.Draw("2d Ks"), 0)


def test_a_short_all_in_call_counts_on_the_others_betting_each_other_out():
    def plan(stacks):
        view = turn([HOPELESS, ROUGH, OTHERS[0], NUTS], "r c", stacks=stacks)
        return explain(Facts(view, guidance.guidance(view)), bg.Call(), bg.Fold(), {}).text

    assert plan([4, 200, 200, 200]).endswith("some of them may fold before the end.")
    assert "may fold" not in plan([4, 200, 4, 200])


def test_a_last_call_is_not_said_to_set_up_a_bluff():
    view = turn([HOPELESS, *OTHERS, ROUGH], "f f f r c f d0 d0 r c d0 d0 r c d0 d0 c r")
    reason = explain(Facts(view, guidance.guidance(view)), bg.Call(), bg.Fold(), {})
    assert "That falls short" in reason.text


def test_every_figure_in_a_sentence_is_in_its_table():
    random, quoted = Random(1), set()
    for seed, limit in enumerate(LIMITS * 2):
        bots = random.choices(["random", "book", "master", "master", "caller"], k=3)
        for decision in coach.review(played(bots, seed, limit=limit), effort="quick"):
            grade = decision.grade
            figures = [*grade.numbers.values()]
            figures += [it or 0 for each in grade.choices for it in (each.chance, each.equity)]
            assert set(re.findall(r"(?:under |over )?\d+%", grade.why)) <= {*map(percent, figures)}
            quoted |= set(grade.numbers)
    assert quoted >= {"plays", "folds", "called", "bets", "price"}


def test_the_chance_that_they_bet_is_that_of_their_play():
    view = turn([NUTS, ROUGH], "r c d2 d1")
    grade = coach.grade(view, bg.Check(), effort="quick")
    spot = solver.look_up("raise call draw2 draw1 check")
    bets = spot.ranges[1] @ spot.mix[:, spot.actions.index("bet")]
    assert f"they bet {bets:.0%} of the time" in grade.why


def test_a_guessed_range_is_said_to_be_one():
    view = turn([*OTHERS, ROUGH, NUTS], "r r r f f f f c d4")
    assert (
        "as the hijack did, so that range is a guess" in coach.advise(view, effort="quick").notes[0]
    )
    assert not coach.advise(turn([*OTHERS, ROUGH, NUTS], "r"), effort="quick").notes


def test_a_tournament_is_graded_in_chips_at_its_real_stacks():
    def first(stack, **fields):
        record = Record(dealt([ROUGH, NUTS], "f", stacks=[stack] * 2).events, "ab", **fields)
        return coach.review(record, effort="quick")[0].grade

    short, deep = first(6, tournament="7"), first(200)
    assert (short.notes, deep.notes) == ((PRIZES_NOTE,), ())
    assert short.loss_bb < 4 < deep.loss_bb


def test_only_known_cards_are_graded():
    record = played(["caller"] * 3, 1)
    assert {each.player for each in turns(record)} == {"P0", "P1", "P2"}
    assert {each.player for each in turns(replace(record, seat=1))} == {"P1"}
    assert not list(turns(replace(record, seat=1), "P2"))


def test_refusals():
    deal = dealt([NUTS, ROUGH], "")
    with pytest.raises(bg.BadugiError, match="the seat that is to act"):
        coach.advise(deal.view(0))
    with pytest.raises(bg.IllegalAction, match="cannot check"):
        coach.grade(deal.view(1), bg.Check())
    with pytest.raises(bg.BadugiError, match="quick, full, deep"):
        coach.advise(deal.view(1), effort="some")
    with pytest.raises(bg.BadugiError, match="nobody called 'Z'"):
        coach.review(played(["caller"] * 2, 1), player="Z")


def test_the_charts_are_what_the_expert_does():
    first, *_, button, _ = opening_charts(ExpertPolicy(), 6, "fixed")
    assert (first["seat"], button["seat"]) == ("Lojack", "Button")
    assert first["mix"][0] > button["mix"][0]
    assert first["grids"][0]["cells"]["43"][0] == first["grids"][2]["cells"]["KQ"][2] == 0
    bot = bg.bots.load("expert", 1)
    views = [bg.Deal(bg.Rules(), [200] * 6, seed=seed).view(2) for seed in range(1500)]
    folds = mean(bot.act(view) == bg.Fold() for view in views)
    assert folds == pytest.approx(first["mix"][0], abs=0.03)
