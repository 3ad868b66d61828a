"""Calling people back to their tables, on whichever page of the site they are."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass

from badugi.room.connection import Connection
from badugi.room.frames import CallReason, TableCall
from badugi.room.refusals import Refused
from badugi.room.timing import Clock

MAX_LISTENERS = 2000
MAX_OWN_LISTENERS = 20
_TableKey = tuple[str, int]  # the game's id, and the table's number


@dataclass(frozen=True)
class Summons:
    """Why a table wants somebody, and when their clock runs out."""

    reason: CallReason
    title: str
    due: float | None = None


class Calls:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._by_table: dict[_TableKey, Mapping[str, Summons]] = {}
        self._by_visitor: defaultdict[str, dict[_TableKey, Summons]] = defaultdict(dict)
        self._listeners: defaultdict[str, set[Connection]] = defaultdict(set)
        self._listening = 0

    def post(self, game_id: str, table: int, wanted: Mapping[str, Summons]) -> None:
        """Say which visitors a table wants now, in place of those that it wanted before."""
        key = (game_id, table)
        before = self._by_table.pop(key, {})
        if wanted:
            self._by_table[key] = wanted
        for visitor in before.keys() | wanted.keys():
            if before.get(visitor) == wanted.get(visitor):
                continue
            own = self._by_visitor[visitor]
            if visitor in wanted:
                own[key] = wanted[visitor]
            else:
                del own[key]
            if not own:
                del self._by_visitor[visitor]
            for connection in self._listeners.get(visitor, ()):
                self._tell(connection)

    @contextmanager
    def listening(self, connection: Connection) -> Iterator[None]:
        """Send the visitor's calls, now and whenever they change. Raises `Refused` at a limit."""
        visitor = connection.visitor
        if self._listening >= MAX_LISTENERS:
            raise Refused(f"this server is full: it calls {MAX_LISTENERS:,} pages at a time")
        if len(self._listeners[visitor]) >= MAX_OWN_LISTENERS:
            raise Refused(f"you are called on {MAX_OWN_LISTENERS} other pages already")
        self._listeners[visitor].add(connection)
        self._listening += 1
        try:
            self._tell(connection)
            yield
        finally:
            self._listening -= 1
            self._listeners[visitor].remove(connection)
            if not self._listeners[visitor]:
                del self._listeners[visitor]

    def _tell(self, connection: Connection) -> None:
        now, own = self._clock.now(), self._by_visitor.get(connection.visitor, {})
        calls = [
            TableCall(
                id=game_id,
                title=summons.title,
                reason=summons.reason,
                left=None if summons.due is None else max(0, summons.due - now),
            )
            for (game_id, _), summons in own.items()
        ]
        connection.send({"type": "calls", "calls": calls})
