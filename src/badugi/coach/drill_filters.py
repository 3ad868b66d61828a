"""Which spots a drill deals. Nothing here loads the strategies, so the server may import it."""

import reprlib
from dataclasses import dataclass
from typing import Literal

from badugi.coach.patterns import PATTERNS, Pattern
from badugi.coach.spot_kinds import SPOT_NAMES, SpotKind
from badugi.errors import BadugiError
from badugi.game.rules import PLAYERS, Limit, check_players
from badugi.words.positions import position_names, positions

TOPICS: tuple[SpotKind, ...] = tuple(kind for kind in SPOT_NAMES if not kind.startswith("unseen"))
"""The kinds of spot that can be drilled."""
Topic = SpotKind | Literal["mixed", "last"]
"""One kind, or any, or any in the last round."""
LEAKS: dict[str, Pattern] = {it.key: it for it in PATTERNS.values() if it.spot in TOPICS}
STACKS = range(3, 501)
"""In big blinds."""

_GROUPS: dict[Topic, tuple[SpotKind, ...]] = {
    "mixed": TOPICS,
    "last": ("value", "bluffing", "calling"),
}


@dataclass(frozen=True, kw_only=True)
class SpotFilter:
    """What a fresh spot must be like. Raises `BadugiError` if it is plain that none can be."""

    topic: Topic = "mixed"
    leak: str | None = None
    """The key of a pattern, whose kind of spot takes the topic's place."""
    players: int = 6
    limit: Limit = "fixed"
    stack: int = 100
    """Everyone's at the start, in big blinds."""
    position: str | None = None
    """Such as "Button", in any letter case."""
    in_pot: int | None = None
    """How many players still hold cards."""

    def __post_init__(self) -> None:
        check_players(self.players)
        if self.topic not in (*TOPICS, *_GROUPS):
            raise BadugiError(f"there is no drill on {reprlib.repr(self.topic)}")
        if self.leak is not None and self.leak not in LEAKS:
            raise BadugiError(f"there is no drill for a leak called {reprlib.repr(self.leak)}")
        if self.stack not in STACKS:
            raise BadugiError(f"a drill's stacks are {STACKS[0]} to {STACKS[-1]} big blinds")
        if self.in_pot is not None and not PLAYERS[0] <= self.in_pot <= self.players:
            raise BadugiError(f"this table's pots have {PLAYERS[0]} to {self.players} players")
        if not any(map(self.seats_for, self.kinds)):
            raise BadugiError("only the blinds defend the blinds: choose another position")

    @property
    def pattern(self) -> Pattern | None:
        return LEAKS[self.leak] if self.leak else None

    @property
    def kinds(self) -> tuple[SpotKind, ...]:
        if pattern := self.pattern:
            is_about_snows = (pattern.spot, pattern.deed) == ("drawing", "pat")
            return ("snowing" if is_about_snows else pattern.spot,)
        return _GROUPS.get(self.topic) or tuple(kind for kind in TOPICS if kind == self.topic)

    def seats_for(self, kind: SpotKind) -> list[int]:
        """Those from which a spot of this kind may be asked."""
        seats = range(self.players) if self.position is None else [self._seat(self.position)]
        if kind != "defending":
            return list(seats)
        return [seat for seat in seats if "blind" in positions(self.players)[seat].group]

    def _seat(self, position: str) -> int:
        names = position_names(self.players)
        for seat, name in enumerate(names):
            if name.lower() == position.lower():
                return seat
        raise BadugiError(
            f"a table of {self.players} has no position called {reprlib.repr(position)}: "
            f"choose from {', '.join(names)}"
        )
