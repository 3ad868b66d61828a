"""The names of games, and of a deal's rounds and draws."""

from collections.abc import Sequence

from badugi.game.rules import Limit, Rules
from badugi.game.view import View
from badugi.words.money import Worth, in_chips

LIMIT_NAMES: dict[Limit, str] = {
    "fixed": "Fixed limit",
    "pot": "Pot limit",
    "half-pot": "Half-pot limit",
    "none": "No limit",
}
DRAW_NAMES = {1: "First draw", 2: "Second draw", 3: "Last draw"}
ROUND_NAMES = {
    1: "Before the draw",
    **{number + 1: f"After the {name.lower()}" for number, name in DRAW_NAMES.items()},
}
"""The betting rounds, from 1."""


def game_name(rules: Rules, worth: Worth = in_chips) -> str:
    """For example "Pot limit, blinds 1/2, ante 1"."""
    blinds = f"{worth(rules.small_blind)}/{worth(rules.big_blind)}"
    ante = f", ante {worth(rules.ante)}" if rules.ante else ""
    return f"{LIMIT_NAMES[rules.limit]}, blinds {blinds}{ante}"


def stage(view: View) -> str:
    """Where a deal stands: the name of its round or its draw, or how it ended."""
    if view.over:
        return "Showdown" if sum(view.live) > 1 else "Deal over"
    return (DRAW_NAMES if view.drawing else ROUND_NAMES)[view.round]


def draws_so_far(counts: Sequence[int]) -> str:
    """For example "2, 1, pat"."""
    return ", ".join(str(count) if count else "pat" for count in counts)
