"""From a preset to a strategy file: what it needs, the checkpoints, and the packing."""

import shutil
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path

import numpy as np
import psutil

from badugi._envelope import Envelope, StrategyError, check_writable
from badugi.errors import BadugiError
from badugi.solver.cfr import Learner
from badugi.solver.exploitability import measure, rows_of
from badugi.solver.model import badugi_form
from badugi.solver.packed_part import layout
from badugi.solver.packing import pack
from badugi.solver.presets import HANDS, PRESETS, Shape
from badugi.solver.strategy import Exploitability, Strategy, pack_values
from badugi.solver.tree import padded

_CHECKPOINT = Envelope("checkpoint", version=1, command="badugi solver train")
_CHECKPOINT_SECONDS = 600
_BYTES_A_NUMBER = 8  # a regret and a sum
_BASE_MEMORY = 400_000_000  # Python, Numba and the tables
_SECONDS_A_NUMBER = 2.2e-9  # in one iteration, on one core of a server from 2021
_FINISHING = 60  # measuring and packing take as long as this many iterations


@dataclass(frozen=True)
class TrainingNeeds:
    memory: int
    disk: int
    """Bytes. A checkpoint is written beside the one that it replaces."""
    seconds: float

    @classmethod
    def of(cls, shape: Shape, iterations: int, threads: int) -> "TrainingNeeds":
        state = _BYTES_A_NUMBER * shape.numbers
        packing = 6 * shape.parts[1].size * threads + state // 50
        seconds = _SECONDS_A_NUMBER * shape.numbers * (iterations + _FINISHING) / threads**0.85
        return cls(state + packing + _BASE_MEMORY, 2 * state + state // 100, seconds)


def gigabytes(count: int) -> str:
    return f"{count / 1e9:.1f} GB" if count >= 0.9995e9 else f"{count / 1e6:.3g} MB"


def free_memory() -> int:
    free = psutil.virtual_memory().available
    with suppress(OSError, ValueError):  # a container's own limit, if there is one
        free = min(free, int(Path("/sys/fs/cgroup/memory.max").read_text()))
    return free


def check_room(preset: str, threads: int, out: Path, checkpoint: Path) -> None:
    """Raise `BadugiError` if a training would run out of memory or disk, or could not write."""
    if out.resolve() == checkpoint.resolve():
        raise BadugiError(f"the strategy and the checkpoint cannot both be {out}")
    for path in (out, checkpoint):
        check_writable(path)
    memory, disk = free_memory(), shutil.disk_usage(checkpoint.parent).free
    disk += checkpoint.stat().st_size if checkpoint.exists() else 0

    def lack(name: str) -> str | None:
        needs = TrainingNeeds.of(PRESETS[name].shape, 0, threads)
        if needs.memory > memory:
            return f"{gigabytes(needs.memory)} of memory, and {gigabytes(memory)} is free"
        if needs.disk > disk:
            return f"{gigabytes(needs.disk)} of disk, and {gigabytes(disk)} is free"
        return None

    if lacking := lack(preset):
        fitting = next((name for name in PRESETS if not lack(name)), None)
        advice = f"--preset {fitting} fits" if fitting else "no preset fits"
        raise BadugiError(f"the {preset} preset needs {lacking}: {advice}")


class Training:
    """A training, which goes on from its checkpoint if there is one."""

    def __init__(self, shape: Shape, checkpoint: Path, threads: int) -> None:
        self.shape, self.checkpoint, self.threads = shape, checkpoint, threads
        self.learner = Learner(badugi_form(shape))
        self.saved = 0
        """How many iterations the checkpoint holds."""
        if checkpoint.exists():
            self._resume()

    def _arrays(self) -> list[memoryview]:
        return [numbers.data.cast("B") for numbers in (self.learner.regrets, self.learner.sums)]

    def _resume(self) -> None:
        with _CHECKPOINT.reading(self.checkpoint) as reader:
            if Shape.from_json(reader.header["shape"]) != self.shape:
                raise StrategyError(
                    f"the checkpoint {self.checkpoint} is of another preset: "
                    "choose that preset, or another --checkpoint"
                )
            reader.expect(sum(map(len, self._arrays())))
            for array in self._arrays():
                reader.fill(array)
            reader.verify()
            self.saved = self.learner.iterations = reader.header["iterations"]

    def save(self) -> None:
        header = {"shape": asdict(self.shape), "iterations": self.learner.iterations}
        _CHECKPOINT.write(self.checkpoint, header, self._arrays())
        self.saved = self.learner.iterations

    def run(self, iterations: int, report: Callable[[int, Exploitability | None], None]) -> None:
        """Learn until that many iterations are done, and report on each. Some are measured."""
        due = time.monotonic() + _CHECKPOINT_SECONDS
        while (done := self.learner.iterations + 1) <= iterations:
            self.learner.iterate(threads=self.threads)
            if done == iterations or time.monotonic() > due:
                self.save()
                due = time.monotonic() + _CHECKPOINT_SECONDS
            is_measured = done in (10, 50, iterations) or done % 100 == 0
            report(done, self.exploitability() if is_measured else None)

    def exploitability(self) -> Exploitability:
        return measure(self.shape, self.learner.average, self.threads)[0]

    def pack(self, tolerance: float) -> Strategy:
        """Pack the average strategy, and measure what is left of it."""
        shape, game = self.shape, badugi_form(self.shape)
        reach = np.zeros((2, len(shape.parts), padded(HANDS)), np.float32)

        def packed(part: int) -> bytes:
            runs = pack(game, part, self.learner.average(part), reach, tolerance)
            return runs.encode(layout(shape, part))

        trunk = packed(0)
        with ThreadPoolExecutor(self.threads) as pool:
            parts = [trunk, *pool.map(packed, range(1, len(shape.parts)))]
        strategy = Strategy(shape, self.learner.iterations, tolerance, parts)
        figures, cut_values = measure(shape, rows_of(strategy), self.threads)
        return replace(strategy, packed_values=pack_values(cut_values), exploitability=figures)
