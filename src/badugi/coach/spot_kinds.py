"""The kinds of spot by which leaks are found and drills are chosen."""

from typing import TYPE_CHECKING, Literal

from badugi.cards import HAND_SIZE
from badugi.coach.choices import opponents
from badugi.game.events import Raised
from badugi.game.moves import Move, MoveKind
from badugi.game.rules import ROUNDS
from badugi.game.view import View
from badugi.ranking import evaluate

if TYPE_CHECKING:
    from badugi.policy.protocol import Outlook

SpotKind = Literal[
    "opening", "defending", "raised", "middle", "value", "bluffing", "calling",
    "drawing", "breaking", "snowing", "unseen-bet", "unseen-draw",
]  # fmt: skip
SPOT_NAMES: dict[SpotKind, str] = {
    "opening": "Opening",
    "defending": "Defending the blinds",
    "raised": "Facing a raise",
    "middle": "The middle rounds",
    "value": "Value bets",
    "bluffing": "Bluffs",
    "calling": "Calling down",
    "drawing": "Drawing",
    "breaking": "Breaking",
    "snowing": "Snowing",
    "unseen-bet": "Betting at the end",
    "unseen-draw": "Standing pat",
}
"""The last two are for a player whose cards are not known."""

_SOME_SNOWS = 0.05


def spot_kind(view: View, outlook: "Outlook") -> SpotKind:
    """What the decision in the actor's view is about. `outlook` is the strategy's at that turn.

    It does not depend on what the actor goes on to do. `docs/leaks.md` defines each kind.
    """
    is_seen = len(view.hand) == HAND_SIZE
    if view.drawing:
        return _kind_of_draw(view, outlook) if is_seen else "unseen-draw"
    if view.round == 1:
        return _kind_before_the_draw(view)
    if view.round < ROUNDS:
        return "middle"
    if view.own_options.call:
        return "calling"
    if not is_seen:
        return "unseen-bet"
    return "value" if favourites(view, outlook)[evaluate(view.hand).place - 1] else "bluffing"


def _kind_before_the_draw(view: View) -> SpotKind:
    raises = sum(isinstance(event, Raised) for event in view.events)
    if not raises:
        return "opening"
    blinds = [post.seat for post in view.started.posts if post.kind in ("small", "big")]
    return "defending" if raises == 1 and view.seat in blinds else "raised"


def _kind_of_draw(view: View, outlook: "Outlook") -> SpotKind:
    strength = evaluate(view.hand)
    if strength.size == HAND_SIZE:
        return "breaking"
    stands_pat = outlook.mix[strength.place - 1, outlook.moves.index(Move(MoveKind.DRAW, 0))]
    return "snowing" if stands_pat >= _SOME_SNOWS else "drawing"


def favourites(view: View, outlook: "Outlook") -> list[bool]:
    """By strength: whether it is more likely than not to beat all the others' ranges."""
    worse = 1 - outlook.ranges[opponents(view)].cumsum(axis=1)
    return list((worse.prod(axis=0) > 0.5).tolist())
