"""The numbers that were set by matches. `docs/bots.md` says against whom."""

from dataclasses import dataclass

from badugi.game.rules import Rules

ByRound = tuple[float, float, float, float]


@dataclass(frozen=True, kw_only=True)
class Style:
    opens: tuple[float, ...]
    """The share of hands that open the pot, with 1, 2, ... 7 players behind."""
    completes: float
    """The further share with which the small blind only calls."""
    bet_edge: ByRound
    """How far from an even share towards a sure win a hand must be, to make a tiny bet."""
    raise_edge: ByRound
    """The same for a raise."""
    call_edge: ByRound
    """By how much a hand's worth must exceed the price, as a share of it."""
    defence: ByRound
    """How far to go from calling on the odds alone towards calling enough to stop all bluffs."""
    bluffs: ByRound
    """Bluffs for each value bet, as a multiple of what makes a last call break even."""
    snows: tuple[float, float, float]
    """Snows for each true pat hand, on each draw."""
    trap: float
    """How often a good hand checks to a player whose range is the stronger."""
    position: float
    """What acting last adds to a hand's worth, and acting first takes away."""
    implied: float
    """The share of the bets to come that a hand's worth takes into account."""
    pat_bonus: float
    """What a badugi gains by not breaking, since a draw shows weakness."""
    doubt: float
    """The share of any action that is put down to a hand that ought not to take it."""
    sizes: ByRound = (1, 1, 1, 1)
    """Bets and raises, as shares of the pot."""


FIXED = Style(
    opens=(0.72, 0.40, 0.29, 0.22, 0.18, 0.15, 0.13),
    completes=0.12,
    bet_edge=(0.05, 0.0, 0.0, 0.1),
    raise_edge=(0.0, 0.1, 0.2, 0.25),
    call_edge=(0.15, 0.0, 0.0, 0.0),
    defence=(0.3, 0.3, 0.3, 0.3),
    bluffs=(0.0, 1.5, 1.5, 1.2),
    snows=(0.08, 0.15, 0.2),
    trap=0.7,
    position=0.04,
    implied=0.8,
    pat_bonus=0.04,
    doubt=0.05,
)
BIG_BET = Style(
    opens=(0.70, 0.38, 0.27, 0.21, 0.17, 0.14, 0.12),
    completes=0.15,
    bet_edge=(0.05, 0.0, 0.0, 0.1),
    raise_edge=(0.0, 0.15, 0.2, 0.25),
    call_edge=(0.1, 0.0, 0.0, 0.0),
    defence=(0.3, 0.3, 0.3, 0.3),
    bluffs=(0.3, 1.0, 1.0, 0.9),
    snows=(0.1, 0.25, 0.3),
    trap=0.7,
    position=0.08,
    implied=0.6,
    pat_bonus=0.06,
    doubt=0.05,
    sizes=(0.75, 0.7, 0.7, 0.6),
)


def style_for(rules: Rules) -> Style:
    return FIXED if rules.limit == "fixed" else BIG_BET
