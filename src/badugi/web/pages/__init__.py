"""The site's routes: a module for each part, with its `router`."""

import pkgutil
from importlib import import_module
from types import ModuleType


def modules() -> list[ModuleType]:
    return [import_module(f"{__name__}.{it.name}") for it in pkgutil.iter_modules(__path__)]
