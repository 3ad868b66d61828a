"""Kinds of spot, what is observed in them, and telling a leak from chance."""

import json
from dataclasses import replace
from itertools import product
from math import prod
from random import Random

import numpy as np
import pytest

from badugi.coach.guidance import guidance
from badugi.coach.leak_reports import leak_json
from badugi.coach.leaks import ObservedDeal, chance_of_at_least, habits_in, leaks_among
from badugi.coach.observing import observe, watched_turns
from badugi.coach.patterns import PATTERNS, Observation
from badugi.coach.spot_kinds import spot_kind
from badugi.history import Record, write
from tests.coach.planted import always_limps, planted_deals
from tests.coach.spots import HOPELESS, NUTS, OTHERS, ROUGH, dealt, played, turn

THREE = [NUTS, OTHERS[0], ROUGH]
TO_THE_END = "r f c d3 d0 c c d3 d0 c c d3 d0"


@pytest.mark.parametrize(
    ("hands", "script", "kind"),
    [
        (THREE, "", "opening"),
        (THREE, "c c", "opening"),
        (THREE, "r", "defending"),
        (THREE, "r r", "raised"),
        ([*THREE, HOPELESS], "r", "raised"),
        (THREE, "r c f", "breaking"),
        (THREE, "r f c", "drawing"),
        (THREE, "r f c d3 d0", "middle"),
        (THREE, "r c f d0 d1 c c d0 d1 c c d0 d1", "value"),
        ([HOPELESS, NUTS, ROUGH], "r c f d0 d0 c c d0 d0 c c d0 d0", "bluffing"),
        (THREE, f"{TO_THE_END} r", "calling"),
    ],
)
def test_kinds_of_spot(hands, script, kind):
    view = turn(hands, script)
    assert spot_kind(view, guidance(view).outlook) == kind


def test_a_draw_is_about_snowing_if_the_strategy_might_stand_pat():
    view = turn(THREE, "r f c")
    outlook = guidance(view).outlook
    evenly = replace(outlook, mix=np.full_like(outlook.mix, 1 / len(outlook.moves)))
    assert spot_kind(view, evenly) == "snowing"


def observed(record, player=None):
    return [observe(each) for each in watched_turns(record, player)]


def test_what_is_observed():
    deal = dealt(THREE, "c c c d1 d4 d0 f f")
    record = Record(deal.events, ["Ann", "Bo", "Cy"], seat=0)
    limp, broke, fold = observed(record)
    assert [it.deed for it in (limp, broke, fold)] == ["call", "break", "fold"]
    assert (limp.position, limp.stage) == ("Small blind", "Before the draw")
    assert set(limp.chances) == {"fold", "call", "raise"}
    assert broke.chances["pat"] == 1
    assert min(broke.cost_bb, fold.cost_bb) > 0.5  # the nuts were broken, and a good draw folded


def test_unseen_cards_are_set_beside_the_whole_range():
    names = ["Ann", "Bo", "Cy"]
    scouted = [
        observed(Record(dealt([*THREE[:2], hand], "r c f d0 d0 f").events, names, seat=0), "cy")
        for hand in (ROUGH, HOPELESS)
    ]
    assert scouted[0] == scouted[1]
    opened, drew = scouted[0]
    assert (opened.hand, opened.cost_bb, drew.spot, drew.deed) == ("", None, "unseen-draw", "pat")
    assert 0.1 < opened.chances["raise"] < 0.9


@pytest.mark.parametrize("limit", ["fixed", "none"])
def test_any_play_is_observed(limit):
    for seed in range(6):
        record = played(["random", "caller", "maniac"], seed, seat=0, limit=limit)
        for seen in (each for name in record.names for each in observed(record, name)):
            assert sum(seen.chances.values()) == pytest.approx(1, abs=1e-3)
            assert seen.cost_bb is None or np.isfinite(seen.cost_bb)
            assert (seen.spot, seen.deed) in PATTERNS or seen.deed == "fold"  # a check was free


def test_the_tail_is_that_of_every_way_the_coins_can_fall():
    coins = [0.02, 0.5, 1, 0.3, 0.9, 0, 0.77]
    falls = list(product((0, 1), repeat=len(coins)))
    odds = [prod(p if x else 1 - p for p, x in zip(coins, it, strict=True)) for it in falls]
    for count in range(len(coins) + 1):
        expected = sum(p for p, fall in zip(odds, falls, strict=True) if sum(fall) >= count)
        assert chance_of_at_least(count, coins) == pytest.approx(expected)


def decisions(count, spot, deed, cost=0.1, **chances):
    return [Observation(0, "", "", "", spot, deed, chances, cost)] * count


def leaks_in(observations):
    deals = [ObservedDeal(str(at), at, [seen]) for at, seen in enumerate(observations)]
    return leaks_among(habits_in(deals))


def names_of(observations):
    return [leak.pattern.name for leak in leaks_in(observations)]


def test_false_alarms_are_rare_over_all_patterns_together():
    random, spots = Random(1), {}
    for spot, deed in PATTERNS:
        spots.setdefault(spot, []).append(deed)

    def by_the_mix(spot):
        weights = [random.random() ** 3 for _ in spots[spot]]
        chances = {deed: it / sum(weights) for deed, it in zip(spots[spot], weights, strict=True)}
        return decisions(1, spot, random.choices(spots[spot], weights)[0], **chances)[0]

    runs = [[by_the_mix(spot) for spot in spots for _ in range(20)] for _ in range(100)]
    assert sum(bool(leaks_in(run)) for run in runs) <= 5


def test_slips_are_no_leak_but_a_habit_is():
    folds = decisions(150, "opening", "fold", fold=1, call=0)
    limp = decisions(1, "opening", "call", fold=1, call=0)
    assert names_of(folds + 4 * limp) == []
    assert names_of(folds + 15 * limp) == ["Limping"]
    assert names_of(decisions(1, "snowing", "draw", pat=1, draw=0)) == []


def test_a_few_missed_snows_or_breaks_are_enough():
    others = [it for spot, deed in PATTERNS for it in decisions(1, spot, deed, **{deed: 1})]
    snows = decisions(6, "snowing", "draw", pat=0.5, draw=0.5)
    breaks = decisions(3, "breaking", "pat", 0.5, **{"pat": 0.2, "break": 0.8})
    assert names_of(others + snows + breaks) == ["Breaking too seldom", "Snowing too seldom"]


def test_a_leak_that_closes():
    limps = decisions(11, "opening", "call", fold=0.9, call=0.1)
    dearest = decisions(1, "opening", "call", 2, fold=1, call=0)
    (leak,) = leaks_in(limps + dearest + decisions(24, "opening", "fold", 5, fold=0.9, call=0.1))
    report = leak_json(leak)
    assert [report[it] for it in ("count", "chances", "expected", "loss_bb")] == [12, 36, 3.5, 3.1]
    assert [(it["count"], it["time"]) for it in report["periods"]] == [(12, 11), (0, 23), (0, 35)]
    assert [it["deal"] for it in report["examples"]] == ["11", "10", "9", "8", "7"]


@pytest.mark.slow
def test_the_command_finds_a_planted_leak_and_scouts_it(cli, tmp_path):
    records = list(planted_deals(always_limps, 100))
    write(records, tmp_path / "own.phhs")
    _, out, _ = cli("review", tmp_path / "own.phhs", "--effort", "quick", "--json")
    first = json.loads(out)["leaks"][0]
    assert (first["name"], first["player"]) == ("Limping", "Hero")
    assert 0 < first["count"] < first["chances"]

    write([replace(it, seat=(it.seat + 1) % 6) for it in records], tmp_path / "theirs.phhs")
    _, out, _ = cli("review", tmp_path / "theirs.phhs", "--player", "hero")
    assert "Raise their limps." in out


@pytest.mark.slow
def test_limping_is_found_in_a_real_tournament(cli, shared):
    file = shared / "histories" / "stars-tournament.txt"
    _, out, _ = cli("review", file, "--effort", "quick", "--json")
    assert "Limping" in [leak["name"] for leak in json.loads(out)["leaks"]]
