from collections import Counter
from hashlib import sha256
from itertools import combinations
from random import Random

import numpy as np
import pytest

import badugi as bg
from badugi.bots import load, play_deal
from badugi.bots.expert import ExpertBot, range_reading, style
from badugi.bots.expert.hand_kinds import KINDS
from badugi.bots.expert.policy import ExpertPolicy
from badugi.game.rules import LIMITS
from tests.game.play import play

pytestmark = pytest.mark.filterwarnings("error::RuntimeWarning")
MOSTLY = 70  # of 100 choices: a sound player may mix in something else


def view_after(hand, moves, *, limit="fixed", stacks=(200, 200)):
    """The view of whoever is to act after these moves, holding `hand`."""
    deal = play(bg.RecordedDeal(bg.Rules(limit=limit), stacks), moves)
    return bg.resume(deal.events, hands={deal.actor: hand}, seed=0).view(deal.actor)


def choices(view):
    bot = load("expert", seed=0)
    return Counter(bot.act(view) for _ in range(100))


def share_of(kind, view):
    return sum(count for action, count in choices(view).items() if isinstance(action, kind)) / 100


@pytest.mark.parametrize("limit", LIMITS)
def test_it_plays_legally_at_any_table(limit):
    random = Random(limit)
    for seed in range(42):
        players = 2 + seed % 7
        rules = bg.Rules(
            limit=limit,
            small_blind=random.choice([1, 5, 10]),
            big_blind=10,
            ante=random.choice([0, 0, 3]),
            cap=random.choice([1, 4, 6]),
        )
        stacks = [random.choice([1, 7, 12, 40, 300, 1000, 10**9]) for _ in range(players)]
        names = random.choices(["expert", "expert", "random", "maniac", "caller"], k=players)
        deal = play_deal(bg.Deal(rules, stacks, seed=seed), [load(name, seed) for name in names])
        for seat in range(players):
            assert np.isfinite(range_reading.read(deal.view(seat)).ranges[seat].weights).all()


def test_it_plays_a_card_rooms_extra_posts():
    posts = [bg.Post(1, "big", 2), bg.Post(2, "live", 2), bg.Post(2, "dead", 1)]
    record = bg.RecordedDeal(bg.Rules(), [200] * 4, posts=posts).events
    for seed in range(20):
        deal = bg.resume(record, seed=seed)
        assert not isinstance(load("expert", seed).act(deal.view(2)), bg.Fold)
        play_deal(deal, [load("expert", seed)] * 4)


def test_it_needs_no_memory_and_no_record_of_its_own_cards():
    random = Random(1)
    for seed in range(12):
        deal = bg.Deal(bg.Rules(limit="pot"), [200] * 3, seed=seed)
        for _ in range(random.randrange(18)):
            deal.apply(load("caller").act(deal.view(deal.actor)))
        view = deal.view(deal.actor)
        expected = choices(view)
        range_reading._after.cache_clear()
        twin = bg.resume(deal.view(None).events, hands={view.seat: view.hand}, seed=seed)
        assert choices(twin.view(view.seat)) == expected


def test_a_draw_is_reckoned_as_a_count_of_the_deck_gives():
    kept = bg.parse_cards("2c 5d")
    rest = [bg.Card(card) for card in range(52) if card not in kept]
    counted = Counter(KINDS.of(kept + pair) for pair in combinations(rest, 2))
    certain = np.eye(len(KINDS))[KINDS.of(bg.parse_cards("2c 5d 7h 7s"))]
    expected = [counted[kind] / 1225 for kind in range(len(KINDS))]
    assert KINDS.after_draw(certain, 2) == pytest.approx(expected)


def test_position_widens_its_opening():
    hand, stacks = "3c 6d 9h Kh", [200] * 8
    assert share_of(bg.Fold, view_after(hand, "", stacks=stacks)) > 0.9
    assert share_of(bg.Raise, view_after(hand, "f f f f f", stacks=stacks)) > 0.9


def test_it_breaks_a_weak_badugi_only_against_strength():
    hand = "Ac 2d 3h Ks"
    against_a_draw = view_after(hand, "4 c d2 d0 c 2 c d2 d0 c 4 c d1")
    against_a_pat_raiser = view_after(hand, "4 6 c d0 d0 2 4 6 c d0 d0 4 c d0")
    assert choices(against_a_draw)[bg.Draw()] >= MOSTLY
    assert choices(against_a_pat_raiser)[bg.Draw("Ks")] >= MOSTLY


def test_it_snows_and_follows_through_but_not_when_nobody_can_fold():
    snows = [
        view
        for view in endings("book", "pot", 300)
        if 0 in view.draws[view.seat][-1:] and bg.evaluate(view.hand).size < 4
    ]
    assert 5 <= len(snows) <= 60
    assert sum(not view.live[1 - view.seat] for view in snows) > len(snows) / 3
    all_in = view_after("Kc Kd Qc Qd", "200 c d1", limit="none")
    assert bg.Draw() not in choices(all_in)


def test_it_catches_snows_with_its_best_three_cards():
    moves = "4 c d1 d1 c c d1 d1 c 4 c d1 d0 c 4"
    assert share_of(bg.Call, view_after("Ac 2d 3h 3s", moves)) > 0.5
    assert share_of(bg.Call, view_after("Kc Qd Qc Kd", moves)) < 0.1


def test_the_price_decides_whether_a_draw_calls():
    hand, moves = "2c 4d 7h Kh", "6 c d1 d0 c 8 c d1 d0 c"
    assert share_of(bg.Fold, view_after(hand, f"{moves} 2", limit="none")) < 0.1
    assert share_of(bg.Fold, view_after(hand, f"{moves} 90", limit="none")) > 0.9


def test_it_sizes_by_the_pot_and_goes_all_in_when_short():
    def sizes(moves, stack):
        view = view_after("Ac 2d 3h 5s", moves, limit="none", stacks=[stack, stack])
        return {action.to for action in choices(view) if isinstance(action, bg.Raise)}

    assert 8 in sizes("", 8)
    opening, into_forty = sizes("", 200), sizes("20 c d1 d0 c", 400)
    assert 4 <= min(opening) <= max(opening) <= 8
    assert 15 <= min(into_forty) <= max(into_forty) <= 60


def endings(other, limit, deals, **options):
    """The expert's last view of each deal, with the button moving."""
    bots = [ExpertBot(0, **options), load(other, 0)]
    for seed in range(deals):
        deal = bg.Deal(bg.Rules(limit=limit), [200, 200], seed=seed, duplicate=True)
        yield play_deal(deal, bots[:: (-1) ** seed]).view(seed % 2)


def test_it_learns_not_to_believe_a_snower_unless_told_not_to_adapt():
    def folds(**options):
        return sum(not view.live[view.seat] for view in endings("snower", "none", 150, **options))

    assert folds() < 0.6 * folds(adapts=False)


def test_it_stops_bluffing_a_caller():
    def bluffs(**options):
        return sum(
            isinstance(event, bg.Raised) and event.round == 4 and bg.evaluate(view.hand).size < 4
            for view in endings("caller", "pot", 150, **options)
            for event in view.events
        )

    assert bluffs() < 0.5 * bluffs(adapts=False)


def test_bets_and_draws_narrow_a_range():
    def badugis(moves):
        return ExpertPolicy().read(view_after("9c 9d Kh Ks", moves)).ranges[1, :715].sum()

    dealt = 715 * 24 / 270_725
    assert dealt < badugis("4") < 0.2
    assert badugis("4 c d2 d1") == pytest.approx(10 / 48, abs=0.04)
    assert badugis("4 c d2 d1 2 4") > 1.3 * badugis("4 c d2 d1")
    assert 0.5 < badugis("4 c d2 d0") < 0.99  # some are snows


def test_its_weights_are_frozen():
    """It is the yardstick for other bots, so a change here would falsify their figures."""
    weights = [np.rint(100 * each.weights).astype("<i8") for each in style.tuned_styles().values()]
    assert sha256(np.array(weights).tobytes()).hexdigest()[:16] == "a9861c1efca8fdaa"
