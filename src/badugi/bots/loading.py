"""Finding a bot by its name."""

import inspect
import sys
from importlib import import_module, invalidate_caches
from importlib.util import find_spec
from pathlib import Path
from typing import cast

from badugi._machine import typed_path
from badugi.bots.playing import Bot, BotError, blaming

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
_PLAYERS_OF_FILES = {PROBE_SUFFIX: "badugi.bots.probe:ProbeBot", ".networks": BUILT_IN["master"]}


def load(name: str, seed: int | None = None) -> Bot:
    """Build a built-in bot, or `module:Class` from the current folder or an installed package.

    The class is given `seed=` if it takes it. A file, `X.probe` or `X.networks`, is a bot too.
    """
    if player := _PLAYERS_OF_FILES.get(Path(name).suffix):
        module_name, _, class_name = player.partition(":")
        factory = getattr(import_module(module_name), class_name)
        return cast(Bot, factory(seed, file=typed_path(name)))
    module_name, _, class_name = BUILT_IN.get(name, name).rpartition(":")
    module_name = module_name.removesuffix(".py")
    if not all(part.isidentifier() for part in [*module_name.split("."), class_name]):
        raise BotError(
            f"there is no bot {name!r}: choose from {', '.join(BUILT_IN)}, "
            "or give your own as module:Class"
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


def _search_current_folder(name: str, package: str) -> None:
    here = str(Path.cwd())
    if here not in sys.path:
        sys.path.append(here)  # last, so that a stray random.py there cannot replace the real one
    invalidate_caches()
    if package not in sys.modules and find_spec(package) is None:
        raise BotError(f"cannot load the bot {name}: there is no {package}.py in {here}")
