"""Speed and margins: python -m benchmarks.arena [speed workers margins narrowing]"""

import statistics
import sys
import time
from pathlib import Path

import badugi as bg
from badugi.arena import Match
from badugi.arena.results import Scoreboard
from badugi.arena.rotations import MatchPart
from badugi.bots import load, play_deal


class Timed:
    def __init__(self, name):
        self.bot, self.seconds = load(name, 0), []

    def act(self, view):
        start = time.perf_counter()
        action = self.bot.act(view)
        self.seconds.append(time.perf_counter() - start)
        return action

    def finish(self, view):
        """What it learns from a deal is charged to its last decision."""
        if hasattr(self.bot, "finish") and self.seconds:
            start = time.perf_counter()
            self.bot.finish(view)
            self.seconds[-1] += time.perf_counter() - start


def speed():
    """One expert among others, so that it must read every action for itself."""
    print(f"{'Milliseconds a decision':<34}{'mean':>6}{'99%':>7}{'book':>7}")
    for players, limit, other in (
        (2, "fixed", "book"), (2, "none", "book"), (8, "fixed", "book"), (8, "none", "book"),
        (8, "fixed", "caller"),
    ):  # fmt: skip
        expert, book = Timed("expert"), Timed("book")
        for seed in range(400):
            for timed in (expert, book):
                bots = [load(other, seed + seat) for seat in range(players)]
                bots[seed % players] = timed
                play_deal(bg.Deal(bg.Rules(limit=limit), [200] * players, seed=seed), bots)
        mean, peer = (1000 * statistics.mean(each.seconds) for each in (expert, book))
        slow = 1000 * statistics.quantiles(expert.seconds, n=100)[-1]
        print(f"{f'{players} players, {limit}, with {other}':<34}{mean:6.2f}{slow:7.2f}{peer:7.3f}")


def workers():
    from benchmarks.referee import fastest

    match = Match(["expert", "book"], deals=20_000, seed=1)
    one, two = fastest(lambda: match.play(workers=1), lambda: match.play(workers=2), rounds=1)
    print(f"20,000 deals: {one:.1f} s on one worker, {two:.1f} s on two: {one / two:.2f} times")


def score(bots, rules, deals, seed):
    """The first bot's, from a match played in this process."""
    part = MatchPart(bots, rules, 200, seed, range(deals // len(bots)), 10, False, Path())
    scoreboard = Scoreboard(bots, rules.big_blind)
    for rotation in part.play(lambda *_: None):
        scoreboard.add(rotation.nets)
    return scoreboard.result().bots[0]


def coverage(bot, matches, deals):
    scores = [score((bot, bot), bg.Rules(), deals, seed) for seed in range(matches)]
    return statistics.mean(abs(each.bb_per_100) <= each.margin for each in scores)


def both_margins(other, rules, deals):
    """The same results, paired first with a deal of other cards and then with their duplicate."""
    nets = []
    for seat in (0, 1):
        bots = [load("expert", seat), load(other, 2 + seat)][:: (-1) ** seat]
        cards = (bg.Deal(rules, [200, 200], seed=n, duplicate=True) for n in range(deals // 2))
        nets.append([play_deal(deal, bots).payoffs[seat] for deal in cards])
    for shift in (1, 0):
        scoreboard = Scoreboard(["expert", other], rules.big_blind)
        for at, net in enumerate(nets[0]):
            scoreboard.add([net + nets[1][at - shift]])
        yield scoreboard.result().bots[0].margin


def margins():
    for bot, matches in (("random", 1000), ("expert", 200)):
        share = coverage(bot, matches, 60)
        print(f"{bot} against itself, {matches} matches of 60 deals: {share:.1%} within margin")


def narrowing():
    for other, limit in (("expert", "fixed"), ("book", "fixed"), ("book", "none")):
        plain, duplicate = both_margins(other, bg.Rules(limit=limit), 4000)
        print(
            f"expert against {other}, {limit}, 4,000 deals: margin {plain:.1f}, "
            f"in duplicate {duplicate:.1f}, worth {(plain / duplicate) ** 2:.1f} times the deals"
        )


if __name__ == "__main__":
    for part in (speed, workers, margins, narrowing):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
