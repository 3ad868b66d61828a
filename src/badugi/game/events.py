"""The record of a deal.

Cards in an event are those that its reader may know, sorted: the others are left out.
Betting rounds run from 1 to 4, and draw n follows round n.

A new kind of event is a class here and a member of `Event`: `codec` needs nothing more. Stored
deals depend on the tags and on the order of the fields, so a new field goes last, with a default.
"""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any, ClassVar, Literal, cast

from badugi.cards import Cards
from badugi.game.actions import Action, Call, Check, Draw, Fold, Raise
from badugi.game.rules import Rules

PostKind = Literal["ante", "small", "big", "live", "dead"]


@dataclass(frozen=True, slots=True)
class Post:
    """Chips put in before the cards."""

    seat: int
    kind: PostKind
    chips: int

    @property
    def is_bet(self) -> bool:
        return self.kind not in ("ante", "dead")


@dataclass(frozen=True, slots=True)
class Started:
    tag: ClassVar = "start"
    rules: Rules
    stacks: tuple[int, ...]
    """Before the posts."""
    posts: tuple[Post, ...]


@dataclass(frozen=True, slots=True)
class Dealt:
    tag: ClassVar = "deal"
    hands: tuple[Cards, ...]

    def seen_by(self, seat: int | None) -> "Dealt":
        """Without the hands of the other seats."""
        hands: list[Cards] = [()] * len(self.hands)
        if seat is not None:
            hands[seat] = self.hands[seat]
        return Dealt(tuple(hands))


@dataclass(frozen=True, slots=True)
class Folded:
    tag: ClassVar = "fold"
    seat: int
    round: int


@dataclass(frozen=True, slots=True)
class Checked:
    tag: ClassVar = "check"
    seat: int
    round: int


@dataclass(frozen=True, slots=True)
class Called:
    tag: ClassVar = "call"
    seat: int
    round: int
    chips: int
    all_in: bool


@dataclass(frozen=True, slots=True)
class Raised:
    tag: ClassVar = "raise"
    seat: int
    round: int
    to: int
    by: int
    """How far above the bet before it."""
    all_in: bool

    @property
    def is_bet(self) -> bool:
        """Whether it was the round's first bet. In round 1 the big blind was that."""
        return self.by == self.to


@dataclass(frozen=True, slots=True)
class Drew:
    tag: ClassVar = "draw"
    seat: int
    round: int
    count: int
    discarded: Cards
    received: Cards
    reshuffled: bool
    """The stub ran short, and was shuffled with the discards before this draw."""

    def seen_by(self, seat: int | None) -> "Event":
        """Without its cards, unless they are this seat's."""
        if seat == self.seat:
            return self
        return interned(Drew, self.seat, self.round, self.count, (), (), self.reshuffled)


@dataclass(frozen=True, slots=True)
class Returned:
    """The part of a bet that nobody matched."""

    tag: ClassVar = "return"
    seat: int
    chips: int


@dataclass(frozen=True, slots=True)
class Showed:
    tag: ClassVar = "show"
    seat: int
    cards: Cards


@dataclass(frozen=True, slots=True)
class Mucked:
    """Only in a deal recorded elsewhere, whose record may still tell the cards."""

    tag: ClassVar = "muck"
    seat: int
    cards: Cards


@dataclass(frozen=True, slots=True)
class Won:
    tag: ClassVar = "win"
    seat: int
    chips: int
    pot: int
    """0 is the main pot, 1 the first side pot."""


Acted = Folded | Checked | Called | Raised | Drew
Event = Started | Dealt | Acted | Returned | Showed | Mucked | Won


@lru_cache(4096)
def interned(kind: type[Event], *fields: Any) -> Event:
    """`kind(*fields)`. The same few come up in every deal, and finding is quicker than making."""
    return kind(*fields)


def seen_by(seat: int | None, events: Iterable[Event]) -> tuple[Event, ...]:
    """The events without the cards that this seat, or for None a spectator, could not see."""
    return tuple([e.seen_by(seat) if isinstance(e, (Dealt, Drew)) else e for e in events])


def payoffs(events: Sequence[Event]) -> tuple[int, ...]:
    """What each seat has won, less what it has put in, from `Started` to the last event given."""
    started = cast(Started, events[0])
    nets = [0] * len(started.stacks)
    bets: dict[tuple[int, int], int] = {}  # by seat and round
    for post in started.posts:
        nets[post.seat] -= post.chips
        if post.is_bet:
            bets[post.seat, 1] = bets.get((post.seat, 1), 0) + post.chips
    for event in events:
        if type(event) is Called or type(event) is Raised:
            before = bets.get((event.seat, event.round), 0)
            chips = event.chips if isinstance(event, Called) else event.to - before
            bets[event.seat, event.round] = before + chips
            nets[event.seat] -= chips
        elif type(event) is Returned or type(event) is Won:
            nets[event.seat] += event.chips
    return tuple(nets)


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
