import random
from itertools import product

import numpy as np
import pytest

import badugi as bg
from badugi.cards import DECK
from badugi.hands.masks import cards_of
from badugi.odds import discards, equity
from badugi.odds.query import parse_query
from badugi.odds.ranges import parse_range
from badugi.odds.sampling import Sampler
from tests.odds import plain


def test_a_draw_against_a_pat_nine():
    result = equity(["As2h3dKs", "9s8h7d6c"])
    assert result.exact
    assert result.equity[0] == pytest.approx(1 - 39 * 38 * 37 / (44 * 43 * 42))
    assert f"{result.equity[0]:.3%}" == "30.995%"
    assert f"{equity(['As2h3dKs', '9s8h7d6c'], pat='K').equity[0]:.2%}" == "28.10%"
    assert equity(["As2h3d", "9s8h7d6c"], draws=1).equity[0] == pytest.approx(5 / 45)


def test_a_policy_can_be_set_singly():
    result = equity(["As2h3dKs@pat=K", "9s8h7d6c"])
    assert result.equity == equity(["As2h3dKs", "9s8h7d6c"], pat="K").equity
    assert "As2h3dKs keeps the cards that play and stands pat on any badugi" in result.policy


def test_a_badugi_that_will_be_broken_makes_nobody_else_break():
    result = equity(["9s8h7d6c@pat=8", "Js3h2dAc"], draws=1)
    assert result.finishes[1, bg.evaluate("Js3h2dAc").place - 1] == pytest.approx(1)


ON_A_NINE = plain.stands_on("9")  # the same as standing on 9-8-7-6 or better


@pytest.mark.parametrize(
    ("hands", "draws", "stub", "options", "policy"),
    [
        (["As2h3dKs", "Ah2s3cKh"], 2, "4c 4d 9c 9d Ac 3h Qs 2c", {}, {}),
        (["As2h3d", "4c5d6h"], 3, "4s 5c Kc Ks 3c 7s Ad", {}, {}),
        (["As2hQdKd", "7c5d3sJs"], 2, "4c 4d 9h 2c 8d Kh 6h Th", {"keep": 8}, {"keep": "8"}),
        (["Js3h2dAc", "Ts8h7d6c"], 2, "4s 9s Qs 5s Kh", {"pat": 9}, {"stands": ON_A_NINE}),
        (["Js3h2dAc", "9s8h7d6c", "2s4h5d"], 2, "4s Ts Qc 3c Kh 8c", {}, {"stands": ON_A_NINE}),
        (["As2h", "Ah2s", "Ad2c3s"], 1, "3c 3d 4c 4d 4h Kh 3h", {}, {}),
        (["As2h3d3c", "Ah2s3h3s", "KsKhKdKc"], 0, "", {}, {}),
    ],
)  # fmt: skip
def test_both_methods_agree_with_a_plain_enumeration(hands, draws, stub, options, policy):
    dead = plain.all_but(*hands, stub)
    expected = plain.equities(hands, draws, dead, **policy)
    exact = equity(hands, draws=draws, dead=dead, **options)
    assert exact.exact
    assert exact.equity == pytest.approx(expected, abs=1e-12)
    sampled = equity(hands, draws=draws, dead=dead, samples=100_000, seed=1, **options)
    assert sampled.equity == pytest.approx(expected, abs=2 * sampled.margin)
    assert sampled.ties == pytest.approx(exact.ties, abs=0.007)
    assert sampled.finishes == pytest.approx(exact.finishes, abs=0.007)


def test_ranges_are_enumerated_with_card_removal():
    live = "As Ah 2h 2c 3d 3s 4c 5d 9h Ks Kc"
    dead = plain.all_but(live)
    pools = [map(cards_of, parse_range(text).hands()[0].tolist()) for text in ("A23", "badugi:5")]
    pools = [[hand for hand in pool if not set(hand) & set(dead)] for pool in pools]
    deals = [(a, b) for a, b in product(*pools) if not set(a) & set(b)]
    expected = np.mean([plain.equities(deal, 1, dead) for deal in deals], axis=0)
    assert equity(["A23", "badugi:5"], draws=1, dead=dead).equity == pytest.approx(expected)


CROWDED = ["A234", "badugi:5", "hit:tri:4"]
CROWDED_DEAD = [DECK[0], *DECK[21:]]


@pytest.mark.parametrize(
    ("hands", "options"),
    [
        (["As2h3dKs", "9s8h7d6c"], {}),
        (["Js3h2dAc", "hit:tri:7"], {"draws": 0}),
        (CROWDED, {"draws": 0, "dead": CROWDED_DEAD}),
    ],
)
def test_the_margin_covers_the_exact_answer_95_times_in_100(hands, options):
    exact = equity(hands, **options)
    assert exact.exact
    sampler = Sampler(
        parse_query(hands, options.get("draws", 3), options.get("dead", ()), None, None)
    )
    covered = 0
    for seed in range(1000):
        (tally,) = sampler.chunks(600, seed, threads=1)
        covered += abs(tally.equity()[0] - exact.equity[0]) <= tally.margins()[0]
    assert 930 <= covered <= 970


def test_a_hand_that_never_won_still_has_a_margin():
    result = equity(["As2h3d4c", "KsKhKdKc"], draws=1, samples=100, seed=0)
    assert result.equity == (1, 0)
    assert 0.02 < result.margin < 0.04


def test_crowded_ranges_do_not_favour_those_dealt_first():
    result = equity(["badugi:8"] * 6, draws=0, samples=30_000, seed=3)
    assert result.equity == pytest.approx([1 / 6] * 6, abs=1.5 * result.margin)


def test_a_seed_gives_one_answer_on_any_number_of_threads():
    def run(seed, threads):
        result = equity(["tri:7", "hit:two:5", "any"], margin=0.002, seed=seed, threads=threads)
        return result.equity, result.samples

    assert run(5, 1) == run(5, 2) == run(5, 7) != run(6, 1)


def through_the_referee(hands, deals, **policy):
    """Each seat's share of the pot and final place in each deal, and how many reshuffled."""
    rng, rules, seats = random.Random(0), bg.Rules(small_blind=1, big_blind=1), range(len(hands))
    known = [bg.parse_cards(hand) if hand != "any" else () for hand in hands]
    rest = sorted(set(DECK).difference(*known))
    shares, places, reshuffles = [], [], 0
    for seed in range(deals):
        stub = rng.sample(rest, len(rest))
        dealt = [hand or [stub.pop() for _ in range(4)] for hand in known]
        deck = [hand[at] for at in range(4) for hand in dealt] + stub
        deal = bg.Deal(rules, stacks=[1] * len(hands), deck=deck, seed=seed)
        held = [()] * len(hands)
        while not deal.over:
            if not deal.options.drawing:
                deal.apply(bg.Call() if deal.options.call else bg.Check())
                continue
            view = deal.view(deal.actor)
            last = len(view.draws[view.seat]) == 2
            held[view.seat] = plain.keeps(view.hand, held[view.seat], last, **policy)
            deal.apply(bg.Draw(set(view.hand) - set(held[view.seat])))
        strengths = [plain.strength(deal.view(seat).hand) for seat in seats]
        shares.append(plain.shares(strengths))
        places.append([made.place for made in strengths])
        reshuffles += any(getattr(event, "reshuffled", False) for event in deal.events)
    return np.array(shares), np.array(places), reshuffles / deals


QUADS = [rank.join(["", "c", "d", "h", "s"]) for rank in "A2345678"]


@pytest.mark.parametrize(
    ("hands", "keep", "reshuffles"),
    [
        (["As2hQdKd", "any"], "8", 0),
        (["As2h3dKs", "4c5c6dJd", *["any"] * 6], "7", 0.9),
        (QUADS, "K", 1),
    ],
)
def test_sampling_agrees_with_deals_played_through_the_referee(hands, keep, reshuffles):
    shares, places, reshuffled = through_the_referee(hands, 1200, keep=keep)
    assert reshuffled >= reshuffles
    result = equity(hands, keep=keep, samples=50_000, seed=0)
    for played, computed in ((shares, result.equity), (places, result.finishes @ range(1, 1093))):
        error = np.maximum(played.std(axis=0), 0.05) / np.sqrt(len(played))
        assert (abs(played.mean(axis=0) - computed) < 3.3 * error).all()


def test_dead_cards_come_back_in_a_reshuffle_but_not_ones_own():
    hands = ["As2h3dKs", "9s8h7d6c"]
    result = equity(hands, draws=1, dead=plain.all_but(*hands), seed=0)
    assert result.equity[0] == pytest.approx(5 / 44, abs=1.5 * result.margin)


def test_progress_rises_and_can_stop_a_long_run():
    seen = []

    def progress(done):
        seen.append(done)
        if len(seen) == 3:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        equity(["any", "any"], samples=10**10, progress=progress)
    assert 0 < seen[0] < seen[1] < seen[2] < 0.001


def test_seconds_cut_a_run_short():
    assert equity(["any", "any"], samples=10**10, seconds=0).samples < 10**6


def test_a_jack_is_broken_only_against_a_strong_range():
    def best(vs):
        return discards("Js3h2dAc", vs=[vs], margin=0.005, seed=0)[0]

    assert best("badugi").discard == ()
    assert best("hit:tri:7").discard == bg.parse_cards("Js")


def test_each_discard_has_the_equity_of_the_cards_kept():
    choices = discards("As2hQdKd", vs=["7c5d3s"], draws=1)
    assert [choice.equity for choice in choices] == sorted(
        (c.equity for c in choices), reverse=True
    )
    for choice in choices:
        alone = equity([choice.kept, "7c5d3s"], draws=1, dead=choice.discard)
        assert (choice.equity, choice.close) == (pytest.approx(alone.equity[0]), False)


def test_an_odd_discard_is_found_when_only_its_outs_are_alive():
    dead = [rank + "s" for rank in "23456789TJQK" if rank not in "68"]
    best = discards("Ac2d7h8s", vs=["8c6s3h4d"], draws=1, dead=[*dead, "As"], seed=0)[0]
    assert best.discard == bg.parse_cards("7h")


def test_choices_within_the_margin_are_marked():
    first, second, *rest = discards("As2h3d3c", samples=20_000, seed=0)
    assert {first.discard + second.discard} <= {bg.parse_cards("3c3d"), bg.parse_cards("3d3c")}
    assert [choice.close for choice in (first, second, *rest)] == [False, True] + [False] * len(
        rest
    )
