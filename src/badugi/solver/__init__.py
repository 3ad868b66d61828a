"""Heads-up fixed limit, solved. `docs/solver.md` describes the model and what is public.

if why_not(view) is None:
    spot = look_up(view)
    spot.choices(view.hand)        # each action's chance, and its value in big blinds
    spot.value(view.hand, action)  # of any action, whichever cards it throws
    spot.ranges[1 - view.seat]     # what the opponent holds, unless spot.strayed[1 - view.seat]
"""

from typing import TYPE_CHECKING

from badugi._envelope import StrategyError
from badugi._lazy import loaded_on_use

__all__ = [
    "Choice", "LineError", "Spot", "Strategy", "StrategyError", "load_strategy", "look_up",
    "why_not",
]  # fmt: skip

if TYPE_CHECKING:
    from badugi.solver.lines import LineError, why_not
    from badugi.solver.lookup import Choice, Spot, look_up
    from badugi.solver.strategy import Strategy, load_strategy
else:
    __getattr__, __dir__ = loaded_on_use(
        __name__,
        LineError="lines",
        why_not="lines",
        Choice="lookup",
        Spot="lookup",
        look_up="lookup",
        Strategy="strategy",
        load_strategy="strategy",
    )
