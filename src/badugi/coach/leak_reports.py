"""Habits and leaks as typed JSON, the same for the command and the site."""

from itertools import pairwise
from typing import TYPE_CHECKING

from typing_extensions import TypedDict

from badugi.cards import parse_hand
from badugi.coach.patterns import Deed
from badugi.coach.spot_kinds import SPOT_NAMES, SpotKind
from badugi.words.hands import NamedHand, named_hand

if TYPE_CHECKING:
    from badugi.coach.leaks import Chance, Habit

_MOST_EXAMPLES = 5
_FEWEST_PERIODS, _MOST_PERIODS = 2, 8
_CHANCES_IN_A_PERIOD = 12  # at least, if there are enough


class HabitReport(TypedDict):
    pattern: str
    spot: SpotKind
    spot_name: str
    deed: Deed
    did: str
    count: int
    chances: int
    expected: float
    """The strategy's count, on average."""


class LeakPeriod(TypedDict):
    count: int
    chances: int
    expected: float
    time: int | None
    """Of its last deal, in seconds since 1970."""


class LeakExample(TypedDict):
    deal: str
    event: int
    position: str
    stage: str
    hand: NamedHand | None
    chances: dict[str, float]
    """The strategy's, by deed."""
    loss_bb: float | None


class LeakReport(HabitReport):
    name: str
    loss_bb: float | None
    """None if the player's cards are unseen."""
    answer: str
    """What an opponent can do about it."""
    periods: list[LeakPeriod]
    """The chances in equal runs, the oldest first."""
    examples: list[LeakExample]


def habit_json(habit: "Habit") -> HabitReport:
    pattern = habit.pattern
    return {
        "pattern": pattern.key,
        "spot": pattern.spot,
        "spot_name": SPOT_NAMES[pattern.spot],
        "deed": pattern.deed,
        "did": pattern.did,
        "count": habit.count,
        "chances": len(habit.chances),
        "expected": round(habit.expected, 2),
    }


def leak_json(leak: "Habit") -> LeakReport:
    """The examples are the costliest, or with unseen cards the least usual."""
    latest_first = [chance for chance in reversed(leak.chances) if chance.is_taken]
    worst = sorted(latest_first, key=lambda it: (-(it.observation.cost_bb or 0), it.expected))
    return {
        "name": leak.pattern.name,
        **habit_json(leak),
        "loss_bb": _rounded(leak.loss_bb),
        "answer": leak.pattern.answer,
        "periods": _periods(leak),
        "examples": [_example(chance) for chance in worst[:_MOST_EXAMPLES]],
    }


def _periods(leak: "Habit") -> list[LeakPeriod]:
    chances = len(leak.chances)
    count = min(max(chances // _CHANCES_IN_A_PERIOD, _FEWEST_PERIODS), _MOST_PERIODS)
    cuts = sorted({nth * chances // count for nth in range(count + 1)})
    runs = [leak.chances[start:end] for start, end in pairwise(cuts)]
    return [
        {
            "count": sum(chance.is_taken for chance in run),
            "chances": len(run),
            "expected": round(sum(chance.expected for chance in run), 2),
            "time": run[-1].deal.time,
        }
        for run in runs
    ]


def _example(chance: "Chance") -> LeakExample:
    seen = chance.observation
    return {
        "deal": chance.deal.name,
        "event": seen.event,
        "position": seen.position,
        "stage": seen.stage,
        "hand": named_hand(parse_hand(seen.hand)) if seen.hand else None,
        "chances": {deed: share for deed, share in seen.chances.items() if share},
        "loss_bb": _rounded(seen.cost_bb),
    }


def _rounded(loss: float | None) -> float | None:
    return None if loss is None else round(max(loss, 0), 3)
