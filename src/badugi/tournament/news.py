"""What a change to a tournament brought about, for those who must tell of it."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Seated:
    player: str
    table: int
    chair: int
    from_table: int | None = None
    """None for an entry. When the last table is drawn afresh it may be the same table."""


@dataclass(frozen=True, slots=True)
class WentOut:
    player: str
    table: int
    place: int | None
    """None while entries are open, or a round of hand for hand goes on."""


@dataclass(frozen=True, slots=True)
class TableBroke:
    table: int


@dataclass(frozen=True, slots=True)
class LastTable:
    table: int


@dataclass(frozen=True, slots=True)
class LevelBegan:
    number: int


@dataclass(frozen=True, slots=True)
class BreakBegan:
    seconds: int


@dataclass(frozen=True, slots=True)
class EntriesClosed:
    pass


@dataclass(frozen=True, slots=True)
class HandForHand:
    begins: bool
    """False when it ends."""


@dataclass(frozen=True, slots=True)
class Finished:
    pass


@dataclass(frozen=True, slots=True)
class CalledOff:
    pass


News = (
    Seated
    | WentOut
    | TableBroke
    | LastTable
    | LevelBegan
    | BreakBegan
    | EntriesClosed
    | HandForHand
    | Finished
    | CalledOff
)
