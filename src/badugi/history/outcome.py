"""What a deal came to for each seat: the one source of statistics, and of the store's filters."""

from collections.abc import Container, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from badugi.cards import HAND_SIZE, Cards
from badugi.game.events import Called, Checked, Dealt, Drew, Folded, Mucked, Raised, Showed, Won
from badugi.game.rules import DRAWS
from badugi.history.record import Record
from badugi.ranking import evaluate
from badugi.words.positions import positions


class SeatOutcome(NamedTuple):
    """From `entered` on, a field is None if the seat had no chance to do it."""

    time: int | None
    """Of the deal, in seconds since 1970."""
    unit: str
    """A currency's code, "tournament chips" or "chips"."""
    bb: float
    """The result after rake, in big blinds."""
    net: str
    """The same in `unit`, as an exact decimal."""
    position: str
    """One of `POSITION_GROUPS`."""
    dealt: int | None
    """How many of the first four cards played, if they are known."""
    entered: bool | None
    raised: bool | None
    reached_showdown: bool | None
    won_showdown: bool | None
    snowed: bool | None
    first_draw: int | None
    second_draw: int | None
    last_draw: int | None
    """How many cards it took."""


@dataclass(slots=True)
class _Conduct:
    """What one seat has done so far."""

    dealt: Cards
    hand: Cards
    """As far as it is known."""
    entered: bool | None = None
    raised: bool | None = None
    at_showdown: bool = False
    won: bool = False
    draws: list[int] = field(default_factory=list)
    snowed: bool | None = None

    def stand_on(self, hand: Cards) -> None:
        if len(hand) == HAND_SIZE:
            self.snowed = self.snowed or evaluate(hand).size < HAND_SIZE


def outcomes(record: Record, players: Container[str] | None = None) -> dict[str, SeatOutcome]:
    """By name, in the order of the seats: everyone's, or those of `players`.

    `docs/histories.md` defines the figures.
    """
    wanted = [
        (at, name) for at, name in enumerate(record.names) if players is None or name in players
    ]
    if not wanted:
        return {}
    time = record.timestamp
    unit = record.currency or ("tournament chips" if record.tournament else "chips")
    big_blind = record.rules.big_blind
    places = positions(len(record.names), record.started.posts)
    conduct, payoffs = _conduct(record), record.payoffs
    found = {}
    for at, name in wanted:
        seat, chips = conduct[at], payoffs[at]
        first, second, last = [*seat.draws, *[None] * DRAWS][:DRAWS]
        found[name] = SeatOutcome(
            time=time,
            unit=unit,
            bb=chips / big_blind,
            net=f"{chips * record.chip:f}",
            position=places[at].group,
            dealt=evaluate(seat.dealt).size if len(seat.dealt) == HAND_SIZE else None,
            entered=seat.entered,
            raised=seat.raised,
            reached_showdown=seat.at_showdown if seat.draws else None,
            won_showdown=seat.won if seat.at_showdown else None,
            snowed=seat.snowed,
            first_draw=first,
            second_draw=second,
            last_draw=last,
        )
    return found


def _conduct(record: Record) -> Sequence[_Conduct]:
    seats: list[_Conduct] = []
    is_paid = False
    for event in record.events:
        if isinstance(event, (Folded, Checked, Called, Raised)):
            if event.round == 1:
                seat = seats[event.seat]
                seat.entered = seat.entered or isinstance(event, (Called, Raised))
                seat.raised = seat.raised or isinstance(event, Raised)
        elif isinstance(event, Drew):
            seat = seats[event.seat]
            seat.draws.append(event.count)
            if event.count:
                kept = [card for card in seat.hand if card not in event.discarded]
                seat.hand = (*kept, *event.received)
            else:
                seat.stand_on(seat.hand)
        elif isinstance(event, (Showed, Mucked)):
            seat = seats[event.seat]
            seat.at_showdown |= not is_paid
            if seat.draws and seat.draws[-1] == 0:  # so this is the hand that it stood on
                seat.stand_on(event.cards)
        elif isinstance(event, Won):
            seats[event.seat].won = is_paid = True
        elif isinstance(event, Dealt):
            seats = [_Conduct(dealt=hand, hand=hand) for hand in event.hands]
    return seats
