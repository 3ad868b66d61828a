"""Ranks without suits, as people type them: 752, 7-5-2, "10 9 A"."""

import re
import reprlib

from badugi.cards import RANKS
from badugi.errors import BadugiError

RANKS_PATTERN = r"(?:10|[2-9atjqk])+"
"""Matches a run of ranks in lower case, with nothing between them."""


def parse_ranks(text: str) -> tuple[int, ...]:
    """The ranks in a text, highest first. Raises `BadugiError` if it holds anything else."""
    plain = re.sub(r"[-\s]", "", text).lower()
    if not re.fullmatch(RANKS_PATTERN, plain):
        raise BadugiError(f"{reprlib.repr(text)} is not a rank: use A, 2-9, T, J, Q or K")
    return tuple(sorted(map(RANKS.index, plain.upper().replace("10", "T")), reverse=True))
