"""What each choice is worth: from the solver where that applies, and else by rollouts."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from hashlib import blake2b
from statistics import NormalDist

import numpy as np
from numpy.typing import NDArray

from badugi import solver
from badugi.bots.expert.hand_kinds import KINDS
from badugi.bots.expert.policy import experts_outlook
from badugi.bots.expert.range_reading import read
from badugi.cards import HAND_SIZE, RANKS
from badugi.coach.choices import cost, distinct, effect_of, sensible
from badugi.coach.results import Effort, Source
from badugi.coach.rollouts import RolloutResult, play_out, without_new_bluffs
from badugi.coach.sampled_deals import DealSampler, RangesBySeat, SampledDeals, opponents_ranges
from badugi.game.actions import Action, Call, Check, Draw, Fold, Raise
from badugi.game.moves import MoveKind
from badugi.game.view import View
from badugi.hands.draws import Floats
from badugi.policy.protocol import action_for
from badugi.ranking import evaluate

BUDGETS: dict[Effort, int] = {"quick": 400, "full": 6_000, "deep": 50_000}
"""For one decision, in turns of the expert: see `RolloutResult.work`."""
IN_THE_MIX = 0.05
"""A strategy that does something this often means it."""
NEGLIGIBLE = 0.03
"""Big blinds. No smaller difference counts, however well it is measured."""

_BATCHES = (16, 48, 112, 256, 640, 1600, 4000, 8000)
_FALSE_ALARMS = 0.05  # for one decision, over all of its choices and all of its batches
_GROWTH = 2  # a batch takes about this much more work than the one before
_PRECISE = 0.2  # of a loss: a margin that is small enough
_FAVOURITE = 0.7  # a hand that wins this often is not bluffing
_ALWAYS_KEPT = RANKS.index("4")
_MIX_ERROR = 0.1, 0.03  # big blinds, and a share of the pot


@dataclass(frozen=True)
class Estimate:
    source: Source
    actions: list[Action]
    values: Floats
    """Big blinds won from here on. A fold is 0."""
    margins: Floats
    """`[a, b]`: how far action a must lead action b before that means anything."""
    chances: list[float | None]
    """How often the solver, or else the expert, takes each action with this hand."""
    ranges: RangesBySeat
    pot: float
    rollouts: int = 0
    """For each of the choices that were followed to the end."""

    @cached_property
    def allowances(self) -> Floats:
        """What each action may lose without blame. A strategy mixes to hide its hand, and one side
        of a mix always looks a little better against a model that does not adapt."""
        is_mixed_in = np.array([(chance or 0) >= IN_THE_MIX for chance in self.chances])
        return np.where(is_mixed_in, _MIX_ERROR[0] + _MIX_ERROR[1] * self.pot, NEGLIGIBLE)

    @cached_property
    def beats(self) -> NDArray[np.bool]:
        """`[a, b]`: whether action a is better than action b, beyond doubt."""
        return self.values[:, None] - self.values > np.maximum(self.margins, self.allowances)

    def is_beaten(self, action: int) -> bool:
        return bool(self.beats[:, action].any())


def estimate(view: View, played: Action | None, effort: Effort) -> Estimate:
    return _by_solver(view, played) or rollouts_from(view).estimate(played, BUDGETS[effort])


def seed_of(view: View) -> int:
    """Luck depends on the view alone, so unseen cards cannot change a grade."""
    return int.from_bytes(blake2b(repr(view.events).encode(), digest_size=8).digest())


def _menu(
    view: View, played: Action | None, offered: list[Action], mix: Mapping[Action, float]
) -> tuple[list[Action], list[float | None]]:
    """The actions to weigh, and the chance of each in a strategy's mix."""
    actions = distinct(view, [played, *offered] if played else offered)
    chances: dict[Hashable, float] = {}
    for action, chance in mix.items():
        key = effect_of(view, action)
        chances[key] = chances.get(key, 0) + chance
    return actions, [chances.get(effect_of(view, action), 0.0) for action in actions]


@lru_cache(32)
def solved_spot(view: View) -> solver.Spot | None:
    if solver.why_not(view):
        return None
    spot = solver.look_up(view)
    return None if spot.strayed[1 - view.own_seat] else spot


def _by_solver(view: View, played: Action | None) -> Estimate | None:
    if (spot := solved_spot(view)) is None:
        return None
    choices = spot.choices(view.hand)
    mix = {choice.action(view.own_options): choice.chance or 0 for choice in choices}
    offered = [action for action, chance in mix.items() if chance >= IN_THE_MIX]
    actions, chances = _menu(view, played, offered + sensible(view), mix)
    if (
        spot.strayed[view.own_seat] or choices[0].chance is None
    ):  # it never comes here with this hand
        chances = [None] * len(actions)
    values = np.array([spot.value(view.hand, action) for action in actions])
    margins, other = np.full((len(actions),) * 2, NEGLIGIBLE), 1 - view.own_seat
    ranges = {other: spot.ranges[other]}
    return Estimate("solver", actions, values, margins, chances, ranges, spot.pot)


class Rollouts:
    """A race between the choices at one decision, run in growing batches of samples.

    Batches are kept, so that a first estimate can be refined and a hint can become a grade.
    """

    def __init__(self, view: View, seed: int) -> None:
        self._view, self._seed = view, seed
        self._outlook = experts_outlook(view)
        self._ranges = opponents_ranges(view, self._outlook)
        self._results: dict[tuple[Action, int], RolloutResult] = {}

    def estimate(self, played: Action | None, budget: int) -> Estimate:
        view = self._view
        own = self._outlook.mix[evaluate(view.hand).place - 1].tolist()
        offered = [action_for(view, move) for move in self._outlook.moves]
        mix = dict(zip(offered, own, strict=True))
        actions, chances = _menu(view, played, _advisable(view), mix)
        focus = None if played is None else actions.index(played)

        sampler, racing, spent = DealSampler(view, self._ranges), list(range(len(actions))), 0.0
        gains, pot = [np.zeros(0)] * len(actions), view.pot / view.rules.big_blind
        # The expert may throw good money after bad, but a player can always give up instead.
        floors = [-cost(view, action) / view.rules.big_blind for action in actions]
        for batch in range(len(_BATCHES)):
            results = self._batch([actions[at] for at in racing], batch, sampler)
            for at, result in zip(racing, results, strict=True):
                gains[at] = np.concatenate((gains[at], result.gains))
            values, margins = compare(gains, pot)
            values = np.maximum(values, floors)
            most = len(gains[racing[0]])
            found = Estimate("rollouts", actions, values, margins, chances, self._ranges, pot, most)

            work = {at: result.work for at, result in zip(racing, results, strict=True)}
            spent += sum(work.values())
            racing = [at for at in racing if at == focus or not work[at] or not found.is_beaten(at)]
            ahead = _GROWTH * sum(work[at] for at in racing)
            if _is_settled(found, focus) or spent + ahead > budget:
                break
        return found

    def _batch(
        self, actions: Sequence[Action], batch: int, sampler: DealSampler
    ) -> list[RolloutResult]:
        samples: SampledDeals | None = None
        for action in actions:
            if isinstance(action, Fold):
                self._results[action, batch] = RolloutResult(np.zeros(_BATCHES[batch]), 0)
            elif (action, batch) not in self._results:
                samples = samples or sampler.sample(_BATCHES[batch], (self._seed, batch))
                self._results[action, batch] = play_out(self._view, action, samples.copy())
        return [self._results[action, batch] for action in actions]


@lru_cache(32)
def rollouts_from(view: View) -> Rollouts:
    return Rollouts(view, seed_of(view))


def _honest_mix(view: View) -> dict[Action, float]:
    """What the expert does with this hand if it begins no bluff. Its size of raise is always in."""
    reading = read(view)
    chances = without_new_bluffs(reading)[:, KINDS.of(view.hand)].tolist()
    moves = {reading.move_in(row): chances[row] for row in reading.rows}
    return {
        action_for(view, move): chance
        for move, chance in moves.items()
        if chance or move.kind == MoveKind.RAISE
    }


def _advisable(view: View) -> list[Action]:
    """The actions that the coach may advise: no bluff, snow or trap, and no very low card thrown.

    `without_new_bluffs` says why.
    """
    reading, strength = read(view), evaluate(view.hand)
    mix = _honest_mix(view)
    raises = sum(chance for action, chance in mix.items() if isinstance(action, Raise))
    equity = float(reading.situation.equity[KINDS.of(view.hand)])

    def is_advisable(action: Action) -> bool:
        if isinstance(action, Raise):
            return raises >= IN_THE_MIX or equity >= _FAVOURITE
        if isinstance(action, Check | Call):
            return raises <= 1 - IN_THE_MIX or equity < reading.situation.even_share
        if not isinstance(action, Draw) or mix.get(action, 0) >= IN_THE_MIX:
            return True
        if not action.cards:
            return strength.size == HAND_SIZE
        thrown = strength.ranks[::-1][HAND_SIZE - len(action.cards) :]
        return all(rank > _ALWAYS_KEPT for rank in thrown)

    return [action for action in [*mix, *sensible(view)] if is_advisable(action)]


def compare(gains: Sequence[Floats], pot: float) -> tuple[Floats, Floats]:
    """The values and margins of choices that were tried in the same samples, some in fewer.

    The best of many noisy estimates is likely to be a lucky one, and so is the moment at which it
    looks best. The margins allow for both, by Bonferroni's rule.
    """
    count = len(gains)
    spread = NormalDist().inv_cdf(1 - _FALSE_ALARMS / (max(count - 1, 1) * len(_BATCHES)))
    gaps, margins = np.zeros((count, count)), np.full((count, count), NEGLIGIBLE)
    for a, first in enumerate(gains):
        for b, second in enumerate(gains[:a]):
            both = min(len(first), len(second))
            gap = first[:both] - second[:both]
            gaps[a, b], gaps[b, a] = gap.mean(), -gap.mean()
            # One swing of the whole pot is added, for whatever is too rare to have come up yet.
            error = ((gap.var(ddof=1) + pot**2 / both) / both) ** 0.5
            margins[a, b] = margins[b, a] = max(_widened(spread, both) * error, NEGLIGIBLE)
    leader = max(range(count), key=lambda at: (len(gains[at]), gains[at].mean()))
    return gains[leader].mean() + gaps[:, leader], margins


def _widened(spread: float, count: int) -> float:
    """From the normal curve to Student's, near enough."""
    return spread * (1 + (spread**2 + 1) / (4 * (count - 3)))


def _is_settled(found: Estimate, focus: int | None) -> bool:
    """Whether more rollouts would say nothing new about the action in focus, or the best one."""
    leader = int(found.values.argmax())
    focus = leader if focus is None else focus
    if found.beats[leader, focus]:
        loss = found.values[leader] - found.values[focus]
        return bool(found.margins[leader, focus] <= _PRECISE * loss)
    # A rival that trails by half its margin is very unlikely ever to prove better.
    hopes = found.values - found.values[focus] + found.margins[:, focus] / 2
    return bool((hopes <= found.allowances[focus]).all())
