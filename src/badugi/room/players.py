"""The people and bots of one table, and their lines of the ledger."""

import unicodedata
from dataclasses import dataclass

from badugi.errors import BadugiError

MAX_NAME = 20
MAX_CHAT = 300
_INVISIBLE = dict.fromkeys(
    [0x061C, 0x200B, 0x200E, 0x200F, *range(0x202A, 0x202F), *range(0x2060, 0x206A), 0xFEFF]
)


class Refused(BadugiError):
    """A request that the table does not grant. Nothing has changed."""


@dataclass
class Player:
    """One who has joined a table. Leaving frees the chair, and keeps the line in the ledger."""

    id: int
    name: str
    visitor: str | None = None
    level: str | None = None
    """A bot has a level, and a person a visitor."""
    chair: int | None = None
    bought: int = 0
    cashed: int = 0
    pending: int = 0
    """Chips to add to the stack, or to take from it, when this deal ends."""
    away: bool = False
    """The clock ran out: it plays on for them, without waiting, until they come back."""
    leaving: bool = False
    topping_up: bool = False
    move_digest: str | None = None
    """Whoever presents the code with this digest, once, takes over as this player."""


def tidy(text: str, what: str, longest: int) -> str:
    """One line, without the characters that hide text or turn it round."""
    text = " ".join(unicodedata.normalize("NFC", text).translate(_INVISIBLE).split())
    text = "".join(char for char in text if unicodedata.category(char) not in ("Cc", "Cs"))
    if not 0 < len(text) <= longest or all(unicodedata.category(c)[0] in "CMZ" for c in text):
        raise Refused(f"{what} has 1 to {longest} characters")
    return text
