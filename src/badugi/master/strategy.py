"""The learned networks, and their file. Reading one and playing it need only NumPy."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from math import prod
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray

from badugi._envelope import Envelope, EnvelopeReader
from badugi.master.inputs import INPUTS
from badugi.master.model import FAMILIES, HANDS, STAGES, Family
from badugi.master.network import StageNetwork

SHIPPED = Path(__file__).with_name("master.networks")
COMMAND = "badugi master train"
_NETWORKS_FILE = Envelope("master_strategy", 1, COMMAND)
_PROBE_FILE = Envelope("probe", 1, "badugi exploit --save")
_STORED = np.dtype("<f2")


@dataclass(frozen=True)
class Networks:
    """All that `master` has learned: for each family of limits, a network for each stage."""

    by_family: Mapping[Family, Sequence[StageNetwork]] = field(repr=False)
    decisions: int
    """How many it learned from."""

    def save(self, path: Path) -> None:
        sets = [self.by_family[family] for family in FAMILIES]
        _write(_NETWORKS_FILE, path, sets, decisions=self.decisions)


@dataclass(frozen=True)
class Probe:
    """Networks that have learned to beat one bot, in one family of limits."""

    family: Family
    believing: Sequence[StageNetwork] = field(repr=False)
    """`master`'s when the probe was trained. They work out the ranges that `playing` is told."""
    playing: Sequence[StageNetwork] = field(repr=False)
    decisions: int

    def reading(self, networks: Networks) -> Networks:
        """These networks, with `believing` in place of those of the probe's family."""
        return replace(networks, by_family={**networks.by_family, self.family: self.believing})

    def save(self, path: Path) -> None:
        sets = [self.believing, self.playing]
        _write(_PROBE_FILE, path, sets, family=self.family, decisions=self.decisions)


def file_stamp(path: Path) -> tuple[int, int, int] | None:
    """Something that changes whenever the file does. None if the file cannot be found."""
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_ino, status.st_size, status.st_mtime_ns


def load_networks(path: str | os.PathLike[str]) -> Networks:
    """Raises `StrategyError` if the file is missing, damaged or of a newer version."""
    with _NETWORKS_FILE.reading(Path(path)) as reader:
        return Networks(dict(zip(FAMILIES, _read(reader), strict=True)), reader.header["decisions"])


def load_probe(path: str | os.PathLike[str]) -> Probe:
    """Raises as `load_networks` does."""
    with _PROBE_FILE.reading(Path(path)) as reader:
        believing, playing = _read(reader)
        return Probe(reader.header["family"], believing, playing, reader.header["decisions"])


def _write(
    file: Envelope, path: Path, sets: Sequence[Sequence[StageNetwork]], **header: Any
) -> None:
    arrays = [array for networks in sets for network in networks for array in network]
    file.write(path, {**header, "shapes": [it.shape for it in arrays]}, as_bytes(arrays, _STORED))


def _read(reader: EnvelopeReader) -> list[list[StageNetwork]]:
    """Sets of a network for each stage."""
    arrays, size = read_arrays(reader, _STORED), len(StageNetwork._fields)
    networks = [StageNetwork(*arrays[at : at + size]) for at in range(0, len(arrays), size)]
    if any(len(it.first) != INPUTS or it.base.shape[1] != HANDS for it in networks):
        raise reader.damaged("its networks do not fit this game")
    return [networks[at : at + STAGES] for at in range(0, len(networks), STAGES)]


def as_stored(network: StageNetwork) -> StageNetwork:
    """Rounded as it would come back from a file."""
    return StageNetwork(*(array.astype(_STORED).astype(np.float32) for array in network))


def as_bytes(arrays: Sequence[NDArray[Any]], kind: DTypeLike) -> list[bytes]:
    return [array.astype(kind).tobytes() for array in arrays]


def read_arrays(reader: EnvelopeReader, kind: DTypeLike) -> list[NDArray[np.float32]]:
    """A checked body of `as_bytes`, whose header has the arrays' `shapes`."""
    shapes = reader.header["shapes"]
    sizes = [prod(shape) for shape in shapes]
    reader.expect(sum(sizes) * np.dtype(kind).itemsize)
    body = np.empty(sum(sizes), kind)
    reader.fill(body.data.cast("B"))
    reader.verify()
    pieces = np.split(body.astype(np.float32), np.cumsum(sizes)[:-1])
    return [piece.reshape(shape) for piece, shape in zip(pieces, shapes, strict=True)]
