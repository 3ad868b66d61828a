"""How other card rooms bet, where that is not as we do. Only their records are played so.

They all differ only once somebody is short of chips.
"""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from badugi.game.actions import Options
from badugi.game.betting import CLOCKWISE, NOT_YET, Betting
from badugi.game.events import Post
from badugi.game.rules import Rulebook, Rules


class _PokerStarsBetting(Betting):
    def next_actor(self, after: int) -> int | None:
        """A seat that is away has a turn in round 1, to be folded in, even if it is all-in."""
        actor = super().next_actor(after)
        if self.round == 1 and self.live.count(True) > 1:
            for seat in CLOCKWISE[len(self.live)][after]:
                is_waiting = self.live[seat] and self._acted_at[seat] == NOT_YET
                if seat == actor or (is_waiting and seat in self.rules.customs.away):
                    return seat
        return actor

    def options(self, seat: int) -> Options:
        """The last player with chips calls only what was put in, if the big blind was short."""
        options = super().options(seat)
        if self._can_be_answered(seat):
            return options
        return replace(options, call=min(options.call, max(self.bets) - self.bets[seat]))

    def _can_be_answered(self, seat: int) -> bool:
        """One may raise while an opponent has chips, though too few to call any of the raise."""
        return any(self.stacks[at] for at, alive in enumerate(self.live) if alive and at != seat)


class _PhhBetting(Betting):
    """As PokerKit plays the standard, and so as most of its files are written."""

    def __init__(self, rules: Rules, stacks: Sequence[int], posts: Iterable[Post]) -> None:
        """A short big blind is called for what it is, and not in full."""
        super().__init__(rules, stacks, posts)
        self.bet = max(self.bets)

    def _fixed_raise(self) -> int:
        """A raise is by a whole bet, even over a short all-in."""
        return self.bet + self._full_raise

    def _is_reopened(self, before: int) -> bool:
        """The standard does not say how large an all-in must be to allow another raise."""
        return True


BETTING: dict[Rulebook, type[Betting]] = {
    "house": Betting,
    "pokerstars": _PokerStarsBetting,
    "phh": _PhhBetting,
}
