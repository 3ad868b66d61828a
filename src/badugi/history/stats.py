"""How each player plays, and how it has gone. Every figure carries the size of its sample."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from itertools import accumulate, groupby
from math import sqrt
from operator import attrgetter, mul
from typing import NamedTuple, TypeVar

from typing_extensions import TypedDict

from badugi.cards import HAND_SIZE
from badugi.game.rules import DRAWS
from badugi.history.outcome import SeatOutcome, outcomes
from badugi.history.record import Record
from badugi.words.positions import POSITION_GROUPS

BATCH = 1000
"""About how many outcomes to give `PlayerStats.add` at once, for speed in flat memory."""
_CURVE_POINTS = 200
_FEWEST_FOR_MARGIN = 30
_STANDARD_ERRORS_IN_MARGIN = 1.96
_EPOCH = datetime(1970, 1, 1, tzinfo=UTC)
_SECONDS_A_DAY = 24 * 60 * 60
_RATES = ("entered", "raised", "reached_showdown", "won_showdown", "snowed")
PLAY = (*_RATES, "first_draw", "second_draw", "last_draw")
"""The fields of a `SeatOutcome` that tell how the seat played."""

_Key = TypeVar("_Key")
_Value = TypeVar("_Value")


class RateData(TypedDict):
    count: int
    chances: int
    share: float | None


class WinningsData(TypedDict):
    deals: int
    bb: float
    bb_per_100: float | None
    margin: float | None


class MoneyData(TypedDict):
    net: str
    deals: int


class PointData(TypedDict):
    deals: int
    bb: float
    time: str | None


class FiguresData(WinningsData):
    """A player's statistics, but for the curve."""

    name: str
    own_deals: int
    money: dict[str, MoneyData]
    by_position: dict[str, WinningsData]
    by_day: dict[str, WinningsData]
    entered: RateData
    raised: RateData
    reached_showdown: RateData
    won_showdown: RateData
    snowed: RateData
    drawn: list[list[int]]
    pats: list[RateData]


class PlayerStatsData(FiguresData):
    curve: list[PointData]


@dataclass(slots=True)
class Rate:
    """Something that happened `count` times in `chances`."""

    count: int = 0
    chances: int = 0

    @property
    def share(self) -> float | None:
        return self.count / self.chances if self.chances else None

    def __add__(self, other: "Rate") -> "Rate":
        return Rate(self.count + other.count, self.chances + other.chances)

    def as_json(self) -> RateData:
        return {"count": self.count, "chances": self.chances, "share": self.share}


@dataclass(slots=True)
class Winnings:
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
        return 100 * _STANDARD_ERRORS_IN_MARGIN * sqrt(variance / self.deals)

    def __add__(self, other: "Winnings") -> "Winnings":
        squares = self._squares + other._squares
        return Winnings(self.deals + other.deals, self.bb + other.bb, squares)

    def as_json(self) -> WinningsData:
        return {
            "deals": self.deals,
            "bb": self.bb,
            "bb_per_100": self.bb_per_100,
            "margin": self.margin,
        }

    def _add(self, results: Sequence[float]) -> None:
        self.deals += len(results)
        self.bb = sum(results, self.bb)
        self._squares = sum(map(mul, results, results), self._squares)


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
    result: Winnings = field(default_factory=Winnings)
    money: dict[str, Money] = field(default_factory=dict)
    """By unit: a currency's code, "tournament chips" or "chips"."""
    by_position: dict[str, Winnings] = field(default_factory=dict)
    by_day: dict[date, Winnings] = field(default_factory=dict)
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

    @property
    def pats(self) -> list[Rate]:
        return [Rate(counts[0], sum(counts)) for counts in self.drawn]

    def add(self, batch: Sequence[SeatOutcome]) -> None:
        """Count in the player's next deals. It goes a column at a time, so give many at once."""
        if batch:
            times, units, results, nets, positions, *_ = zip(*batch, strict=True)
            self.add_results(times, units, results, nets, positions)
        for play, deals in Counter(map(attrgetter(*PLAY), batch)).items():
            self.add_play(play, deals)

    def add_results(
        self,
        times: Sequence[int | None],
        units: Sequence[str],
        results: Sequence[float],
        nets: Sequence[str],
        positions: Sequence[str],
    ) -> None:
        """Half of `add`: the first five columns of one outcome or more."""
        self._extend_curve(results, times)
        self.result._add(results)
        for unit, texts in _runs(units, nets):
            net = sum((Decimal(text) * deals for text, deals in Counter(texts).items()), Decimal(0))
            self._add_money(unit, Money(net, len(texts)))
        by_position = defaultdict[str, list[float]](list)
        for position, bb in zip(positions, results, strict=True):
            by_position[position].append(bb)
        for position, some in by_position.items():
            self.by_position.setdefault(position, Winnings())._add(some)
        days = [None if time is None else time // _SECONDS_A_DAY for time in times]
        for day, run in _runs(days, results):
            if day is not None:
                self.by_day.setdefault(_EPOCH.date() + timedelta(day), Winnings())._add(run)
        self._put_in_order()

    def add_play(self, play: Sequence[int | None], deals: int) -> None:
        """The other half of `add`: so many deals had these values in the fields of `PLAY`."""
        for name, happened in zip(_RATES, play, strict=False):
            if happened is not None:
                rate = getattr(self, name)
                rate.count += happened * deals
                rate.chances += deals
        for counts, cards in zip(self.drawn, play[len(_RATES) :], strict=True):
            if cards is not None:
                counts[cards] += deals

    def merge(self, later: "PlayerStats") -> None:
        """Count in the statistics of other deals, as if they were played after these.

        Every figure is as if counted in one go, except that the curve may pick other points.
        """
        before = self.result
        self.curve += [
            Point(before.deals + deals, before.bb + bb, time) for deals, bb, time in later.curve
        ]
        while len(self.curve) > _CURVE_POINTS:
            self.curve = [*self.curve[1:-1:2], self.curve[-1]]
        self.own_deals += later.own_deals
        for name in ("result", *_RATES):
            setattr(self, name, getattr(self, name) + getattr(later, name))
        for unit, money in later.money.items():
            self._add_money(unit, money)
        for position, winnings in later.by_position.items():
            self.by_position[position] = self.by_position.get(position, Winnings()) + winnings
        for day, winnings in later.by_day.items():
            self.by_day[day] = self.by_day.get(day, Winnings()) + winnings
        for counts, more in zip(self.drawn, later.drawn, strict=True):
            counts[:] = map(sum, zip(counts, more, strict=True))
        self._put_in_order()

    def as_json(self) -> PlayerStatsData:
        return {
            "name": self.name,
            "own_deals": self.own_deals,
            **self.result.as_json(),
            "money": {
                unit: {"net": f"{net:f}", "deals": deals}
                for unit, (net, deals) in self.money.items()
            },
            "by_position": {name: it.as_json() for name, it in self.by_position.items()},
            "by_day": {str(day): it.as_json() for day, it in self.by_day.items()},
            "curve": [
                {"deals": deals, "bb": bb, "time": time.isoformat() if time else None}
                for deals, bb, time in self.curve
            ],
            "entered": self.entered.as_json(),
            "raised": self.raised.as_json(),
            "reached_showdown": self.reached_showdown.as_json(),
            "won_showdown": self.won_showdown.as_json(),
            "snowed": self.snowed.as_json(),
            "drawn": self.drawn,
            "pats": [rate.as_json() for rate in self.pats],
        }

    def _extend_curve(self, results: Sequence[float], times: Sequence[int | None]) -> None:
        """Keep a point every `stride` deals, and the last. The stride doubles as deals come."""
        before, last = self.result.deals, self.result.deals + len(results)
        stride = 1
        while last > stride * _CURVE_POINTS:
            stride *= 2
        kept: dict[int, Point] = {}  # of the old points, the first at or after each multiple
        for point in self.curve:
            kept.setdefault(point.deals // stride, point)
        self.curve = [point for point in kept.values() if point.deals >= stride]

        totals = list(accumulate(results, initial=self.result.bb))
        next_multiple = (before // stride + 1) * stride
        for deals in [*range(next_multiple, last, stride), last]:
            seconds = times[deals - before - 1]
            time = None if seconds is None else _EPOCH + timedelta(seconds=seconds)
            self.curve.append(Point(deals, totals[deals - before], time))

    def _add_money(self, unit: str, more: Money) -> None:
        net, deals = self.money.get(unit, (Decimal(0), 0))
        self.money[unit] = Money(net + more.net, deals + more.deals)

    def _put_in_order(self) -> None:
        self.by_day = {day: self.by_day[day] for day in sorted(self.by_day)}
        self.by_position = {
            group: self.by_position[group] for group in POSITION_GROUPS if group in self.by_position
        }


def statistics(
    records: Iterable[Record], *, players: Container[str] | None = None
) -> dict[str, PlayerStats]:
    """Everyone's statistics, or those of `players`, in one pass. The busiest come first."""
    found: dict[str, PlayerStats] = {}
    waiting = defaultdict[str, list[SeatOutcome]](list)

    def count_waiting() -> None:
        for name, batch in waiting.items():
            found[name].add(batch)
        waiting.clear()

    for number, record in enumerate(records, 1):
        viewer = None if record.seat is None else record.names[record.seat]
        for name, outcome in outcomes(record, players).items():
            if name not in found:
                found[name] = PlayerStats(name)
            found[name].own_deals += name == viewer
            waiting[name].append(outcome)
        if number % BATCH == 0:
            count_waiting()
    count_waiting()
    ranked = sorted(found.values(), key=lambda stats: (-stats.own_deals, -stats.result.deals))
    return {stats.name: stats for stats in ranked}


def _runs(
    keys: Iterable[_Key], values: Sequence[_Value]
) -> Iterator[tuple[_Key, Sequence[_Value]]]:
    """Each stretch of equal keys: the key, and the values that stand beside it."""
    start = 0
    for key, run in groupby(keys):
        end = start + len(list(run))
        yield key, values[start:end]
        start = end
