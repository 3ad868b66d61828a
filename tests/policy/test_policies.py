"""What every policy must do, checked against the referee and against the bot that plays it."""

from collections import Counter

import numpy as np
import pytest

from badugi import Deal, Rules, evaluate
from badugi.bots import load
from badugi.bots.expert.policy import ExpertPolicy
from badugi.bots.solver_policy import SolverPolicy
from badugi.game.moves import MoveKind, move_of
from badugi.policy.public_deal import without_cards

TABLES = {
    "solver": (SolverPolicy(), Rules(limit="fixed"), [200, 200]),
    "expert": (ExpertPolicy(), Rules(limit="pot"), [200, 30, 90]),
}


def turns(name, deals, players):
    """Each turn of some deals, as the deal itself, played by the bots of these names in turn."""
    _, rules, stacks = TABLES[name]
    for seed in range(deals):
        deal, bot = Deal(rules, stacks, seed=seed), load(players[seed % len(players)], seed)
        while not deal.over:
            yield deal
            deal.apply(bot.act(deal.view(deal.actor)))


@pytest.mark.parametrize("name", TABLES)
def test_an_outlook_is_legal_sums_to_one_and_is_the_same_for_every_viewer(name):
    policy = TABLES[name][0]
    for deal in turns(name, 6, [name, "random", "caller"]):
        outlook = policy.read(deal.view(None))
        assert outlook.mix.shape == (1092, len(outlook.moves))
        assert outlook.ranges.shape == (len(deal.stacks), 1092)
        for chances in (outlook.mix, outlook.ranges):
            assert chances.min() >= 0
            assert np.allclose(chances.sum(axis=1), 1, atol=1e-4)
        for move in outlook.moves:
            without_cards(deal.view(None)).make(move)
        own = policy.read(deal.view(deal.actor))
        assert own.moves == outlook.moves
        assert (own.mix == outlook.mix).all()
        assert (own.ranges == outlook.ranges).all()
    assert policy.read(deal.view(None)) is None  # the deal is over


@pytest.mark.parametrize("name", TABLES)
def test_the_bot_plays_its_policys_mix(name):
    policy, bot, tries = TABLES[name][0], load(name, 1), 100
    for deal in turns(name, 5, [name, "caller"]):
        view = deal.view(deal.actor)
        outlook = policy.read(view)
        made = Counter(move_of(bot.act(view)) for _ in range(tries))
        assert set(made) <= set(outlook.moves)
        shares = [made[move] / tries for move in outlook.moves]
        assert shares == pytest.approx(outlook.mix[evaluate(view.hand).place - 1], abs=0.2)


def test_the_solver_has_no_outlook_where_it_does_not_apply():
    assert SolverPolicy().read(Deal(Rules(limit="pot"), [200, 200]).view(None)) is None
    short = Deal(Rules(limit="fixed"), [200, 2])  # only the button's options show the all-in call
    assert SolverPolicy().read(short.view(None)) is None


def test_chances_by_kind_add_up_every_amount():
    deal = next(deal for deal in turns("expert", 1, ["caller"]) if deal.phase == "drawing")
    outlook = ExpertPolicy().read(deal.view(None))
    assert np.allclose(outlook.chances(MoveKind.DRAW), 1)
    assert not outlook.chances(MoveKind.FOLD).any()
