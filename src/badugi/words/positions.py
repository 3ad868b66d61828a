"""What the seats are called."""

from collections.abc import Iterable
from typing import NamedTuple

from badugi.game.betting import usual_posts
from badugi.game.events import Post
from badugi.game.rules import Rules


class Position(NamedTuple):
    name: str
    group: str
    """Statistics gather seats by this. It is a key in reports and in the database, so it stays."""


_SMALL_BLIND = Position("Small blind", "small blind")
_BIG_BLIND = Position("Big blind", "big blind")
_FROM_THE_BUTTON_BACK = (
    Position("Button", "button"),
    Position("Cutoff", "cutoff"),
    Position("Hijack", "middle"),
    Position("Lojack", "middle"),
)
_FROM_THE_BLINDS_ON = (
    Position("UTG", "early"),
    Position("UTG+1", "early"),
    Position("UTG+2", "early"),
)
_IN_ORDER = (*_FROM_THE_BLINDS_ON, *reversed(_FROM_THE_BUTTON_BACK), _SMALL_BLIND, _BIG_BLIND)
_SHORT_NAMES = {
    "Small blind": "SB",
    "Big blind": "BB",
    "Lojack": "LJ",
    "Hijack": "HJ",
    "Cutoff": "CO",
    "Button": "BTN",
}
POSITION_GROUPS = tuple(dict.fromkeys(position.group for position in _IN_ORDER))
"""In the order of play in the first round."""


def positions(players: int, posts: Iterable[Post] | None = None) -> list[Position]:
    """By seat, given who posted the blinds, or else the usual ones. Heads-up there is a button
    and a big blind."""
    posts = usual_posts(Rules(), players) if posts is None else posts
    button = players - 1
    blinds = {}
    for post in posts:
        if post.kind == "big":
            blinds[post.seat] = _BIG_BLIND
        elif post.kind == "small" and post.seat != button:
            blinds[post.seat] = _SMALL_BLIND

    found, early = [], iter(_FROM_THE_BLINDS_ON)
    for seat in range(players):
        if seat in blinds:
            found.append(blinds[seat])
        elif button - seat < len(_FROM_THE_BUTTON_BACK):
            found.append(_FROM_THE_BUTTON_BACK[button - seat])
        else:
            found.append(next(early, _FROM_THE_BLINDS_ON[-1]))
    return found


def short_name(position: str) -> str:
    """For a narrow column: "CO" for "Cutoff"."""
    return _SHORT_NAMES.get(position, position)


def position_names(players: int) -> list[str]:
    """By seat, with the usual blinds."""
    return [position.name for position in positions(players)]
