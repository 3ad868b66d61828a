"""How well and how fast the coach grades: python -m benchmarks.coach [PART [DEALS]]"""

import sys
import time
from collections import Counter
from functools import partial
from itertools import count, islice
from random import Random
from statistics import mean, median, stdev

import badugi as bg
from badugi import coach
from badugi.bots import load, play_deal
from badugi.cards import DECK
from badugi.coach import estimates
from badugi.coach.reviewing import graded, turns
from badugi.history import Record

MATCH_DEALS = 4000


def played(name, field, players, seed):
    """The record of one bot among others. A seed gives any bot the same seat and cards."""
    seat = seed % players
    bots = [load(name if at == seat else field, 10 * seed + at) for at in range(players)]
    deal = play_deal(bg.Deal(bg.Rules(), [200] * players, seed=seed, duplicate=True), bots)
    return Record(deal.events, [f"Seat {at}" for at in range(players)], seat=seat)


def with_margin(values):
    return f"{mean(values):.3f} ± {1.96 * stdev(values) / len(values) ** 0.5:.3f}"


def order(names, field, players, deals):
    """Each bot's mean loss by the coach, beside what it really wins against the field."""
    for name in names:
        records = (played(name, field, players, seed) for seed in range(MATCH_DEALS))
        wins = [record.payoffs[record.seat] / record.rules.big_blind for record in records]
        records = (played(name, field, players, seed) for seed in range(deals))
        grades = [each.grade for record in records for each in coach.review(record)]
        print(
            f"{name}, {players} players: loses {with_margin([each.loss_bb for each in grades])} bb "
            f"in each of {len(grades):,} decisions ({mean(bool(g.kind) for g in grades):.1%} "
            f"mistakes, {sum(g.loss_bb for g in grades) / deals:.3f} bb a deal); "
            f"wins {with_margin(wins)} bb a deal",
            flush=True,
        )


def heads_up(deals=80):
    order(["solver", "book", "random"], "solver", 2, deals)


def six_handed(deals=90):
    order(["expert", "book", "random"], "expert", 6, deals)


def planted(players, hand, seed):
    """The turns of a player who is dealt this hand, stands pat and calls, among strong bots."""
    seat, cards = seed % players, bg.parse_cards(hand)
    deck = Random(seed).sample([card for card in DECK if card not in cards], 48)
    for nth, card in enumerate(cards):
        deck.insert(seat + nth * players, card)
    deal, bot = bg.Deal(bg.Rules(), [200] * players, deck=deck, seed=seed), load("solver", seed)
    while not deal.over:
        view = deal.view(deal.actor)
        if view.seat == seat:
            yield view
            deal.apply(bg.Draw() if view.drawing else view.options.check_or_call)
        else:
            deal.apply(bot.act(view))


def blunders(deals=10):
    plants = {
        "folding 4-3-2-A": ("4s3h2dAc", lambda view: view.options.call and bg.Fold()),
        "breaking 4-3-2-A": ("4s3h2dAc", lambda view: view.drawing and bg.Draw("4s")),
        "calling the last bet with four kings": (
            "KcKdKhKs",
            lambda view: view.round == 4 and view.options.call and bg.Call(),
        ),
    }
    for name, (hand, blunder) in plants.items():
        for players in (2, 6):
            found = ([v for v in planted(players, hand, seed) if blunder(v)] for seed in count())
            views = [Random(len(each)).choice(each) for each in islice(filter(None, found), deals)]
            grades = [coach.grade(view, blunder(view)) for view in views]
            verdicts = dict(Counter(grade.verdict for grade in grades))
            least = min(grade.loss_bb for grade in grades)
            print(f"{name}, {players} players: {verdicts}, losing {least:.2f} or more", flush=True)


def noise(deals=60):
    """Measure `book`'s six-handed mistakes again, in worlds that had no part in finding them."""
    reported, again = [], []
    for seed in range(deals):
        for decision in coach.review(played("book", "expert", 6, seed)):
            if (grade := decision.grade).kind:
                rollouts = estimates.Rollouts(decision.view, seed)
                fresh = rollouts.estimate(grade.played, estimates.BUDGETS["full"])
                values = dict(zip(fresh.actions, fresh.values, strict=True))
                reported.append(grade.loss_bb)
                again.append(values[grade.best] - values[grade.played])
    print(
        f"{len(reported)} mistakes, of {mean(reported):.2f} bb on average. Measured afresh, "
        f"{sum(loss > 0 for loss in again)} lose, {mean(again):.2f} bb on average"
    )


def timed(work, items):
    seconds = []
    for item in items:
        start = time.perf_counter()
        work(item)
        seconds.append(time.perf_counter() - start)
    return f"median {median(seconds):.2f} s, longest {max(seconds):.2f} s, of {len(seconds)}"


def speed(deals=12):
    """Only deals in which the player saw a draw are timed, after one to load everything."""

    def contested(field, players):
        records = (played("book", field, players, seed) for seed in count())
        drew = (each for each in records if any(turn.view.drawing for turn in turns(each)))
        return list(islice(drew, deals + 1))

    first, *records = contested("solver", 2)
    coach.review(first)
    print("A heads-up deal:", timed(coach.review, records))
    decisions = [turn for record in contested("expert", 6)[: deals // 2] for turn in turns(record)]
    for effort in ("quick", "full"):
        estimates.rollouts_from.cache_clear()
        print(f"A six-handed decision, {effort}:", timed(partial(graded, effort=effort), decisions))


PARTS = {part.__name__: part for part in (speed, blunders, heads_up, six_handed, noise)}

if __name__ == "__main__":
    for part in sys.argv[1:2] or PARTS:
        PARTS[part](*map(int, sys.argv[2:]))
