"""Finding a player by a name as someone typed it."""

from collections.abc import Collection


def spelled_as(typed: str, names: Collection[str]) -> str | None:
    """That very name if it is there, or else the first that differs only in letter case."""
    if typed in names:
        return typed
    return next((name for name in names if name.casefold() == typed.casefold()), None)
