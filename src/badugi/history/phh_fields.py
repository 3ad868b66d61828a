"""The TOML of one deal of PHH, with each value checked as it is taken."""

import json
import re
import reprlib
import tomllib
from datetime import time
from decimal import ROUND_DOWN, Decimal
from typing import Any, TypeVar

from badugi.history.skips import Refused

T = TypeVar("T")
Amount = int | Decimal

_LARGEST, _FINEST = 10**15, Decimal("1e-6")
_MOST_DOTS = 500  # tomllib's time and memory grow as the square of a dotted key's length
_JSON = json.JSONDecoder(parse_float=Decimal)
_KEY = re.compile(r"\n(\w+) = ", re.ASCII)
_TITLE = re.compile(r"\s*+(\[\d+\])?\s*", re.ASCII)
_TIME = re.compile(r"\d\d:\d\d:\d\d")
_COMMENT = re.compile(r'#[^\n"]{0,200}+(?=\n)')  # no quote follows, so it is in no string
_NOT_PLAIN = ("\\", "{", "null", "NaN", "Infinity", '"""')


class Fields:
    def __init__(self, text: str, line: int) -> None:
        self.values = parse_plain(text) or _parse(text, line)

    def get(self, name: str, *kinds: type[T], default: T | None = None) -> T:
        value: T | None = self.values.get(name, default)
        if value is None:
            raise Refused("malformed", f"the field {name} is missing")
        if type(value) not in kinds:
            raise Refused("malformed", f"{name} cannot be {reprlib.repr(value)}")
        return value

    def text(self, name: str) -> str:
        return str(self.get(name, str, int)) if name in self.values else ""

    def each(self, name: str, *kinds: type[T], size: int | None = None) -> list[T]:
        """A list, empty if it is left out. Given a size, it has a value for each player."""
        if name not in self.values:
            return []
        values: list[T] = self.get(name, list)
        if size is not None and len(values) != size:
            raise Refused("malformed", f"{name} has {len(values)} values for {size} players")
        for value in values:
            if type(value) not in kinds:
                raise Refused("malformed", f"{name} cannot hold {reprlib.repr(value)}")
        return values

    def amount(self, name: str, default: int | None = None) -> Amount:
        return as_amount(self.get(name, int, Decimal, default=default), name)

    def amounts(self, name: str, size: int | None = None) -> list[Amount]:
        values: list[Any] = self.each(name, int, Decimal, size=size)
        return [
            value if type(value) is int and -_LARGEST < value < _LARGEST else as_amount(value, name)
            for value in values
        ]


def as_amount(value: Any, name: str) -> Amount:
    if type(value) is int and abs(value) < _LARGEST:
        return value
    try:
        amount = Decimal(value)
        if abs(amount) < _LARGEST:
            if amount == int(amount):
                return int(amount)
            if int(amount.as_tuple().exponent) >= -6:
                return amount
            # Floating point and thirds of a pot leave long tails.
            return round(amount, 10).quantize(_FINEST, ROUND_DOWN)
    except ArithmeticError:
        pass
    raise Refused("malformed", f"{name} needs a known amount of up to 15 digits")


def parse_plain(text: str) -> dict[str, Any] | None:
    """Read the flat TOML that programs write as the JSON that it nearly is, or give None.

    tomllib takes longer over a deal than the referee does, and ten times as long as this.
    """
    if any(map(text.__contains__, _NOT_PLAIN)):
        return None
    if '"' not in text:
        if "'''" in text:
            return None
        text = text.replace("'", '"')
    text = f"\n{text}\n"
    if "#" in text:
        text = _COMMENT.sub("", text)
    title, *parts = _KEY.split(text)
    if not _TITLE.fullmatch(title):
        return None
    names, texts = parts[::2], parts[1::2]
    try:
        clock = None
        if "time" in names and _TIME.fullmatch(texts[at := names.index("time")].rstrip()):
            clock, texts[at] = time.fromisoformat(texts[at].rstrip()), "0"
        if "actions" in names:
            listed = texts[at := names.index("actions")].rstrip()
            if listed.endswith("]"):
                texts[at] = listed[:-1].rstrip().removesuffix(",") + "]"
        # Were a value two values, or half of one, the separators would be out of step.
        values = _JSON.decode(f"[{',null,'.join(texts)}]")
    except (ValueError, ArithmeticError, RecursionError):
        return None
    fields = dict(zip(names, values[::2], strict=False))
    if values[1::2] != [None] * (len(names) - 1) or len(values) != 2 * len(fields) - 1:
        return None
    if clock is not None:
        fields["time"] = clock
    return fields


def _parse(text: str, line: int) -> dict[str, Any]:
    if any(part.count(".") > _MOST_DOTS for part in text.split("\n")):
        raise Refused("too-large", f"a line may hold up to {_MOST_DOTS} dots")
    try:
        fields = tomllib.loads(text, parse_float=Decimal)
    except (ValueError, ArithmeticError, RecursionError) as error:
        if "end of document" in str(error):
            raise Refused("unfinished", "the deal breaks off before its end") from None
        cause = re.sub(r"line (\d+)", lambda at: f"line {int(at[1]) + line - 1}", str(error))
        raise Refused("malformed", f"this is not valid TOML: {cause[:200]}") from None
    while len(fields) == 1 and isinstance(inner := next(iter(fields.values())), dict):
        fields = inner
    return fields
