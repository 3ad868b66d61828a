"""Quick copies of a deal's parts."""

from typing import Self


class Copyable:
    """For an object whose only changing parts are flat lists of values that never change."""

    def copy(self) -> Self:
        twin = object.__new__(type(self))  # the `copy` module takes several times as long
        twin.__dict__ = {
            name: value.copy() if type(value) is list else value
            for name, value in self.__dict__.items()
        }
        return twin
