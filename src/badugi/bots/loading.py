"""Finding a bot by its name."""

import inspect
import re
import sys
from collections.abc import Iterable
from contextlib import suppress
from importlib import import_module, invalidate_caches
from importlib.util import find_spec
from itertools import takewhile
from pathlib import Path
from typing import cast

from badugi._machine import typed_path
from badugi.bots.playing import Bot, BotError, blaming
from badugi.bots.program_bot import RUN, USUAL_TIMEOUT, ProgramBot

# Named and not imported, since some are slow to load.
BUILT_IN = {
    "random": "badugi.bots.random:RandomBot",
    "caller": "badugi.bots.caller:CallerBot",
    "book": "badugi.bots.book:BookBot",
    "expert": "badugi.bots.expert:ExpertBot",
    "master": "badugi.bots.master:MasterBot",
    "solver": "badugi.bots.solver:SolverBot",
    "maniac": "badugi.bots.maniac:ManiacBot",
    "snower": "badugi.bots.snower:SnowerBot",
}
PROBE_SUFFIX = ".probe"
MOST_PROGRAMS = 64
"""At once: enough for a match of eight, which has a bot for each of them in each seating."""
_PLAYERS_OF_FILES = {PROBE_SUFFIX: "badugi.bots.probe:ProbeBot", ".networks": BUILT_IN["master"]}


def load(name: str, seed: int | None = None, *, timeout: float = USUAL_TIMEOUT) -> Bot:
    """Build a built-in bot, or `module:Class` from the current folder or an installed package.

    The class is given `seed=` if it takes it. A file, `X.probe` or `X.networks`, is a bot too.
    `run:COMMAND` starts a program, which has `timeout` seconds for each answer. It ends at the
    bot's `close()`, or once the bot is dropped.
    """
    if is_program(name):
        return ProgramBot(name.removeprefix(RUN), seed, timeout)
    if player := _PLAYERS_OF_FILES.get(Path(name).suffix):
        module_name, _, class_name = player.partition(":")
        factory = getattr(import_module(module_name), class_name)
        return cast(Bot, factory(seed, file=typed_path(name)))
    module_name, _, class_name = BUILT_IN.get(name, name).rpartition(":")
    module_name = module_name.removesuffix(".py")
    if not all(part.isidentifier() for part in [*module_name.split("."), class_name]):
        raise BotError(
            f"there is no bot {name!r}: choose from {', '.join(BUILT_IN)}, "
            "or give your own as module:Class or run:COMMAND"
        )
    if name not in BUILT_IN:
        _search_current_folder(name, module_name.partition(".")[0])
    with blaming(f"loading the bot {name}"):
        factory = getattr(import_module(module_name), class_name)
        parameters = inspect.signature(factory).parameters
        takes_any = any(each.kind is each.VAR_KEYWORD for each in parameters.values())
        bot = factory(seed=seed) if takes_any or "seed" in parameters else factory()
    if not callable(getattr(bot, "act", None)):
        raise BotError(f"{name} is not a bot: it needs a method act(view)")
    return cast(Bot, bot)


def is_program(name: str) -> bool:
    """Whether this is `run:COMMAND`, and not a class in somebody's `run.py`."""
    command = name.removeprefix(RUN)
    if name != command and command.isidentifier():
        with suppress(OSError):
            source = Path("run.py").read_text(encoding="utf-8", errors="replace")
            defines = rf"^((class|def|from .* import.*) {command}\b|{command} *=)"
            return not re.search(defines, source, re.MULTILINE)
    return name != command


def short_name(name: str) -> str:
    """What to call a bot at a table: its class, or the file that its command runs."""
    if not is_program(name):
        return name.rpartition(":")[2]
    words = re.findall(r"[^\s'\"]+", name.removeprefix(RUN)) or [name]
    files = [word for word in words if re.search(r"\.[a-zA-Z]+$", word)]
    before_options = list(takewhile(lambda word: not word.startswith("--"), words))
    return Path((files or before_options or words)[-1]).stem.rpartition(":")[2]


def close_all(bots: Iterable[Bot]) -> None:
    """End the programs among these bots. They take their time to exit all at once."""
    programs = [bot for bot in bots if isinstance(bot, ProgramBot)]
    for program in programs:
        program.dismiss()
    for program in programs:
        program.close()


def _search_current_folder(name: str, package: str) -> None:
    here = str(Path.cwd())
    if here not in sys.path:
        sys.path.append(here)  # last, so that a stray random.py there cannot replace the real one
    invalidate_caches()
    if package not in sys.modules and find_spec(package) is None:
        raise BotError(f"cannot load the bot {name}: there is no {package}.py in {here}")
