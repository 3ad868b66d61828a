"""Speed and margins: python -m benchmarks.arena [speed workers margins narrowing unbiased luck]"""

import statistics
import sys
import time
from unittest import mock

import badugi as bg
from badugi.arena import Match
from badugi.arena.luck import Luck
from badugi.arena.match import parts_of
from badugi.arena.results import Scoreboard, student_95
from badugi.bots import load, play_deal
from badugi.game.rules import LIMITS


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


def result_of(bots, rules, deals, seed, adjust=True):
    """Of a match played in this process."""
    scoreboard = Scoreboard(bots, rules.big_blind)
    for part in parts_of(Match(bots, rules=rules, deals=deals, seed=seed, adjust=adjust)):
        for rotation in part.play(lambda *_: None):
            scoreboard.add(rotation.nets, rotation.adjusted)
    return scoreboard.result()


def scores_of(bots, rules, deals, seeds):
    """The first bot's plain scores in a match with each seed, and its adjusted ones."""
    results = [result_of(bots, rules, deals, seed) for seed in seeds]
    return [each.bots[0] for each in results], [each.adjusted[0] for each in results]


def within_margin(scores, mean):
    return statistics.mean(abs(each.bb_per_100 - mean) <= each.margin for each in scores)


def coverage(bot, matches, deals):
    results = [result_of((bot, bot), bg.Rules(), deals, seed, False) for seed in range(matches)]
    return within_margin([each.bots[0] for each in results], 0)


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


def unbiased():
    """Short matches. The mean that their margins should cover is that of all the plain results."""
    matches, deals = 400, 60
    for other, limit in (("caller", "fixed"), ("random", "fixed"), ("maniac", "none")):
        plain, adjusted = scores_of(("book", other), bg.Rules(limit=limit), deals, range(matches))
        mean = statistics.mean(each.bb_per_100 for each in plain)
        gaps = [a.bb_per_100 - b.bb_per_100 for a, b in zip(adjusted, plain, strict=True)]
        margin = student_95(matches - 1) * statistics.stdev(gaps) / matches**0.5
        print(
            f"book against {other}, {limit}, {matches} matches of {deals} deals: mean {mean:+.1f}, "
            f"adjusted less plain {statistics.mean(gaps):+.1f} ± {margin:.1f}; within margin "
            f"{within_margin(plain, mean):.1%} plain, {within_margin(adjusted, mean):.1%} adjusted",
            flush=True,
        )


def luck():
    """What the adjustment is worth, and its share of the processor's time in the same match."""
    measure, seconds = Luck.in_deal, []

    def timed(self, events):
        start = time.process_time()
        chips = measure(self, events)
        seconds.append(time.process_time() - start)
        return chips

    for limit in LIMITS:
        seconds.clear()
        with mock.patch.object(Luck, "in_deal", timed):
            start = time.process_time()
            result = result_of(("expert", "book"), bg.Rules(limit=limit), 12_000, seed=2026)
            playing = time.process_time() - start - sum(seconds)
        [plain, _], [adjusted, _] = result.bots, result.adjusted
        print(
            f"expert against book, {limit}, {result.deals:,} deals: "
            f"{plain.bb_per_100:+.1f} ± {plain.margin:.1f}, "
            f"adjusted {adjusted.bb_per_100:+.1f} ± {adjusted.margin:.1f}, "
            f"worth {(plain.margin / adjusted.margin) ** 2:.1f} times the deals, "
            f"for {sum(seconds) / playing:.0%} more time",
            flush=True,
        )


if __name__ == "__main__":
    for part in (speed, workers, margins, narrowing, unbiased, luck):
        if part.__name__ in sys.argv[1:] or not sys.argv[1:]:
            part()
