"""Judging the lines of a PokerStars deal that are no part of its play."""

import re
from collections.abc import Iterable

from badugi.history.skips import SkipError

_FEATURES = {
    "cashing out": re.compile(r"cash(?:ed)? ?out", re.IGNORECASE),
    "running it twice": re.compile(r"^Hand was run (?!once)|^\*\*\* (?:FIRST|SECOND) SHOW ?DOWN"),
    "a straddle": re.compile(r"straddle", re.IGNORECASE),
    "a button blind": re.compile(r"posts button blind"),
    "a cap on what a player may bet in a deal": re.compile(r"has reached the \S+ cap"),
    "insurance": re.compile(r"insurance", re.IGNORECASE),
    "a bomb pot": re.compile(r"bomb pot", re.IGNORECASE),
    "money that the site adds to the pot": re.compile(r"splash|^STP |cash drop", re.IGNORECASE),
    "a jackpot": re.compile(r"jackpot \D?[0.,]*[1-9]", re.IGNORECASE),
}
_HARMLESS = re.compile(
    r""" said, "|(?: (?:joins|leaves) the table(?: at seat #\d+)?| is (?:dis)?connected"""
    r"| is sitting out| sits out| has returned| has timed out(?: while (?:being )?disconnected)?"
    r"| will be allowed to play after the button| was removed from the table [a-z -]+)$"
)
_PRIZE = re.compile(
    r" (?:wins|finished) the tournament| for (?:eliminating|splitting the elimination)"
    r"| (?:re-buys|takes the add-on) and receives | wins (?:an entry|a .* ticket)"
)
_AMOUNT = re.compile(r"(?<![\w#])[0-9][0-9,.]*+(?![\w-])")


def judge_notice(line: str, names: Iterable[str], *, in_tournament: bool) -> None:
    """Raise `SkipError` if the line tells of a feature that we lack, or may move money.

    A tournament's prizes, bounties and re-buys pass, since its deals are counted in chips.
    """
    words = line
    for name in sorted(names, key=len, reverse=True):
        if name in words:
            words = re.sub(rf"(?<!\S){re.escape(name)}(?![^\s:,])", "", words)
    if _HARMLESS.search(words) or (in_tournament and _PRIZE.search(words)):
        return
    check_features(words)
    if _AMOUNT.search(words):
        raise SkipError("malformed", f"{line[:100]!r} may move money, and is not understood")


def check_features(words: str) -> None:
    """Raise `SkipError` if these words, with no name among them, tell of a feature that we lack."""
    for feature, sign in _FEATURES.items():
        if sign.search(words):
            raise SkipError("unsupported", f"{feature} is not supported")
