"""The random numbers behind a rule seed: Knuth's subtractive generator, as Mono runs it."""

from typing import TypeVar

_Item = TypeVar("_Item")
_MODULUS = 2**31 - 1
_SIZE = 55


def _subtract(a: int, b: int) -> int:
    """Large seeds overflow Mono's 32 bits, and their tables depend on it."""
    wrapped = (a - b + 2**31) % 2**32 - 2**31
    return wrapped + _MODULUS if wrapped < 0 else wrapped


class Generator:
    def __init__(self, seed: int) -> None:
        state = [0] * (_SIZE + 1)  # counted from 1
        a, b = 161803398 - seed, 1
        state[_SIZE] = a
        for step in range(1, _SIZE):
            state[21 * step % _SIZE] = b
            a, b = b, _subtract(a, b)
        for _ in range(4):
            for at in range(1, _SIZE + 1):
                state[at] = _subtract(state[at], state[1 + (at + 30) % _SIZE])
        self._state, self._p, self._q = state, 0, 31

    def below(self, bound: int) -> int:
        p = self._p = self._p % _SIZE + 1
        q = self._q = self._q % _SIZE + 1
        self._state[p] = _subtract(self._state[p], self._state[q])
        return int(self._state[p] * (1 / _MODULUS) * bound)

    def take(self, items: list[_Item]) -> _Item:
        """Remove an item at random."""
        return items.pop(self.below(len(items)))

    def shuffled(self, items: list[_Item]) -> list[_Item]:
        items = items.copy()
        for last in range(len(items) - 1, 0, -1):
            other = self.below(last + 1)
            items[other], items[last] = items[last], items[other]
        return items
