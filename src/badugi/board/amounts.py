"""The board counts in big blinds, and the referee in chips."""

import re
import reprlib
import unicodedata
from decimal import Decimal

from badugi.errors import BadugiError

MOST_BIG_BLINDS = 100_000
_AMOUNT = re.compile(r"([0-9]{1,20}(?:\.[0-9]{0,20})?|\.[0-9]{1,20}) ?(?:bb)?")


def read_chips(text: str, big_blind: int, what: str) -> int:
    """A typed number of big blinds, to the nearest chip. Raises `BadugiError`, naming `what`."""
    found = _AMOUNT.fullmatch(unicodedata.normalize("NFKC", text).strip().lower())
    if not found:
        raise BadugiError(
            f"{reprlib.repr(text)} is not {what}: give a number of big blinds, such as 2.5"
        )
    if Decimal(found[1]) > MOST_BIG_BLINDS:
        raise BadugiError(f"{what} is at most {MOST_BIG_BLINDS:,} big blinds")
    return round(Decimal(found[1]) * big_blind)


def exactly(chips: int, big_blind: int) -> str:
    """In big blinds, with the fewest decimals from which `read_chips` gives these chips back."""
    amount, decimals = Decimal(chips) / big_blind, 0
    while round(round(amount, decimals) * big_blind) != chips:
        decimals += 1
    return f"{amount:.{decimals}f}"


def roughly(chips: int, big_blind: int) -> str:
    """In big blinds, for reading: "2.25", "12.4", "1,250"."""
    amount = chips / big_blind
    decimals = 2 if amount < 10 else 1
    return f"{amount:,.{decimals}f}".rstrip("0").rstrip(".")
