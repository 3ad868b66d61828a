"""Deals that are played to a chosen point."""

import badugi as bg
from badugi.bots import load, play_deal
from badugi.history import Record
from tests.game.play import deck_with


def dealt(hands, line, *, stacks=None, limit="fixed"):
    """A line has f, c (check or call), r (the least raise), R (the most), or a number to draw."""
    deal = bg.Deal(bg.Rules(limit=limit), stacks or [200] * len(hands), deck=deck_with(*hands))
    for move in line.replace(" ", ""):
        options, hand = deal.options, deal.view(deal.actor).hand
        if move.isdigit():
            deal.apply(bg.Draw(hand[4 - int(move) :]))
        elif move in "rR":
            deal.apply(bg.Raise(options.raise_to[0 if move == "r" else -1]))
        else:
            deal.apply(bg.Fold() if move == "f" else options.check_or_call)
    return deal


def turn(hands, line, **options):
    deal = dealt(hands, line, **options)
    return deal.view(deal.actor)


def played(bots, seed, *, seat=None, limit="fixed"):
    deal = bg.Deal(bg.Rules(limit=limit), [200] * len(bots), seed=seed)
    play_deal(deal, [load(name, 10 * seed + at) for at, name in enumerate(bots)])
    return Record(deal.events, [f"P{at}" for at in range(len(bots))], seat=seat)


NUTS, ROUGH, HOPELESS = "4s 3h 2d Ac", "9c 8d 6h 5s", "Kc Kd Kh Ks"
OTHERS = ["Qc Qd Jh Js", "Tc Td Th Ts", "Qh Qs Jc Jd", "7c 7d 7h 7s"]
