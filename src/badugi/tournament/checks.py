"""Refusing numbers that a host, or a stored file, gives out of range."""

from math import isfinite

from badugi.errors import TournamentError


def check_between(value: object, what: str, least: int, most: int) -> None:
    """Raises `TournamentError` unless the value is a whole number in this range."""
    if type(value) is not int or not least <= value <= most:
        raise TournamentError(
            f"{what} must be a whole number from {least:,} to {most:,}, not {value!r}"
        )


def check_seconds(seconds: float) -> None:
    if not (isfinite(seconds) and seconds >= 0):
        raise TournamentError(f"a length of time must be 0 seconds or more, not {seconds!r}")
