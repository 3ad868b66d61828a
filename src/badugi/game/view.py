"""All that one seat may know."""

from dataclasses import dataclass
from typing import cast

from badugi.cards import Cards
from badugi.errors import BadugiError, IllegalAction
from badugi.game.actions import Options
from badugi.game.events import Drew, Event, Showed, Started, Won
from badugi.game.moves import Move, moves_in
from badugi.game.pots import Pot, build_pots
from badugi.game.rules import ROUNDS, Rules


@dataclass(frozen=True)
class View:
    """A deal at one moment, as one seat sees it. Tuples run by seat; the button is last."""

    seat: int | None
    """None for a spectator."""
    hand: Cards
    """Sorted, lowest first."""
    options: Options | None
    """None unless this seat is to act."""
    actor: int | None
    drawing: bool
    rules: Rules
    round: int
    """The betting round, from 1 to 4. Draw n belongs to round n, which it follows."""
    stacks: tuple[int, ...]
    bets: tuple[int, ...]
    """In this round."""
    pot: int
    """All the chips at stake, this round's bets included."""
    live: tuple[bool, ...]
    draws: tuple[tuple[int, ...], ...]
    """How many cards each seat took on each draw so far."""
    events: tuple[Event, ...]

    @property
    def over(self) -> bool:
        return self.actor is None

    @property
    def own_seat(self) -> int:
        """`seat`, for code that is of no use to a spectator. Raises `BadugiError` for one."""
        if self.seat is None:
            raise BadugiError("this needs a seat's view, and was given a spectator's")
        return self.seat

    @property
    def own_options(self) -> Options:
        """`options`, for code that decides. Raises `IllegalAction` unless this seat is to act."""
        if self.options is None:
            raise IllegalAction("this needs the view of the seat that is to act")
        return self.options

    @property
    def moves(self) -> list[Move]:
        """Everyone's actions so far, without their cards."""
        return moves_in(self.events)

    @property
    def draws_left(self) -> int:
        """The draws of this round and later ones: 3 at the start, 1 during the last draw."""
        return ROUNDS - self.round

    @property
    def discards(self) -> Cards:
        """What this seat has thrown in this deal."""
        draws = [event for event in self.events if type(event) is Drew and event.seat == self.seat]
        return tuple([card for draw in draws for card in draw.discarded])

    @property
    def shown(self) -> dict[int, Cards]:
        """The hands that are face up, by seat."""
        return {event.seat: event.cards for event in self.events if isinstance(event, Showed)}

    @property
    def started(self) -> Started:
        return cast(Started, self.events[0])

    @property
    def wins(self) -> tuple[Won, ...]:
        return tuple(event for event in self.events if isinstance(event, Won))

    @property
    def pots(self) -> tuple[Pot, ...]:
        """The main pot and the side pots, without this round's bets. At the end, as paid out."""
        paid = [
            start - stack - bet
            for start, stack, bet in zip(self.started.stacks, self.stacks, self.bets, strict=True)
        ]
        for won in self.wins:
            paid[won.seat] += won.chips
        total = sum(paid)
        for post in self.started.posts:
            paid[post.seat] -= post.chips if post.kind == "dead" else 0
        return build_pots(paid, self.live, total)
