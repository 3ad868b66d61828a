"""How often each kind of hand takes each action."""

from typing import NamedTuple

import numpy as np

from badugi.bots.expert.kinds import IS_BADUGI, KINDS, MAY_DRAW, Vector
from badugi.bots.expert.spot import Spot
from badugi.bots.maniac import pot_raise
from badugi.cards import HAND_SIZE
from badugi.game.rules import ROUNDS

_NEVER = np.zeros(KINDS)
_COUNTS = np.arange(HAND_SIZE + 1)[:, None]
_COMMITTED = 0.4  # a bet of this share of what is left might as well be all of it
_LARGEST_READ = 4  # pots: a larger bet tells no more than this one
_BLUR = 0.02  # hands this near in equity to a threshold mix their play
_RISK_PER_WAITING = 0.03  # that a player who has yet to act wakes up with a better hand


class Bets(NamedTuple):
    """By kind: the chance of betting or raising, and of checking or calling. The rest fold."""

    raises: Vector
    calls: Vector


def raise_size(spot: Spot) -> int:
    """One size for the whole range, so that it gives nothing away. 0 if no raise is allowed."""
    view, allowed = spot.view, spot.options.raise_to
    if not allowed:
        return 0
    to = pot_raise(view, spot.style.sizes[view.round - 1])
    bet = view.bets[spot.seat] + spot.options.call
    if to - bet >= _COMMITTED * spot.behind:
        return min(max(bet + spot.behind, allowed[0]), allowed[-1])
    return to


def bets(spot: Spot, to: int) -> Bets:
    """The play of each kind, when a raise would go to `to`."""
    bet = spot.view.bets[spot.seat] + spot.options.call
    size = min(min(to - bet, spot.behind) / spot.pot, _LARGEST_READ)
    if spot.is_unopened:
        return _opening(spot, size)
    raises = _raises(spot, size) if to else _NEVER
    return Bets(raises, (1 - raises) * _stays(spot) if spot.options.call else 1 - raises)


def _opening(spot: Spot, size: float) -> Bets:
    style, behind = spot.style, len(spot.waiting)
    share = style.opens[behind - 1]
    if len(spot.view.live) > 2 and behind == 1:
        share *= 0.75  # a small blind that is not the button acts first ever after
    share /= max(1, size) ** 0.5
    raises = spot.best(share, spot.worth) if spot.options.raise_to else _NEVER
    completes = style.completes if behind == 1 else 0
    return Bets(raises, spot.best(share + completes, spot.worth) - raises)


def _raises(spot: Spot, size: float) -> Vector:
    """Value bets, and as many bluffs as keep a caller guessing."""
    style, round, equity = spot.style, spot.view.round, spot.equity
    is_raise = max(spot.view.bets) > (spot.view.rules.big_blind if round == 1 else 0)
    edge = (style.raise_edge if is_raise else style.bet_edge)[round - 1]
    # The larger the bet, the better the hands that call it. That matters less to a first bet
    # with draws to come, which also gains when they fold.
    callers = 1 / (1 + (size if is_raise or round == ROUNDS else size / 3))
    margin = (1 - (1 - edge) * callers) * spot.even_share**0.5 * 0.5**0.5
    needed = spot.even_share + margin + _RISK_PER_WAITING / 2 * len(spot.waiting)
    value = 1 / (1 + np.exp((needed - equity) / _BLUR))

    if spot.may_bluff:
        ratio = style.bluffs[round - 1] * size / (1 + size) / len(spot.rivals) ** 2
        share = float(spot.weights @ value)
        if round == 1:  # the next best hands, which have most to gain from three draws
            bluffs = spot.best(share * (1 + ratio), spot.worth)
        else:  # the worst, which have nothing to lose by snowing
            bluffs = spot.best(share * ratio, -equity)
        value = np.maximum(value, bluffs)

    if round > 1 and not is_raise and not spot.is_last:
        deficit = 1 - float(spot.weights @ equity) / spot.even_share
        return value * (1 - style.trap * min(max(0.3 + 4 * deficit, 0.05), 1))
    return value


def _stays(spot: Spot) -> Vector:
    """Call on the odds, and somewhat wider where that alone would let any bluff succeed."""
    style, view, call = spot.style, spot.view, spot.options.call
    price = call / spot.pot
    needed = price * (1 + style.call_edge[view.round - 1])
    needed *= 1 + _RISK_PER_WAITING * len(spot.waiting)
    if view.draws_left and spot.behind:
        needed *= 1 - style.position if spot.is_last else 1 + style.position
    odds = spot.worth / needed
    stays: Vector = 1 / (1 + np.exp(np.minimum((1 - odds) * 15, 50)))

    if len(spot.rivals) == 1 and not spot.waiting:
        enough = 1 - (view.bets[spot.seat] + call) / (spot.pot - call)
        share = float(spot.weights @ stays)
        if share < enough:
            wider = spot.best(share + style.defence[view.round - 1] * (enough - share), odds)
            stays = np.maximum(stays, wider * (odds > 0.3))
    return stays


def draws(spot: Spot) -> Vector:
    """By count and kind: the chance of taking that many cards."""
    style, view = spot.style, spot.view
    worth = np.where(MAY_DRAW, spot.worth_by_draw, -1)
    if spot.behind:
        worth[0] *= 1 + style.pat_bonus
    chances = (worth.argmax(axis=0) == _COUNTS).astype(np.float64)
    if not spot.may_bluff or not spot.behind:
        return chances

    ratio = style.snows[view.round - 1] / len(spot.rivals) ** 2
    if any(view.draws[seat][-1:] == (0,) for seat in spot.rivals):
        ratio /= 5  # a pat hand seldom folds
    elif view.draws[spot.seat][-1:] == (0,):
        ratio *= 3  # a story that has been begun is cheap to finish
    weakest_first = np.where(IS_BADUGI, -np.inf, -spot.worth)
    snows = spot.best(ratio * float(spot.weights @ chances[0]), weakest_first) * ~IS_BADUGI
    chances *= 1 - snows
    chances[0] += snows
    return chances
