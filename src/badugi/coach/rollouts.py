"""Playing a choice out in many worlds, with `expert` in every seat from then on.

Worlds in which everyone has done the same so far travel together, so the referee and the expert
are asked once for each line of play, and not once for each world.
"""

from dataclasses import dataclass

import numpy as np

from badugi.bots.expert.kinds import IS_BADUGI, USUAL_COUNTS, Vector
from badugi.bots.expert.reading import Reading, move_of, read
from badugi.coach.luck import Luck
from badugi.coach.worlds import KINDS, Ints, Worlds, mask_of
from badugi.game.actions import Action, Draw, Fold, Raise
from badugi.game.replaying import RecordedDeal
from badugi.game.view import View

FOLD = -1
BLUFF = 0.8  # of an even share of the pot: to bet with less is to bluff
_WORLDS_A_STEP = 300  # carrying this many through a turn takes as long as the expert's thought


@dataclass(frozen=True)
class Played:
    gains: Vector
    """By world: the big blinds won from here on, less the luck of the draws."""
    work: float
    """In turns of the expert. It stands for time, and is the same on every machine."""


def move_for(action: Action) -> int:
    """The public part of an action, as the expert's readings take it."""
    if isinstance(action, Draw):
        return len(action.cards)
    return action.to if isinstance(action, Raise) else FOLD if isinstance(action, Fold) else 0


def make_move(deal: RecordedDeal, move: int) -> None:
    assert deal.options is not None
    if deal.options.drawing:
        deal.draw(move)
    else:
        deal.apply(Fold() if move == FOLD else Raise(move) if move else deal.options.check_or_call)


def without_cards(view: View) -> RecordedDeal:
    started = view.started
    deal = RecordedDeal(started.rules, started.stacks, posts=started.posts)
    for move in map(move_of, view.events):
        if move is not None:
            make_move(deal, move)
    return deal


def sincere(reading: Reading) -> Vector:
    """The expert's strategy, less the bluffs and snows that it would begin.

    Opponents in a rollout believe those however often they are tried, so with them any junk would
    seem worth playing. Against sound play they only break even, so little is lost without them.
    """
    spot, view = reading.spot, reading.spot.view
    follows_through = view.draws[spot.seat][-1:] == (0,) and not spot.options.call
    if follows_through or (view.round == 1 and not view.drawing):
        return reading.chances
    chances = reading.chances.copy()
    if view.drawing:
        snows = chances[0] * ~IS_BADUGI
        chances[0] -= snows
        chances[USUAL_COUNTS[view.draws_left], np.arange(len(snows))] += snows
    else:
        folds, stays, raises = chances
        bluffs = raises * (spot.equity < BLUFF * spot.even_share)
        calls = (
            bluffs * (spot.worth * spot.pot >= spot.options.call) if spot.options.call else bluffs
        )
        raises -= bluffs
        stays += calls
        folds += bluffs - calls
    return chances


def play_out(view: View, action: Action, worlds: Worlds) -> Played:
    """The worlds are left as they end."""
    assert view.seat is not None
    seat, stacks, work = view.seat, np.zeros(len(worlds.all)), 0.0
    luck = Luck(seat, worlds)
    if isinstance(action, Draw):
        luck.draw(view, worlds.all, len(action.cards), mask_of(view.hand) ^ mask_of(action.cards))

    waiting = [(without_cards(view), read(view), move_for(action), worlds.all)]
    while waiting:
        deal, reading, move, at = waiting.pop()
        if move == FOLD and deal.actor == seat:
            stacks[at] = deal.stacks[seat]
            continue
        make_move(deal, move)
        if deal.options is None:
            stacks[at] = _final_stacks(deal.view(None), seat, worlds, at)
            continue
        reading = reading.after(move)
        work += 1 + len(at) / _WORLDS_A_STEP
        (first, those), *others = _turn(reading, seat, worlds, luck, at)
        waiting += [(deal.copy(), reading, move, at) for move, at in others]
        waiting.append((deal, reading, first, those))
    return Played((stacks - view.stacks[seat] - luck.chips) / view.rules.big_blind, work)


def _turn(
    reading: Reading, own: int, worlds: Worlds, luck: Luck, at: Ints
) -> list[tuple[int, Ints]]:
    """Let the actor move in each world, and give each move with the worlds that made it."""
    view = reading.spot.view
    assert view.seat is not None
    dice = worlds.dice(view.seat, view.round, view.drawing, max(view.bets))[at]
    chances = sincere(reading) if view.seat == own else reading.chances
    totals = chances[:, KINDS[worlds.hands[view.seat][at]]].cumsum(axis=0)
    rows = (totals <= dice * totals[-1]).sum(axis=0)
    made = set(rows.tolist())
    groups = [(row, at if len(made) == 1 else at[rows == row]) for row in sorted(made)]
    if not view.drawing:
        return [((FOLD, 0, reading.raise_size)[row], those) for row, those in groups]
    for count, those in groups:
        luck.draw(view, those, count)
    return groups


def _final_stacks(end: View, seat: int, worlds: Worlds, at: Ints) -> Vector | int:
    if end.over:
        return end.stacks[seat]
    pots = [pot for pot in end.pots if seat in pot.seats]
    return end.stacks[seat] + sum(pot.chips * worlds.share(at, seat, pot.seats) for pot in pots)
