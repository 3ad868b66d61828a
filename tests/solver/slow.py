"""A plain best response. It asks the referee at every step, and the strategy as the bot does."""

from functools import cache

import numpy as np

import badugi as bg
from badugi.ranking import STRENGTHS
from badugi.solver.lines import follow, line_of
from badugi.solver.model import draw_odds32

PLACES = np.arange(len(STRENGTHS))
BEATS = np.sign(PLACES[None, :] - PLACES[:, None]).astype(np.float32)
DEALT = draw_odds32((), 4)


@cache
def drawing(count, or_more=False):
    """From each strength to each strength."""
    if not count:
        return np.eye(len(STRENGTHS), dtype=np.float32)
    kept = [tuple(sorted(strength.ranks)[: 4 - count]) for strength in STRENGTHS]
    return np.array([draw_odds32(ranks, 4 - len(ranks) if or_more else count) for ranks in kept])


def new_deal(strategy):
    return bg.Deal(bg.Rules(cap=strategy.shape.cap), [200, 200], seed=0)


def after(deal, word):
    deal, view = deal.copy(), deal.view(deal.actor)
    if view.drawing:
        deal.apply(bg.Draw(view.hand[: 0 if word == "pat" else int(word[-1])]))
    elif word in ("bet", "raise"):
        deal.apply(bg.Raise(view.options.raise_to[0]))
    else:
        deal.apply(bg.Fold() if word == "fold" else view.options.check_or_call)
    return deal


def values(strategy, hero, deal, reach):
    """Each hand's net result in big blinds, summed over the opponent's reach."""
    view = deal.view(None)
    if not reach.any():
        return np.zeros_like(reach)
    if deal.over and all(view.live):
        return sum(won.chips for won in view.wins) / 4 * (BEATS @ reach)
    if deal.over:
        return np.full_like(reach, deal.payoffs[hero] / 2 * reach.sum())
    if deal.actor == hero:
        return np.max(options(strategy, deal, reach), axis=0)
    position = follow(strategy.shape.parts, line_of(view))[-1]
    words, total = position.node.actions, 0
    for number, word in enumerate(words):
        theirs = reach * strategy.mixes(position)[:, number].astype(np.float32)
        if view.drawing:
            theirs = theirs @ drawing(number, or_more=word == words[-1])
        total = total + values(strategy, hero, after(deal, word), theirs)
    return total


def options(strategy, deal, reach):
    """The values of each of the actor's bets, or of drawing 0 to 4 cards."""
    words = follow(strategy.shape.parts, line_of(deal.view(None)))[-1].node.actions
    below = [values(strategy, deal.actor, after(deal, word), reach) for word in words]
    if not deal.options.drawing:
        return below
    return [drawing(count) @ below[min(count, len(words) - 1)] for count in range(5)]


def best_response(strategy, hero):
    return float(DEALT @ values(strategy, hero, new_deal(strategy), DEALT))
