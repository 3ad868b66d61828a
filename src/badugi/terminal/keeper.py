"""Keeping the deals of a terminal game, for the coach and for export."""

from datetime import UTC, datetime

from badugi.game.view import View
from badugi.history.record import Record
from badugi.store import deals
from badugi.store.database import Store, StoreError, data_folder


class Keeper:
    """A store that fails does not stop the game: `trouble` tells of it afterwards."""

    def __init__(self) -> None:
        self.trouble: StoreError | None = None
        self.has_kept = False
        self._store: Store | None = None
        self._began = datetime.now(UTC)

    def keep(self, view: View, names: list[str], level: int = 0) -> None:
        """A deal with a level is a tournament's, which is numbered by when it began."""
        record = Record(
            view.events,
            names,
            time=datetime.now(UTC),
            table="Terminal",
            tournament=f"#{self._began:%y%m%d%H%M%S}" if level else "",
            level=level,
        )
        try:
            self._store = self._store or Store(data_folder())
            deals.add(self._store, deals.TERMINAL, [record], "terminal")
            self.has_kept = True
        except StoreError as error:
            self.trouble = error

    def close(self) -> None:
        if self._store:
            self._store.close()
