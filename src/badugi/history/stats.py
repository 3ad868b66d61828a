"""How each player plays, and how it has gone. Every figure carries the size of its sample."""

from collections import defaultdict
from collections.abc import Container, Iterable
from dataclasses import dataclass, field
from datetime import date, datetime
from decimal import Decimal
from math import sqrt
from typing import NamedTuple

from badugi.cards import HAND_SIZE, Cards
from badugi.game.events import Called, Checked, Dealt, Drew, Folded, Mucked, Raised, Showed, Won
from badugi.game.rules import DRAWS
from badugi.history.record import Record
from badugi.ranking import evaluate

POSITIONS = ("early", "middle", "cutoff", "button", "small blind", "big blind")
_CURVE_POINTS = 200
_FEWEST_FOR_MARGIN = 30


@dataclass(slots=True)
class Rate:
    """Something that happened `count` times in `chances`."""

    count: int = 0
    chances: int = 0

    @property
    def share(self) -> float | None:
        return self.count / self.chances if self.chances else None

    def _add(self, happened: bool) -> None:
        self.count += happened
        self.chances += 1


@dataclass(slots=True)
class Result:
    """What some deals came to, in big blinds and after rake."""

    deals: int = 0
    bb: float = 0.0
    _squares: float = field(default=0.0, repr=False)

    @property
    def bb_per_100(self) -> float | None:
        return 100 * self.bb / self.deals if self.deals else None

    @property
    def margin(self) -> float | None:
        """Half the 95% interval of `bb_per_100`. None under 30 deals, where it would mislead."""
        if self.deals < _FEWEST_FOR_MARGIN:
            return None
        variance = max(0.0, self._squares - self.bb**2 / self.deals) / (self.deals - 1)
        return 196 * sqrt(variance / self.deals)

    def _add(self, bb: float) -> None:
        self.deals += 1
        self.bb += bb
        self._squares += bb * bb


class Money(NamedTuple):
    net: Decimal
    deals: int


class Point(NamedTuple):
    """The running total after so many deals."""

    deals: int
    bb: float
    time: datetime | None


@dataclass(slots=True)
class PlayerStats:
    """`docs/histories.md` defines each figure."""

    name: str
    own_deals: int = 0
    """The deals that are recorded from this player's view."""
    result: Result = field(default_factory=Result)
    money: dict[str, Money] = field(default_factory=dict)
    """By unit: a currency's code, "tournament chips" or "chips"."""
    by_position: dict[str, Result] = field(default_factory=dict)
    by_day: dict[date, Result] = field(default_factory=dict)
    curve: list[Point] = field(default_factory=list)
    """Up to 200 evenly spaced points in the order of the records, and the last."""
    entered: Rate = field(default_factory=Rate)
    raised: Rate = field(default_factory=Rate)
    reached_showdown: Rate = field(default_factory=Rate)
    won_showdown: Rate = field(default_factory=Rate)
    snowed: Rate = field(default_factory=Rate)
    drawn: list[list[int]] = field(
        default_factory=lambda: [[0] * (HAND_SIZE + 1) for _ in range(DRAWS)]
    )
    """For each of the three draws, how often they took 0, 1, 2, 3 and 4 cards."""
    _stride: int = field(default=1, repr=False)

    @property
    def pats(self) -> list[Rate]:
        return [Rate(counts[0], sum(counts)) for counts in self.drawn]

    def as_json(self) -> dict[str, object]:
        rates = ("entered", "raised", "reached_showdown", "won_showdown", "snowed")
        return {
            "name": self.name,
            "own_deals": self.own_deals,
            **_result(self.result),
            "money": {u: {"net": f"{m.net:f}", "deals": m.deals} for u, m in self.money.items()},
            "by_position": {name: _result(result) for name, result in self.by_position.items()},
            "by_day": {str(day): _result(result) for day, result in self.by_day.items()},
            "curve": [
                {"deals": deals, "bb": bb, "time": time and time.isoformat()}
                for deals, bb, time in self.curve
            ],
            **{name: _rate(getattr(self, name)) for name in rates},
            "drawn": self.drawn,
            "pats": [_rate(rate) for rate in self.pats],
        }

    def _add_result(self, record: Record, seat: int, chips: int) -> None:
        bb = chips / record.rules.big_blind
        self.own_deals += record.seat == seat
        self.result._add(bb)
        unit = record.currency or ("tournament chips" if record.tournament else "chips")
        net, deals = self.money.get(unit, (Decimal(0), 0))
        self.money[unit] = Money(net + chips * record.chip, deals + 1)
        self.by_position.setdefault(position(record, seat), Result())._add(bb)
        if record.time:
            self.by_day.setdefault(record.time.date(), Result())._add(bb)

        if self.curve and self.curve[-1].deals % self._stride:
            self.curve.pop()
        self.curve.append(Point(self.result.deals, self.result.bb, record.time))
        if len(self.curve) > _CURVE_POINTS:
            self._stride *= 2
            self.curve = [*self.curve[1:-1:2], self.curve[-1]]


def statistics(
    records: Iterable[Record], *, players: Container[str] | None = None
) -> dict[str, PlayerStats]:
    """Everyone's statistics, or those of `players`, in one pass. The busiest come first."""
    found: dict[str, PlayerStats] = {}
    for record in records:
        seats = {}
        for seat, (name, chips) in enumerate(zip(record.names, record.payoffs, strict=True)):
            if players is None or name in players:
                if name not in found:
                    found[name] = PlayerStats(name)
                seats[seat] = found[name]
                seats[seat]._add_result(record, seat, chips)
        _add_play(record, seats)
    for stats in found.values():
        stats.by_day = dict(sorted(stats.by_day.items()))
        stats.by_position = {p: stats.by_position[p] for p in POSITIONS if p in stats.by_position}
    ranked = sorted(found.values(), key=lambda stats: (-stats.own_deals, -stats.result.deals))
    return {stats.name: stats for stats in ranked}


def position(record: Record, seat: int) -> str:
    """One of `POSITIONS`. Heads-up, the small blind counts as the button."""
    before_button = len(record.names) - 1 - seat
    for post in record.started.posts:
        if post.seat == seat and (post.kind == "big" or (post.kind == "small" and before_button)):
            return f"{post.kind} blind"
    return ("button", "cutoff", "middle", "middle", "early")[min(before_button, 4)]


def _add_play(record: Record, seats: dict[int, PlayerStats]) -> None:
    opening: defaultdict[int, set[type]] = defaultdict(set)  # what each did before the first draw
    hands: list[Cards] = []
    stood_on: defaultdict[int, list[Cards]] = defaultdict(list)
    standing: dict[int, bool] = {}  # for each seat that has drawn, whether it last stood pat
    showdown, winners = set[int](), set[int]()
    for event in record.events:
        if isinstance(event, Dealt):
            hands = list(event.hands)
        elif isinstance(event, Drew):
            seat = event.seat
            standing[seat] = not event.count
            if seat in seats:
                seats[seat].drawn[event.round - 1][event.count] += 1
            if event.count:
                kept = tuple(card for card in hands[seat] if card not in event.discarded)
                hands[seat] = kept + event.received
            else:
                stood_on[seat].append(hands[seat])
        elif isinstance(event, (Showed, Mucked)):
            if not winners:
                showdown.add(event.seat)
            if standing.get(event.seat):  # the hand that is shown is the one stood on
                stood_on[event.seat].append(event.cards)
        elif isinstance(event, Won):
            winners.add(event.seat)
        elif isinstance(event, (Folded, Checked, Called, Raised)) and event.round == 1:
            opening[event.seat].add(type(event))

    for seat, stats in seats.items():
        if seat in opening:
            stats.entered._add(bool(opening[seat] & {Called, Raised}))
            stats.raised._add(Raised in opening[seat])
        if seat in standing:
            stats.reached_showdown._add(seat in showdown)
        if seat in showdown:
            stats.won_showdown._add(seat in winners)
        if known := [hand for hand in stood_on[seat] if len(hand) == HAND_SIZE]:
            stats.snowed._add(any(evaluate(hand).size < HAND_SIZE for hand in known))


def _result(result: Result) -> dict[str, object]:
    return {name: getattr(result, name) for name in ("deals", "bb", "bb_per_100", "margin")}


def _rate(rate: Rate) -> dict[str, object]:
    return {"count": rate.count, "chances": rate.chances, "share": rate.share}
