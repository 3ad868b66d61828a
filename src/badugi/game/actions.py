"""What a player may do, and what they choose to do."""

from dataclasses import dataclass

from badugi.cards import Cards, CardsLike, as_cards


@dataclass(frozen=True, slots=True)
class Fold:
    """Give up the deal."""


@dataclass(frozen=True, slots=True)
class Check:
    """Stay in when there is nothing to call."""


@dataclass(frozen=True, slots=True)
class Call:
    """Match the bet, or go all-in for less."""


@dataclass(frozen=True, slots=True)
class Raise:
    """Bet or raise, so that one's whole bet in this round is `to`."""

    to: int


@dataclass(frozen=True, slots=True, init=False)
class Draw:
    """Throw these cards and take as many. `Draw()` stands pat."""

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
