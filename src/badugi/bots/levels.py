"""Opponents in a player's terms: a level, and a name to know each by."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import count

from badugi.bots.loading import load
from badugi.bots.playing import Bot
from badugi.errors import BadugiError


@dataclass(frozen=True)
class Level:
    bot: str
    description: str


LEVELS = {
    "easy": Level("caller", "calls everything, and never bets"),
    "medium": Level("book", "plays by the beginner's guide"),
    "hard": Level("expert", "reads your bets and draws, and bluffs"),
    # The solver hands over to master wherever its strategy does not apply.
    "best": Level("solver", "learned by playing itself; heads-up in fixed limit, solved"),
}
DEFAULT_LEVEL = "medium"
MIXED_LEVELS = ("medium", "hard", "easy", "medium", "hard")
"""A field that a newcomer can beat, and learn from. A larger one goes round again."""
NAMES = ("Otter", "Heron", "Badger", "Lynx", "Wren", "Marten", "Ibis", "Gecko")


def bot_names() -> Iterator[str]:
    """`NAMES`, and then the same with 2, with 3, and so on without end."""
    yield from NAMES
    for number in count(2):
        yield from (f"{name} {number}" for name in NAMES)


def check_level(level: str) -> str:
    if level not in LEVELS:
        raise BadugiError(f"there is no level {level!r}: choose from {', '.join(LEVELS)}")
    return level


def load_level(level: str, seed: int | None = None) -> Bot:
    return load(LEVELS[check_level(level)].bot, seed)
