"""Telling that a bot's code has changed, without running any of it."""

import hashlib
import re
import shlex
import sys
from collections.abc import Iterable, Iterator
from contextlib import suppress
from importlib.util import find_spec
from itertools import pairwise
from pathlib import Path

from badugi import __version__
from badugi._machine import typed_path
from badugi.bots.loading import BUILT_IN, is_program
from badugi.bots.program_bot import RUN

_IMPORT = re.compile(rb"^[ \t]*(?:from|import)[ \t]+(.*)", re.MULTILINE)


def fingerprint(name: str) -> str:
    """A text that changes when the bot does, as far as that can be told.

    A built-in bot changes with the release. Any other changes with its module or package, the files
    that its name or command mentions, and the Python files beside those which they import.
    """
    if name in BUILT_IN:
        return __version__
    digests = []
    for path in _with_imports(_files_of(name)):
        with suppress(OSError), path.open("rb") as file:
            digests.append(hashlib.file_digest(file, "sha256").digest())
    return hashlib.sha256(b"".join(sorted(digests))).hexdigest()[:16]


def _files_of(name: str) -> Iterator[Path]:
    """Some may not exist. What is wrong with a name is for `load` to say."""
    with suppress(ValueError, OSError):
        words = [name]
        if is_program(name):
            words = shlex.split(name.removeprefix(RUN), posix=sys.platform != "win32")
        for before, word in pairwise(["", *words]):
            yield typed_path(word)
            if ":" in word or before == "-m":
                yield from _module_of(word)


def _module_of(name: str) -> list[Path]:
    """The source of a module, or of `module:Class`, found as `load` would find it."""
    package = re.split("[.:]", name)[0]
    if not package.isidentifier():
        return []
    spec = find_spec(package)
    places = (spec.submodule_search_locations or [spec.origin or package]) if spec else [package]
    return [file for place in places for file in _sources_at(Path(place).absolute())]


def _sources_at(module: Path) -> list[Path]:
    """Of a module or a package, by its path with or without `.py`."""
    return [module.with_suffix(".py"), *module.rglob("*.py")]


def _with_imports(files: Iterable[Path]) -> set[Path]:
    found, waiting = set(), list(files)
    while waiting:
        with suppress(OSError, RuntimeError):  # a word that is no path, or a loop of links
            path = waiting.pop().resolve()
            if path not in found and path.is_file():
                found.add(path)
                lines = _IMPORT.findall(path.read_bytes() if path.suffix == ".py" else b"")
                for module in re.findall(rb"\w+", b" ".join(lines)):
                    waiting += _sources_at(path.with_name(module.decode()))
    return found
