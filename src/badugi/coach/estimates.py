"""What each choice is worth with one hand, and how sure that is."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from hashlib import blake2b

import numpy as np

from badugi.cards import HAND_SIZE
from badugi.coach.choices import (
    cost,
    distinct,
    effect_of,
    effective_stack,
    kept_by,
    opponents,
    sensible,
)
from badugi.coach.guidance import Guidance, LearnedGuidance, SolvedGuidance
from badugi.coach.results import Effort
from badugi.coach.showdowns import ahead_of, odds_after, wins_against
from badugi.game.actions import Action, Draw, Fold, Raise
from badugi.game.moves import move_of
from badugi.game.view import View
from badugi.hands.discards import discard_for
from badugi.hands.draws import Floats, dealt_odds
from badugi.master.model import BUCKETS
from badugi.master.tables import DEEPEST
from badugi.policy.protocol import action_for
from badugi.ranking import best_subset, evaluate

BATCHES: dict[Effort, range] = {"quick": range(0), "full": range(1, 5), "deep": range(16, 17)}
"""How many batches of rollouts may be run. They stop once chance adds little to the margins."""
NEVER = 0.01
"""A strategy that does something less often than this does not do it."""
NEGLIGIBLE = 0.03
"""Big blinds. No smaller difference counts, however well it is measured."""
RUNS = 16
"""Rollouts come in this many independent runs, whose spread gives the margin."""

_SAMPLES = 32  # in each run of a batch, for what was played and what the strategy plays
_FEW_SAMPLES = 8  # for the other choices, which only fill the table
_STANDARD_ERRORS = 2.13  # Student's t for 95%, with that many runs
_LITTLE = 0.48  # of the doubt: so much chance adds a tenth to a margin
# `master` is not perfect, so a gap must exceed a share of the stakes. These shares were set
# against the solver's exact values: see `benchmarks/coach.py`.
_DOUBT = 0.11
_EARLY_DOUBT = 0.09  # for rollouts from the first betting round, where many faults cancel
_DOUBT_LEFT_ALL_IN = 0.25  # with no betting to come, only the ranges can be wrong
_SAME_SIZE = 1.5  # a raise within this factor of one of the strategy's counts as that one


@dataclass(frozen=True)
class Estimate:
    actions: list[Action]
    values: Floats
    """Big blinds won from here on. A fold is 0."""
    margins: Floats
    """`[a, b]`: how far action a must lead action b before that means anything."""
    chances: list[float | None]
    """How often the strategy takes each action with this hand. None if it never has it here."""
    rollouts: int = 0
    """For each of the choices that matter."""

    def beats(self, one: int, other: int) -> bool:
        """Whether one action is better than another, beyond doubt."""
        return bool(self.values[one] - self.values[other] > self.margins[one, other])


def estimate(view: View, guide: Guidance, played: Action | None, effort: Effort) -> Estimate:
    """Weigh the strategy's choices, the others that a player would think of, and the one played."""
    if isinstance(guide, SolvedGuidance):
        return _by_solver(view, guide, played)
    assert isinstance(guide, LearnedGuidance)
    first = _by_networks(view, guide, played)
    return _by_rollouts(view, guide, played, first, BATCHES[effort]) if BATCHES[effort] else first


def _by_solver(view: View, guide: SolvedGuidance, played: Action | None) -> Estimate:
    choices = guide.spot.choices(view.hand)
    mix = {choice.action(view.own_options): choice.chance or 0 for choice in choices}
    actions, chances = _menu(view, played, mix)
    if guide.strayed[view.own_seat] or choices[0].chance is None:
        chances = [None] * len(actions)
    values = np.array([guide.spot.value(view.hand, action) for action in actions])
    return Estimate(actions, values, np.full((len(actions),) * 2, NEGLIGIBLE), chances)


def _by_networks(view: View, guide: LearnedGuidance, played: Action | None) -> Estimate:
    own = guide.outlook.mix[evaluate(view.hand).place - 1].tolist()
    offered = [action_for(view, move) for move in guide.outlook.moves]
    if isinstance(played, Raise):
        offered = _with_size(view, offered, played)
    actions, chances = _menu(view, played, dict(zip(offered, own, strict=True)))
    values = np.array([_first_value(view, guide, action) for action in actions])
    return Estimate(actions, values, _doubt(view, actions, _DOUBT), chances)


def _by_rollouts(
    view: View, guide: LearnedGuidance, played: Action | None, first: Estimate, batches: range
) -> Estimate:
    actions, is_early = first.actions, view.round == 1 and not view.drawing
    doubt = _doubt(view, actions, _EARLY_DOUBT if is_early else _DOUBT)
    matters = [it == played or bool(n) for it, n in zip(actions, first.chances, strict=True)]

    def runs_of(at: int, count: int) -> Floats:
        if not matters[at]:
            return _rollouts(view, guide, actions[at], _FEW_SAMPLES, 0)
        each = [_rollouts(view, guide, actions[at], _SAMPLES, batch) for batch in range(count)]
        return np.asarray(np.mean(each, axis=0))

    for count in batches:
        runs = np.array([runs_of(at, count) for at in range(len(actions))])
        chance = _STANDARD_ERRORS * (runs[:, None] - runs).std(axis=2, ddof=1) / RUNS**0.5
        if (chance <= _LITTLE * doubt)[np.ix_(matters, matters)].all():
            break
    # Chance and the strategy's faults are independent, so they add up as errors do.
    margins = np.hypot(chance, doubt)
    return Estimate(actions, runs.mean(axis=1), margins, first.chances, count * RUNS * _SAMPLES)


@lru_cache(512)
def _rollouts(
    view: View, guide: LearnedGuidance, action: Action, samples: int, batch: int
) -> Floats:
    """By run. They are kept for a while, so that a hint can become a grade at no further cost."""
    if isinstance(action, Fold):
        return np.zeros(RUNS)
    from badugi.coach.rollouts import play_out  # Numba is slow to load

    # Luck depends on what the whole table knows, so unseen cards cannot change a grade.
    seed = int.from_bytes(blake2b(repr((guide.turn.events, batch)).encode()).digest()[:8])
    return play_out(guide, move_of(action), odds_after(view, action), RUNS, samples, seed)


def _menu(
    view: View, played: Action | None, mix: Mapping[Action, float]
) -> tuple[list[Action], list[float | None]]:
    """The actions to weigh, and the chance of each in a strategy's mix."""
    offered = [action for action, chance in mix.items() if chance >= NEVER]
    if not any(isinstance(action, Raise) for action in (played, *offered)):
        offered += [action for action in mix if isinstance(action, Raise)][:1]
    offered += sensible(view)
    actions = distinct(view, [played, *offered] if played else offered)
    chances: dict[Hashable, float] = {}
    for action, chance in mix.items():
        key = effect_of(view, action)
        chances[key] = chances.get(key, 0) + chance
    return actions, [chances.get(effect_of(view, action), 0.0) for action in actions]


def _with_size(view: View, offered: list[Action], played: Raise) -> list[Action]:
    """The strategy's actions, with the raise that was played in place of one of much that size."""
    bet = view.own_options.bet

    def factor(other: Raise) -> float:
        return (max(other.to, played.to) - bet) / (min(other.to, played.to) - bet)

    nearest = min((action for action in offered if isinstance(action, Raise)), key=factor)
    is_same = factor(nearest) <= _SAME_SIZE
    return [played if is_same and action == nearest else action for action in offered]


def _first_value(view: View, guide: LearnedGuidance, action: Action) -> float:
    if isinstance(action, Fold):
        return 0
    if isinstance(action, Draw) and action.cards:
        return _first_value_of_draw(view, guide, action)
    move = move_of(action)
    if move in guide.outlook.moves:
        return float(guide.values[evaluate(view.hand).place - 1, guide.outlook.moves.index(move)])
    menu = guide.beliefs.valued_menu(move)
    assert menu.values is not None
    # A raise of more than anyone could match is on the menu as the most that they could.
    nearest = min(range(len(menu.moves)), key=lambda at: abs(menu.moves[at].amount - move.amount))
    return float(menu.values[nearest, BUCKETS.of(view.hand)]) / view.rules.big_blind


def _first_value_of_draw(view: View, guide: LearnedGuidance, draw: Draw) -> float:
    """The networks know only draws that keep the lowest cards that play, and one at least.

    Any other is set beside the nearest of those, and loses the pots that it wins less often.
    """
    plays = best_subset(kept_by(view, draw) or view.hand[:1])[1]
    usual = Draw(discard_for(view.hand, HAND_SIZE - plays.size))
    value = float(guide.values[evaluate(view.hand).place - 1, len(usual.cards)])
    if effect_of(view, draw) == effect_of(view, usual):
        return value
    ranges = {seat: guide.outlook.ranges[seat] for seat in opponents(view)}
    wins = wins_against(view, ranges, view.draws_left - 1)
    fewer_wins = float((odds_after(view, usual) - odds_after(view, draw)) @ wins)
    return value - fewer_wins * view.pot / view.rules.big_blind


def _doubt(view: View, actions: list[Action], share: float) -> Floats:
    """`[a, b]`: that share of the stakes, in big blinds.

    In fixed limit the stakes are the pot. Elsewhere the dearer action's cost counts too, what may
    be bet afterwards, up to another pot, and any depth that `master` never trained at.
    """
    stakes, at_risk = np.full((len(actions),) * 2, float(view.pot)), effective_stack(view)
    if not at_risk:
        stakes *= _DOUBT_LEFT_ALL_IN
    elif view.rules.limit != "fixed":
        costs = np.array([cost(view, action) for action in actions], np.float64)
        later = view.pot if view.draws_left else 0
        stakes += np.minimum(np.maximum.outer(costs, costs) + later, at_risk) + excess_depth(view)
    doubt: Floats = share * stakes
    if not view.draws_left:
        # Junk that loses to nearly any four cards cannot win a showdown, whatever the ranges are.
        beats = ahead_of({0: dealt_odds()})[evaluate(view.hand).place - 1]
        passive = [not isinstance(action, Raise) for action in actions]
        doubt[np.ix_(passive, passive)] = doubt[np.ix_(passive, passive)].clip(max=beats * view.pot)
    return np.asarray(np.maximum(doubt / view.rules.big_blind, NEGLIGIBLE))


def excess_depth(view: View) -> int:
    """The chips in play beyond the deepest stacks that `master` trained on, where depth matters."""
    if view.rules.limit == "fixed":
        return 0
    return max(view.stacks[view.own_seat] - DEEPEST * view.rules.big_blind, 0)
