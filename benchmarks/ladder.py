"""The ladder's full tables: python -m benchmarks.ladder [WORD...] [--deals N] [--workers N]

Words choose the rungs that have them all, as in `master none`. `badugi league` plays the rest.
"""

import argparse
from typing import NamedTuple

import badugi as bg
from badugi.arena import Match

SEED = 2026  # no bot was tuned on it, but for the rung that has its own
RIVALS = 5


class Rung(NamedTuple):
    bot: str
    against: str
    limit: str
    deals: int
    seed: int = SEED


RUNGS = [
    Rung("expert", "book", "fixed", 19_998),
    Rung("expert", "book", "none", 19_998, seed=31337),
    Rung("master", "expert", "fixed", 60_000),
    Rung("master", "expert", "none", 60_000),
]


def climb(rung, deals, workers, seed):
    bots = [rung.bot] + [rung.against] * RIVALS
    match = Match(bots, rules=bg.Rules(limit=rung.limit), deals=deals, seed=seed, adjust=False)
    score = match.play(workers=workers).bots[0]
    figure = f"{score.bb_per_100:+,.1f} ± {score.margin:,.1f}"
    figure += "" if score.significant else ", not significant"
    against = f"`{rung.against}` × {RIVALS}"
    return f"| `{rung.bot}` | {against} | {rung.limit} | {match.deals:,} | {figure} |"


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*")
    parser.add_argument("--deals", type=int)
    parser.add_argument("--seed", type=int)
    parser.add_argument("--workers", type=int)
    options = parser.parse_args()
    print("| Bot | Against | Limit | Deals | Big blinds per 100 |\n|---|---|---|--:|--:|")
    for rung in RUNGS:
        if {rung.bot, rung.against, rung.limit} >= set(options.words):
            seed = rung.seed if options.seed is None else options.seed
            print(climb(rung, options.deals or rung.deals, options.workers, seed), flush=True)
