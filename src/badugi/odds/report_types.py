"""The odds as plain data: what `--json` prints, and what the terminal and the page show."""

from typing_extensions import TypedDict


class Rung(TypedDict):
    """The strengths of one size that have one top card."""

    size: int
    top: str
    place: int
    """Of the worst of them."""


class DrawReport(TypedDict):
    badugi_by_draw: list[float]
    target: str
    hit_by_draw: list[float]
    pot_odds: list[float | None]
    kept: list[str]
    discard: list[str]
    outs: list[str]
    unseen: int
    policy: str
    rungs: list[Rung]
    or_better: list[list[float]]
    """By draw and rung."""


class ContenderReport(TypedDict):
    """A hand, which has `cards` and a `strength`, or a range, which has `combinations`."""

    name: str
    cards: list[str]
    kept: list[str]
    strength: str | None
    combinations: int | None


class QueryReport(TypedDict):
    hands: list[ContenderReport]
    draws: int
    dead: list[str]


class KeepTip(TypedDict):
    """The `hand` at this index would have this `equity` if it kept no card above `keep`."""

    hand: int
    keep: str
    equity: float


class EquityReport(QueryReport):
    equity: list[float]
    exact: bool
    margin: float
    margins: list[float]
    wins: list[float]
    ties: list[float]
    samples: int
    policy: str
    tips: list[KeepTip]
    rungs: list[Rung]
    finishes: list[list[float]]
    """By hand and rung: the chance of ending there."""


class RankedDiscard(TypedDict):
    discard: list[str]
    kept: list[str]
    equity: float
    margin: float
    close: bool


class DiscardReport(QueryReport):
    choices: list[RankedDiscard]
    exact: bool
    margin: float
    policy: str


class StartingRow(TypedDict):
    name: str
    range: str
    combinations: int
    dealt: float
    badugi: float
    heads_up: float
    four_handed: float


class StartingReport(TypedDict):
    rows: list[StartingRow]
    margin: float
