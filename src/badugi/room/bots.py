"""The bots of one table. They think on other threads, and see only their own seat's view."""

import asyncio
import logging
from collections import defaultdict, deque
from concurrent.futures import Executor

from badugi.bots import Bot
from badugi.bots.levels import load_level
from badugi.game.actions import Action
from badugi.game.view import View
from badugi.room.game import Game


class Bots:
    def __init__(self, thinkers: Executor) -> None:
        self._thinkers = thinkers
        self._bots: dict[int, Bot] = {}
        # How deals ended. A bot hears of them before it next acts, and so never while it acts.
        self._results: defaultdict[int, deque[View]] = defaultdict(lambda: deque(maxlen=20))

    def note_result(self, game: Game) -> None:
        assert game.played is not None
        for seat, player in enumerate(game.played.players):
            if game.players[player].level:
                self._results[player].append(game.played.deal.view(seat))

    async def think(self, player: int, level: str, view: View) -> Action | None:
        """The bot's action, or None if it fails."""
        results = self._results.pop(player, ())

        def act() -> Action:
            bot = self._bots[player] = self._bots.get(player) or load_level(level)
            if finish := getattr(bot, "finish", None):
                for result in results:
                    finish(result)
            return bot.act(view)

        try:
            return await asyncio.wrap_future(self._thinkers.submit(act))
        except Exception:
            logging.getLogger("badugi").exception("A bot failed, so the clock acts for it.")
            return None
