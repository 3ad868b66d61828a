"""Schedules that last about as long as a host wants."""

from math import log, sqrt

from badugi.game.rules import PLAYERS, Limit, Rules
from badugi.tournament.checks import check_between
from badugi.tournament.plan import MOST_ENTRANTS, TournamentPlan
from badugi.tournament.schedule import ROUND_BLINDS, BlindLevel, Schedule

SECONDS_PER_DEAL = 40
STACK = 10_000


def suggest_schedule(entrants: int, table_size: int, limit: Limit, minutes: int) -> Schedule:
    """Raises `TournamentError` if so many entrants cannot finish in this time."""
    check_between(entrants, "the number of entrants", PLAYERS[0], MOST_ENTRANTS)
    check_between(minutes, "the number of minutes", 5, 720)
    deals, first = 60 * minutes / SECONDS_PER_DEAL, 200
    last = entrants * STACK * min(0.2, 0.3 * sqrt(log(10 * entrants) / deals))
    count = max(3, min(minutes // 2, 20))
    wanted = [first * (max(last, 2 * first) / first) ** (at / (count - 1)) for at in range(count)]
    blinds = [min(ROUND_BLINDS, key=lambda big: abs(log(big / each))) for each in wanted]
    length = 60 * max(1, round(minutes / count))
    return Schedule(limit, STACK, tuple(BlindLevel(big // 2, big, 0, length) for big in blinds))


def sit_and_go(limit: Limit = "fixed", players: int = 6) -> TournamentPlan:
    """One table, for a person and bots, that lasts ten to fifteen minutes."""
    schedule = suggest_schedule(players, players, limit, 12)
    return TournamentPlan(schedule, players, min_entrants=players, max_entrants=players)


def rising_from(rules: Rules, stack: int, seconds: int) -> Schedule:
    """These stakes, and then a third more or so each time that this many seconds have passed."""
    level = BlindLevel(rules.small_blind, rules.big_blind, rules.ante, seconds)
    return Schedule(rules.limit, stack, (level,))
