"""The tables at which `master` trains."""

from functools import lru_cache
from math import exp, log
from random import Random

from badugi.game.events import Started
from badugi.game.replaying import RecordedDeal
from badugi.game.rules import PLAYERS, Limit, Rules
from badugi.master.model import Family

_PLAYERS = (45, 7, 7, 8, 19, 6, 8)  # in a hundred tables, of 2 to 8
_BIG_BET_LIMITS: dict[Limit, int] = {"none": 6, "pot": 3, "half-pot": 1}
_BIG_BLINDS = (2, 2, 10, 100)
_USUAL = 0.5  # of the tables have 100 big blinds each, and no ante
DEEPEST = 300  # big blinds


def any_table(family: Family, random: Random) -> Started:
    """Half are the usual game. The rest vary the stacks, the blinds, the ante and the cap."""
    [players] = random.choices(PLAYERS, _PLAYERS)
    [limit] = random.choices(list(_BIG_BET_LIMITS), list(_BIG_BET_LIMITS.values()))
    limit = "fixed" if family == "fixed" else limit
    big_blind = random.choice(_BIG_BLINDS)
    if random.random() < _USUAL:
        rules = Rules(limit=limit, small_blind=big_blind // 2, big_blind=big_blind)
        stacks = [100 * big_blind] * players
    else:
        rules = Rules(
            limit=limit,
            small_blind=max(1, round(big_blind * random.choice((*[0.5] * 7, 0.3, 0.7, 1)))),
            big_blind=big_blind,
            ante=round(big_blind * random.choice((*[0] * 8, 0.1, 0.1, 0.2, 0.5, 1))),
            cap=random.choice((*[4] * 12, 1, 2, 3, 5, 5, 8)),
        )
        usual = random.triangular(0, log(DEEPEST), log(15))
        spread = random.choice((0, 0.5, 0.5, 1.2))
        depths = [exp(random.gauss(usual, spread)) for _ in range(players)]
        stacks = [max(1, round(big_blind * min(depth, DEEPEST))) for depth in depths]
    return _started(rules, tuple(stacks))


def polishing_table(random: Random) -> Started:
    """Half are heads-up in deep no limit, where errors cost most. The rest are `any_table`."""
    if random.random() < 0.5:
        return any_table("big-bet", random)
    depth = 100 if random.random() < _USUAL else exp(random.uniform(log(30), log(DEEPEST)))
    big_blind = random.choice(_BIG_BLINDS)
    rules = Rules(limit="none", small_blind=big_blind // 2, big_blind=big_blind)
    return _started(rules, (round(big_blind * depth),) * 2)


@lru_cache(512)  # the usual tables come up again and again
def _started(rules: Rules, stacks: tuple[int, ...]) -> Started:
    return RecordedDeal(rules, stacks).view(None).started
