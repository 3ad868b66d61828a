"""A chart as plain data: what `--json` prints, and what the terminal and the page show."""

from typing_extensions import TypedDict


class StudyLine(TypedDict):
    """A line that answers a question which players often ask."""

    title: str
    line: str


class HandGroup(TypedDict):
    """Some strengths, taken as one."""

    shares: list[float]
    """Of each seat's range."""
    mix: list[float] | None
    """By action. None if they are as good as absent from the actor's range."""
    values: list[float | None] | None
    """By action, in big blinds. None for a draw that would keep a card that does not play."""
    rare: bool
    """Whether the actor holds them here much less often than they are dealt."""


class NamedGroup(HandGroup):
    name: str


class StrengthGroup(NamedGroup):
    """A single strength."""

    place: int


class WholeRange(HandGroup):
    snows: float | None
    """At a draw: how often a hand that is no badugi stands pat."""
    breaks: float | None
    """At a draw: how often a badugi draws."""


class FoundHand(TypedDict):
    """Where a typed hand is in the grid. There are no cards if only ranks were typed."""

    place: int
    name: str
    cell: str
    cards: list[str]
    plays: list[str]


class ChartStep(TypedDict):
    """An action of the line."""

    seat: int
    round: int
    drawing: bool
    label: str


class RangeSummary(TypedDict):
    """All hands: as one, by class, and by cell of the grid."""

    all: WholeRange
    kinds: list[NamedGroup]
    cells: dict[str, HandGroup]


class TurnChart(RangeSummary):
    """What the solver's chart and the board's have in common."""

    line: list[str]
    heading: str
    notes: list[str]
    seat: int | None
    round: int
    drawing: bool
    pot: float
    actions: list[str]
    labels: list[str]


class Chart(TurnChart):
    steps: list[ChartStep]
    reach: list[float]
