"""When a table moves on by itself: a person's deadline, and the delays that set its pace."""

from collections.abc import Container
from dataclasses import dataclass
from typing import Literal

from badugi.room.current_deal import CurrentDeal
from badugi.room.games import Game
from badugi.room.settings import DEFAULT_CLOCK
from badugi.room.table_game import TableGame
from badugi.room.table_play import TablePlay

# All in seconds. The pairs go by whether the table is a fast one.
_ABSENT_DELAY = 0.4
_HURRIED_BOT_DELAY = 0.3
_BOT_DELAYS = (0.7, 1.15, 0.85, 1.3, 1.0)  # uneven, as people are, but taken in turn: never a tell
_AFTER_FOLDS = {False: 3.5, True: 2}
_AFTER_SHOWDOWN = {False: 8, True: 5}
_AFTER_SHOWN_HAND = 5
_FOR_EACH_SIDE_POT = 2
_AFTER_WAITING = 2


@dataclass(frozen=True)
class Deadline:
    kind: Literal["clock", "delay"]
    """A clock that runs out costs a person their turn. A delay only lets people follow the play."""
    turn: str
    seconds: float
    due: float

    def left(self, now: float) -> float:
        return max(0, self.due - now)


class Deadlines:
    """A turn keeps its deadline, whatever its player does meanwhile.

    Only a pause, a table's sleep, a failing store or a clock of another length starts it afresh.
    """

    def __init__(self) -> None:
        self._clock: Deadline | None = None
        self._delay: Deadline | None = None

    @property
    def next(self) -> Deadline | None:
        """The one that is due first."""
        if self._clock and self._delay and self._clock.due < self._delay.due:
            return self._clock
        return self._delay or self._clock

    def stop(self) -> None:
        self._clock = self._delay = None

    def update(self, game: Game, table: TablePlay, online: Container[str], now: float) -> None:
        """Set those that the table now needs, and keep those that are running already."""
        turn, clock, delay = table.turn, self._clock, self._delay
        if (seconds := _clock_seconds(game, table, online)) is None:
            self._clock = None
        elif not clock or (clock.turn, clock.seconds) != (turn, seconds):
            self._clock = Deadline("clock", turn, seconds, now + seconds)
        if (seconds := _delay_seconds(game, table)) is None:
            self._delay = None
        elif not delay or delay.turn != turn:
            self._delay = Deadline("delay", turn, seconds, now + seconds)
        elif delay.seconds != seconds:  # it still counts from its start, or it could be put off
            self._delay = Deadline("delay", turn, seconds, delay.due - delay.seconds + seconds)


def _clock_seconds(game: Game, table: TablePlay, online: Container[str]) -> float | None:
    """How long the actor has, if that is a person on a clock, or a guest bot, which always is."""
    actor = table.actor
    if actor is None or actor.is_bot:
        return None
    seconds = game.turn_seconds(is_online=actor.visitor in online)
    return seconds or (DEFAULT_CLOCK if actor.is_guest_bot else None)


def _delay_seconds(game: Game, table: TablePlay) -> float | None:
    """How long until the table deals, or acts for a bot or an absent player, if it is to."""
    actor, current = table.actor, table.current
    if actor is None or current is None:
        return _between_deals(game, table) if table.shows_result or game.may_deal(table) else None
    if game.is_absent(actor):
        return _ABSENT_DELAY
    return _bot_delay(current, game.settings.fast) if actor.is_bot else None


def _bot_delay(current: CurrentDeal, fast: bool) -> float:
    """They hurry for people who have folded. Among themselves they keep the other tables' pace."""
    view = current.deal.view(None)
    people = [seat for seat, player in enumerate(current.players) if not player.is_bot]
    if fast or (people and not any(view.live[seat] for seat in people)):
        return _HURRIED_BOT_DELAY
    return _BOT_DELAYS[len(view.events) % len(_BOT_DELAYS)]


def _between_deals(game: Game, table: TablePlay) -> float:
    if table.current is None:
        return 0
    if not (table.shows_result or isinstance(game, TableGame)):
        return _AFTER_WAITING
    people = [
        player
        for player in table.willing
        if not (player.is_bot or player.is_guest_bot or game.is_absent(player))
    ]
    if people and table.ready.issuperset(people):
        return 0
    view, fast = table.current.deal.view(None), game.settings.fast
    if sum(view.live) == 1:
        return _AFTER_SHOWN_HAND if view.shown else _AFTER_FOLDS[fast]
    return _AFTER_SHOWDOWN[fast] + _FOR_EACH_SIDE_POT * (len(view.pots) - 1)
