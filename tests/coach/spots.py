"""Deals that are played to a chosen point."""

import badugi as bg
from badugi.bots import load, play_deal
from badugi.history import Record
from tests.game.play import deck_with, play


def dealt(hands, script, *, stacks=None, limit="fixed"):
    deal = bg.Deal(bg.Rules(limit=limit), stacks or [200] * len(hands), deck=deck_with(*hands))
    return play(deal, script)


def turn(hands, script, **options):
    deal = dealt(hands, script, **options)
    return deal.view(deal.actor)


def played(bots, seed, *, seat=None, limit="fixed"):
    deal = bg.Deal(bg.Rules(limit=limit), [200] * len(bots), seed=seed)
    play_deal(deal, [load(name, 10 * seed + at) for at, name in enumerate(bots)])
    return Record(deal.events, [f"P{at}" for at in range(len(bots))], seat=seat)


NUTS, ROUGH, HOPELESS = "4s 3h 2d Ac", "9c 8d 6h 5s", "Kc Kd Kh Ks"
OTHERS = ["Qc Qd Jh Js", "Tc Td Th Ts", "Qh Qs Jc Jd", "7c 7d 7h 7s"]
