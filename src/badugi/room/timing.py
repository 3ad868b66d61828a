"""How long things take: the turn clock, the bots' pace, and the wait between deals."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass

from badugi.drawing import usual_discard
from badugi.game.actions import Action, Draw
from badugi.game.view import View
from badugi.room.game import Game

DEFAULT_CLOCK = 30


@dataclass(frozen=True)
class Clock:
    """Time as the room feels it. Tests and benchmarks make it run faster."""

    speed: float = 1

    def now(self) -> float:
        return time.monotonic() * self.speed

    def later(self, seconds: float, callback: Callable[[], object]) -> asyncio.TimerHandle:
        return asyncio.get_running_loop().call_later(seconds / self.speed, callback)


@dataclass
class Allowance:
    """So many a second, with room for a burst."""

    clock: Clock
    per_second: float
    burst: int

    def __post_init__(self) -> None:
        self._left, self._at = float(self.burst), self.clock.now()

    def take(self) -> bool:
        now = self.clock.now()
        self._left, self._at = min(self.burst, self._left + (now - self._at) * self.per_second), now
        if self._left < 1:
            return False
        self._left -= 1
        return True


def turn_clock(game: Game) -> int:
    """The seconds that a person has to act, or 0 for no limit."""
    if game.settings.clock is not None:
        return game.settings.clock
    return DEFAULT_CLOCK if sum(bool(player.visitor) for player in game.seated) > 1 else 0


def wait(game: Game) -> float | None:
    """How long after a turn begins, or a deal ends, the table moves on by itself, if it does."""
    actor, played, fast = game.actor, game.played, game.settings.fast
    if game.paused:
        return None
    if actor and played:
        if actor.leaving or actor.away:
            return 0.4
        if actor.visitor:
            return turn_clock(game) or None
        view = played.deal.view(None)
        in_play = [
            game.players[id] for id, live in zip(played.players, view.live, strict=True) if live
        ]
        if fast or not any(player.visitor for player in in_play):
            return 0.3
        return 0.7 + 0.15 * (len(view.events) * 3 % 5)  # uneven, as people are, but never a tell
    if not game.can_deal:
        return None
    if not played or all(player.id in game.ready for player in game.people_ready):
        return 0
    view = played.deal.view(None)
    if sum(view.live) == 1:
        return 5 if view.shown else 2 if fast else 3.5
    return (5 if fast else 8) + 2 * (len(view.pots) - 1)


def clock_action(view: View) -> Action:
    """What is done for a player who does not act."""
    assert view.options is not None
    if view.drawing:
        return Draw(usual_discard(view.hand, view.draws_left))
    return view.options.check_or_fold
