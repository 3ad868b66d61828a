"""The bot that sees every showdown."""

from badugi.game.actions import Action, Draw
from badugi.game.view import View
from badugi.hands.discards import usual_discard


class CallerBot:
    """Checks or calls, and makes the usual discard."""

    def act(self, view: View) -> Action:
        if view.drawing:
            return Draw(usual_discard(view.hand, view.draws_left))
        return view.own_options.check_or_call
