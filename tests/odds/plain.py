"""The policy and the enumeration again, as plainly as they can be written."""

from collections import Counter
from functools import cache
from itertools import combinations

import badugi as bg
from badugi.cards import DECK, RANKS

strength = cache(bg.evaluate)


def stands_on(rank):
    return lambda made: made.ranks[0] <= RANKS.index(rank)


@cache
def best_parts(hand):
    """Every set of cards in the hand that has its strength."""
    ranks = sorted(strength(hand).ranks)
    return [
        part
        for part in combinations(hand, len(ranks))
        if [card.rank for card in part] == ranks and len({card.suit for card in part}) == len(part)
    ]


def keeps(hand, held, last, stands=lambda made: True, keep="K"):
    if strength(hand).size == 4 and stands(strength(hand)):
        return hand
    part = max(best_parts(hand), key=lambda part: len(set(part) & set(held)))[:3]
    return tuple(card for card in part if last or card.rank <= RANKS.index(keep))


def endings(hands, draws, dead="", **policy):
    """The chance of each tuple of final strengths."""
    hands = [tuple(sorted(bg.parse_cards(hand))) for hand in hands]
    stub = set(DECK).difference(bg.parse_cards(dead), *hands)
    chances = Counter()

    def turn(step, hands, held, stub, chance):
        draw, seat = divmod(step, len(hands))
        if draw == draws:
            chances[tuple(map(strength, hands))] += chance
            return
        kept = hands[seat]
        if len(kept) == 4:
            kept = keeps(kept, held[seat], draw == draws - 1, **policy)
        held = [*held[:seat], kept, *held[seat + 1 :]]
        ways = list(combinations(stub, 4 - len(kept)))
        for cards in ways:
            after = [*hands[:seat], tuple(sorted(kept + cards)), *hands[seat + 1 :]]
            turn(step + 1, after, held, stub.difference(cards), chance / len(ways))

    turn(0, hands, [()] * len(hands), stub, 1.0)
    return chances


def shares(strengths):
    best = max(strengths)
    return [(made == best) / strengths.count(best) for made in strengths]


def equities(hands, draws, dead="", **policy):
    totals = [0.0] * len(hands)
    for strengths, chance in endings(hands, draws, dead, **policy).items():
        for seat, share in enumerate(shares(strengths)):
            totals[seat] += chance * share
    return totals


def all_but(*live):
    """Dead cards that leave only these."""
    return sorted(set(DECK) - set(bg.parse_cards(" ".join(live))))
