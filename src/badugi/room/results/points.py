"""A season's points for a tournament."""

from collections import Counter
from collections.abc import Iterable
from math import floor, sqrt
from statistics import fmean


def points_by_place(places: Iterable[int], entries: int) -> dict[int, int]:
    """Ten times the root of `entries / place`, to the nearest whole number, with a half going up.

    Those who tie have the best of their places, and share the points of them all.
    """
    return {
        place: floor(fmean(10 * sqrt(entries / (place + nth)) for nth in range(tied)) + 0.5)
        for place, tied in Counter(places).items()
    }
