from random import Random

import numpy as np
import pytest

import badugi as bg
from badugi.game.replaying import RecordedDeal
from badugi.solver import look_up
from badugi.solver.lines import TreePosition, line_of
from badugi.solver.subgame import Subgame, why_unsolvable
from badugi.solver.tree import FOLD_NODE, TRANSITION_NODE, tree_from
from tests.game.play import any_action, play

NUTS, CATCHER, AIR = 0, 700, 900
ANY_HAND = np.ones((2, 1092))


def turn_after(script, stacks=(200, 200), **rules):
    deal = play(RecordedDeal(bg.Rules(**rules), stacks), script)
    return deal.view(deal.actor)


def solved(view, ranges, iterations):
    subgame = Subgame(view, ranges)
    for _ in range(iterations):
        subgame.learn()
    return subgame


def test_the_tree_pays_what_the_referee_pays():
    """With dead money, antes, side pots and short all-ins, from any turn of a round or a draw."""
    ends = []
    for seed in range(150):
        random = Random(seed)
        rules = bg.Rules(ante=seed % 2, cap=2)
        deal = bg.Deal(rules, [random.randint(3, 40) for _ in range(3)], seed=seed)
        while not deal.over and (why_unsolvable(deal.view(None)) or random.random() < 0.75):
            deal.apply(any_action(deal, random))
        if deal.over:
            continue
        root, public = deal.view(None), RecordedDeal(rules, deal.view(None).started.stacks)
        for move in root.moves:
            public.make(move)
        [node] = [start] = tree_from(public, (3, 2, 2), [1] * 4)
        while not deal.over:
            action, options = any_action(deal, random), deal.options
            gives_up = action == bg.Fold() or (options.call and random.random() < 0.3)
            deal.apply(options.check_or_fold if gives_up else action)
        for word in line_of(deal.view(None))[len(root.moves) :]:
            node = node.children[TreePosition((), node).index_of(word)]
            node = node.children[0] if node.kind == TRANSITION_NODE else node

        seats = [seat for seat in range(3) if root.live[seat]]
        if node.kind == FOLD_NODE:
            first_wins = 1 if node.seat else -1
        else:
            first, second = (bg.evaluate(deal.view(seat).hand).place for seat in seats)
            first_wins = np.sign(second - first)
        gains = [(deal.stacks[seat] - root.stacks[seat]) / 2 for seat in seats]
        won = first_wins * node.stake
        assert not node.children
        assert gains == [start.paid[0] + won, start.paid[1] - won] or not first_wins
        ends.append((node.kind, start.paid[0] == start.paid[1]))
    assert len(set(ends)) == 4, "folds and showdowns, from even bets and uneven ones"


def test_a_last_bet_of_nuts_or_air_is_solved_as_the_textbook_has_it():
    """The small blind has folded, and one bet of 1.5 big blinds is left, into a pot of 4.5."""
    view = turn_after("r f c d0 d0 c c d0 d0 c c d0 d0", (200, 7, 7))
    pot, bet, ranges = 4.5, 1.5, np.zeros((2, 1092))
    ranges[0, [NUTS, AIR]], ranges[1, CATCHER] = (0.3, 0.7), 1
    subgame = solved(view, ranges, 400)
    first, second = subgame.after(()), subgame.after(("bet",))
    bluffs = 0.3 * bet / (pot + bet)
    assert first.mix[[NUTS, AIR], 1] == pytest.approx([1, bluffs / 0.7], abs=0.01)
    assert second.node.actions == ("fold", "call")
    assert second.mix[CATCHER, 1] == pytest.approx(pot / (pot + bet), abs=0.01)
    assert ranges[0] @ first.values.max(axis=1) == pytest.approx((0.3 + bluffs) * pot, abs=0.01)
    assert second.values[CATCHER] == pytest.approx([0, 0], abs=0.03)
    assert subgame.exploitability() < 0.005 < solved(view, ranges, 2).exploitability()


@pytest.mark.slow
@pytest.mark.parametrize(
    "script",
    ["r c d1 d1 c r c d1 d1", "r c d2 d1 c r c d1", "r c d2 d1 c r"],
)
def test_from_the_shipped_ranges_it_finds_the_shipped_value(script):
    spot = look_up(view := turn_after(script))
    subgame = solved(view, spot.ranges, 80)
    held = spot.ranges[spot.seat]
    value = held @ subgame.after(()).values.max(axis=1)
    assert subgame.exploitability() < 0.01 * spot.pot
    assert value == pytest.approx(held @ spot.values.max(axis=1), abs=0.01 * spot.pot)


@pytest.mark.parametrize(
    ("view", "reason"),
    [
        (turn_after("r c d1"), "once the first draw is over"),
        (turn_after("r c c d1 d1 d1", [200] * 3), "two players are left, and 3 are"),
        (turn_after("r c d1 d1", limit="pot"), "Only fixed limit"),
        (turn_after("r c d1 d1 r f"), "is over"),
        (turn_after("r c d1 d1", cap=6), r"has \d+ million numbers, and the most is 30 million"),
        (turn_after("r c d1 d1", cap=1000), "at most 8 bets"),
    ],
)
def test_what_cannot_be_solved_is_refused(view, reason):
    with pytest.raises(bg.BadugiError, match=reason):
        Subgame(view, ANY_HAND)
