"""How surely leaks are found, and how fast: python -m benchmarks.leaks [PART [RUNS [DEALS]]]"""

import sys
import time
from statistics import mean

from badugi.coach.graded_deals import decode_grades, encode_grades, grade_deal
from badugi.coach.leak_reports import leak_json
from badugi.coach.leaks import (
    FALSE_ALARMS,
    ObservedDeal,
    chance_of_at_least,
    habits_in,
    leaks_among,
)
from badugi.coach.observing import observe, watched_turns
from tests.coach.planted import PLANTS, planted_deals


def habits_of(plant, deals, seed):
    return habits_in(
        ObservedDeal(record.id, None, [observe(turn) for turn in watched_turns(record)])
        for record in planted_deals(plant, deals, seed)
    )


def plainly_shows(habit):
    """What a test finds that looks for this leak alone, and allows for no slip."""
    coins = [chance.expected for chance in habit.chances]
    return chance_of_at_least(habit.count, coins) <= FALSE_ALARMS


def planted(runs=20, deals=300):
    for name, plant in PLANTS.items():
        first, shown, excess = 0, 0, []
        for seed in range(runs):
            habits = habits_of(plant, deals, seed)
            first += [leak.pattern.name for leak in leaks_among(habits)[:1]] == [name]
            own = [habit for habit in habits if habit.pattern.name == name]
            shown += any(map(plainly_shows, own))
            excess.append(sum(habit.count - habit.expected for habit in own))
        print(
            f"{name}: heads the list in {first} of {runs} runs of {deals:,} deals. "
            f"It changes {mean(excess):.1f} decisions a run; a test for it alone finds {shown}.",
            flush=True,
        )


def clean(runs=100, deals=300):
    found = [leaks_among(habits_of(None, deals, seed)) for seed in range(runs)]
    names = [leak.pattern.name for leaks in found for leak in leaks]
    print(f"No leak planted: none is reported in {found.count([])} of {runs} runs.", *names)


def speed(copies=30, deals=300):
    records = list(planted_deals(PLANTS["Limping"], deals))
    start = time.process_time()
    stored = [encode_grades(grade_deal(record)) for record in records]
    each = (time.process_time() - start) / deals
    print(f"Grading a deal: {1000 * each:.1f} ms, and {mean(map(len, stored)):,.0f} bytes to store")
    start = time.process_time()
    graded = map(decode_grades, stored * copies)
    habits = habits_in(ObservedDeal("", deal.time, deal.observations) for deal in graded)
    for leak in leaks_among(habits):
        leak_json(leak)
    print(f"The leaks of {copies * deals:,} graded deals: {time.process_time() - start:.2f} s")


PARTS = {part.__name__: part for part in (speed, planted, clean)}

if __name__ == "__main__":
    for part in sys.argv[1:2] or PARTS:
        PARTS[part](*map(int, sys.argv[2:]))
