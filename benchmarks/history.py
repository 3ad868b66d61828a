"""Reading hand histories, beside PokerKit and at scale: python -m benchmarks.history"""

import json
import os
import subprocess
import sys
import tempfile
import warnings
from dataclasses import replace
from itertools import cycle, islice, product
from pathlib import Path

from pokerkit import HandHistory

import badugi as bg
from badugi.bots import load, play_deal
from badugi.history import Record, export, read_text, write
from benchmarks.referee import fastest

SIZES = (10_000, 100_000)


def played(players, deals, all_cards=False):
    """Deep-stack fixed limit between `book` bots, with no odd chips for PokerKit to differ on."""
    bots = [load("book", seed=seat) for seat in range(players)]
    rules, names = bg.Rules(small_blind=60, big_blind=120), [f"Bot {n}" for n in range(players)]
    for seed in range(deals):
        deal = play_deal(bg.Deal(rules, [12_000] * players, seed=seed), bots)
        yield Record(
            deal.events, names, id=str(seed + 1), seat=None if all_cards else seed % players
        )


def beside_pokerkit(players, all_cards):
    text = "".join(export(played(players, 1500, all_cards), to="phh"))

    def ours():
        return [list(record.payoffs) for record in read_text(text)]

    def theirs():
        return [list(history)[-1].payoffs for history in HandHistory.loads_all(text)]

    deals = len(results := ours())
    assert results == theirs(), "both must reach the same results"
    our_time, their_time = fastest(ours, theirs, rounds=2)
    print(
        f"PHH, {players} players, {'all' if all_cards else 'own'} cards: "
        f"{deals / our_time:,.0f} deals a second, "
        f"PokerKit {deals / their_time:,.0f}: {their_time / our_time:.1f} times its rate"
    )


def run_command(path, deals):
    """The CPU seconds and the peak megabytes of `badugi history --json`."""
    # A child's peak starts from its parent's size, so a small Python stands between.
    measure = (
        "import resource, subprocess, sys; subprocess.run(sys.argv[1:], check=True); "
        "used = resource.getrusage(resource.RUSAGE_CHILDREN); "
        "print(used.ru_utime + used.ru_stime, used.ru_maxrss)"
    )
    command = [sys.executable, "-m", "badugi", "history", os.fspath(path), "--json"]
    report, used = subprocess.check_output([sys.executable, "-c", measure, *command]).splitlines()
    assert len(json.loads(report)["deals"]) == deals, "every deal must be read"
    seconds, peak = map(float, used.split())
    return seconds, peak / (1e6 if sys.platform == "darwin" else 1e3)


def at_scale(suffix):
    sample, runs = list(played(6, 1000)), []
    with tempfile.TemporaryDirectory() as folder:
        for deals in SIZES:
            path = Path(folder, f"deals{suffix}")
            numbered = enumerate(islice(cycle(sample), deals), 1)
            write((replace(record, id=str(number)) for number, record in numbered), path)
            runs.append(run_command(path, deals))
            print(f"{deals:,} deals in a {suffix} file: {runs[-1][0]:.1f} s, {runs[-1][1]:.0f} MB")
    (few, small), (many, large) = runs
    print(f"  {many / few:.1f} times as long, in {large / small:.2f} times the memory")


def main():
    warnings.simplefilter("ignore")  # PokerKit's, about the cards that it burns
    parts = sys.argv[1:] or ["pokerkit", ".phhs", ".txt"]
    for part in parts:
        if part == "pokerkit":
            for players, all_cards in product((2, 6), (False, True)):
                beside_pokerkit(players, all_cards)
        else:
            at_scale(part)


if __name__ == "__main__":
    main()
