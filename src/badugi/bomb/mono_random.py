"""The random numbers behind a rule seed: Knuth's subtractive generator, as Mono runs it."""

from typing import TypeVar

_Item = TypeVar("_Item")
_MODULUS = 2**31 - 1
_SIZE = 55
_GOLDEN_RATIO_DIGITS = 161803398


def _subtract(a: int, b: int) -> int:
    """`a - b` in Mono's 32 bits. Large seeds overflow them, and their tables depend on that."""
    wrapped = (a - b + 2**31) % 2**32 - 2**31
    return wrapped + _MODULUS if wrapped < 0 else wrapped


class MonoRandom:
    """Gives the same numbers as the game does for that seed."""

    def __init__(self, seed: int) -> None:
        state = [0] * (_SIZE + 1)  # counted from 1
        a, b = _GOLDEN_RATIO_DIGITS - seed, 1
        state[_SIZE] = a
        for step in range(1, _SIZE):
            state[21 * step % _SIZE] = b
            a, b = b, _subtract(a, b)
        for _ in range(4):
            for at in range(1, _SIZE + 1):
                state[at] = _subtract(state[at], state[1 + (at + 30) % _SIZE])
        self._state, self._p, self._q = state, 0, 31

    def below(self, bound: int) -> int:
        """A number from 0 to `bound - 1`."""
        p = self._p = self._p % _SIZE + 1
        q = self._q = self._q % _SIZE + 1
        self._state[p] = _subtract(self._state[p], self._state[q])
        return int(self._state[p] * (1 / _MODULUS) * bound)

    def take(self, items: list[_Item]) -> _Item:
        """Remove a random item from the list, and return it."""
        return items.pop(self.below(len(items)))

    def shuffled(self, items: list[_Item]) -> list[_Item]:
        """A shuffled copy."""
        items = items.copy()
        for last in range(len(items) - 1, 0, -1):
            other = self.below(last + 1)
            items[other], items[last] = items[last], items[other]
        return items
