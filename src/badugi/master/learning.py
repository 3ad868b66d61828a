"""One step of learning: play some deals, and move the networks towards what they showed.

Values are learned backwards along each deal, with Retrace (Munos et al., 2016). The mix is pulled
towards a step of magnetic mirror descent (Sokota et al., 2023) on those values.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from badugi.game.events import Started
from badugi.master import kernels, passes
from badugi.master.model import BUCKETS, HANDS, is_draw
from badugi.master.network import StageNetwork
from badugi.master.optimiser import Optimiser
from badugi.master.tree import Deciders, Grower, Lessons, Turns
from badugi.policy.followers import Singles

_WARMING_STEPS = 20
_COOL_BY, _SLOW_FROM = 0.7, 0.2  # shares of a learner's steps
_LAST_RATE = 0.04  # of the first
_BY_REACH = 0.7  # the share of a turn's weight that goes by the actor's range


@dataclass(frozen=True, kw_only=True)
class Recipe:
    """Values and temperatures are in pots."""

    widths: tuple[float, ...]
    """As `Grower` takes them, and `evenly` too."""
    evenly: float = 0.6
    rate: float = 2e-3
    temperatures: tuple[float, float]
    """The first and the last. A move that is worse by this much is made e times less often."""
    magnet: float = 0.05
    """How strongly the mix is held to its running average, which keeps it from going in circles."""
    foresight: float = 0
    """From 0 to 1: how far a seat's later play is valued as it is about to become, not as it is.

    That finds a new bluff sooner. But it favours whatever is overrated, which no limit cannot bear.
    """
    averaging: float = 0.012
    """The share of the running average that each step replaces."""
    polishing: bool = False
    """Whether folds pay `kernels.toll_on_folding`, and the last round is valued as it came out."""


class StepSettings(NamedTuple):
    """The numbers of one step, for the kernel."""

    temperature: np.float32
    pull: np.float32
    foresight: np.float32
    polishing: bool
    regardless: Singles
    """The weight of each bucket in the loss, whether or not the actor's range holds it."""
    policy_weight: np.float32 = np.float32(0.02)
    """Of the mix's loss, where the values' weighs 1."""
    floor: np.float32 = np.float32(-4)
    """The least logit that a step starts from, so that a move once dropped can come back."""
    by_reach: np.float32 = np.float32(_BY_REACH)
    size: np.float32 = np.float32(15)
    trust: np.float32 = np.float32(0.8)
    """Retrace's lambda."""


class NetworkLearner:
    """A network for each stage, their running averages, and the step that improves them."""

    def __init__(self, networks: Sequence[StageNetwork], recipe: Recipe) -> None:
        """The networks are copied."""
        self.recipe, self.steps, self.decisions = recipe, 0, 0
        self.networks = [StageNetwork(*map(np.copy, network)) for network in networks]
        self.averages = [StageNetwork(*map(np.copy, network)) for network in networks]
        """These are what is kept. They also serve as the magnet."""
        self._optimisers = [[Optimiser(weights) for weights in network] for network in networks]
        self._grower = Grower(recipe.widths, recipe.evenly)

    def arrays(self) -> list[Singles]:
        """Its whole state but for `steps` and `decisions`. Writing to them restores a learner."""
        optimisers = [optimiser for stage in self._optimisers for optimiser in stage]
        parts: list[Iterable[Singles]] = [*self.networks, *self.averages, *optimisers]
        return [array for part in parts for array in part]

    def step(
        self, starts: Sequence[Started], players: Deciders, done: float, random: np.random.Generator
    ) -> None:
        """Play these deals and learn from them, with the share `done` of its steps behind."""
        recipe, (first, last) = self.recipe, self.recipe.temperatures
        stages = self._grower.grow(starts, players, random)
        step = StepSettings(
            temperature=np.float32(first * (last / first) ** min(done / _COOL_BY, 1)),
            pull=np.float32(recipe.magnet),
            foresight=np.float32(recipe.foresight),
            polishing=recipe.polishing,
            regardless=((1 - _BY_REACH) * (BUCKETS.dealt + 1 / HANDS) / 2).astype(np.float32),
        )
        self.steps += 1
        slowing = (1 - done) / (1 - _SLOW_FROM) + _LAST_RATE
        rate = recipe.rate * min(self.steps / _WARMING_STEPS, 1, slowing)
        for stage, waves in reversed(list(enumerate(stages))):
            gradients = []
            for turns, lessons in reversed(waves):
                if lessons is None:
                    kernels.values_backwards(self._grower.tree, turns)
                else:
                    gradients.append(self._gradient(stage, turns, lessons, step))
            if gradients:
                self._update(stage, gradients, rate)

    def _gradient(
        self, stage: int, turns: Turns, lessons: Lessons, step: StepSettings
    ) -> StageNetwork:
        """That of one wave, whose values it also fills in."""
        magnet = lessons.logits
        if step.pull:
            mean = passes.run(self.averages[stage], lessons.inputs, lessons.chances, values=False)
            magnet = passes.legal_logits(mean.outputs, lessons.amounts, is_draw(stage))
        slopes = np.empty_like(lessons.outputs)
        kernels.learn_backwards(self._grower.tree, turns, lessons, magnet, step, slopes)
        self.decisions += len(slopes)
        return passes.gradient(self.networks[stage], lessons, slopes)

    def _update(self, stage: int, gradients: Sequence[StageNetwork], rate: float) -> None:
        share = max(self.recipe.averaging, 2 / (self.steps + 1))
        parts = self._optimisers[stage], self.networks[stage], self.averages[stage]
        for optimiser, weights, mean, slope, *others in zip(*parts, *gradients, strict=True):
            for other in others:
                slope += other
            optimiser.update(weights, slope, rate, self.steps)
            mean += share * (weights - mean)
