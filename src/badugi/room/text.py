"""Names and chat as people type them, made fit to show to others."""

import re
import unicodedata
from functools import lru_cache

from badugi.room.refusals import Refused

# Together these hold all that Unicode calls default-ignorable, and the symbols that draw nothing.
_HIDDEN = re.compile(
    r"[\x00-\x1f\x7f-\x9f\xad\u034f\u061c\u17b4\u17b5\u200b\u200e\u200f\u202a-\u202e\u2060-\u206f"
    r"\ud800-\udfff\ufeff\ufff0-\ufffc\U0001bca0-\U0001bca3\U0001d173-\U0001d17a]"
)
_SPACES = re.compile(r"[\s\u115f\u1160\u2800\u3164\uffa0\U0001d159]")
_SHAPERS = re.compile(r"[\u180b-\u180f\u200c\u200d\ufe00-\ufe0f\U000e0000-\U000e0fff]")
"""Joiners, selectors and tags. Emoji and some scripts need them, but alone they show nothing."""
_BLANK_CATEGORIES = "CMZ"  # controls, marks that need a letter under them, and spaces


def tidy(text: str, what: str, longest: int) -> str:
    """One line, without the characters that hide text or turn it round.

    Raises `Refused`, naming the text as `what`, if that is blank or longer than `longest`.
    """
    words = _HIDDEN.sub("", _SPACES.sub(" ", text)).split()
    text = unicodedata.normalize("NFC", " ".join(words))
    is_blank = all(unicodedata.category(char)[0] in _BLANK_CATEGORIES for char in text)
    if is_blank or len(text) > longest:
        raise Refused(f"{what} has 1 to {longest} characters")
    return text


@lru_cache(4096)  # each name in a large field is asked about whenever another joins
def likeness(name: str) -> str:
    """The same for names that differ only in letter case, letter form, or what is not seen."""
    return " ".join(unicodedata.normalize("NFKC", shown(name)).casefold().split())


def shown(text: str) -> str:
    """Without the characters that show nothing by themselves."""
    return _SHAPERS.sub("", _HIDDEN.sub("", _SPACES.sub(" ", text)))
