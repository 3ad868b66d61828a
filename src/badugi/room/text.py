"""Names and chat as people type them, made fit to show to others."""

import unicodedata

from badugi.room.refusals import Refused

_INVISIBLE = dict.fromkeys(
    [0x061C, 0x200B, 0x200E, 0x200F, *range(0x202A, 0x202F), *range(0x2060, 0x206A), 0xFEFF]
)
_CONTROLS_AND_SURROGATES = ("Cc", "Cs")
_BLANK_CATEGORIES = "CMZ"  # controls, marks that need a letter under them, and spaces


def tidy(text: str, what: str, longest: int) -> str:
    """One line, without the characters that hide text or turn it round.

    Raises `Refused`, naming the text as `what`, if that is blank or longer than `longest`.
    """
    text = " ".join(unicodedata.normalize("NFC", text).translate(_INVISIBLE).split())
    text = "".join(c for c in text if unicodedata.category(c) not in _CONTROLS_AND_SURROGATES)
    is_blank = all(unicodedata.category(char)[0] in _BLANK_CATEGORIES for char in text)
    if is_blank or len(text) > longest:
        raise Refused(f"{what} has 1 to {longest} characters")
    return text
