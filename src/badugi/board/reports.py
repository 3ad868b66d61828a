"""The board as plain data: what `badugi chart --json` prints, and what the page shows."""

from typing import Literal

from typing_extensions import TypedDict

from badugi.game.rules import Limit
from badugi.solver.chart_types import ChartStep, FoundHand, StrengthGroup, TurnChart

PresetKind = Literal["open", "raised", "reraised", "defend", "break", "snow"]


class BoardPreset(TypedDict):
    """A line that answers a question which players often ask."""

    kind: PresetKind
    title: str
    seat: int
    against: int | None
    line: list[str]
    """Its raises have no amounts, so they are of the strategy's usual size."""


class BoardSeat(TypedDict):
    """Amounts are in big blinds."""

    name: str
    short: str
    began_with: str
    stack: str
    bet: str | None
    live: bool
    draws: str


class BoardStep(ChartStep):
    word: str


class BoardHand(FoundHand):
    holder: int | None
    """None if it is looked up for whoever is to act."""


class RaiseSpan(TypedDict):
    """What a bet or raise may go to, in big blinds."""

    least: str
    most: str


class SolveProgress(TypedDict):
    iterations: int
    exploitability_bb: float
    """What a best response wins, as the mean of the two seats."""
    share_of_pot: float
    """The same, as a share of the pot where the solving begins."""
    goal: float
    """The share of the pot at which it stops."""
    done: bool


class BandShare(TypedDict):
    name: str
    share: float
    without: str
    """What takes this class of hand out of a range, if it is written at the end."""


class RangePreview(TypedDict):
    bands: list[BandShare]


class BoardSpot(TurnChart):
    """`line` has the actions that have been played, and `steps` also those that are to come."""

    address: dict[str, str]
    """The query that leads here, with every word and card spelled out."""
    limit: Limit
    ante: str
    seats: list[BoardSeat]
    steps: list[BoardStep]
    presets: list[BoardPreset]
    sizes: RaiseSpan | None
    """If the actor has a choice of amounts."""
    source: Literal["solved", "learned"]
    method: str
    """Where the figures come from, in a sentence or two."""
    solving: SolveProgress | None
    """If they were solved for this very pot."""
    unsolvable: str | None
    """Why the rest of the deal cannot be solved from here."""
    hand: BoardHand | None
    hands: dict[str, list[StrengthGroup]]
    """Each cell's strengths, best first."""
    awaits_values: bool
    """Whether they were left out because they take a moment."""
