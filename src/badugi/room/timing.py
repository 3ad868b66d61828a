"""The room's clock, and limits on how often a thing may be done."""

import asyncio
import time
from collections.abc import Callable
from dataclasses import dataclass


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
        """Use up one, if one is left."""
        now = self.clock.now()
        self._left, self._at = min(self.burst, self._left + (now - self._at) * self.per_second), now
        if self._left < 1:
            return False
        self._left -= 1
        return True
