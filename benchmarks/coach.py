"""How well and how fast the coach grades: python -m benchmarks.coach [PART [COUNT]]"""

import sys
import time
from collections import Counter
from itertools import count, islice, product
from random import Random
from statistics import mean, median, stdev

import numpy as np

import badugi as bg
from badugi import coach
from badugi.bots import load, play_deal
from badugi.cards import DECK, HAND_SIZE
from badugi.coach.guidance import guidance
from badugi.coach.reviewing import turns
from badugi.game.rules import LIMITS
from badugi.hands.table import all_hands
from badugi.history import Record
from badugi.policy.protocol import action_for
from badugi.words.hand_classes import CELLS

MATCH_DEALS = 4000
FIRST_FRESH_SEED = 2000
"""The margins were set on the deals of lower seeds."""
CLOSE, COSTLY = 0.05, 1.0  # big blinds lost, by the solver
EFFORTS = ("quick", "full")
TABLES = (2, 3, 6, 8)
JUNK = ("Kc Kd Kh Ks", "Kc Qc Jd Jc", "Qh Qs Jh Js", "Kd Qd Td 9d", "Kc Qd Jh Js", "Tc 9d Kc Qd")


def played(name, field, players, seed):
    """The record of one bot among others. A seed gives any bot the same seat and cards."""
    seat = seed % players
    bots = [load(name if at == seat else field, 10 * seed + at) for at in range(players)]
    deal = play_deal(bg.Deal(bg.Rules(), [200] * players, seed=seed, duplicate=True), bots)
    return Record(deal.events, [f"Seat {at}" for at in range(players)], seat=seat)


def opening(limit, players, stack, folds, hand):
    """The turn of a player with this hand, once so many have folded."""
    hands = [""] * players
    hands[(2 + folds) % players if players > 2 else 1] = hand
    deal = bg.RecordedDeal(bg.Rules(limit=limit), [stack] * players, hands=hands)
    for _ in range(folds):
        deal.apply(bg.Fold())
    return deal.view(deal.actor)


def with_margin(values):
    return f"{mean(values):.3f} ± {1.96 * stdev(values) / len(values) ** 0.5:.3f}"


def timed(work, *arguments):
    start = time.process_time()
    return work(*arguments), time.process_time() - start


def speed(deals=82):
    """CPU time, once the strategies are loaded and the rollouts compiled."""
    _, loading = timed(coach.advise, opening("fixed", 6, 200, 0, JUNK[0]))
    print(f"Loading, and the first full answer: {loading:.1f} s")
    records = [played("book", "expert", 6, seed) for seed in range(deals)]
    found, seconds = timed(lambda: [coach.review(each, effort="quick") for each in records])
    print(f"First grades of {deals} deals, {sum(map(len, found))} decisions: {seconds:.1f} s")

    random, seconds, margins = Random(0), [], []
    while len(seconds) < deals // 4:
        view = opening("fixed", 6, 200, random.randrange(4), random.sample(DECK, HAND_SIZE))
        if coach.advise(view, effort="quick").best != bg.Fold():
            grade, taken = timed(coach.grade, view, bg.Fold())
            seconds.append(taken)
            margins.append(grade.margin_bb or max(choice.margin for choice in grade.choices))
    print(
        f"{len(seconds)} six-handed openings with playable hands: median {median(seconds):.2f} s, "
        f"longest {max(seconds):.2f} s; margin median {median(margins):.3f}, "
        f"widest {max(margins):.3f} bb"
    )


def charts(cells=12):
    """Opening charts against grades: some cells from every seat, and junk from the first."""
    random, graded, faults = Random(0), Counter(), Counter()
    for limit, players, stack in product(LIMITS, TABLES, (200, 20)):
        for folds in range(players - 1):
            outlook = guidance(opening(limit, players, stack, folds, "")).outlook
            for rows in random.sample(list(CELLS.values()), cells):
                hands = np.flatnonzero(all_hands().places == random.choice(rows) + 1)
                hand = all_hands().cards[:, random.choice(hands)].tolist()
                view = opening(limit, players, stack, folds, hand)
                for move, chance in zip(outlook.moves, outlook.mix[rows].mean(axis=0), strict=True):
                    if chance >= 0.5:
                        grade = coach.grade(view, action_for(view, move), effort="quick")
                        graded["charted"] += 1
                        faults["charted"] += bool(grade.kind)
        for hand in JUNK:
            view = opening(limit, players, stack, 0, hand)
            for action in (bg.Call(), bg.Raise(view.options.pot_raise())):
                verdict = coach.grade(view, action, effort="quick").verdict
                graded[players] += 1
                faults[players] += verdict in ("best", "fine")
    print(f"{faults['charted']} of {graded['charted']} actions from the charts are mistakes")
    for players in TABLES:
        print(f"{players} players: {faults[players]} of {graded[players]} junk openings are passed")


def against_solver(deals=100):
    """With the solver withheld, grade each choice that it weighs at the turns of its own play."""
    seen, flagged = Counter(), Counter()
    for seed in range(FIRST_FRESH_SEED, FIRST_FRESH_SEED + deals):
        record = played("solver", "solver", 2, seed)
        for turn in turns(record):
            exact = coach.advise(turn.view)
            if exact.source != "solver" or exact.notes:
                continue
            best = max(choice.value for choice in exact.choices)
            for choice, effort in product(exact.choices, EFFORTS):
                if CLOSE < (loss := best - choice.value) < COSTLY:
                    continue
                grade = coach.grade(turn.view, choice.action, effort=effort, use_solver=False)
                seen[effort, loss <= CLOSE] += 1
                flagged[effort, loss <= CLOSE] += bool(grade.kind)
    for effort, is_close in sorted(seen):
        which = f"within {CLOSE} bb of the best" if is_close else f"that lose {COSTLY} bb or more"
        found, total = flagged[effort, is_close], seen[effort, is_close]
        print(f"{effort}: flags {found} of {total} choices {which} ({found / total:.1%})")


def order(names, field, players, deals):
    """Each bot's mean loss by the first grades, beside what it really wins against the field."""
    for name in names:
        records = [played(name, field, players, seed) for seed in range(MATCH_DEALS)]
        wins = [record.payoffs[record.seat] / record.rules.big_blind for record in records]
        reviews = [coach.review(record, effort="quick") for record in records[:deals]]
        losses = [sum(decision.grade.loss_bb for decision in review) for review in reviews]
        print(
            f"{name}, {players} players: the coach finds {with_margin(losses)} bb lost a deal; "
            f"it wins {with_margin(wins)}",
            flush=True,
        )


def heads_up(deals=80):
    order(["solver", "book", "random"], "solver", 2, deals)


def six_handed(deals=300):
    order(["master", "book", "random"], "master", 6, deals)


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


PARTS = {
    part.__name__: part for part in (speed, charts, against_solver, blunders, heads_up, six_handed)
}

if __name__ == "__main__":
    for part in sys.argv[1:2] or PARTS:
        PARTS[part](*map(int, sys.argv[2:]))
