"""The room's clock, and limits on how often a thing may be done."""

import asyncio
import time
from collections.abc import Callable, Coroutine
from dataclasses import dataclass
from functools import lru_cache

_ADDRESSES_REMEMBERED = 16_384


@dataclass(frozen=True)
class Clock:
    """Time as the room feels it. Tests and benchmarks make it run faster."""

    speed: float = 1

    def now(self) -> float:
        return time.monotonic() * self.speed

    def date(self) -> float:
        """The seconds since 1970. These never run faster."""
        return time.time()

    def later(self, seconds: float, callback: Callable[[], object]) -> asyncio.TimerHandle:
        return asyncio.get_running_loop().call_later(seconds / self.speed, callback)


class Alarm:
    """Starts a task when its time comes. Setting it again calls off the time that was set."""

    def __init__(self, clock: Clock, ring: Callable[[], Coroutine[None, None, None]]) -> None:
        self._clock, self._ring = clock, ring
        self._timer: asyncio.TimerHandle | None = None
        self._tasks: set[asyncio.Task[None]] = set()  # the event loop keeps none alive

    @property
    def is_set(self) -> bool:
        return self._timer is not None

    def set(self, seconds: float | None) -> None:
        """For so many seconds from now or, given None, for never."""
        if self._timer:
            self._timer.cancel()
        self._timer = None if seconds is None else self._clock.later(seconds, self._go_off)

    def _go_off(self) -> None:
        self._timer, task = None, asyncio.create_task(self._ring())
        self._tasks.add(task)
        task.add_done_callback(self._tasks.discard)


@dataclass
class Allowance:
    """So many a second, with room for a burst."""

    clock: Clock
    per_second: float
    burst: int

    def __post_init__(self) -> None:
        self._left, self._at = float(self.burst), self.clock.now()

    def take(self, count: int = 1) -> bool:
        """Use up so many, if they are left."""
        now = self.clock.now()
        self._left, self._at = min(self.burst, self._left + (now - self._at) * self.per_second), now
        if self._left < count:
            return False
        self._left -= count
        return True


def allowances(clock: Clock, per_minute: float, burst: int) -> Callable[[str], Allowance]:
    """A function that gives each address its own."""

    @lru_cache(_ADDRESSES_REMEMBERED)
    def of(address: str) -> Allowance:
        return Allowance(clock, per_minute / 60, burst)

    return of
