"""The deal on a table, and who is in it."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from hashlib import sha256
from typing import Any

from badugi.game.codec import to_rows
from badugi.game.deal import Deal
from badugi.history.numerals import HIGHEST
from badugi.history.record import Record
from badugi.room.players import Player
from badugi.store.deals import SPECTATORS
from badugi.store.tables import EndedDeal


@dataclass
class CurrentDeal:
    """It stays on the table after it ends, until the next is dealt. Sequences run by seat."""

    number: int
    deal: Deal
    players: list[Player]
    names: list[str]
    """As they were when it was dealt."""
    chairs: tuple[int, ...]
    time: int
    """When it was dealt, in seconds since 1970."""
    level: int = 0
    """Of a tournament, from 1."""
    _rows: list[list[Any]] = field(default_factory=list)

    def seat_of(self, player: Player | None) -> int | None:
        return self.players.index(player) if player and player in self.players else None

    def rows(self) -> list[list[Any]]:
        """The events as they are stored. That is after every action, so each is encoded once."""
        self._rows = self._rows + to_rows(self.deal.events[len(self._rows) :])
        return self._rows

    def as_ended(self, game_id: str, table: int | None, for_spectators: bool) -> EndedDeal:
        """The ended deal as each person in it saw it and, if wanted, as spectators did.

        `table` is the number of a tournament's table.
        """
        seats: dict[str, int | None] = {SPECTATORS: None} if for_spectators else {}
        seats |= {each.visitor: seat for seat, each in enumerate(self.players) if each.visitor}
        records = {owner: self._record(seat, game_id, table) for owner, seat in seats.items()}
        return EndedDeal(self.number, records)

    def _record(self, seat: int | None, game_id: str, table: int | None) -> Record:
        # A digest, since the game's id is the invitation to it, and records get passed around.
        digest = sha256(game_id.encode()).digest()
        public_number = int.from_bytes(digest[:4]) + 1
        return Record(
            self.deal.view(seat).events,
            self.names,
            id=f"{public_number}{self.number:07}",
            time=datetime.fromtimestamp(self.time, UTC),
            table=f"Room {digest[:3].hex()}" if table is None else f"{public_number} {table}",
            chairs=self.chairs,
            tournament="" if table is None else f"#{public_number}",
            level=min(self.level, HIGHEST),  # levels pass while a turn with no clock waits
        )
