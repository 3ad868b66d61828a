"""The sparring partner that finds out who folds too much."""

from badugi.game.actions import Action, Draw, Raise
from badugi.game.view import View
from badugi.hands.discards import usual_discard


class ManiacBot:
    """Raises the pot, or as near as is allowed, whenever it may. Makes the usual discard."""

    def act(self, view: View) -> Action:
        options = view.own_options
        if options.drawing:
            return Draw(usual_discard(view.hand, view.draws_left))
        if not options.raise_to:
            return options.check_or_call
        return Raise(options.pot_raise())
