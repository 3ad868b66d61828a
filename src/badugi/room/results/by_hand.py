"""The result of a game with real cards, as an organiser types it in."""

from collections import Counter
from collections.abc import Callable
from typing import Annotated, Self

from pydantic import AfterValidator, Field, model_validator

from badugi._strict import Strict
from badugi.room.players import MAX_NAME
from badugi.room.refusals import Refused
from badugi.room.results.days import Day
from badugi.room.results.points import points_by_place
from badugi.room.settings import MAX_CHIPS, Title
from badugi.room.text import likeness, tidy
from badugi.store.profiles import Profile
from badugi.store.results import Line, ResultKind
from badugi.tournament.plan import MOST_ENTRANTS

MAX_ENTRIES = 10 * MOST_ENTRANTS
_SMALLEST_BLIND = 0.01


class TypedLine(Strict):
    name: Annotated[str, AfterValidator(lambda typed: tidy(typed, "a name", MAX_NAME))]
    """A member's, or that of somebody with no profile."""
    place: Annotated[int, Field(ge=1, le=MAX_ENTRIES)] | None = None
    won: Annotated[float, Field(ge=-MAX_CHIPS, le=MAX_CHIPS)] | None = None
    """At a cash table, in the chips or money of `big_blind`. A loss is negative."""


class TypedResult(Strict):
    kind: ResultKind
    day: Day
    title: Title = ""
    lines: list[TypedLine]
    entries: Annotated[int, Field(ge=2, le=MAX_ENTRIES)] | None = None
    """Of a tournament, if there were more than are listed."""
    big_blind: Annotated[float, Field(ge=_SMALLEST_BLIND, le=MAX_CHIPS)] = 1

    @model_validator(mode="after")
    def _is_possible(self) -> Self:
        if not 1 <= len(self.lines) <= MOST_ENTRANTS:
            raise Refused(f"a result lists 1 to {MOST_ENTRANTS} players")
        is_cash = self.kind == "cash"
        for line in self.lines:
            if (line.won is None, line.place is None) != (not is_cash, is_cash):
                wanted = "what they won, and no place" if is_cash else "a place, and no sum"
                raise Refused(f"{line.name} needs {wanted}")
        if not is_cash:
            self._check_places()
        return self

    @property
    def field(self) -> int | None:
        return None if self.kind == "cash" else self.entries or len(self.lines)

    @property
    def _places(self) -> list[int]:
        return [line.place for line in self.lines if line.place]

    def _check_places(self) -> None:
        field, next_free = self.field or 0, 1
        if field < 2:
            raise Refused("a tournament has 2 entries or more")
        for place, tied in sorted(Counter(self._places).items()):
            if place < next_free:
                raise Refused(f"after that tie the next place is {next_free}, not {place}")
            next_free = place + tied
        if next_free - 1 > field:
            raise Refused(f"these places need {next_free - 1} entries, and there are {field}")

    def to_lines(self, member_named: Callable[[str], Profile | None]) -> list[Line]:
        """Anyone who is no member is known from one result to the next by their name alone."""
        points, lines = points_by_place(self._places, self.field or 0), {}
        for number, line in enumerate(self.lines):
            name, place = line.name, line.place
            member = member_named(name)
            person = member.visitor if member else f"named {likeness(name)}"
            if person in lines:
                raise Refused(f"{name} is listed twice")
            score = points[place] if place else (line.won or 0) / self.big_blind
            lines[person] = Line(number, person, name, score, place)
        return list(lines.values())
