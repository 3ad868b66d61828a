"""What a player may do, and what they choose to do."""

from dataclasses import dataclass, field
from typing import ClassVar

from badugi.cards import Cards, CardsLike, as_cards


@dataclass(frozen=True, slots=True)
class Fold:
    """Give up the deal."""

    tag: ClassVar = "fold"


@dataclass(frozen=True, slots=True)
class Check:
    """Stay in when there is nothing to call."""

    tag: ClassVar = "check"


@dataclass(frozen=True, slots=True)
class Call:
    """Match the bet, or go all-in for less."""

    tag: ClassVar = "call"


@dataclass(frozen=True, slots=True)
class Raise:
    """Bet or raise, so that one's whole bet in this round is `to`."""

    tag: ClassVar = "raise"
    to: int


@dataclass(frozen=True, slots=True, init=False)
class Draw:
    """Throw these cards and take as many. `Draw()` stands pat."""

    tag: ClassVar = "draw"
    cards: Cards

    def __init__(self, cards: CardsLike = ()) -> None:
        object.__setattr__(self, "cards", tuple(sorted(as_cards(cards))))


Action = Fold | Check | Call | Raise | Draw


@dataclass(frozen=True, slots=True)
class Options:
    """What the player to act may do. While betting, folding is always allowed."""

    drawing: bool
    call: int
    """The chips that a call would add, at most the stack. At 0, check instead."""
    raise_to: range
    """Every amount that a bet or raise may go to. Empty when none is allowed."""
    bet: int = field(default=0, repr=False, compare=False)
    """The bet to match. In round 1 it is at least the big blind, even if that was posted short."""
    pot: int = field(default=0, repr=False, compare=False)
    """The pot as the limits count it: after the call, and with short blinds taken as full."""

    @property
    def is_bet(self) -> bool:
        """Whether a `Raise` would be the round's first bet. In round 1 the big blind was that."""
        return self.bet == 0

    def raise_by(self, chips: int) -> int:
        """The allowed amount that is nearest to `chips` above the bet. A raise must be allowed."""
        return min(max(self.bet + chips, self.raise_to[0]), self.raise_to[-1])

    def pot_raise(self, share: float = 1) -> int:
        """The allowed amount that is nearest to a raise by that share of the pot."""
        return self.raise_by(share_of(self.pot, share))

    @property
    def check_or_call(self) -> Check | Call:
        return Call() if self.call else Check()

    @property
    def check_or_fold(self) -> Check | Fold:
        return Fold() if self.call else Check()

    def __str__(self) -> str:
        if self.drawing:
            return "draw 0 to 4 cards"
        passive = f"call {self.call}" if self.call else "check"
        if not self.raise_to:
            return f"fold or {passive}"
        least, most = self.raise_to[0], self.raise_to[-1]
        amount = least if least == most else f"between {least} and {most}"
        return f"fold, {passive} or raise to {amount}"


DRAWING = Options(drawing=True, call=0, raise_to=range(0))


def share_of(pot: int, share: float) -> int:
    """That share of a pot in whole chips, rounded down. Exact for a pot of any size."""
    return pot * round(100 * share) // 100
