"""The words that pages need before they have asked the server anything. Every page holds them."""

from typing_extensions import TypedDict

from badugi.game.rules import PLAYERS, Limit
from badugi.words.games import DRAW_NAMES, LIMIT_NAMES, ROUND_NAMES
from badugi.words.grammar import capital
from badugi.words.hand_classes import SIZE_NAMES
from badugi.words.positions import POSITION_GROUPS, position_names


class Vocabulary(TypedDict):
    limits: dict[Limit, str]
    draws: list[str]
    rounds: list[str]
    positions: dict[int, list[str]]
    """By the number of players, and then by seat."""
    position_groups: dict[str, str]
    sizes: dict[int, str]
    """By the number of cards that play."""


VOCABULARY: Vocabulary = {
    "limits": LIMIT_NAMES,
    "draws": list(DRAW_NAMES.values()),
    "rounds": list(ROUND_NAMES.values()),
    "positions": {players: position_names(players) for players in PLAYERS},
    "position_groups": {group: capital(group) for group in POSITION_GROUPS},
    "sizes": SIZE_NAMES,
}
