"""What each choice is worth with one hand, and how sure that is."""

from collections.abc import Hashable, Mapping
from dataclasses import dataclass, replace
from functools import lru_cache
from hashlib import blake2b

import numpy as np

from badugi.cards import HAND_SIZE
from badugi.coach.choices import cost, distinct, effect_of, kept_by, sensible
from badugi.coach.guidance import Guidance, LearnedGuidance, SolvedGuidance
from badugi.coach.results import Effort
from badugi.coach.showdowns import odds_after, wins_against
from badugi.game.actions import Action, Draw, Fold, Raise
from badugi.game.moves import move_of
from badugi.game.view import View
from badugi.hands.discards import discard_for
from badugi.hands.draws import Floats
from badugi.master.model import BUCKETS
from badugi.policy.protocol import action_for
from badugi.ranking import best_subset, evaluate

SAMPLES: dict[Effort, int] = {"quick": 0, "full": 48, "deep": 480}
"""In each run of rollouts, for the choice that was played and for those that the strategy makes."""
NEVER = 0.01
"""A strategy that does something less often than this does not do it."""
NEGLIGIBLE = 0.03
"""Big blinds. No smaller difference counts, however well it is measured."""

_FEWER = 3  # the other choices only fill the table, and get this many times fewer samples
_STANDARD_ERRORS = 2.13  # Student's t for 95%, with the 16 runs of a rollout
# `master` is not perfect. So a gap must also exceed this share of the chips at stake: see `_doubt`.
_DOUBT_OF_NETWORKS, _DOUBT_OF_ROLLOUTS = 0.08, 0.04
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
    return _by_rollouts(view, guide, played, first, SAMPLES[effort]) if SAMPLES[effort] else first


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
    return Estimate(actions, values, _doubt(view, actions, _DOUBT_OF_NETWORKS), chances)


def _by_rollouts(
    view: View, guide: LearnedGuidance, played: Action | None, first: Estimate, samples: int
) -> Estimate:
    from badugi.coach.rollouts import RUNS  # Numba is slow to load

    runs = np.zeros((len(first.actions), RUNS))
    for at, action in enumerate(first.actions):
        if not isinstance(action, Fold):
            matters = action == played or first.chances[at]
            runs[at] = _rollouts(view, guide, action, samples if matters else samples // _FEWER)
    errors = (runs[:, None] - runs).std(axis=2, ddof=1) / RUNS**0.5
    # Chance and the strategy's faults are independent, so they add up as errors do.
    margins = np.hypot(_STANDARD_ERRORS * errors, _doubt(view, first.actions, _DOUBT_OF_ROLLOUTS))
    return replace(first, values=runs.mean(axis=1), margins=margins, rollouts=RUNS * samples)


@lru_cache(256)
def _rollouts(view: View, guide: LearnedGuidance, action: Action, samples: int) -> Floats:
    """Kept for a while, so that a hint can become a grade at no further cost."""
    from badugi.coach.rollouts import play_out

    # Luck depends on what the whole table knows, so unseen cards cannot change a grade.
    seed = int.from_bytes(blake2b(repr(guide.turn.events).encode(), digest_size=8).digest())
    return play_out(guide, move_of(action), odds_after(view, action), samples, seed)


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
    ranges = {seat: guide.outlook.ranges[seat] for seat in _opponents(view)}
    wins = wins_against(view, ranges, view.draws_left - 1)
    fewer_wins = float((odds_after(view, usual) - odds_after(view, draw)) @ wins)
    return value - fewer_wins * view.pot / view.rules.big_blind


def _doubt(view: View, actions: list[Action], share: float) -> Floats:
    """`[a, b]`: that share of the pot and of the dearer action's cost, in big blinds."""
    costs = np.array([min(cost(view, action), _most_at_risk(view)) for action in actions])
    stakes = (view.pot + np.maximum.outer(costs, costs)) / view.rules.big_blind
    return np.asarray(np.maximum(share * stakes, NEGLIGIBLE))


def _most_at_risk(view: View) -> int:
    """The chips that the deepest opponent could make the seat put in."""
    deepest = max(view.stacks[seat] + view.bets[seat] for seat in _opponents(view))
    return deepest - view.bets[view.own_seat]


def _opponents(view: View) -> list[int]:
    return [seat for seat, live in enumerate(view.live) if live and seat != view.seat]
