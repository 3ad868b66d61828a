"""The TOML of one deal of PHH, with each value checked as it is taken."""

import re
import reprlib
import tomllib
from contextlib import suppress
from decimal import ROUND_DOWN, Decimal
from typing import Any, TypeVar

import toml_rs

from badugi.history.amounts import Amount
from badugi.history.skips import SkipError

T = TypeVar("T")

_LARGEST = 10**15
_MOST_PLACES = 6
_FINEST = Decimal(1).scaleb(-_MOST_PLACES)
_MOST_DOTS = 500  # tomllib's time and memory grow as the square of a dotted key's length
# toml_rs recurses at each bracket that nests and, in faulty text, at each sign; a full stack ends
# the process. A thread's 128 KiB, as musl gives it, holds twice these. Dotted keys cost it none.
_MOST_BRACKETS = 24
_MOST_SIGNS = 100


class PhhFields:
    """The fields of a deal whose text begins on `line`. Any fault in them is a `SkipError`."""

    def __init__(self, text: str, line: int) -> None:
        self.values = _parse(text, line)
        while len(self.values) == 1:  # a deal in a `.phhs` file is the only thing in its table
            (inner,) = self.values.values()
            if not isinstance(inner, dict):
                break
            self.values = inner

    def get(self, name: str, *kinds: type[T], default: T | None = None) -> T:
        """A value of one of these types. Without a default, it must be there."""
        value: T | None = self.values.get(name, default)
        if value is None:
            raise SkipError("malformed", f"the field {name} is missing")
        if type(value) not in kinds:
            raise SkipError("malformed", f"{name} cannot be {reprlib.repr(value)}")
        return value

    def text(self, name: str) -> str:
        """A string or a whole number as text, empty if it is left out."""
        return str(self.get(name, str, int)) if name in self.values else ""

    def each(self, name: str, *kinds: type[T], size: int | None = None) -> list[T]:
        """A list, empty if it is left out. Given a size, it has a value for each player."""
        if name not in self.values:
            return []
        values: list[T] = self.get(name, list)
        if size is not None and len(values) != size:
            raise SkipError("malformed", f"{name} has {len(values)} values for {size} players")
        if not set(map(type, values)).issubset(kinds):
            wrong = next(value for value in values if type(value) not in kinds)
            raise SkipError("malformed", f"{name} cannot hold {reprlib.repr(wrong)}")
        return values

    def amount(self, name: str, default: int | None = None) -> Amount:
        return as_amount(self.get(name, int, Decimal, default=default), name)

    def unknown_stacks(self) -> list[int]:
        """The seats whose stacks are written as `inf`."""
        stacks = self.get("starting_stacks", list)
        if Decimal not in map(type, stacks):
            return []
        return [seat for seat, stack in enumerate(stacks) if _is_unknown(stack)]

    def amounts(self, name: str, size: int | None = None) -> list[Amount]:
        """A list of amounts, with 0 for a stack that is not known."""
        values: list[Any] = self.each(name, int, Decimal, size=size)
        if Decimal in map(type, values) and name.endswith("_stacks"):
            values = [0 if _is_unknown(value) else value for value in values]
        return [
            value if type(value) is int and -_LARGEST < value < _LARGEST else as_amount(value, name)
            for value in values
        ]


def _is_unknown(stack: object) -> bool:
    return type(stack) is Decimal and stack.is_infinite() and stack > 0


def as_amount(value: Any, name: str) -> Amount:
    """An `int` if it is whole, or else a `Decimal` of up to six places. `name` is for the error."""
    if type(value) is int and abs(value) < _LARGEST:
        return value
    try:
        amount = Decimal(value)
        if abs(amount) < _LARGEST:
            if amount == int(amount):
                return int(amount)
            if int(amount.as_tuple().exponent) >= -_MOST_PLACES:
                return amount
            # Floating point and thirds of a pot leave long tails.
            return round(amount, 10).quantize(_FINEST, ROUND_DOWN)
    except ArithmeticError:
        pass
    raise SkipError("malformed", f"{name} needs a known amount of up to 15 digits")


def _parse(text: str, line: int) -> dict[str, Any]:
    """toml_rs is over ten times as fast as tomllib, which takes about as long as the referee.

    tomllib still gets the text that toml_rs refuses or might not survive, and says what is wrong.
    """
    dots = text.count(".")
    if dots > _MOST_DOTS and any(part.count(".") > _MOST_DOTS for part in text.split("\n")):
        raise SkipError("too-large", f"a line may hold up to {_MOST_DOTS} dots")
    brackets, signs = sum(map(text.count, "[{")), sum(map(text.count, "=+-"))
    if dots <= _MOST_DOTS and brackets <= _MOST_BRACKETS and signs <= _MOST_SIGNS:
        with suppress(ValueError, ArithmeticError):
            return toml_rs.loads(text, parse_float=Decimal, toml_version="1.0.0")
    try:
        return tomllib.loads(text, parse_float=Decimal)
    except (ValueError, ArithmeticError, RecursionError) as error:
        if "end of document" in str(error):
            raise SkipError("unfinished", "the deal breaks off before its end") from None
        cause = re.sub(r"line (\d+)", lambda at: f"line {int(at[1]) + line - 1}", str(error))
        raise SkipError("malformed", f"this is not valid TOML: {cause[:200]}") from None
