"""How often each kind of hand takes each action."""

from math import exp, log

import numpy as np

from badugi.bots.expert.kinds import IS_BADUGI, KINDS, MAY_DRAW, Vector
from badugi.bots.expert.spot import Spot
from badugi.bots.expert.style import Dials
from badugi.bots.maniac import pot_raise
from badugi.cards import HAND_SIZE
from badugi.game.rules import ROUNDS

FOLD, CALL, RAISE = range(3)
PAT = 0

_OPENS = (0.75, 0.38, 0.28, 0.22, 0.18, 0.15, 0.13)  # of all hands, with 1 to 7 players behind
_SIZES = (0.8, 0.8, 0.8, 0.7)  # of the pot, by round
_COMMITTED = 0.4  # a bet of this share of what is left might as well be all of it
_LARGEST_READ = 50  # pots: a larger bet tells no more than this one
_BLUR = 0.025  # hands this near in equity to a threshold mix their play
_NEVER, _ALWAYS = np.zeros(KINDS), np.ones(KINDS)
_COUNTS = np.arange(HAND_SIZE + 1)[:, None]


def chances(spot: Spot, dials: Dials, to: int) -> Vector:
    """A column for each kind. The rows are FOLD, CALL and RAISE to `to`, or draws of 0 to 4."""
    if spot.view.drawing:
        return _draws(spot, dials)
    bet = spot.view.bets[spot.seat] + spot.options.call
    size = min(min(to - bet, spot.behind) / spot.pot, _LARGEST_READ)
    if spot.is_unopened and to:
        raises, stays = _opening(spot, dials, size)
    else:
        raises = _raises(spot, dials, size) if to else _NEVER
        stays = _stays(spot, dials) if spot.options.call else _ALWAYS
    return np.array(((1 - raises) * (1 - stays), (1 - raises) * stays, raises))


def raise_size(spot: Spot) -> int:
    """One size for the whole range, so that it gives nothing away. 0 if no raise is allowed."""
    view, allowed = spot.view, spot.options.raise_to
    if not allowed:
        return 0
    to = pot_raise(view, _SIZES[view.round - 1])
    bet = view.bets[spot.seat] + spot.options.call
    if to - bet >= _COMMITTED * spot.behind:
        return min(max(bet + spot.behind, allowed[0]), allowed[-1])
    return to


def _opening(spot: Spot, dials: Dials, size: float) -> tuple[Vector, Vector]:
    """Which hands raise when nobody is in yet, and which of the others stay."""
    behind = len(spot.waiting)
    usual = _OPENS[behind - 1] / max(1, size) ** 0.4
    share = _chance(log(usual / (1 - usual)) + 0.3 * dials.open)
    if not spot.options.call:  # a live post
        stays = _ALWAYS
    elif behind == 1:
        stays = spot.best(share + (1 - share) * _chance(0.5 * dials.complete))
    else:  # we all but never limp, but must know what it means when others do
        stays = spot.best(2 * share + 0.1) / 1000
    # The small blind calls with some good hands too, or its calls would be raised at will.
    return spot.best(share) * (0.88 if behind == 1 else 1), stays


def _raises(spot: Spot, dials: Dials, size: float) -> Vector:
    """Value bets, and as many bluffs as keep a caller guessing."""
    round, is_raise = spot.view.round, spot.cues.facing_bet
    # The larger the bet, the better the hands that call it. That matters less to a first bet
    # with draws to come, which also gains when they fold.
    callers = 1 / (1 + (size if is_raise or round == ROUNDS else size / 3))
    callers *= 1 - 0.06 * (round - 1) * is_raise
    needed = spot.even_share + (1 - callers) * (spot.even_share / 2) ** 0.5
    eagerness = 2 * callers * np.where(IS_BADUGI, dials.raise_badugi, dials.raise_draw)
    raises = _logistic((spot.equity - needed) / _BLUR + 1.5 * eagerness)

    if spot.may_bluff:
        # With this many, a call in the last round just breaks even.
        ratio = size / (1 + size) * exp(0.5 * dials.bluff) / len(spot.rivals) ** 2
        ratio /= max(1, size) ** 0.5  # though few people bluff that often with an overbet
        share = float(spot.weights @ raises)
        # First the next best hands, which have three draws; later the worst, which can snow.
        bluffs = spot.best(share * (1 + ratio)) if round == 1 else spot.worst(share * ratio)
        raises = np.maximum(raises, bluffs)

    if not spot.is_last and not spot.options.call:  # check to the stronger range, to raise it
        return raises * _chance(1 + 3 * spot.cues.stronger_range + dials.play_fast)
    return raises if round == ROUNDS else raises * _chance(2.5 + dials.play_fast)


def _stays(spot: Spot, dials: Dials) -> Vector:
    """Call on the odds, and somewhat wider where that alone would let any bluff succeed."""
    view, call = spot.view, spot.options.call
    odds = spot.worth * (spot.pot / call)
    looseness = np.where(IS_BADUGI, dials.call_badugi, dials.call_draw)
    stays = _logistic(12 * (odds * np.exp(0.15 * looseness) - 1))

    if len(spot.rivals) == 1 and not spot.waiting:
        enough, share = 1 - spot.risked / (spot.pot - call), float(spot.weights @ stays)
        if view.round == 1:  # any four cards have chances, so nothing less will do
            wanted = min(1.25 * enough, 0.9)
        else:
            wanted = share + _chance(dials.defend - 0.5) * (enough - share)
        if share < wanted:
            return np.maximum(stays, spot.best(wanted) * (odds > 0.3))
    return stays


def _draws(spot: Spot, dials: Dials) -> Vector:
    """The draw that is worth most, which may break a badugi, and some snows by the worst hands."""
    worth = spot.worth_by_draw + 1e-3 * spot.equity_by_draw
    if spot.behind:  # a draw tells the others something, and so costs more than the odds say
        worth = worth * np.exp(-0.04 * dials.keep_more * np.maximum(_COUNTS - 1, 0))
        worth[0] *= exp(0.08 * dials.stay_pat)
    draws: Vector = np.equal(np.where(MAY_DRAW, worth, -1).argmax(axis=0), _COUNTS) * 1.0
    if not spot.may_bluff or not spot.behind:
        return draws

    ratio = 0.18 * exp(0.5 * dials.snow) / len(spot.rivals) ** 2
    if spot.cues.rival_pat:
        ratio /= 4  # a pat hand seldom folds
    elif spot.cues.own_pat:
        ratio *= 3  # a story that has been begun is cheap to finish
    snows = spot.worst(ratio * float(spot.weights @ draws[0])) * ~IS_BADUGI
    draws *= 1 - snows
    draws[0] += snows
    return draws


def _chance(log_odds: float) -> float:
    return 1 / (1 + exp(-log_odds))


def _logistic(log_odds: Vector) -> Vector:
    chances: Vector = 1 / (1 + np.exp(-log_odds))
    return chances
