"""A player's statistics, added up from what the store keeps beside each deal."""

from collections import Counter, defaultdict
from decimal import Decimal

from badugi.history.stats import POSITIONS, PlayerStats, Result
from badugi.store import deals
from badugi.store.database import Store
from badugi.web.untyped import Data
from badugi.words.money import signed

_CURVE_POINTS = 400


def statistics(store: Store, owner: str, chosen: deals.Filter) -> Data:
    """The figures of `history.statistics`, in one pass that reads no record."""
    stride = 1 + deals.total(store, owner, chosen)[1] // _CURVE_POINTS
    sums = {name: [0, 0.0, 0.0] for name in POSITIONS}  # deals, big blinds, and their squares
    nets, counts = defaultdict[str, Decimal](Decimal), Counter[str]()
    habits, curve = Counter[str](), []
    count, running, time = 0, 0.0, 0
    for time, unit, bb, net, position, habit in deals.outcomes(store, owner, chosen):
        count, running, here = count + 1, running + bb, sums[position]
        here[:] = here[0] + 1, here[1] + bb, here[2] + bb * bb
        nets[unit] += Decimal(net)
        counts[unit] += 1
        habits[habit] += 1
        if not (count - 1) % stride:
            curve.append((count, running, time))
    if count and (count - 1) % stride:
        curve.append((count, running, time))

    stats = PlayerStats(chosen.player or "")
    stats.result = Result(count, running, sum(squares for _, _, squares in sums.values()))
    stats.by_position = {name: Result(int(n), *rest) for name, (n, *rest) in sums.items() if n}
    for habit, times in habits.items():
        _add_habits(stats, habit, times)
    return stats.as_json() | {
        "curve": [{"deals": n, "bb": bb, "time": time or None} for n, bb, time in curve],
        "money": {u: {"net": signed(nets[u], u), "deals": n} for u, n in counts.most_common()},
    }


def _add_habits(stats: PlayerStats, habits: str, times: int) -> None:
    for name, mark in zip(deals.RATES, habits, strict=False):
        if mark != "-":
            rate = getattr(stats, name)
            rate.count, rate.chances = rate.count + times * int(mark), rate.chances + times
    for drawn, mark in zip(stats.drawn, habits[len(deals.RATES) :], strict=True):
        if mark != "-":
            drawn[int(mark)] += times
