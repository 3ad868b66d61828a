"""The bots of one table. They think on other threads, and see only their own seat's view."""

import asyncio
import logging
from collections import defaultdict, deque
from concurrent.futures import Executor

from badugi.bots import Bot
from badugi.bots.levels import load_level
from badugi.game.actions import Action
from badugi.game.view import View
from badugi.room.players import Roster
from badugi.room.table_play import TablePlay

_RESULTS_KEPT = 20


class TableBots:
    """Bots are known here by their ids at the table."""

    def __init__(self, thinkers: Executor) -> None:
        self._thinkers = thinkers
        self._bots: dict[int, Bot] = {}
        # How deals ended. A bot hears of them before it next acts, and so never while it acts.
        self._results: defaultdict[int, deque[View]] = defaultdict(
            lambda: deque(maxlen=_RESULTS_KEPT)
        )

    def note_result(self, table: TablePlay, roster: Roster) -> None:
        """Keep the deal that has just ended, as each bot in it saw it."""
        if current := table.current:
            for seat, player in enumerate(current.players):
                if player.is_bot:
                    self._results[roster.id_of(player)].append(current.deal.view(seat))

    async def think(self, id: int, level: str, view: View) -> Action | None:
        """The bot's action, or None if it fails."""
        results = self._results.pop(id, ())

        def act() -> Action:
            bot = self._bots[id] = self._bots.get(id) or load_level(level)
            if finish := getattr(bot, "finish", None):
                for result in results:
                    finish(result)
            return bot.act(view)

        try:
            return await asyncio.wrap_future(self._thinkers.submit(act))
        except Exception:
            logging.getLogger("badugi").exception("A bot failed, so the clock acts for it.")
            return None
