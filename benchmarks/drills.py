"""How long a spot takes to deal, and how often none is found: python -m benchmarks.drills [N]"""

import sys
import time
from statistics import median

from badugi.coach.drill_filters import TOPICS, SpotFilter
from badugi.coach.drills import drill
from badugi.errors import BadugiError

FILTERS = {
    "Mixed": SpotFilter(),
    **{f"`{topic}`": SpotFilter(topic=topic) for topic in TOPICS},
    "`middle`, UTG of eight, four in the pot": SpotFilter(
        topic="middle", players=8, position="UTG", in_pot=4
    ),
    "`calling`, no limit, 10 big blinds": SpotFilter(topic="calling", limit="none", stack=10),
    "`opening`, first to act, two in the pot (impossible)": SpotFilter(
        topic="opening", position="Lojack", in_pot=2
    ),
}


def main(spots=20):
    drill(SpotFilter(), spots)  # loads the strategy
    print("| Filter | Median | Longest | Refused |\n|---|--:|--:|--:|")
    for name, wanted in FILTERS.items():
        seconds, refused = [], 0
        for seed in range(spots):
            start = time.process_time()
            try:
                drill(wanted, seed)
            except BadugiError:
                refused += 1
            seconds.append(time.process_time() - start)
        print(f"| {name} | {median(seconds):.2f} s | {max(seconds):.2f} s | {refused} |")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
