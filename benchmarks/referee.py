"""The referee and the ranking, beside PokerKit and poker-equity: python -m benchmarks.referee"""

import subprocess
import sys
import time
from random import Random

import numpy as np
import poker_equity

import badugi as bg
from tests.game.peer import pokerkit_game

RULES = bg.Rules()
DEALS = 300


def fastest(*jobs, rounds=7, clock=time.perf_counter):
    """The least seconds that each job takes. They take turns, so that all meet the same load."""
    best = [float("inf")] * len(jobs)
    for _ in range(rounds):
        for at, job in enumerate(jobs):
            start = clock()
            job()
            best[at] = min(best[at], clock() - start)
    return best


def our_deals(players):
    """Builds the actor's view at every turn, as play with bots does."""
    random, actions = Random(0), 0
    for seed in range(DEALS):
        deal = bg.Deal(RULES, [200] * players, seed=seed)
        while not deal.over:
            view, chance = deal.view(deal.actor), random.random()
            options, actions = view.options, actions + 1
            if options.drawing:
                deal.apply(bg.Draw(view.hand[: int(3 * chance)]))
            elif chance < 0.2 and options.raise_to:
                deal.apply(bg.Raise(options.raise_to[0]))
            elif chance > 0.8 and options.call:
                deal.apply(bg.Fold())
            else:
                deal.apply(options.check_or_call)
    return actions


def their_deals(players):
    random, actions = Random(0), 0
    game = pokerkit_game(RULES, deals_itself=True)
    for _ in range(DEALS):
        state = game([200] * players, players)
        while state.status:
            chance, actions = random.random(), actions + 1
            if (seat := state.stand_patter_or_discarder_index) is not None:
                state.stand_pat_or_discard(state.hole_cards[seat][: int(3 * chance)])
            elif chance < 0.2 and state.can_complete_bet_or_raise_to():
                state.complete_bet_or_raise_to()
            elif chance > 0.8 and state.checking_or_calling_amount:
                state.fold()
            else:
                state.check_or_call()
    return actions


def main():
    for players in (2, 6):
        assert our_deals(players) == their_deals(players), "both must play the same deals"
        ours, theirs = fastest(lambda n=players: our_deals(n), lambda n=players: their_deals(n))
        print(
            f"Deals of {players}: {DEALS / ours:,.0f} a second, PokerKit {DEALS / theirs:,.0f}: "
            f"{theirs / ours:.1f} times its rate"
        )

    array = np.random.default_rng(0).random((500_000, 52)).argsort(axis=1)[:, :4].copy()
    hands = [bg.parse_cards(row) for row in array.tolist()]
    texts = ["".join(map(str, hand)) for hand in hands]
    few, singles = hands[:50_000], [[text] for text in texts[:50_000]]
    ours, theirs = fastest(
        lambda: [bg.evaluate(hand) for hand in few],
        lambda: [poker_equity.score_batch("badugi", single) for single in singles],
    )
    print(
        f"One hand: {1e9 * ours / len(few):.0f} ns, poker-equity {1e9 * theirs / len(few):.0f} ns: "
        f"{ours / theirs:.2f} times its time"
    )
    ours, theirs = fastest(
        lambda: bg.places(array), lambda: poker_equity.score_batch("badugi", texts)
    )
    print(
        f"A batch: {len(array) / ours / 1e6:.0f} million hands a second, "
        f"poker-equity {len(array) / theirs / 1e6:.1f}: {theirs / ours:.0f} times its rate"
    )

    ours, bare = fastest(
        lambda: subprocess.check_output([sys.executable, "-m", "badugi", "rank", "As2h3d4c"]),
        lambda: subprocess.check_output([sys.executable, "-c", "pass"]),
    )
    print(f"badugi rank: {ours:.2f} s, of which {bare:.2f} s is Python starting")


if __name__ == "__main__":
    main()
