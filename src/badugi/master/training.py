"""From nothing to a file of networks: presets, checkpoints, and a process for each family."""

import multiprocessing
import signal
import time
from collections.abc import Iterator, Mapping
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from concurrent.futures.process import BrokenProcessPool
from dataclasses import asdict, dataclass, replace
from functools import partial
from pathlib import Path
from random import Random

import numpy as np
from threadpoolctl import threadpool_limits

from badugi._envelope import Envelope, StrategyError
from badugi._machine import keep_freed_memory, leave_with_parent
from badugi.master.inputs import INPUTS, TRAITS
from badugi.master.learning import NetworkLearner, Recipe
from badugi.master.model import BUCKETS, FAMILIES, HANDS, STAGES, Family, menu_kinds
from badugi.master.network import StageNetwork
from badugi.master.self_play import SelfPlay
from badugi.master.strategy import COMMAND, Networks, as_bytes, as_stored, read_arrays
from badugi.master.tables import any_table, polishing_table
from badugi.policy.followers import Singles

_CHECKPOINT = Envelope("master_checkpoint", 1, COMMAND)
CHECKPOINT_SECONDS = 30
RECIPES: dict[Family, Recipe] = {
    "fixed": Recipe(
        widths=(1, 1, 1, 1, 1.1, 1.1, 3), temperatures=(0.04, 0.011), rate=1.6e-3, foresight=1
    ),
    "big-bet": Recipe(
        widths=(1.15, 1, 1.15, 1, 1.2, 1, 2), temperatures=(0.05, 0.014), rate=1.3e-3
    ),
}
POLISHING = replace(RECIPES["big-bet"], temperatures=(0.01, 0.008), rate=4e-4, polishing=True)


@dataclass(frozen=True)
class Plan:
    """The size of one family's training."""

    steps: int
    deals: int
    """In a step."""
    first_layer: int = 256
    second_layer: int = 192
    shapes: int = 24
    seed: int = 0
    polishing_steps: int = 0
    """These come after `steps`, by the recipe `POLISHING` and each at a `polishing_table`."""

    @property
    def all_steps(self) -> int:
        return self.steps + self.polishing_steps


PLANS: dict[str, dict[Family, Plan]] = {
    "full": {
        "fixed": Plan(steps=14000, deals=160),
        "big-bet": Plan(steps=10000, deals=160, polishing_steps=6000),
    },
    "small": dict.fromkeys(FAMILIES, Plan(steps=400, deals=64)),
    "tiny": dict.fromkeys(FAMILIES, Plan(40, deals=16, first_layer=32, second_layer=32, shapes=8)),
}


class FamilyTraining:
    """Self-play for one family of limits. It goes on from its checkpoint, if there is one."""

    def __init__(self, family: Family, plan: Plan, checkpoint: Path) -> None:
        self._family, self._plan, self._checkpoint = family, plan, checkpoint
        random = np.random.default_rng(plan.seed)
        networks = [_new_network(len(menu_kinds(family, it)), plan, random) for it in range(STAGES)]
        self.steps, self.learner = 0, NetworkLearner(networks, RECIPES[family])
        if checkpoint.exists():
            try:
                self._resume()
            except StrategyError as error:
                raise StrategyError(f"{error}. To start afresh, delete it") from None

    def step(self) -> None:
        """A step's luck depends only on its number, so a resumed training goes as it would have."""
        if self.steps == self._plan.steps:
            self._begin_polishing()
        learner, plan = self.learner, self._plan
        is_polishing = learner.recipe.polishing
        table = polishing_table if is_polishing else partial(any_table, self._family)
        done = learner.steps / (plan.polishing_steps if is_polishing else plan.steps)
        random = np.random.default_rng([plan.seed, self.steps])
        dice = Random(int(random.integers(2**63)))
        starts = [table(dice) for _ in range(plan.deals)]
        learner.step(starts, SelfPlay(self._family, learner.networks, random), done, random)
        self.steps += 1

    def _begin_polishing(self) -> None:
        """From what a file would hold, so that polishing can be repeated from the file alone."""
        before = self.learner
        self.learner = NetworkLearner([as_stored(it) for it in before.averages], POLISHING)
        self.learner.decisions = before.decisions

    def save(self) -> None:
        learner, arrays = self.learner, self.learner.arrays()
        header = {
            "training": self._identity(),
            "steps": self.steps,
            "decisions": learner.decisions,
            "shapes": [array.shape for array in arrays],
        }
        _CHECKPOINT.write(self._checkpoint, header, as_bytes(arrays, "<f4"))

    def _resume(self) -> None:
        with _CHECKPOINT.reading(self._checkpoint) as reader:
            if reader.header["training"] != self._identity():
                raise StrategyError(
                    f"the checkpoint {self._checkpoint} is of another training: "
                    "give the same options as then, or another --out"
                )
            self.steps = steps = reader.header["steps"]
            if steps > self._plan.steps:
                self._begin_polishing()
                steps -= self._plan.steps
            learner = self.learner
            for array, saved in zip(learner.arrays(), read_arrays(reader, "<f4"), strict=True):
                array[:] = saved
            learner.steps, learner.decisions = steps, reader.header["decisions"]

    def _identity(self) -> dict[str, object]:
        """Polishing is no part of it: a training that had none can go on to have some."""
        sizes = asdict(self._plan)
        del sizes["polishing_steps"]
        return {"family": self._family, **sizes}


def checkpoint_of(out: Path, family: Family) -> Path:
    return out.with_name(f"{out.name}.{family}.checkpoint")


def train(plans: Mapping[Family, Plan], out: Path) -> Iterator[dict[Family, int]]:
    """Train both families at once, and write their networks to `out`.

    Yields each one's steps so far: first as they were found, and then at every checkpoint.
    """
    steps = {family: _opened(family, plans[family], out).steps for family in FAMILIES}
    yield steps.copy()
    context = multiprocessing.get_context("spawn")
    pool = ProcessPoolExecutor(len(FAMILIES), context, _settle_in)

    def go_on(family: Family) -> Future[int]:
        return pool.submit(_train_a_while, family, plans[family], out, CHECKPOINT_SECONDS)

    running = {go_on(family): family for family in FAMILIES}
    try:
        while running:
            for ended in wait(running, return_when=FIRST_COMPLETED).done:
                family = running.pop(ended)
                steps[family] = ended.result()
                if steps[family] < plans[family].all_steps:
                    running[go_on(family)] = family
            yield steps.copy()
    except BrokenProcessPool:
        raise StrategyError("a training process was killed: the same command resumes") from None
    finally:
        pool.shutdown(wait=False, cancel_futures=True)
    learners = {family: _opened(family, plans[family], out).learner for family in FAMILIES}
    by_family = {family: learner.averages for family, learner in learners.items()}
    Networks(by_family, sum(learner.decisions for learner in learners.values())).save(out)


def _opened(family: Family, plan: Plan, out: Path) -> FamilyTraining:
    return FamilyTraining(family, plan, checkpoint_of(out, family))


def _settle_in() -> None:
    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends it without a word
    threadpool_limits(1)
    keep_freed_memory()
    leave_with_parent()


def _train_a_while(family: Family, plan: Plan, out: Path, seconds: float) -> int:
    training = _opened(family, plan, out)
    due = time.monotonic() + seconds
    while training.steps < plan.all_steps and time.monotonic() < due:
        training.step()
    training.save()
    return training.steps


def _new_network(moves: int, plan: Plan, random: np.random.Generator) -> StageNetwork:
    def layer(inputs: int, outputs: int, gain: float) -> tuple[Singles, Singles]:
        weights = random.normal(0, gain / inputs**0.5, (inputs, outputs))
        return weights.astype(np.float32), np.zeros(outputs, np.float32)

    return StageNetwork(
        *layer(INPUTS, plan.first_layer, 2**0.5),
        *layer(plan.first_layer, plan.second_layer, 2**0.5),
        *layer(plan.second_layer, 2 * moves * (plan.shapes + TRAITS), 0.01),
        shapes=_first_shapes(plan.shapes),
        base=np.zeros((2 * moves, HANDS), np.float32),
    )


def _first_shapes(count: int) -> Singles:
    """Humps over the order of hands, and over the order of what they keep when drawing two."""
    kept = BUCKETS.kept_rows[1]
    orders = {count - count // 4: np.arange(HANDS), count // 4: np.unique(kept).searchsorted(kept)}
    shapes = []
    for humps, places in orders.items():
        tops = np.linspace(0, places.max(), humps)
        shapes += [np.interp(places, tops, heights) for heights in np.eye(humps)]
    return np.array(shapes, np.float32)
