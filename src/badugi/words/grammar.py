"""Plurals, lists and capitals."""

from collections.abc import Sequence


def count_of(count: int, noun: str) -> str:
    """For example "1 deal" or "1,200 deals"."""
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def listed(names: Sequence[str]) -> str:
    """For example "Ann, Bob and Cy". There must be at least one."""
    *others, last = names
    return f"{', '.join(others)} and {last}" if others else last


def capital(text: str) -> str:
    """With its first letter in upper case, and the rest as it was."""
    return text[:1].upper() + text[1:]
