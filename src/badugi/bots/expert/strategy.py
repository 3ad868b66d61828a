"""How often each kind of hand takes each action."""

from math import exp, log

import numpy as np

from badugi.bots.expert.hand_kinds import IS_BADUGI, KINDS
from badugi.bots.expert.situation import Situation
from badugi.bots.expert.style import Dials
from badugi.cards import HAND_SIZE
from badugi.game.rules import ROUNDS
from badugi.hands.draws import Floats

PAT = 0

_OPENS = (0.75, 0.38, 0.28, 0.22, 0.18, 0.15, 0.13)  # of all hands, with 1 to 7 players behind
_SIZES = (0.8, 0.8, 0.8, 0.7)  # of the pot, by round
_COMMITTED = 0.4  # a bet of this share of what is left might as well be all of it
_LARGEST_READ = 50  # pots: a larger bet tells no more than this one
_BLUR = 0.025  # hands this near in equity to a threshold mix their play
_NEVER, _ALWAYS = np.zeros(len(KINDS)), np.ones(len(KINDS))
_COUNTS = np.arange(HAND_SIZE + 1)[:, None]


def chances(situation: Situation, dials: Dials, to: int) -> Floats:
    """A column for each kind. Rows go by `MoveKind`, raising to `to`, or by the size of draw."""
    if situation.view.drawing:
        return _draws(situation, dials)
    bet = situation.view.bets[situation.seat] + situation.options.call
    size = min(min(to - bet, situation.behind) / situation.pot, _LARGEST_READ)
    if situation.is_unopened and to:
        raises, stays = _opening(situation, dials, size)
    else:
        raises = _raises(situation, dials, size) if to else _NEVER
        stays = _stays(situation, dials) if situation.options.call else _ALWAYS
    return np.array(((1 - raises) * (1 - stays), (1 - raises) * stays, raises))


def raise_size(situation: Situation) -> int:
    """One size for the whole range, so that it gives nothing away. 0 if no raise is allowed."""
    view, options = situation.view, situation.options
    if not options.raise_to:
        return 0
    # To the nearest chip, where `pot_raise` rounds down: the style was tuned with these sizes.
    to = options.raise_by(round(_SIZES[view.round - 1] * options.pot))
    is_committed = to - options.bet >= _COMMITTED * situation.behind
    return options.raise_by(situation.behind) if is_committed else to


def _opening(situation: Situation, dials: Dials, size: float) -> tuple[Floats, Floats]:
    """Which hands raise when nobody is in yet, and which of the others stay."""
    behind = len(situation.waiting)
    usual = _OPENS[behind - 1] / max(1, size) ** 0.4
    share = _chance(log(usual / (1 - usual)) + 0.3 * dials.open)
    if not situation.options.call:  # a live post
        stays = _ALWAYS
    elif behind == 1:
        stays = situation.best(share + (1 - share) * _chance(0.5 * dials.complete))
    else:  # we all but never limp, but must know what it means when others do
        stays = situation.best(2 * share + 0.1) / 1000
    # The small blind calls with some good hands too, or its calls would be raised at will.
    return situation.best(share) * (0.88 if behind == 1 else 1), stays


def _raises(situation: Situation, dials: Dials, size: float) -> Floats:
    """Value bets, and as many bluffs as keep a caller guessing."""
    round, is_raise = situation.view.round, situation.cues.facing_bet
    # The larger the bet, the better the hands that call it. That matters less to a first bet
    # with draws to come, which also gains when they fold.
    callers = 1 / (1 + (size if is_raise or round == ROUNDS else size / 3))
    callers *= 1 - 0.06 * (round - 1) * is_raise
    needed = situation.even_share + (1 - callers) * (situation.even_share / 2) ** 0.5
    eagerness = 2 * callers * np.where(IS_BADUGI, dials.raise_badugi, dials.raise_draw)
    raises = _logistic((situation.equity - needed) / _BLUR + 1.5 * eagerness)

    if situation.may_bluff:
        # With this many, a call in the last round just breaks even.
        ratio = size / (1 + size) * exp(0.5 * dials.bluff) / len(situation.rivals) ** 2
        ratio /= max(1, size) ** 0.5  # though few people bluff that often with an overbet
        share = float(situation.weights @ raises)
        # First the next best hands, which have three draws; later the worst, which can snow.
        bluffs = (
            situation.best(share * (1 + ratio)) if round == 1 else situation.worst(share * ratio)
        )
        raises = np.maximum(raises, bluffs)

    if (
        not situation.is_last and not situation.options.call
    ):  # check to the stronger range, to raise it
        return raises * _chance(1 + 3 * situation.cues.stronger_range + dials.play_fast)
    return raises if round == ROUNDS else raises * _chance(2.5 + dials.play_fast)


def _stays(situation: Situation, dials: Dials) -> Floats:
    """Call on the odds, and somewhat wider where that alone would let any bluff succeed."""
    view, call = situation.view, situation.options.call
    odds = situation.worth * (situation.pot / call)
    looseness = np.where(IS_BADUGI, dials.call_badugi, dials.call_draw)
    stays = _logistic(12 * (odds * np.exp(0.15 * looseness) - 1))

    if len(situation.rivals) == 1 and not situation.waiting:
        enough, share = (
            1 - situation.risked / (situation.pot - call),
            float(situation.weights @ stays),
        )
        if view.round == 1:  # any four cards have chances, so nothing less will do
            wanted = min(1.25 * enough, 0.9)
        else:
            wanted = share + _chance(dials.defend - 0.5) * (enough - share)
        if share < wanted:
            return np.maximum(stays, situation.best(wanted) * (odds > 0.3))
    return stays


def _draws(situation: Situation, dials: Dials) -> Floats:
    """The draw that is worth most, which may break a badugi, and some snows by the worst hands."""
    worth = situation.worth_by_draw + 1e-3 * situation.equity_by_draw
    if situation.behind:  # a draw tells the others something, and so costs more than the odds say
        worth = worth * np.exp(-0.04 * dials.keep_more * np.maximum(_COUNTS - 1, 0))
        worth[0] *= exp(0.08 * dials.stay_pat)
    draws: Floats = np.equal(np.where(KINDS.may_draw, worth, -1).argmax(axis=0), _COUNTS) * 1.0
    if not situation.may_bluff or not situation.behind:
        return draws

    ratio = 0.18 * exp(0.5 * dials.snow) / len(situation.rivals) ** 2
    if situation.cues.rival_pat:
        ratio /= 4  # a pat hand seldom folds
    elif situation.cues.own_pat:
        ratio *= 3  # a story that has been begun is cheap to finish
    snows = situation.worst(ratio * float(situation.weights @ draws[0])) * ~IS_BADUGI
    draws *= 1 - snows
    draws[0] += snows
    return draws


def _chance(log_odds: float) -> float:
    return 1 / (1 + exp(-log_odds))


def _logistic(log_odds: Floats) -> Floats:
    chances: Floats = 1 / (1 + np.exp(-log_odds))
    return chances
