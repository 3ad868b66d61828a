"""The bot that has read a beginner's guide, and follows it."""

from dataclasses import dataclass
from random import Random

from badugi.cards import HAND_SIZE, RANKS
from badugi.game.actions import Action, Draw, Options, Raise
from badugi.game.events import Raised
from badugi.game.view import View
from badugi.hands.discards import usual_discard
from badugi.ranking import Strength, evaluate

_BLUFF_CHANCE = 0.12
_LARGE_BET = 0.6  # of the pot before it
_LARGE_OPENING = 6  # big blinds


class BookBot:
    """Starts with good cards, bets them, and chases only when the pot pays for it."""

    def __init__(self, seed: int | None = None) -> None:
        self._random = Random(seed)

    def act(self, view: View) -> Action:
        options = view.own_options
        if options.drawing:
            return Draw(usual_discard(view.hand, view.draws_left))
        turn = _BettingTurn(view, options, evaluate(view.hand))
        if options.raise_to and (turn.worth_raising() or self._bluffs(turn)):
            return Raise(turn.raise_size())
        return options.check_or_call if turn.worth_calling() else options.check_or_fold

    def _bluffs(self, turn: "_BettingTurn") -> bool:
        """Now and then, against one player who has been drawing and has not bet."""
        draws = turn.opponents_draws
        is_weak_opponent = len(draws) == 1 and draws[0] > 0 and not turn.options.call
        return is_weak_opponent and self._random.random() < _BLUFF_CHANCE


@dataclass
class _BettingTurn:
    """One betting decision, in the terms that the guides use."""

    view: View
    options: Options
    strength: Strength

    def __post_init__(self) -> None:
        view = self.view
        self.is_badugi = self.strength.size == HAND_SIZE
        self.raises = sum(isinstance(e, Raised) and e.round == view.round for e in view.events)
        self.opponents_draws = [
            draws[-1]
            for seat, draws in enumerate(view.draws)
            if draws and view.live[seat] and seat != view.seat
        ]
        self.faces_pat = 0 in self.opponents_draws

    def has(self, size: int, top: str) -> bool:
        """Whether that many cards play with none above `top`: A-2-7-K has three to a 7."""
        return sum(rank <= RANKS.index(top) for rank in self.strength.ranks) >= size

    def worth_raising(self) -> bool:
        if self.view.round == 1 and not self.raises:
            return self._opens()
        if self._faces_large_bet() or self.raises > 2:
            return self.has(4, "6")
        if self.raises == 2 or (self.raises and self.faces_pat):
            return self.has(4, "7")
        if self.raises:
            return self.has(4, "9") or (self.view.round == 1 and self.has(3, "4"))
        if self.is_badugi:
            return not self.faces_pat or self.has(4, "9")
        # No free draws: a good three-card hand is ahead of those who are still drawing.
        if self.view.draws_left and not self.faces_pat:
            return self.has(3, "8" if min(self.opponents_draws) > 1 else "5")
        return False

    def worth_calling(self) -> bool:
        if self._faces_large_bet():
            return self.has(4, "8")
        if self.view.round == 1:
            return self._stays_for_the_first_draw()
        if self.is_badugi:
            is_one_bet = self.options.call <= self.view.rules.min_bet(self.view.round)
            return is_one_bet or self.raises < 2 or self.has(4, "9")
        price = self.options.call / (self.view.pot + self.options.call)
        return self._chance_of_winning() >= price

    def _opens(self) -> bool:
        players, seat = len(self.view.live), self.view.own_seat
        if players == 2 or seat >= max(2, players - 2):  # the button, or next to it
            return self.is_badugi or self.has(3, "9") or self.has(2, "7")
        return self.is_badugi or self.has(3, "7") or self.has(2, "5")

    def _stays_for_the_first_draw(self) -> bool:
        has_posted = self.view.bets[self.view.own_seat] > 0
        if has_posted and self.options.call <= self.view.rules.big_blind:
            return self.is_badugi or self.has(3, "9") or self.has(2, "7")  # a blind's discount
        if self.raises > 1:
            return self.has(4, "J") or self.has(3, "6")
        return self.is_badugi or self.has(3, "7") or self.has(2, "4" if self.raises else "5")

    def _chance_of_winning(self) -> float:
        """A rough figure for a hand that is not yet a badugi."""
        left = self.view.draws_left
        best_three = not self.faces_pat and len(self.opponents_draws) == 1 and self.has(3, "6")
        if not left:
            return 0.2 if best_three else 0.0
        kept = HAND_SIZE - len(usual_discard(self.view.hand, left))
        if kept < 3:
            return 0.2 if kept == 2 and left > 1 and not self.faces_pat else 0.0
        # Ten cards make a badugi, but against a pat hand only the low ones are likely to win.
        outs = 10 if not self.faces_pat else 5 if self.has(3, "8") else 0
        if self.faces_pat and left == 1:
            outs -= 1  # and whoever bets a pat hand this late has a good one
        return 1 - (1 - outs / 48) ** left + (0.15 if best_three else 0.0)

    def _faces_large_bet(self) -> bool:
        view, call = self.view, self.options.call
        if view.rules.limit == "fixed":
            return False
        if view.round == 1:
            return call > _LARGE_OPENING * view.rules.big_blind
        return call > view.rules.big_blind and call > _LARGE_BET * (view.pot - sum(view.bets))

    def raise_size(self) -> int:
        """Half the pot, and more with a badugi that wants the draws to pay."""
        is_strong = self.has(4, "8") and self.view.round > 1
        return self.options.pot_raise(0.75 if is_strong else 0.5)
