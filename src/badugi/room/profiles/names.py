"""Which names look alike, by Unicode's list of confusable characters, and which are reserved.

A table asks less of its names, in `text.likeness`, so "Ann" and "Änn" may sit together.
"""

import re
import unicodedata
from functools import cache, lru_cache

from badugi.bots.levels import NAMES
from badugi.room.text import likeness, shown
from badugi.store.profiles import NEUTRAL_NAME
from badugi.words.narrator import YOU

_RESERVED = (*NAMES, NEUTRAL_NAME, YOU, "Guest")
_NUMBER_AT_END = re.compile(r"[\s\d()]+$")
_BEYOND_CYRILLIC = "\u0530"  # up to here a mark is an accent. In later scripts it may be a vowel.
_DIRECTION_MARK = "\u200e"  # the list has one on each side of a letter that is read leftwards


def looks(name: str) -> frozenset[str]:
    """Two names look alike if they have one of these in common.

    There are two, since "Ian" passes for both "ian" and "lan", which do not pass for each other.
    """
    return frozenset(_skeleton(likeness(it)) for it in (name, _outline(shown(name))))


def is_reserved(name: str) -> bool:
    """Whether it looks like a bot's name, or one that stands for nobody. A number is no help."""
    return not _reserved_looks().isdisjoint(looks(name) | looks(_NUMBER_AT_END.sub("", name)))


def _skeleton(lower_case: str) -> str:
    return _outline(lower_case).casefold().replace(" ", "")


def _outline(text: str) -> str:
    """Each character as the usual one of its shape, with no accents."""
    shapes = "".join(map(_usual_shape, unicodedata.normalize("NFD", text)))
    kept = ""
    for char in unicodedata.normalize("NFKD", shapes):
        if not (unicodedata.category(char)[0] == "M" and kept[-1:] < _BEYOND_CYRILLIC):
            kept += char
    return kept


@lru_cache(4096)
def _usual_shape(char: str) -> str:
    """The list pairs each character with the usual one, both ways. That one has the most pairs."""
    from confusable_homoglyphs.confusables import confusables_data as pairs  # it loads slowly

    listed = char if char in pairs else f"{_DIRECTION_MARK}{char}{_DIRECTION_MARK}"
    alike: list[str] = sorted([listed, *(pair["c"] for pair in pairs.get(listed, ()))])
    usual = max(alike, key=lambda it: (len(pairs.get(it, ())), len(it.strip(_DIRECTION_MARK))))
    return usual.strip(_DIRECTION_MARK)


@cache
def _reserved_looks() -> frozenset[str]:
    return frozenset(look for name in _RESERVED for look in looks(name))
