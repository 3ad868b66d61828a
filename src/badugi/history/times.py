"""The time zones that histories name, for both readers."""

import re
from datetime import UTC, timedelta, timezone, tzinfo
from zoneinfo import ZoneInfo

SITE_ZONE = "ET"
"""PokerStars keeps its own time in this."""

# Those with several meanings, as CST, IST and BST have, are left out.
_PLACES = {
    "ET": "America/New_York", "CT": "America/Chicago", "MT": "America/Denver",
    "PT": "America/Los_Angeles", "AT": "America/Halifax", "NT": "America/St_Johns",
    "AKT": "America/Anchorage", "BRT": "America/Sao_Paulo", "WET": "Europe/Lisbon",
    "CET": "Europe/Paris", "EET": "Europe/Athens", "MSK": "Europe/Moscow",
    "AET": "Australia/Sydney", "NZT": "Pacific/Auckland",
}  # fmt: skip
_HOURS = {
    "UTC": 0, "GMT": 0, "EST": -5, "EDT": -4, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8,
    "PDT": -7, "HT": -10, "HST": -10, "ART": -3, "WEST": 1, "CEST": 2, "EEST": 3, "JST": 9,
    "KST": 9, "AWST": 8, "ACST": 9.5, "AEST": 10, "AEDT": 11, "NZST": 12, "NZDT": 13,
}  # fmt: skip
_OFFSET = re.compile(r"(?:UTC|GMT)? ?([+-])(1[0-4]|0?[0-9])(?::?([0-5][0-9]))?")


def zone_named(name: str) -> tzinfo | None:
    """For "America/Toronto", "ET", "EDT" or "GMT-0400". None if the name does not tell."""
    if name in _HOURS:
        return timezone(timedelta(hours=_HOURS[name])) if _HOURS[name] else UTC
    if offset := _OFFSET.fullmatch(name):
        sign, hours, minutes = offset.groups("0")
        return timezone(timedelta(hours=int(sign + hours), minutes=int(sign + minutes)))
    try:
        return ZoneInfo(_PLACES.get(name, name))
    except (KeyError, ValueError, OSError):
        return None
