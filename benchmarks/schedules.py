"""How long the suggested schedules last among bots of mixed levels, against the length asked for.

Time is simulated: each table plays a deal in the stated number of seconds.
"""

import argparse
from itertools import cycle
from random import Random
from statistics import median

from badugi.bots.levels import MIXED_LEVELS, load_level
from badugi.bots.playing import play_deal
from badugi.game.deal import Deal
from badugi.game.rules import LIMITS, Limit
from badugi.tournament import suggestions
from badugi.tournament.director import Director
from badugi.tournament.fast_forward import fast_forward
from badugi.tournament.floor import Lineup
from badugi.tournament.plan import TournamentPlan

FIELDS = ((2, 2, 15), (6, 6, 30), (12, 4, 45), (20, 6, 60), (16, 8, 120))
"""Entrants, chairs at a table, and minutes."""
LARGE_FIELDS = ((100, 6, 120), (500, 8, 180))


def minutes_taken(plan: TournamentPlan, entrants: int, pace: float, seed: int) -> float:
    luck, director, bots = Random(seed), Director(plan, seed), {}
    for number, level in zip(range(entrants), cycle(MIXED_LEVELS)):
        bots[str(number)] = load_level(level, luck.getrandbits(32))
        director.enter(str(number))

    def play(lineup: Lineup) -> tuple[int, ...]:
        deal = Deal(lineup.rules, lineup.stacks, seed=luck.getrandbits(64))
        return play_deal(deal, [bots[player] for player in lineup.players]).stacks

    director.start()
    for _ in fast_forward(director, play, pace):
        pass
    clock = director.clock
    levels = [plan.schedule.level(number) for number in range(1, clock.number + 1)]
    seconds = sum(level.length + level.break_seconds for level in levels)
    still_to_come = clock.left + (0 if clock.on_break else clock.level.break_seconds)
    return (seconds - still_to_come + pace) / 60  # the clock stops before the last deal


def report(name: str, limit: Limit, asked: int, taken: list[float]) -> int:
    """Print one line, and give how many runs ended within a quarter of the length asked for."""
    within = sum(abs(minutes - asked) <= asked / 4 for minutes in taken)
    spread = f"median {median(taken):5.1f}, {min(taken):5.1f} to {max(taken):5.1f}"
    print(f"{name:<22} {limit:<9} asked {asked:3}, {spread}, within {within}/{len(taken)}")
    return within


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=20, help="for each field and limit")
    parser.add_argument("--seed", type=int, default=10_000, help="lower ones were used in fitting")
    parser.add_argument("--limit", choices=LIMITS, action="append")
    parser.add_argument("--large", action="store_true", help="only fields of 100 and 500")
    args = parser.parse_args()
    seeds, hits = range(args.seed, args.seed + args.runs), []
    pace, quick_pace = suggestions.SECONDS_PER_DEAL, suggestions.SIT_AND_GO_SECONDS_PER_DEAL
    print(f"Minutes, at {pace} seconds a deal, and {quick_pace} in the sit-and-go")
    for limit in args.limit or LIMITS:
        if not args.large:
            plan = suggestions.sit_and_go(limit)
            taken = [minutes_taken(plan, plan.max_entrants, quick_pace, seed) for seed in seeds]
            hits.append(report("sit-and-go", limit, suggestions.SIT_AND_GO_MINUTES, taken))
        for entrants, chairs, asked in LARGE_FIELDS if args.large else FIELDS:
            schedule = suggestions.suggest_schedule(entrants, chairs, limit, asked)
            plan = TournamentPlan(schedule, chairs)
            taken = [minutes_taken(plan, entrants, pace, seed) for seed in seeds]
            hits.append(report(f"{entrants} at tables of {chairs}", limit, asked, taken))
    print(f"Within a quarter: {sum(hits)} of {len(hits) * args.runs}")


if __name__ == "__main__":
    main()
