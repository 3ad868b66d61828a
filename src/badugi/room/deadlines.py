"""When a table moves on by itself: a person's deadline, and the delays that set its pace."""

from dataclasses import dataclass
from typing import Literal

from badugi.room.current_deal import CurrentDeal
from badugi.room.table_game import TableGame

# All in seconds. The pairs go by whether the table is a fast one.
DEFAULT_CLOCK = 30
_RETRY_DELAY = 5
_ABSENT_DELAY = 0.4
_HURRIED_BOT_DELAY = 0.3
_BOT_DELAYS = (0.7, 1.15, 0.85, 1.3, 1.0)  # uneven, as people are, but taken in turn: never a tell
_AFTER_FOLDS = {False: 3.5, True: 2}
_AFTER_SHOWDOWN = {False: 8, True: 5}
_AFTER_SHOWN_HAND = 5
_FOR_EACH_SIDE_POT = 2


@dataclass(frozen=True)
class Deadline:
    kind: Literal["clock", "delay", "retry"]
    """A clock that runs out costs a person their turn. A delay only lets people follow the play.
    A retry finds out whether the store works again."""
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
        self.retry: Deadline | None = None
        """While play cannot be stored this is the only one, so that nobody loses a turn by that."""

    @property
    def next(self) -> Deadline | None:
        """The one that is due first."""
        if self._clock and self._delay and self._clock.due < self._delay.due:
            return self._clock
        return self.retry or self._delay or self._clock

    def stop(self) -> None:
        self._clock = self._delay = self.retry = None

    def stall(self, now: float) -> None:
        """Stop the others, until `retry` is set to None."""
        self.stop()
        self.retry = Deadline("retry", "", _RETRY_DELAY, now + _RETRY_DELAY)

    def update(self, game: TableGame, now: float) -> None:
        """Set those that the game now needs, and keep those that are running already."""
        if game.paused or self.retry:
            self._clock = self._delay = None
            return
        turn, clock, delay = game.turn, self._clock, self._delay
        if (seconds := _clock_seconds(game)) is None:
            self._clock = None
        elif not clock or (clock.turn, clock.seconds) != (turn, seconds):
            self._clock = Deadline("clock", turn, seconds, now + seconds)
        if (seconds := _delay_seconds(game)) is None:
            self._delay = None
        elif not delay or delay.turn != turn:
            self._delay = Deadline("delay", turn, seconds, now + seconds)
        elif delay.seconds != seconds:  # it still counts from its start, or it could be put off
            self._delay = Deadline("delay", turn, seconds, delay.due - delay.seconds + seconds)


def _clock_seconds(game: TableGame) -> float | None:
    """How long the actor has, if that is a person on a clock."""
    if game.actor is None or game.actor.is_bot:
        return None
    if game.settings.clock is not None:
        return game.settings.clock or None
    people = [player for player in game.seating.places if not player.is_bot]
    return DEFAULT_CLOCK if len(people) > 1 else None


def _delay_seconds(game: TableGame) -> float | None:
    """How long until the table deals, or acts for a bot or an absent player, if it is to."""
    actor, current = game.actor, game.current
    if actor is None or current is None:
        return _between_deals(game) if game.can_deal else None
    if game.seating.status_of(actor) in ("away", "leaving"):
        return _ABSENT_DELAY
    return _bot_delay(current, game.settings.fast) if actor.is_bot else None


def _bot_delay(current: CurrentDeal, fast: bool) -> float:
    view = current.deal.view(None)
    in_play = [player for player, live in zip(current.players, view.live, strict=True) if live]
    if fast or all(player.is_bot for player in in_play):
        return _HURRIED_BOT_DELAY
    return _BOT_DELAYS[len(view.events) % len(_BOT_DELAYS)]


def _between_deals(game: TableGame) -> float:
    people = [player for player in game.format.willing(game.seating) if not player.is_bot]
    if game.current is None or game.ready.issuperset(people):
        return 0
    view, fast = game.current.deal.view(None), game.settings.fast
    if sum(view.live) == 1:
        return _AFTER_SHOWN_HAND if view.shown else _AFTER_FOLDS[fast]
    return _AFTER_SHOWDOWN[fast] + _FOR_EACH_SIDE_POT * (len(view.pots) - 1)
