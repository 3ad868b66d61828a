"""All that a host decides about a tournament's play."""

from dataclasses import dataclass, fields
from typing import Any, Self, cast

from typing_extensions import TypedDict

from badugi.errors import TournamentError
from badugi.game.rules import PLAYERS
from badugi.tournament.checks import check_between
from badugi.tournament.prizes import check_prizes
from badugi.tournament.schedule import Schedule, ScheduleData

MOST_ENTRANTS = 500
MOST_REENTRIES = 10


class PlanData(TypedDict):
    schedule: ScheduleData
    table_size: int
    prizes: list[float] | None
    min_entrants: int
    max_entrants: int
    late_entry: bool
    reentries: int
    entries_close_after: int


@dataclass(frozen=True, slots=True)
class TournamentPlan:
    """Raises `TournamentError` for one that cannot work."""

    schedule: Schedule
    table_size: int = 6
    prizes: tuple[float, ...] | None = None
    """Points or shares, from first place down. None gives the usual ones for the field."""
    min_entrants: int = 2
    """With fewer at the start, it is called off."""
    max_entrants: int = MOST_ENTRANTS
    """Re-entries are not counted."""
    late_entry: bool = False
    reentries: int = 0
    """How often each player may enter again after going out."""
    entries_close_after: int = 0
    """The level with which late entry and re-entry end."""

    def __post_init__(self) -> None:
        check_between(self.table_size, "the number of chairs at a table", PLAYERS[0], PLAYERS[-1])
        check_between(self.max_entrants, "the most entrants", PLAYERS[0], MOST_ENTRANTS)
        check_between(self.min_entrants, "the fewest entrants", PLAYERS[0], self.max_entrants)
        check_between(self.reentries, "the number of re-entries", 0, MOST_REENTRIES)
        if self.late_entry or self.reentries:
            last = len(self.schedule.levels)
            check_between(self.entries_close_after, "the level that closes entries", 1, last)
        if self.prizes is not None:
            object.__setattr__(self, "prizes", check_prizes(self.prizes))
            if len(self.prizes) > self.max_entrants:
                raise TournamentError(
                    f"there are {len(self.prizes)} prizes for at most {self.max_entrants} entrants"
                )

    def to_data(self) -> PlanData:
        data = {field.name: getattr(self, field.name) for field in fields(self)}
        prizes = None if self.prizes is None else list(self.prizes)
        return cast(PlanData, data | {"schedule": self.schedule.to_data(), "prizes": prizes})

    @classmethod
    def from_data(cls, data: PlanData) -> Self:
        values: dict[str, Any] = {**data, "schedule": Schedule.from_data(data["schedule"])}
        return cls(**values)
