"""Playing a choice out in many samples, with `expert` in every seat from then on.

Samples in which everyone has done the same so far travel together, so the referee and the expert
are asked once for each line of play, and not once for each sample.
"""

from dataclasses import dataclass

import numpy as np

from badugi.bots.expert.hand_kinds import IS_BADUGI, KINDS, USUAL_COUNTS
from badugi.bots.expert.range_reading import RangeReading, read
from badugi.coach.draw_luck import DrawLuck
from badugi.coach.sampled_deals import Ints, SampledDeals
from badugi.game.actions import Action, Draw
from badugi.game.moves import FOLD, Move, move_of
from badugi.game.view import View
from badugi.hands.draws import Floats
from badugi.hands.masks import mask_of
from badugi.policy.public_deal import without_cards

BLUFF = 0.8  # of an even share of the pot: to bet with less is to bluff
_SAMPLES_A_STEP = 300  # carrying this many through a turn takes as long as the expert's thought


@dataclass(frozen=True)
class RolloutResult:
    gains: Floats
    """By sample: the big blinds won from here on, less the luck of the draws."""
    work: float
    """In turns of the expert. It stands for time, and is the same on every machine."""


def without_new_bluffs(reading: RangeReading) -> Floats:
    """The expert's strategy, less the bluffs and snows that it would begin.

    Opponents in a rollout believe those however often they are tried, so with them any junk would
    seem worth playing. Against sound play they only break even, so little is lost without them.
    """
    situation, view = reading.situation, reading.situation.view
    follows_through = view.draws[situation.seat][-1:] == (0,) and not situation.options.call
    if follows_through or (view.round == 1 and not view.drawing):
        return reading.chances
    chances = reading.chances.copy()
    if view.drawing:
        snows = chances[0] * ~IS_BADUGI
        chances[0] -= snows
        chances[USUAL_COUNTS[view.draws_left], np.arange(len(snows))] += snows
    else:
        folds, stays, raises = chances
        bluffs = raises * (situation.equity < BLUFF * situation.even_share)
        call = situation.options.call
        calls = bluffs * (situation.worth * situation.pot >= call) if call else bluffs
        raises -= bluffs
        stays += calls
        folds += bluffs - calls
    return chances


def play_out(view: View, action: Action, samples: SampledDeals) -> RolloutResult:
    """What the seat wins in each sample after this action. The samples are left as they end."""
    seat, stacks, work = view.own_seat, np.zeros(len(samples.all)), 0.0
    luck = DrawLuck(seat, samples)
    if isinstance(action, Draw):
        luck.draw(view, samples.all, len(action.cards), mask_of(view.hand) ^ mask_of(action.cards))

    waiting = [(without_cards(view), read(view), move_of(action), samples.all)]
    while waiting:
        deal, reading, move, at = waiting.pop()
        if move == FOLD and deal.actor == seat:
            stacks[at] = deal.stacks[seat]
            continue
        deal.make(move)
        if deal.phase in ("showdown", "over"):
            stacks[at] = _final_stacks(deal.view(None), seat, samples, at)
            continue
        reading = reading.after(move)
        work += 1 + len(at) / _SAMPLES_A_STEP
        (first, those), *others = _turn(reading, seat, samples, luck, at)
        waiting += [(deal.copy(), reading, move, at) for move, at in others]
        waiting.append((deal, reading, first, those))
    return RolloutResult((stacks - view.stacks[seat] - luck.chips) / view.rules.big_blind, work)


def _turn(
    reading: RangeReading, own: int, samples: SampledDeals, luck: DrawLuck, at: Ints
) -> list[tuple[Move, Ints]]:
    """Let the actor move in each sample, and give each move with the samples that made it."""
    view, actor = reading.situation.view, reading.actor
    dice = samples.dice(actor, view.round, view.drawing, max(view.bets))[at]
    chances = without_new_bluffs(reading) if actor == own else reading.chances
    totals = chances[:, KINDS.of_hand[samples.hands[actor][at]]].cumsum(axis=0)
    rows = (totals <= dice * totals[-1]).sum(axis=0)
    made = set(rows.tolist())
    groups = [(row, at if len(made) == 1 else at[rows == row]) for row in sorted(made)]
    if view.drawing:
        for count, those in groups:
            luck.draw(view, those, count)
    return [(reading.move_in(row), those) for row, those in groups]


def _final_stacks(end: View, seat: int, samples: SampledDeals, at: Ints) -> Floats | int:
    if end.over:
        return end.stacks[seat]
    pots = [pot for pot in end.pots if seat in pot.seats]
    return end.stacks[seat] + sum(pot.chips * samples.share(at, seat, pot.seats) for pot in pots)
