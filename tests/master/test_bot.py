"""The shipped networks at the table."""

import subprocess
import sys
from dataclasses import replace
from random import Random

import numpy as np
import pytest

import badugi as bg
from badugi.bots import load, play_deal
from badugi.game.moves import MoveKind
from badugi.game.rules import LIMITS
from badugi.hands.draws import dealt_odds
from badugi.master.policy import shipped_policy
from badugi.master.strategy import SHIPPED, load_networks
from badugi.ranking import STRENGTHS
from badugi.solver import StrategyError
from tests.game.play import any_action, play

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
SIX_HIGH = bg.evaluate("6s 5h 4d 3c").place


def outlook(deal):
    return shipped_policy().read(deal.view(None))


@pytest.mark.parametrize("limit", LIMITS)
def test_any_line_at_any_table_gives_sane_ranges_and_a_legal_action(limit):
    random, master = Random(limit), load("master", 0)
    for seed in range(28):
        big_blind = random.choice([1, 10, 10**6])
        rules = bg.Rules(
            limit=limit,
            small_blind=random.randint(1, big_blind),
            big_blind=big_blind,
            ante=random.choice([0, 0, 3]),
            cap=random.choice([1, 4, 20]),
        )
        stacks = [random.choice([1, 12, 300, 10**9, 10**15]) for _ in range(2 + seed % 7)]
        extra = [bg.Post(1, "big", big_blind), bg.Post(0, "dead", 1), bg.Post(0, "live", big_blind)]
        deal = bg.Deal(rules, stacks, seed=seed, posts=extra if seed % 4 == 0 else None)
        while not deal.over:
            found = outlook(deal)
            assert found.mix.sum(axis=1) == pytest.approx(1, abs=1e-5)
            assert found.ranges.sum(axis=1) == pytest.approx(1, abs=1e-5)
            assert found.ranges.min() > 0 <= found.mix.min()
            deal.copy().apply(master.act(deal.view(deal.actor)))
            deal.apply(any_action(deal, random))
        assert outlook(deal) is None


def test_it_acts_as_its_policy_says():
    deals = (bg.Deal(bg.Rules(), [200, 200], seed=seed) for seed in range(1000))
    for deal in deals:
        mix = outlook(deal).mix[bg.evaluate(deal.view(1).hand).place - 1]
        if mix.max() < 0.7:
            break
    master = load("master", 0)
    kinds = [type(master.act(deal.view(1))) for _ in range(2000)]
    shares = [kinds.count(kind) / 2000 for kind in (bg.Fold, bg.Call, bg.Raise)]
    assert shares == pytest.approx(mix, abs=0.04)


def opening_folds(players, limit, big_blinds):
    """For each seat before the blinds, or heads-up the button: how often each strength folds."""
    deal = bg.Deal(bg.Rules(limit=limit), [2 * big_blinds] * players, seed=0)
    for _ in range(max(players - 2, 1)):
        yield outlook(deal).chances(MoveKind.FOLD)
        deal.apply(bg.Fold())


@pytest.mark.parametrize("big_blinds", [8, 100])
@pytest.mark.parametrize("limit", ["fixed", "none"])
@pytest.mark.parametrize("players", [2, 6, 8])
def test_its_opening_charts_are_sane(players, limit, big_blinds):
    charts = list(opening_folds(players, limit, big_blinds))
    played = [1 - folds @ dealt_odds() for folds in charts]
    assert played == sorted(played), "ranges widen towards the button"
    assert 0.05 < played[0] <= played[-1] < 0.97
    for folds in charts:
        for size in (4, 3, 2):
            alike = [each for each in STRENGTHS if each.size == size]
            ranks, chances = (
                np.array([it.ranks for it in alike]),
                folds[[it.place - 1 for it in alike]],
            )
            is_better = (ranks[:, None] <= ranks).all(axis=2)  # card for card
            assert not (is_better & (chances[:, None] > 0.75) & (chances < 0.25)).any()


@pytest.mark.parametrize("players", [2, 6, 8])
def test_in_fixed_limit_it_never_folds_a_six_high_badugi_to_one_bet(players):
    bots, asked = [load("master", seat) for seat in range(players)], 0
    for seed in range(120):
        deal = bg.Deal(bg.Rules(), [(16, 200)[seed % 2]] * players, seed=seed)
        while not deal.over:
            view = deal.view(deal.actor)
            if view.options.call and view.options.bet <= view.rules.min_bet(view.round):
                asked += view.round > 1
                assert not outlook(deal).chances(MoveKind.FOLD)[:SIX_HIGH].any(), view.events
            deal.apply(bots[deal.actor].act(view))
    assert asked > 50


def test_a_larger_bet_is_called_less_often():
    def folds(to):
        deal = play(bg.RecordedDeal(bg.Rules(limit="none"), [200, 200]), f"6 c d1 d1 {to}")
        found = outlook(deal)
        return found.chances(MoveKind.FOLD) @ found.ranges[1]

    shares = [folds(to) for to in (2, 7, 19, 194)]
    assert shares == sorted(shares)
    assert shares[0] < 0.3 < 0.8 < shares[-1]


def test_it_beats_the_caller():
    bots, won = [load("master", 0), load("caller")], 0
    for seed in range(150):
        for seat in (0, 1):
            deal = bg.Deal(bg.Rules(), [200, 200], seed=seed, duplicate=True)
            won += play_deal(deal, bots[:: 1 - 2 * seat]).payoffs[seat]
    assert won > 100


def test_playing_needs_no_numba():
    script = (
        "import sys, badugi as bg; from badugi.bots import load, play_deal;"
        "play_deal(bg.Deal(bg.Rules(), [200] * 3, seed=1), [load('master', 0)] * 3);"
        "sys.exit('numba' in sys.modules)"
    )
    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0


def test_the_bots_of_one_file_share_it_until_it_changes(tmp_path):
    file, networks = tmp_path / "mine.networks", shipped_policy().networks
    networks.save(file)
    assert load(str(file), 0).policy is load(str(file), 1).policy
    replace(networks, decisions=7).save(file)
    assert load(str(file)).policy.networks.decisions == 7


@pytest.mark.parametrize("name", ["~no such user.networks", "x" * 300 + ".probe"])
def test_a_file_of_an_odd_name_is_refused_in_one_line(name):
    with pytest.raises(StrategyError, match="cannot read the"):
        load(name)


@pytest.mark.parametrize(
    ("spoil", "reason"),
    [
        (lambda data: data[:-5000], "is cut off: 5,000 bytes are missing"),
        (lambda data: data[:99_999] + bytes([data[99_999] ^ 1]) + data[100_000:], "checksum"),
        (lambda data: data.replace(b" 1\n", b" 2\n", 1), "version 2.*upgrade badugi"),
        (lambda data: b"", "is not a .* from `badugi master train`"),
    ],
)
def test_a_spoiled_file_is_refused_in_one_line(tmp_path, spoil, reason):
    assert SHIPPED.stat().st_size < 10**7
    (tmp_path / "spoiled").write_bytes(spoil(SHIPPED.read_bytes()))
    with pytest.raises(StrategyError, match=reason):
        load_networks(tmp_path / "spoiled")
