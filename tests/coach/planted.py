"""`master` with a leak planted in it. The benchmark uses these too."""

from datetime import UTC, datetime, timedelta
from random import Random

import badugi as bg
from badugi.bots import load
from badugi.hands.discards import usual_discard
from badugi.history import Record

FIRST_DAY = datetime(2026, 3, 1, tzinfo=UTC)


def always_limps(view, action, random):
    is_unraised = view.round == 1 and view.options.bet == view.rules.big_blind
    is_limp = is_unraised and view.options.call and isinstance(action, bg.Raise)
    return bg.Call() if is_limp else action


def limps(view, action, random):
    """Half of its opening raises become calls."""
    return always_limps(view, action, random) if random.random() < 0.5 else action


def never_snows(view, action, random):
    is_snow = action == bg.Draw() and bg.evaluate(view.hand).size < 4
    return bg.Draw(usual_discard(view.hand, view.draws_left)) if is_snow else action


def folds_at_the_end(view, action, random):
    """Half of its last calls become folds."""
    return (
        bg.Fold() if view.round == 4 and action == bg.Call() and random.random() < 0.5 else action
    )


def never_breaks(view, action, random):
    return bg.Draw() if view.drawing and bg.evaluate(view.hand).size == 4 else action


PLANTS = {
    "Limping": limps,
    "Snowing too seldom": never_snows,
    "Folding too much at the end": folds_at_the_end,
    "Breaking too seldom": never_breaks,
}


def planted_deals(plant, count, seed=0, players=6):
    """Hero's records among `master`s, an hour apart. Once Hero is out, the deal is cut short."""
    random = Random(seed)
    master = load("master", random.getrandbits(32))
    for number in range(count):
        hero = number % players
        deal = bg.Deal(bg.Rules(), [200] * players, seed=random.getrandbits(64))
        while deal.actor is not None:
            view = deal.view(deal.actor)
            if not view.live[hero]:
                deal.apply(bg.Draw() if view.drawing else bg.Fold())
            elif plant and deal.actor == hero:
                deal.apply(plant(view, master.act(view), random))
            else:
                deal.apply(master.act(view))
        names = [
            f"Rival {(at - hero) % players}" if at != hero else "Hero" for at in range(players)
        ]
        time = FIRST_DAY + timedelta(hours=number)
        yield Record(deal.events, names, id=str(number + 1), seat=hero, time=time)
