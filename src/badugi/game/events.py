"""The record of a deal.

Cards in an event are those that its reader may know, sorted: the others are left out.
Betting rounds run from 1 to 4, and draw n follows round n.
"""

from dataclasses import dataclass
from typing import Literal

from badugi.cards import Cards
from badugi.game.actions import Action, Call, Check, Draw, Fold, Raise
from badugi.game.rules import Rules

PostKind = Literal["ante", "small", "big", "live", "dead"]


@dataclass(frozen=True, slots=True)
class Post:
    """Chips put in before the cards. Blinds and live posts count as bets; the rest do not."""

    seat: int
    kind: PostKind
    chips: int


@dataclass(frozen=True, slots=True)
class Started:
    rules: Rules
    stacks: tuple[int, ...]
    """Before the posts."""
    posts: tuple[Post, ...]


@dataclass(frozen=True, slots=True)
class Dealt:
    hands: tuple[Cards, ...]


@dataclass(frozen=True, slots=True)
class Folded:
    seat: int
    round: int


@dataclass(frozen=True, slots=True)
class Checked:
    seat: int
    round: int


@dataclass(frozen=True, slots=True)
class Called:
    seat: int
    round: int
    chips: int
    all_in: bool


@dataclass(frozen=True, slots=True)
class Raised:
    seat: int
    round: int
    to: int
    by: int
    """How far above the bet before it. The round's first bet has `by == to`."""
    all_in: bool


@dataclass(frozen=True, slots=True)
class Drew:
    seat: int
    round: int
    count: int
    discarded: Cards
    received: Cards
    reshuffled: bool
    """The stub ran short, and was shuffled with the discards before this draw."""


@dataclass(frozen=True, slots=True)
class Returned:
    """The part of a bet that nobody matched."""

    seat: int
    chips: int


@dataclass(frozen=True, slots=True)
class Showed:
    seat: int
    cards: Cards


@dataclass(frozen=True, slots=True)
class Mucked:
    """Only in a deal recorded elsewhere, whose record may still tell the cards."""

    seat: int
    cards: Cards


@dataclass(frozen=True, slots=True)
class Won:
    seat: int
    chips: int
    pot: int
    """0 is the main pot, 1 the first side pot."""


Acted = Folded | Checked | Called | Raised | Drew
Event = Started | Dealt | Acted | Returned | Showed | Mucked | Won


def action_of(event: Acted) -> Action:
    """The action behind an event. A draw holds only the discards that are known."""
    match event:
        case Folded():
            return Fold()
        case Checked():
            return Check()
        case Called():
            return Call()
        case Raised():
            return Raise(event.to)
        case Drew():
            return Draw(event.discarded)
