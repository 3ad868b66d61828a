"""How each player plays, and how it has gone. Every figure carries the size of its sample."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta
from decimal import Decimal
from itertools import accumulate
from math import sqrt
from operator import add, attrgetter, mul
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

    @classmethod
    def _of(cls, results: Sequence[float]) -> "Winnings":
        return cls(len(results), sum(results, 0.0), sum(map(mul, results, results), 0.0))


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
    _stride: int = field(default=1, repr=False)
    """How many deals lie between the curve's points."""

    @property
    def pats(self) -> list[Rate]:
        return [Rate(counts[0], sum(counts)) for counts in self.drawn]

    def add(self, batch: Sequence[SeatOutcome]) -> None:
        """Count in the player's next deals. It goes a column at a time, so give many at once."""
        if batch:
            times, units, results, nets, positions, *_ = zip(*batch, strict=True)
            plays = Counter(map(attrgetter(*PLAY), batch))
            self.add_columns(times, units, results, nets, positions, plays.items())

    def add_columns(
        self,
        times: Sequence[int | None],
        units: Sequence[str],
        results: Sequence[float],
        nets: Sequence[str],
        positions: Sequence[str],
        plays: Iterable[tuple[Sequence[int | None], int]],
    ) -> None:
        """As `add`, from the first five columns of one outcome or more. All count, or none.

        `plays` tells how many of them had which values in the fields of `PLAY`.
        """
        days = [None if time is None else time // _SECONDS_A_DAY for time in times]
        later = PlayerStats(
            self.name,
            result=Winnings._of(results),
            money={unit: _money(some) for unit, some in _grouped(units, nets).items()},
            by_position={
                group: Winnings._of(some) for group, some in _grouped(positions, results).items()
            },
            by_day={
                _EPOCH.date() + timedelta(day): Winnings._of(some)
                for day, some in _grouped(days, results).items()
                if day is not None
            },
            curve=_points(times, results, after=self.result.deals),
        )
        for play, deals in plays:
            later._count_play(play, deals)
        self.merge(later)

    def merge(self, later: "PlayerStats") -> None:
        """Count in the statistics of other deals, as if they were played after these.

        Every figure is as if counted in one go, except that the curve may pick other points.
        """
        before = self.result
        moved = [Point(before.deals + deals, before.bb + bb, at) for deals, bb, at in later.curve]
        self._stride = _stride_for(before.deals + later.result.deals)
        self.curve = _thinned(self.curve + moved, self._stride)
        self.own_deals += later.own_deals
        for name in ("result", *_RATES):
            setattr(self, name, getattr(self, name) + getattr(later, name))
        for unit, more in later.money.items():
            net, deals = self.money.get(unit, (Decimal(0), 0))
            self.money[unit] = Money(net + more.net, deals + more.deals)
        by_position = _together(self.by_position, later.by_position)
        self.by_position = {it: by_position[it] for it in POSITION_GROUPS if it in by_position}
        self.by_day = dict(sorted(_together(self.by_day, later.by_day).items()))
        for counts, more_counts in zip(self.drawn, later.drawn, strict=True):
            counts[:] = map(add, counts, more_counts)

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

    def _count_play(self, play: Sequence[int | None], deals: int) -> None:
        for name, happened in zip(_RATES, play, strict=False):
            if happened is not None:
                rate = getattr(self, name)
                rate.count += happened * deals
                rate.chances += deals
        for counts, cards in zip(self.drawn, play[len(_RATES) :], strict=True):
            if cards is not None:
                counts[cards] += deals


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


def _grouped(keys: Iterable[_Key], values: Iterable[_Value]) -> dict[_Key, list[_Value]]:
    """The values, by the key that stands beside each."""
    groups = defaultdict[_Key, list[_Value]](list)
    for key, value in zip(keys, values, strict=True):
        groups[key].append(value)
    return groups


def _money(nets: Sequence[str]) -> Money:
    net = sum((Decimal(text) * deals for text, deals in Counter(nets).items()), Decimal(0))
    return Money(net, len(nets))


def _together(ours: dict[_Key, Winnings], theirs: dict[_Key, Winnings]) -> dict[_Key, Winnings]:
    return ours | {key: ours.get(key, Winnings()) + more for key, more in theirs.items()}


def _stride_for(deals: int) -> int:
    """How many deals lie between a curve's points. It doubles as deals come."""
    stride = 1
    while deals > stride * _CURVE_POINTS:
        stride *= 2
    return stride


def _points(times: Sequence[int | None], results: Sequence[float], after: int) -> list[Point]:
    """The curve of these results alone, with the points that it needs to follow so many deals."""
    totals, stride = list(accumulate(results)), _stride_for(after + len(results))
    points = []
    for deals in [*range(stride - after % stride, len(results), stride), len(results)]:
        seconds = times[deals - 1]
        time = None if seconds is None else _EPOCH + timedelta(seconds=seconds)
        points.append(Point(deals, totals[deals - 1], time))
    return points


def _thinned(curve: list[Point], stride: int) -> list[Point]:
    """The first point at or after each multiple of the stride, and the last."""
    if not curve:
        return []
    kept: dict[int, Point] = {}
    for point in curve[:-1]:
        kept.setdefault(point.deals // stride, point)
    return [*(point for point in kept.values() if point.deals >= stride), curve[-1]]
