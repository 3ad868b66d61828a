"""A packed strategy and its file. Reading one and playing it need no Numba."""

import lzma
import os
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import asdict, dataclass, field
from functools import cache, cached_property
from itertools import accumulate, pairwise
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from badugi._envelope import Envelope, StrategyError
from badugi.solver.game_form import Floats32
from badugi.solver.lines import TreePosition
from badugi.solver.packed_part import PackedPart, layout
from badugi.solver.presets import HANDS, Shape
from badugi.solver.tree import padded

SHIPPED = Path(__file__).with_name("full.strategy")
_FILE = Envelope("strategy", version=1, command="badugi solver train")
_DROPPED_BITS = 11  # of a stored value's 24


@dataclass(frozen=True)
class Exploitability:
    """What a best response wins in each seat, in thousandths of a big blind a deal."""

    big_blind: float
    button: float

    @property
    def mbb_per_deal(self) -> float:
        """The mean of the two seats. At an equilibrium it is 0."""
        return (self.big_blind + self.button) / 2

    @property
    def button_value(self) -> float:
        """The button's value at an equilibrium, give or take `mbb_per_deal`."""
        return (self.button - self.big_blind) / 2


@dataclass(frozen=True, eq=False)
class Strategy:
    """What to do with every hand after every line. Threads may share one."""

    shape: Shape = field(repr=False)
    iterations: int
    tolerance: float
    packed_parts: Sequence[bytes | memoryview] = field(repr=False)
    packed_values: bytes | memoryview = field(repr=False, default=b"")
    exploitability: Exploitability | None = None
    """As measured when it was packed."""
    _runs: dict[int, PackedPart] = field(default_factory=dict, init=False, repr=False)

    def runs(self, part: int) -> PackedPart:
        """A part, unpacked on first use. Raises `StrategyError` if it is damaged."""
        if part not in self._runs:
            try:
                runs = PackedPart.decode(
                    self.packed_parts[part], self.shape, layout(self.shape, part)
                )
            except (lzma.LZMAError, IndexError, ValueError):
                raise StrategyError(f"part {part} of the strategy is damaged") from None
            self._runs[part] = runs
        return self._runs[part]

    def mix(self, position: TreePosition, place: int) -> list[float]:
        """The chance of each action, for one strength."""
        bucket = bisect_left(self.shape.ends[position.node.stage], place)
        chances = self.runs(position.part).mix(position.choice, bucket)
        return list(chances[: len(position.node.actions)])

    def mixes(self, position: TreePosition) -> NDArray[np.float64]:
        """The same for every strength, best first."""
        buckets = np.searchsorted(self.shape.ends[position.node.stage], np.arange(HANDS) + 1)
        chances = self.runs(position.part).mix(position.choice, buckets)
        return chances[:, : len(position.node.actions)]

    @cached_property
    def cut_values(self) -> Floats32:
        """By seat and part: the best response's values from the start of the second round."""
        values = np.frombuffer(lzma.decompress(self.packed_values), "<f4").astype(np.float32)
        return values.reshape(2, len(self.packed_parts), padded(HANDS))

    def save(self, path: Path) -> None:
        body = [*self.packed_parts, self.packed_values]
        header = {
            "shape": asdict(self.shape),
            "iterations": self.iterations,
            "tolerance": self.tolerance,
            "exploitability": self.exploitability and asdict(self.exploitability),
            "sizes": [len(piece) for piece in body],
        }
        _FILE.write(path, header, body)


def pack_values(cut_values: Sequence[Floats32]) -> bytes:
    """`Strategy.packed_values`. They keep about four digits: the rest would not compress."""
    bits = np.array(cut_values, "<f4").view("<u4")
    half = 1 << (_DROPPED_BITS - 1)
    rounded = (bits + half) >> _DROPPED_BITS << _DROPPED_BITS
    return lzma.compress(rounded.tobytes())


def load_strategy(path: str | os.PathLike[str] | None = None) -> Strategy:
    """Read a file from `badugi solver train`. The shipped one, the default, is read only once."""
    if path is None:
        return _shipped()
    with _FILE.reading(Path(path)) as reader:
        header = reader.header
        reader.expect(sum(header["sizes"]))
        body = memoryview(bytearray(reader.size))
        reader.fill(body)
        reader.verify()
        *parts, values = (body[a:b] for a, b in pairwise([0, *accumulate(header["sizes"])]))
        measured = header["exploitability"] and Exploitability(**header["exploitability"])
        shape = Shape.from_json(header["shape"])
        return Strategy(shape, header["iterations"], header["tolerance"], parts, values, measured)


@cache
def _shipped() -> Strategy:
    return load_strategy(SHIPPED)
