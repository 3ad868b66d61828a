"""One table of a game that is awake: who watches it, its deadlines, and its bots."""

from collections.abc import Awaitable, Callable
from concurrent.futures import Executor

from badugi.game.actions import Action
from badugi.room.bots import TableBots
from badugi.room.connection import TableConnection
from badugi.room.deadlines import Deadline, Deadlines
from badugi.room.frames import Countdown
from badugi.room.games import Game
from badugi.room.table_play import TablePlay
from badugi.room.timing import Alarm, Clock


class LiveTable:
    """It keeps no part of the game, which is replaced when it goes back to its stored state."""

    def __init__(
        self, clock: Clock, thinkers: Executor, take_step: Callable[[Deadline], Awaitable[None]]
    ) -> None:
        self.readers: set[TableConnection] = set()
        self.deadlines = Deadlines()
        self.bots = TableBots(thinkers)
        self.outline: object = None
        """How the table looked when its readers were last told."""
        self._clock, self._take_step = clock, take_step
        self._alarm = Alarm(clock, self._step)
        self._steps: set[Deadline] = set()
        self._rang_in_vain = False

    def stop(self) -> None:
        self.deadlines.stop()
        self._alarm.set(None)

    @property
    def countdown(self) -> Countdown | None:
        """The next deadline, as a frame tells it."""
        deadline, now = self.deadlines.next, self._clock.now()
        return Countdown(left=deadline.left(now), of=deadline.seconds) if deadline else None

    def set_alarm(self) -> None:
        countdown = self.countdown
        self._alarm.set(countdown["left"] if countdown else None)

    async def bots_choice(self, game: Game, table: TablePlay) -> Action | None:
        """The actor's action, if that is a bot which stays, and it does not fail."""
        actor, current = table.actor, table.current
        if not (current and actor and actor.level) or game.is_absent(actor):
            return None
        view = current.deal.view(current.seat_of(actor))
        return await self.bots.think(game.roster.id_of(actor), actor.level, view)

    async def _step(self) -> None:
        deadline = self.deadlines.next
        if deadline in self._steps:  # a bot may still be thinking, or the step may come to nothing
            self._rang_in_vain = True
        elif deadline:
            self._steps.add(deadline)
            try:
                await self._take_step(deadline)
            finally:
                self._steps.remove(deadline)
                if self._rang_in_vain:
                    self._rang_in_vain = False
                    self.set_alarm()
