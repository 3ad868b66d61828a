"""Schedules that last about as long as a host wants."""

from dataclasses import replace
from math import ceil, log, log2, sqrt

from badugi.errors import TournamentError
from badugi.game.rules import LIMITS, PLAYERS, Limit, Rules
from badugi.tournament.checks import check_between
from badugi.tournament.plan import MOST_ENTRANTS, TournamentPlan
from badugi.tournament.schedule import ROUND_BLINDS, BlindLevel, Schedule

SECONDS_PER_DEAL = 40
"""The pace that is assumed among people: 90 deals an hour at each table."""
SIT_AND_GO_SECONDS_PER_DEAL = 30
SIT_AND_GO_MINUTES = 12
STACK = 10_000
MOST_MINUTES = 12 * 60
_LEVEL_MINUTES = (1, 2, 3, 4, 5, 6, 8, 10, 12, 15, 20, 25, 30, 40, 60)
_RISE = 1.4
"""By which the blinds should grow from one level to the next."""
_SPARE_LEVELS = 3
_BREAK_MINUTES, _MINUTES_BETWEEN_BREAKS = 5, 60
# These two are fitted to play among bots, by `benchmarks/schedules.py`.
_CALM: dict[Limit, float] = {"fixed": 0.22, "half-pot": 0.23, "pot": 0.2, "none": 0.2}
"""The less the stacks swing in a deal, the higher the blinds must go to end a tournament."""
_DEPTH_PER_DEAL: dict[Limit, float] = {"fixed": 2, "half-pot": 3, "pot": 3, "none": 3}
"""The starting stack, in big blinds, for each deal that is to be played."""
_DEPTHS = (15, 500)


def suggest_schedule(
    entrants: int,
    table_size: int,
    limit: Limit,
    minutes: int,
    seconds_per_deal: float = SECONDS_PER_DEAL,
) -> Schedule:
    """A schedule that ends after about this many minutes, with a break after each hour.

    Raises `TournamentError` for a value out of range, or too little time for so many entrants.
    """
    check_between(entrants, "the number of entrants", PLAYERS[0], MOST_ENTRANTS)
    check_between(table_size, "the number of chairs at a table", PLAYERS[0], PLAYERS[-1])
    check_between(minutes, "the number of minutes", 1, MOST_MINUTES)
    if limit not in LIMITS:
        raise TournamentError(f"there is no limit {limit!r}: choose from {', '.join(LIMITS)}")
    if minutes < (least := least_minutes(entrants, seconds_per_deal)):
        raise TournamentError(f"{entrants} entrants need {least} minutes or more, not {minutes}")

    breaks = max(0, round(minutes / (_MINUTES_BETWEEN_BREAKS + _BREAK_MINUTES)) - 1)
    played = minutes - breaks * _BREAK_MINUTES
    first, last = _big_blinds(entrants, limit, deals=60 * played / seconds_per_deal)
    wanted = played * log(_RISE) / log(last / first)
    length = min(_LEVEL_MINUTES, key=lambda length: abs(length - wanted))
    length = max(length, ceil(2 * seconds_per_deal / 60))  # so that no table skips a level
    levels_between_breaks = round(_MINUTES_BETWEEN_BREAKS / length)
    levels = []
    for number in range(1, ceil(played / length) + _SPARE_LEVELS + 1):
        share_played = (number - 0.5) * length / played
        big = _round_blind(first * (last / first) ** share_played)
        hours, levels_since = divmod(number, levels_between_breaks)
        rest = 60 * _BREAK_MINUTES if not levels_since and hours <= breaks else 0
        levels.append(BlindLevel(big // 2, big, 0, 60 * length, rest))
    return Schedule(limit, STACK, tuple(levels))


def least_minutes(entrants: int, seconds_per_deal: float = SECONDS_PER_DEAL) -> int:
    """However fast the blinds rise, a field takes a few deals to halve."""
    return ceil((4 + 3 * log2(entrants)) * seconds_per_deal / 60)


def sit_and_go(limit: Limit = "fixed", players: int = 6) -> TournamentPlan:
    """One table, for a person and bots, that lasts ten to fifteen minutes."""
    schedule = suggest_schedule(
        players, players, limit, SIT_AND_GO_MINUTES, SIT_AND_GO_SECONDS_PER_DEAL
    )
    return TournamentPlan(schedule, players, min_entrants=players, max_entrants=players)


def by_deals(schedule: Schedule, seconds_per_deal: float) -> Schedule:
    """The same levels, for play with no clock: each as long as at this pace, and no breaks."""
    levels = tuple(
        replace(level, length=ceil(level.length / seconds_per_deal), break_seconds=0)
        for level in schedule.levels
    )
    return replace(schedule, levels=levels, unit="deals")


def rising_from(rules: Rules, stack: int, seconds: int) -> Schedule:
    """These stakes, and then a third more or so each time that this many seconds have passed."""
    level = BlindLevel(rules.small_blind, rules.big_blind, rules.ante, seconds)
    return Schedule(rules.limit, stack, (level,))


def _big_blinds(entrants: int, limit: Limit, deals: float) -> tuple[float, float]:
    """At the start, and at the end. Between them they grow by the same factor in each deal.

    The last two stacks wander in steps that go by the big blind, and play ends once they have
    wandered as far as there are chips. Steps add up by their squares: hence the root.
    """
    depth = min(max(_DEPTH_PER_DEAL[limit] * deals, _DEPTHS[0]), _DEPTHS[1])
    chips, first = entrants * STACK, STACK / depth
    growth_per_deal = log(chips / 10 / first) / deals
    return first, max(2 * first, chips * _CALM[limit] * sqrt(growth_per_deal))


def _round_blind(chips: float) -> int:
    return min(ROUND_BLINDS, key=lambda big: abs(log(big / chips)))
