"""A name for whatever decides the grades, so that stored ones can be redone when it changes."""

from functools import cache
from hashlib import sha256
from importlib.resources import files
from os import SEEK_END

_RULES = 2
"""Goes up with each change to the coach that could change a grade or its words."""
_STRATEGIES = ("master/master.networks", "solver/full.strategy")
_DIGITS = 8


@cache
def edition() -> str:
    """Such as "1-9f2c01ab": the version of the grading rules, and a digest of both strategies.

    It loads neither of them, so the server may ask.
    """
    digest = sha256()
    for name in _STRATEGIES:
        with files("badugi").joinpath(name).open("rb") as file:
            file.seek(-digest.digest_size, SEEK_END)  # each ends with a checksum of the rest
            digest.update(file.read())
    return f"{_RULES}-{digest.hexdigest()[:_DIGITS]}"
