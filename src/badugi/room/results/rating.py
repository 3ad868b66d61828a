"""Ratings from tournament places, by OpenSkill's Plackett-Luce model.

The scale is Elo's: of two players 100 points apart, the better outlasts the other 64% of the time.
"""

from collections.abc import Mapping, Sequence
from math import ceil, log, sqrt
from typing import NamedTuple

from openskill.models import PlackettLuce

from badugi.store.ratings import Rating
from badugi.store.results import Rerated

SCALE = 400 / log(10)
NEWCOMER = Rating(1500, 150)
BOT_RATINGS = {"easy": 1250, "medium": 1500, "hard": 1530, "best": 1530}
"""By level, as `benchmarks/bot_ratings.py` measures them, to the nearest ten. They never move."""
_DRIFT = 3  # the deviation that each tournament adds, since players change
_LARGEST_GROUP = 10


class Finisher(NamedTuple):
    """A person or, with a level, one of the room's bots."""

    place: int
    visitor: str = ""
    level: str | None = None
    is_rated: bool = True
    """If not, they count only as a rival to the others."""


def rerate(finishers: Sequence[Finisher], ratings: Mapping[str, Rating]) -> dict[str, Rerated]:
    """The people's new ratings. `finishers` has the best first, and `ratings` lacks newcomers.

    A large field is dealt out by place into groups, each of which spans it. So a tournament counts
    about the same whatever its size, and the work grows with the field and not with its square.
    """
    groups = ceil(len(finishers) / _LARGEST_GROUP)
    rerated: dict[str, Rerated] = {}
    for group in (finishers[first::groups] for first in range(groups)):
        if len(group) > 1 and any(finisher.visitor for finisher in group):
            rerated |= _rerate_group(group, ratings)
    return rerated


def _rerate_group(group: Sequence[Finisher], ratings: Mapping[str, Rating]) -> dict[str, Rerated]:
    """The model picks the first, then the second, and so on. A tournament picks the last first.

    So it is given the order of going out, and ratings with their signs turned.
    """
    # This beta keeps the scale the same in every size of group, and this gamma lets the deviation
    # fall by all that a result tells.
    model = PlackettLuce(beta=SCALE / sqrt(len(group)), tau=_DRIFT, gamma=lambda *_: 1.0)
    before = [
        Rating(BOT_RATINGS[it.level], 0) if it.level else ratings.get(it.visitor, NEWCOMER)
        for it in group
    ]
    teams = [[model.rating(-mean, deviation)] for mean, deviation in before]
    after = model.rate(teams, ranks=[-finisher.place for finisher in group])
    return {
        finisher.visitor: Rerated(Rating(-new.mu, new.sigma), -new.mu - old.mean)
        for finisher, old, [new] in zip(group, before, after, strict=True)
        if finisher.visitor and finisher.is_rated
    }
