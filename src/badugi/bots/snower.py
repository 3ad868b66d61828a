"""The sparring partner that finds out who believes every pat hand."""

from badugi.cards import HAND_SIZE
from badugi.game.actions import Action, Draw, Fold, Raise
from badugi.game.view import View
from badugi.ranking import evaluate


class SnowerBot:
    """Stands pat on any four cards and bets. If someone bets back, it needs a badugi."""

    def act(self, view: View) -> Action:
        options = view.own_options
        if options.drawing:
            return Draw()
        is_first_round = view.round == 1
        if options.bet <= (view.rules.big_blind if is_first_round else 0) and options.raise_to:
            return Raise(options.pot_raise(0.75))
        is_cheap = is_first_round and options.call <= 3 * view.rules.big_blind
        if not options.call or is_cheap or evaluate(view.hand).size == HAND_SIZE:
            return options.check_or_call
        return Fold()
